//! The bricks, on a grid.

use serde::Serialize;

use crate::brick::Brick;
use crate::fixed::{Area, ONE, Point};

/// A field, and where the cells of its grid lie.
#[derive(Debug, PartialEq, Eq)]
pub struct Grid {
    pub field: Point,
    /// The top left corner of the first brick.
    origin: Point,
    brick: Point,
    gap: i64,
    pub columns: usize,
}

impl Grid {
    pub const CLASSIC: Self = Self {
        field: Point::units(620, 480),
        origin: Point::units(35, 60),
        brick: Point::units(60, 20),
        gap: 10 * ONE,
        columns: 8,
    };
    pub const CAMPAIGN: Self = Self {
        field: Point::units(800, 600),
        origin: Point::units(12, 52),
        brick: Point::units(56, 22),
        gap: 4 * ONE,
        columns: 13,
    };
    pub const LBREAKOUT: Self = Self {
        field: Point::units(800, 680),
        origin: Point::units(0, 0),
        brick: Point {
            x: 800 * ONE / 14,
            y: 400 * ONE / 14,
        },
        gap: 0,
        columns: 14,
    };

    fn pitch(&self) -> Point {
        self.brick
            + Point {
                x: self.gap,
                y: self.gap,
            }
    }
}

/// No grid has more cells.
pub const MAX_CELLS: usize = 256;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Wall {
    #[serde(skip)]
    pub grid: &'static Grid,
    /// Row by row from the top.
    cells: Vec<Option<Brick>>,
    remaining: u32,
}

/// Where a ball overlaps a brick.
pub struct Contact {
    pub index: usize,
    pub brick: Brick,
    /// From the nearest point of the brick to the ball's centre.
    pub offset: Point,
}

impl Wall {
    pub fn new(grid: &'static Grid, cells: Vec<Option<Brick>>) -> Self {
        Self {
            grid,
            remaining: cells
                .iter()
                .flatten()
                .filter(|brick| brick.is_breakable())
                .count() as u32,
            cells,
        }
    }

    /// The number of breakable bricks.
    pub fn remaining(&self) -> u32 {
        self.remaining
    }

    pub fn bricks(&self) -> impl DoubleEndedIterator<Item = (usize, Brick)> {
        self.cells
            .iter()
            .enumerate()
            .filter_map(|(index, brick)| Some((index, (*brick)?)))
    }

    pub fn get(&self, index: usize) -> Option<Brick> {
        self.cells[index]
    }

    /// Fills or empties a cell, and returns what it held.
    pub fn set(&mut self, index: usize, brick: Option<Brick>) -> Option<Brick> {
        let old = std::mem::replace(&mut self.cells[index], brick);
        let count =
            |brick: Option<Brick>| u32::from(brick.is_some_and(|brick| brick.is_breakable()));
        self.remaining = self.remaining + count(brick) - count(old);
        old
    }

    /// A cell's column and row.
    pub fn place(&self, index: usize) -> (i64, i64) {
        (
            (index % self.grid.columns) as i64,
            (index / self.grid.columns) as i64,
        )
    }

    fn index(&self, column: i64, row: i64) -> Option<usize> {
        let columns = self.grid.columns as i64;
        let index = usize::try_from(row * columns + column).ok()?;
        ((0..columns).contains(&column) && index < self.cells.len()).then_some(index)
    }

    pub fn area(&self, index: usize) -> Area {
        let (column, row) = self.place(index);
        let pitch = self.grid.pitch();
        let min = self.grid.origin
            + Point {
                x: column * pitch.x,
                y: row * pitch.y,
            };
        Area {
            min,
            max: min + self.grid.brick,
        }
    }

    /// The cells that touch one: first the four at its edges, and then those at its corners.
    pub fn neighbours(&self, index: usize) -> [Option<usize>; 8] {
        let (column, row) = self.place(index);
        let steps = [
            (0, -1),
            (-1, 0),
            (1, 0),
            (0, 1),
            (-1, -1),
            (1, -1),
            (-1, 1),
            (1, 1),
        ];
        steps.map(|(right, down)| self.index(column + right, row + down))
    }

    /// Floods the grid from underneath, across the edges of cells. Returns whether each was reached.
    pub fn flood_fill(&self, passes: impl Fn(&Brick) -> bool) -> [bool; MAX_CELLS] {
        let is_open = |index: usize| self.cells[index].as_ref().is_none_or(&passes);
        let mut reached = [false; MAX_CELLS];
        // Each cell is pushed at most once, so an array will do and play allocates nothing.
        let mut stack = [0; MAX_CELLS];
        let mut height = 0;
        for index in (0..self.cells.len()).rev().take(self.grid.columns) {
            if is_open(index) {
                reached[index] = true;
                stack[height] = index;
                height += 1;
            }
        }
        while height > 0 {
            height -= 1;
            let sides = self.neighbours(stack[height]).into_iter().take(4);
            for index in sides.flatten() {
                if !reached[index] && is_open(index) {
                    reached[index] = true;
                    stack[height] = index;
                    height += 1;
                }
            }
        }
        reached
    }

    /// The breakable bricks that no plain ball can reach.
    pub fn sealed(&self) -> impl Iterator<Item = usize> {
        let reached = self.flood_fill(Brick::is_breakable);
        self.bricks()
            .filter(move |(index, brick)| brick.is_breakable() && !reached[*index])
            .map(|(index, _)| index)
    }

    /// The brick that a ball overlaps most deeply.
    pub fn contact(&self, centre: Point, radius: i64) -> Option<Contact> {
        let from_origin = centre - self.grid.origin;
        let pitch = self.grid.pitch();
        let reach = radius + self.grid.gap;
        let span =
            |at: i64, pitch: i64| (at - reach).div_euclid(pitch)..=(at + reach).div_euclid(pitch);
        let filled = |column, row| {
            self.index(column, row)
                .and_then(|index| Some((index, self.cells[index]?)))
        };
        let mut deepest = None;
        let mut least = radius * radius;
        for row in span(from_origin.y, pitch.y) {
            for column in span(from_origin.x, pitch.x) {
                let Some((index, brick)) = filled(column, row) else {
                    continue;
                };
                // A brick reaches halfway to each neighbour, so that a row of them is one flat wall.
                let bridge = |right, down| {
                    if filled(column + right, row + down).is_some() {
                        self.grid.gap / 2
                    } else {
                        0
                    }
                };
                let Area { min, max } = self.area(index);
                let area = Area {
                    min: min
                        - Point {
                            x: bridge(-1, 0),
                            y: bridge(0, -1),
                        },
                    max: max
                        + Point {
                            x: bridge(1, 0),
                            y: bridge(0, 1),
                        },
                };
                let offset = centre - area.nearest(centre);
                let squared_distance = offset.x.pow(2) + offset.y.pow(2);
                if squared_distance < least {
                    deepest = Some(Contact {
                        index,
                        brick,
                        offset,
                    });
                    least = squared_distance;
                }
            }
        }
        deepest
    }
}
