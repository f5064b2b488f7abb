//! A level file in either format.

use std::rc::Rc;

use afterglow_core::MAX_FILE_BYTES;

use super::design::{Design, PackDesign};
use super::level::Level;
use super::line::{Fault, Line};
use super::{lbreakout, own};

pub const MAX_LEVELS: usize = 1000;

/// What could be read of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LevelFile {
    /// There is at least one.
    pub levels: Vec<Level>,
    /// What was left out or may be misread, each with its line.
    pub warnings: Vec<String>,
}

/// The levels of a file, or the line at fault and the cause.
pub fn parse(bytes: &[u8]) -> Result<Vec<Level>, String> {
    Ok(read(bytes)?.levels)
}

/// The same, with the warnings.
pub fn read(bytes: &[u8]) -> Result<LevelFile, String> {
    let text = String::from_utf8_lossy(bytes);
    let lines = lines_of(&text);
    let mut warnings = Vec::new();
    let levels =
        parse_lines(&lines, bytes.len(), &mut warnings).map_err(|fault| fault.to_string())?;
    let is_misread = |line: &&Line| line.text.contains(char::REPLACEMENT_CHARACTER);
    if let Some(line) = lines.iter().find(is_misread) {
        let cause = "a letter cannot be shown. Level files are UTF-8, so save it as that";
        warnings.push(Fault::new(line.number, cause));
    }
    let warnings = warnings.iter().map(Fault::to_string).collect();
    Ok(LevelFile { levels, warnings })
}

/// A file for the editor, and whether saving over it would keep all that it has.
pub fn read_design(bytes: &[u8]) -> Result<(PackDesign, bool), String> {
    let file = read(bytes)?;
    let text = String::from_utf8_lossy(bytes);
    if file.warnings.is_empty()
        && let Ok(pack) = own::parse(&lines_of(&text))
    {
        return Ok((pack, true));
    }
    let levels = file.levels.iter().map(Design::of).map(Rc::new).collect();
    let head = Vec::new();
    Ok((PackDesign { head, levels }, false))
}

/// Whether a text is meant as a level file, sound or not.
pub fn is_level_file(text: &str) -> bool {
    lines_of(text).iter().any(|line| {
        let key = line
            .text
            .split_once(':')
            .map(|(key, _)| key.trim().to_lowercase());
        matches!(key.as_deref(), Some("title" | "bricks"))
    })
}

fn lines_of(text: &str) -> Vec<Line<'_>> {
    (1..)
        .zip(text.trim_start_matches('\u{feff}').lines())
        .map(|(number, text)| Line { number, text })
        .collect()
}

fn parse_lines(
    lines: &[Line],
    bytes: usize,
    warnings: &mut Vec<Fault>,
) -> Result<Vec<Level>, Fault> {
    if let Some(line) = lines.iter().find(|line| line.text.contains('\0')) {
        return Err(Fault::new(
            line.number,
            "this is not text, or not saved as UTF-8",
        ));
    }
    if bytes > MAX_FILE_BYTES {
        return Err(Fault::new(
            lines.len(),
            "the file goes past the limit of 1 MiB",
        ));
    }
    if let [line] = lines
        && line.text.trim().contains('\r')
    {
        return Err(Fault::new(
            1,
            "its lines end with CR alone. Save it with LF or CRLF",
        ));
    }
    let Some(first) = lines.iter().find(|line| !line.is_blank()) else {
        return Err(Fault::new(1, "the file is empty"));
    };
    let first = first.text.trim().to_lowercase();
    let levels = if first.starts_with("version:") || first == "level:" {
        lbreakout::parse(lines, warnings)?
    } else {
        let designs = own::parse(lines)?.levels;
        designs.iter().map(|design| design.to_level()).collect()
    };
    let cause = match levels.len() {
        0 => "the file ends without a level".into(),
        1..=MAX_LEVELS => return Ok(levels),
        count => format!("the file has {count} levels, and the limit is {MAX_LEVELS}"),
    };
    Err(Fault::new(lines.len(), cause))
}
