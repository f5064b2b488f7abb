//! The bricks, on a grid.

use serde::Serialize;

use crate::fixed::{Area, ONE, Point};

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Brick {
    pub points: u32,
    /// As `0xRRGGBB`.
    pub color: u32,
}

#[derive(Clone, Debug, Serialize)]
pub struct Wall {
    /// The size of the field.
    pub field: Point,
    /// The top left corner of the first brick.
    origin: Point,
    brick_size: Point,
    gap: i64,
    columns: i64,
    cells: Vec<Option<Brick>>,
    remaining: u32,
}

/// Where a ball overlaps a brick.
pub struct Contact {
    pub index: usize,
    /// From the nearest point of the brick to the ball's centre.
    pub offset: Point,
}

impl Wall {
    pub fn classic() -> Self {
        let rows = [(0xff6b6b, 50), (0xffa502, 40), (0xffd93d, 30), (0x6bcb77, 20), (0x4d96ff, 10)];
        let cells: Vec<_> =
            rows.into_iter().flat_map(|(color, points)| [Some(Brick { points, color }); 8]).collect();
        Self {
            field: Point::units(620, 480),
            origin: Point::units(35, 60),
            brick_size: Point::units(60, 20),
            gap: 10 * ONE,
            columns: 8,
            remaining: cells.len() as u32,
            cells,
        }
    }

    pub fn remaining(&self) -> u32 {
        self.remaining
    }

    pub fn total(&self) -> usize {
        self.cells.len()
    }

    pub fn bricks(&self) -> impl DoubleEndedIterator<Item = (usize, Brick)> {
        self.cells.iter().enumerate().filter_map(|(index, brick)| Some((index, (*brick)?)))
    }

    pub fn remove(&mut self, index: usize) -> Option<Brick> {
        self.cells[index].take().inspect(|_| self.remaining -= 1)
    }

    fn pitch(&self) -> Point {
        self.brick_size + Point { x: self.gap, y: self.gap }
    }

    pub fn area(&self, index: usize) -> Area {
        let (column, row, pitch) = (index as i64 % self.columns, index as i64 / self.columns, self.pitch());
        let min = self.origin + Point { x: column * pitch.x, y: row * pitch.y };
        Area { min, max: min + self.brick_size }
    }

    fn brick_at(&self, column: i64, row: i64) -> Option<usize> {
        let index = usize::try_from(row * self.columns + column)
            .ok()
            .filter(|_| (0..self.columns).contains(&column))?;
        self.cells.get(index)?.map(|_| index)
    }

    /// The brick that a ball overlaps most deeply.
    pub fn contact(&self, centre: Point, radius: i64) -> Option<Contact> {
        let (from_origin, pitch, reach) = (centre - self.origin, self.pitch(), radius + self.gap);
        let span = |at: i64, pitch: i64| (at - reach).div_euclid(pitch)..=(at + reach).div_euclid(pitch);
        let cells = span(from_origin.y, pitch.y)
            .flat_map(|row| span(from_origin.x, pitch.x).map(move |column| (column, row)));
        let contacts = cells.filter_map(|(column, row)| {
            let index = self.brick_at(column, row)?;
            // A brick reaches halfway to each neighbour, so that a row of them is one flat wall.
            let bridge = |right, down| self.brick_at(column + right, row + down).map_or(0, |_| self.gap / 2);
            let Area { min, max } = self.area(index);
            let area = Area {
                min: min - Point { x: bridge(-1, 0), y: bridge(0, -1) },
                max: max + Point { x: bridge(1, 0), y: bridge(0, 1) },
            };
            Some(Contact { index, offset: centre - area.nearest(centre) })
        });
        let squared = |contact: &Contact| contact.offset.x.pow(2) + contact.offset.y.pow(2);
        contacts.filter(|contact| squared(contact) < radius * radius).min_by_key(squared)
    }
}
