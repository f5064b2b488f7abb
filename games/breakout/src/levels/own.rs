//! Our own level files. `docs/breakout.md` gives the format.

use super::level::Level;
use super::line::{Fault, Line};
use crate::brick::{Brick, Kind, Loot};
use crate::wall::Grid;

const FORMAT: u32 = 1;
const COLUMNS: usize = Grid::CAMPAIGN.columns;
const MAX_ROWS: usize = 15;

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

/// A level while its rows are being read.
struct Draft<'a> {
    first_line: usize,
    title: &'a str,
    author: &'a str,
    cells: Vec<Option<Brick>>,
}

#[derive(Default)]
struct Parser<'a> {
    drafts: Vec<Draft<'a>>,
    /// The author of the levels to come, unless they name their own.
    author: &'a str,
}

pub fn parse(lines: &[Line]) -> Result<Vec<Level>, Fault> {
    let mut parser = Parser::default();
    for line in lines {
        parser
            .read(*line)
            .map_err(|cause| Fault::new(line.number, cause))?;
    }
    let mut levels = Vec::new();
    for draft in parser.drafts {
        if draft.cells.is_empty() {
            return Err(Fault::new(draft.first_line, "this level has no rows"));
        }
        levels.push(Level::new(
            draft.title,
            draft.author,
            &Grid::CAMPAIGN,
            draft.cells,
        ));
    }
    Ok(levels)
}

impl<'a> Parser<'a> {
    fn read(&mut self, line: Line<'a>) -> Result<(), String> {
        let text = line.text.trim();
        if text.is_empty() || text.starts_with(';') {
            return Ok(());
        }
        let Some((key, value)) = text.split_once(':') else {
            return self.add_row(text);
        };
        let value = value.trim();
        match key.trim().to_lowercase().as_str() {
            "format" if value.parse() == Ok(FORMAT) => {}
            "format" => return Err(format!("this Afterglow knows only format {FORMAT}")),
            "title" => self.drafts.push(Draft {
                first_line: line.number,
                title: value,
                author: self.author,
                cells: Vec::new(),
            }),
            "author" => match self.drafts.last_mut() {
                Some(draft) if draft.cells.is_empty() => draft.author = value,
                _ => self.author = value,
            },
            _ => return Err("expected `title:`, `author:` or `format:`".into()),
        }
        Ok(())
    }

    fn add_row(&mut self, text: &str) -> Result<(), String> {
        let Some(draft) = self.drafts.last_mut() else {
            return Err("a level begins with a line such as `title: My level`".into());
        };
        if draft.cells.len() == MAX_ROWS * COLUMNS {
            return Err(format!("a level has at most {MAX_ROWS} rows"));
        }
        draft.cells.extend(row(text)?);
        Ok(())
    }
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
