//! Where levels come from: our own files, LBreakout's, and the generator.

pub mod generate;
mod lbreakout;
mod own;
pub mod shelf;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::brick::{Brick, Kind};
use crate::wall::{Grid, Wall};

pub const CAMPAIGN: &[u8] = include_bytes!("../../../../assets/levels/campaign.txt");
/// The pack that is played when no file is named.
pub const ENCORE: &[u8] = include_bytes!("../../../../assets/levels/encore.txt");

const MAX_BYTES: usize = 1 << 20;
pub const MAX_LEVELS: usize = 1000;
/// Longer titles and authors are cut, since they would not fit on screen.
const LONGEST_NAME: usize = 200;

/// One level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    /// It may be empty.
    pub title: String,
    /// It may be empty too.
    pub author: String,
    pub(crate) wall: Wall,
}

impl Level {
    fn new(title: &str, author: &str, grid: &'static Grid, cells: Vec<Option<Brick>>) -> Self {
        let [title, author] =
            [title, author].map(|name| name.trim().chars().take(LONGEST_NAME).collect());
        Self {
            title,
            author,
            wall: Wall::new(grid, cells),
        }
    }

    pub(crate) fn classic() -> Self {
        let rows = [
            (0xff6b6b, 50),
            (0xffa502, 40),
            (0xffd93d, 30),
            (0x6bcb77, 20),
            (0x4d96ff, 10),
        ];
        let row = |(color, points)| {
            [Some(Brick {
                points,
                color: Some(color),
                ..Brick::new(Kind::Standard, 1)
            }); 8]
        };
        Self::new(
            "Classic",
            "",
            &Grid::CLASSIC,
            rows.into_iter().flat_map(row).collect(),
        )
    }

    /// The number of bricks, walls included.
    pub fn bricks(&self) -> usize {
        self.wall.bricks().count()
    }

    /// The number that have to be cleared.
    pub fn breakable(&self) -> usize {
        self.wall.remaining() as usize
    }

    /// The number of those that walls shut in.
    pub fn sealed(&self) -> usize {
        self.wall.sealed().count()
    }
}

/// A line of a file, counted from 1, and its text.
type Line<'a> = (usize, &'a str);
/// A line's number, and what is wrong with it.
type Fault = (usize, String);

/// A file's bytes, or as many as show that it is too large.
pub fn read(path: &Path) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    let read =
        File::open(path).and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|cause| cause.to_string())
}

/// The levels of a file in either format, or the line at fault and the cause.
pub fn parse(bytes: &[u8]) -> Result<Vec<Level>, String> {
    let text = String::from_utf8_lossy(bytes);
    let lines: Vec<Line> = (1..)
        .zip(text.trim_start_matches('\u{feff}').lines())
        .collect();
    let first = lines
        .iter()
        .find(|(_, line)| !line.trim().is_empty())
        .map(|(_, line)| line.trim().to_lowercase());
    let levels = match (lines.iter().find(|(_, line)| line.contains('\0')), first) {
        (Some((line, _)), _) => Err((*line, "this is not text, or not saved as UTF-8".into())),
        _ if bytes.len() > MAX_BYTES => {
            Err((lines.len(), "the file goes past the limit of 1 MiB".into()))
        }
        (_, None) => Err((1, "the file is empty".into())),
        (_, Some(first)) if first.starts_with("version:") || first == "level:" => {
            lbreakout::parse(&lines)
        }
        _ => own::parse(&lines),
    };
    let counted = levels.and_then(|levels| match levels.len() {
        0 => Err((lines.len(), "the file ends without a level".into())),
        1..=MAX_LEVELS => Ok(levels),
        count => Err((
            lines.len(),
            format!("the file has {count} levels, and the limit is {MAX_LEVELS}"),
        )),
    });
    counted.map_err(|(line, cause)| format!("line {line}: {cause}"))
}
