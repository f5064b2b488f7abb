//! Levels as their maker wrote them: letters, and comments.

use std::rc::Rc;

use super::cell::Cell;
use super::level::Level;
use crate::brick::Kind;
use crate::wall::Grid;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Comment {
    /// The row that it stands over. With none it stands over the title.
    pub row: Option<usize>,
    /// The whole line.
    pub text: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Design {
    pub title: String,
    pub author: String,
    /// Whether it has LBreakout's field.
    pub is_tall: bool,
    /// Whole rows from the top. Those that are left out are empty.
    pub cells: Vec<Cell>,
    pub comments: Vec<Comment>,
}

/// A whole file. Its clones share their levels, so an undo history costs little.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PackDesign {
    /// The comments before the first level.
    pub head: Vec<String>,
    pub levels: Vec<Rc<Design>>,
}

impl Design {
    pub fn empty(title: String, author: String) -> Self {
        let mut design = Self {
            title,
            author,
            ..Self::default()
        };
        design.set([0, 0], Cell::EMPTY);
        design
    }

    pub fn of(level: &Level) -> Self {
        // Saved as it is, such a letter would mark the new file as misread too.
        let tidy = |name: &str| name.replace(char::REPLACEMENT_CHARACTER, "?");
        let mut design = Self::empty(tidy(&level.title), tidy(&level.author));
        design.is_tall = *level.wall.grid == Grid::LBREAKOUT;
        design.set([0, 0], Cell::EMPTY);
        let columns = design.columns();
        for (index, brick) in level.wall.bricks() {
            design.set([index % columns, index / columns], Cell::of(Some(brick)));
        }
        design
    }

    pub fn grid(&self) -> &'static Grid {
        if self.is_tall {
            &Grid::LBREAKOUT
        } else {
            &Grid::CAMPAIGN
        }
    }

    pub fn columns(&self) -> usize {
        self.grid().columns
    }

    pub fn most_rows(&self) -> usize {
        if self.is_tall { 18 } else { 15 }
    }

    pub fn get(&self, [column, row]: [usize; 2]) -> Cell {
        let cell = self.cells.get(row * self.columns() + column);
        cell.copied().unwrap_or(Cell::EMPTY)
    }

    /// Afterwards the last row is the lowest that has a brick, or else the first.
    pub fn set(&mut self, [column, row]: [usize; 2], cell: Cell) {
        let columns = self.columns();
        self.cells.resize(columns * self.most_rows(), Cell::EMPTY);
        self.cells[row * columns + column] = cell;
        let last = self.cells.iter().rposition(|cell| *cell != Cell::EMPTY);
        self.cells
            .truncate((last.unwrap_or(0) / columns + 1) * columns);
    }

    pub fn to_level(&self) -> Level {
        let mut cells = Vec::from_iter(self.cells.iter().map(|cell| cell.to_brick()));
        // Stored replays hold the number of cells, so a level of format 1 never gets more.
        let needs_room = cells
            .iter()
            .flatten()
            .any(|brick| brick.kind == Kind::Growing);
        if needs_room || self.is_tall {
            cells.resize(self.columns() * self.most_rows(), None);
        }
        Level::new(&self.title, &self.author, self.grid(), cells)
    }
}
