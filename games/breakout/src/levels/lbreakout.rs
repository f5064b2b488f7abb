//! The level sets of LBreakout2 and LBreakoutHD. A level is 41 lines, each known by its position.

use super::cell::COLORS;
use super::level::Level;
use super::line::{Fault, Line};
use crate::brick::{Brick, Kind, Loot};
use crate::capsule::{Capsule, Power};
use crate::wall::Grid;

const LEVEL_MARKER: &str = "Level:";
const ROWS: usize = 18;
const COLUMNS: usize = Grid::LBREAKOUT.columns;

/// Whatever is not a whole level is left out with a warning. It fails only if no level is whole.
pub fn parse(lines: &[Line], warnings: &mut Vec<Fault>) -> Result<Vec<Level>, Fault> {
    let mut reader = Reader {
        rest: lines,
        last: lines.len(),
    };
    let mut levels = Vec::new();
    let mut faults = Vec::new();
    while let Some(next) = reader.skip_blank_lines() {
        if levels.is_empty() && next.text.to_lowercase().starts_with("version:") {
            reader.line()?;
            continue;
        }
        let after_first_line = &reader.rest[1..];
        match level(&mut reader) {
            Ok(level) => levels.push(level),
            Err(fault) => {
                faults.push(fault);
                reader.rest = after_first_line;
                reader.skip_to_next_level();
            }
        }
    }
    if levels.is_empty() && !faults.is_empty() {
        return Err(faults.remove(0));
    }
    for fault in faults {
        warnings.push(Fault::new(
            fault.line,
            format!("{}, so that part is left out", fault.cause),
        ));
    }
    Ok(levels)
}

struct Reader<'a> {
    rest: &'a [Line<'a>],
    /// The number of the file's last line.
    last: usize,
}

impl<'a> Reader<'a> {
    /// Returns the line that comes after them, and leaves it to be read.
    fn skip_blank_lines(&mut self) -> Option<Line<'a>> {
        let start = self.rest.iter().position(|line| !line.is_blank())?;
        self.rest = &self.rest[start..];
        Some(self.rest[0])
    }

    fn skip_to_next_level(&mut self) {
        let is_start = |line: &Line| line.text.trim().eq_ignore_ascii_case(LEVEL_MARKER);
        let start = self
            .rest
            .iter()
            .position(is_start)
            .unwrap_or(self.rest.len());
        self.rest = &self.rest[start..];
    }

    fn line(&mut self) -> Result<Line<'a>, Fault> {
        let line = self.rest.split_off_first().copied();
        line.ok_or_else(|| Fault::new(self.last, "the file ends in the middle of a level"))
    }

    fn marker(&mut self, marker: &str) -> Result<(), Fault> {
        let line = self.line()?;
        if !line.text.trim().eq_ignore_ascii_case(marker) {
            return Err(Fault::new(line.number, format!("expected `{marker}`")));
        }
        Ok(())
    }

    fn grid(&mut self, marker: &str) -> Result<Vec<char>, Fault> {
        self.marker(marker)?;
        let mut letters = Vec::with_capacity(ROWS * COLUMNS);
        for _ in 0..ROWS {
            let line = self.line()?;
            let length = line.text.chars().count();
            if length < COLUMNS {
                let cause = format!("a row has {COLUMNS} cells, and this one has {length}");
                return Err(Fault::new(line.number, cause));
            }
            letters.extend(line.text.chars().take(COLUMNS));
        }
        Ok(letters)
    }
}

fn level(reader: &mut Reader) -> Result<Level, Fault> {
    reader.marker(LEVEL_MARKER)?;
    let author = reader.line()?.text;
    let title = reader.line()?.text;
    let bricks = reader.grid("Bricks:")?;
    let drops = reader.grid("Bonus:")?;
    let cells = bricks.into_iter().zip(drops).map(|(kind, drop)| {
        Some(Brick {
            loot: loot(drop),
            ..brick(kind)?
        })
    });
    Ok(Level::new(title, author, &Grid::LBREAKOUT, cells.collect()))
}

fn brick(letter: char) -> Option<Brick> {
    let from = |first: u8| letter.to_ascii_lowercase() as u8 - first;
    Some(match letter {
        'd'..='k' | 'F'..='K' => Brick {
            color: Some(COLORS[usize::from(from(b'd'))].1),
            ..Brick::new(Kind::Standard, 1)
        },
        'a'..='c' => Brick::new(Kind::Standard, 1 + from(b'a')),
        'x'..='z' => Brick::new(Kind::Healing, 1 + from(b'x')),
        'v' => Brick::new(Kind::Hidden, 4),
        '*' => Brick::new(Kind::Explosive, 1),
        '!' => Brick::new(Kind::Growing, 1),
        'E' => Brick::new(Kind::Solid, 1),
        '#' => Brick::new(Kind::Armoured, 1),
        '@' => Brick::new(Kind::Scattering, 1),
        _ => return None,
    })
}

fn loot(letter: char) -> Loot {
    Loot::Always(match letter {
        '0'..='5' => {
            Capsule::Points([200, 500, 1000, 2000, 5000, 10_000][usize::from(letter as u8 - b'0')])
        }
        'g' | '}' | 'j' | '&' => Capsule::Points(500),
        '+' => Capsule::Power(Power::Wide),
        '-' => Capsule::Power(Power::Narrow),
        's' => Capsule::Power(Power::Catch),
        'w' => Capsule::Power(Power::Shield),
        'p' => Capsule::Power(Power::Laser),
        '<' => Capsule::Power(Power::Slow),
        '>' => Capsule::Power(Power::Overdrive),
        'm' | '*' => Capsule::Power(Power::Pierce),
        'l' => Capsule::Life,
        'b' => Capsule::OneBall,
        '?' => return Loot::Any,
        _ => return Loot::Nothing,
    })
}
