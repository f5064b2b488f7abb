//! Our own level files. `docs/breakout.md` gives the format.

use super::{Fault, Level, Line};
use crate::brick::{Brick, Kind, Loot};
use crate::wall::Grid;

const FORMAT: u32 = 1;
const COLUMNS: usize = Grid::CAMPAIGN.columns;
const MOST_ROWS: usize = 15;

/// What a character of a row stands for, if anything.
pub fn cell(letter: char) -> Option<Option<Brick>> {
    let brick = match letter {
        '.' => return Some(None),
        '1'..='5' => Brick {
            loot: Loot::Maybe,
            ..Brick::new(Kind::Standard, letter as u8 - b'0')
        },
        '#' => Brick::new(Kind::Solid, 1),
        '*' => Brick::new(Kind::Explosive, 1),
        '?' => Brick {
            loot: Loot::Any,
            ..Brick::new(Kind::Mystery, 1)
        },
        _ => return None,
    };
    Some(Some(brick))
}

pub fn parse(lines: &[Line]) -> Result<Vec<Level>, Fault> {
    // Each level's first line, title, author and cells.
    let mut drafts: Vec<(usize, &str, &str, Vec<_>)> = Vec::new();
    let mut author = "";
    for (number, line) in lines.iter().map(|(number, line)| (*number, line.trim())) {
        let fault = |cause: String| Err((number, cause));
        let setting = line
            .split_once(':')
            .map(|(key, value)| (key.trim().to_lowercase(), value.trim()));
        match (
            setting.as_ref().map(|(key, value)| (key.as_str(), *value)),
            drafts.last_mut(),
        ) {
            _ if line.is_empty() || line.starts_with(';') => {}
            (Some(("format", version)), _) if version.parse() == Ok(FORMAT) => {}
            (Some(("format", _)), _) => {
                return fault(format!("this Afterglow knows only format {FORMAT}"));
            }
            (Some(("title", title)), _) => drafts.push((number, title, author, Vec::new())),
            (Some(("author", name)), Some((.., own, cells))) if cells.is_empty() => *own = name,
            (Some(("author", name)), _) => author = name,
            (Some(_), _) => return fault("expected `title:`, `author:` or `format:`".into()),
            (None, None) => {
                return fault("a level begins with a line such as `title: My level`".into());
            }
            (None, Some((.., cells))) if cells.len() == MOST_ROWS * COLUMNS => {
                return fault(format!("a level has at most {MOST_ROWS} rows"));
            }
            (None, Some((.., cells))) => cells.extend(row(line).map_err(|cause| (number, cause))?),
        }
    }
    let level = |(number, title, author, cells): (usize, &str, &str, Vec<_>)| match cells.is_empty()
    {
        true => Err((number, "this level has no rows".into())),
        false => Ok(Level::new(title, author, &Grid::CAMPAIGN, cells)),
    };
    drafts.into_iter().map(level).collect()
}

fn row(line: &str) -> Result<Vec<Option<Brick>>, String> {
    let unknown = |letter: char| format!("{letter:?} is no brick: expected . 1 2 3 4 5 # * or ?");
    let cells = line
        .chars()
        .map(|letter| cell(letter).ok_or_else(|| unknown(letter)))
        .collect::<Result<Vec<_>, _>>()?;
    match cells.len() {
        COLUMNS => Ok(cells),
        length => Err(format!(
            "a row has {COLUMNS} cells, and this one has {length}"
        )),
    }
}
