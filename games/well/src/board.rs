//! The stack, with what each cell is made of.

use serde::{Serialize, Serializer};

use crate::field::{MAX_HEIGHT, MAX_WIDTH};
use crate::{Field, Piece, Pose, Rules};

/// What fills a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Cell {
    /// Part of a piece.
    Of(Piece),
    /// Garbage.
    Garbage,
}

/// One row's cells, from the left.
pub type Row = [Option<Cell>; MAX_WIDTH];

/// The locked cells of a well.
#[derive(Clone, Debug)]
pub struct Board {
    field: Field,
    rows: [Row; MAX_HEIGHT],
}

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.rows().serialize(serializer)
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.rules().width == other.rules().width && self.rows() == other.rows()
    }
}

impl Board {
    /// A board with no cell filled.
    pub fn empty(rules: &'static Rules) -> Self {
        Self {
            field: Field::new(rules),
            rows: [Row::default(); MAX_HEIGHT],
        }
    }

    /// Reads rows written from the top down, such as `GGG....TTT`.
    pub fn parse(rules: &'static Rules, lines: &[String]) -> Result<Self, String> {
        if lines.len() > rules.height.into() {
            return Err(format!(
                "it has {} rows, and the well holds {}",
                lines.len(),
                rules.height
            ));
        }
        let mut board = Self::empty(rules);
        for (y, line) in lines.iter().rev().enumerate() {
            if line.chars().count() != usize::from(rules.width) {
                return Err(format!(
                    "the row `{line}` must be {} cells wide",
                    rules.width
                ));
            }
            for (x, letter) in line
                .chars()
                .enumerate()
                .filter(|(_, letter)| *letter != '.')
            {
                let cell = Piece::from_letter(letter)
                    .map(Cell::Of)
                    .or(letter.eq_ignore_ascii_case(&'G').then_some(Cell::Garbage));
                let unknown = || {
                    format!(
                        "`{letter}` in the row `{line}` is no cell: expected . I J L O S T Z or G"
                    )
                };
                board.rows[y][x] = Some(cell.ok_or_else(unknown)?);
                board.field.columns_mut()[x] |= 1 << y;
            }
        }
        Ok(board)
    }

    /// The rows as [`parse`](Self::parse) reads them.
    pub fn lines(&self) -> Vec<String> {
        let letter = |cell: &Option<Cell>| match cell {
            None => '.',
            Some(Cell::Garbage) => 'G',
            Some(Cell::Of(piece)) => piece.letter(),
        };
        self.rows()
            .iter()
            .rev()
            .map(|row| {
                row[..self.field.columns().len()]
                    .iter()
                    .map(letter)
                    .collect()
            })
            .collect()
    }

    /// The rules of its well.
    pub fn rules(&self) -> &'static Rules {
        self.field.rules
    }

    /// What fills a cell of the well.
    pub fn get(&self, x: usize, y: usize) -> Option<Cell> {
        self.rows[y][x]
    }

    /// Fills or empties a cell of the well.
    pub fn set(&mut self, x: usize, y: usize, cell: Option<Cell>) {
        self.rows[y][x] = cell;
        let column = &mut self.field.columns_mut()[x];
        *column = *column & !(1 << y) | u64::from(cell.is_some()) << y;
    }

    /// The column, the row and the contents of each filled cell, from the floor up.
    pub fn cells(&self) -> impl Iterator<Item = (usize, usize, Cell)> {
        self.rows().iter().enumerate().flat_map(|(y, row)| {
            let cells = row.iter().enumerate();
            cells.filter_map(move |(x, cell)| Some((x, y, (*cell)?)))
        })
    }

    /// The board in a mirror, where an L is a J.
    #[must_use]
    pub fn mirrored(&self) -> Self {
        let mut mirrored = Self::empty(self.rules());
        for (x, y, cell) in self.cells() {
            let cell = match cell {
                Cell::Of(piece) => Cell::Of(piece.mirrored()),
                Cell::Garbage => Cell::Garbage,
            };
            mirrored.set(usize::from(self.rules().width) - 1 - x, y, Some(cell));
        }
        mirrored
    }

    /// Which cells are filled.
    pub fn field(&self) -> &Field {
        &self.field
    }

    /// The rows from the floor up to the highest filled cell.
    pub fn rows(&self) -> &[Row] {
        &self.rows[..self.field.height() as usize]
    }

    /// The number of rows that have garbage in them.
    pub fn garbage_rows(&self) -> u32 {
        self.rows()
            .iter()
            .filter(|row| row.contains(&Some(Cell::Garbage)))
            .count() as u32
    }

    /// Fills a pose's cells, except any above the well.
    pub fn place(&mut self, pose: Pose) {
        self.field.place(pose);
        let rules = self.field.rules;
        for (x, y) in rules
            .cells(pose)
            .into_iter()
            .filter(|(_, y)| *y < rules.height as i8)
        {
            self.rows[y as usize][x as usize] = Some(Cell::Of(pose.piece));
        }
    }

    /// Removes the full rows, from the top down, showing each to `burst` as it goes.
    pub fn clear(&mut self, mut burst: impl FnMut(u8, Row)) {
        let full = self.field.full_rows();
        for y in (0..self.rows().len()).rev().filter(|y| full >> y & 1 == 1) {
            burst(y as u8, self.rows[y]);
            self.rows.copy_within(y + 1.., y);
            self.rows[MAX_HEIGHT - 1] = Row::default();
        }
        self.field.clear();
    }

    /// Pushes a row of garbage in from below. Returns false if that pushed a cell out of the top.
    pub(crate) fn raise(&mut self, hole: u8) -> bool {
        let height = u32::from(self.field.rules.height);
        let had_room = self.field.height() < height;
        self.rows.copy_within(..height as usize - 1, 1);
        self.field.raise(hole);
        for x in 0..self.field.rules.width {
            self.rows[0][usize::from(x)] = (x != hole).then_some(Cell::Garbage);
        }
        had_room
    }
}
