//! Which cells are filled, as one word for each column, and how pieces move among them.

use serde::Serialize;

use crate::rules::Spawn;
use crate::{Piece, Pose, Rules, Spin};

pub(crate) const MAX_WIDTH: usize = 14;
pub(crate) const MAX_HEIGHT: usize = 40;

/// The filled cells of a well. Bit `n` of a column is row `n`.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Field {
    #[serde(skip)]
    pub(crate) rules: &'static Rules,
    columns: [u64; MAX_WIDTH],
}

impl PartialEq for Field {
    fn eq(&self, other: &Self) -> bool {
        self.columns == other.columns
    }
}

/// The bits of the rows under this one.
pub(crate) fn below(row: u32) -> u64 {
    (1 << row) - 1
}

impl Field {
    /// An empty field.
    pub fn new(rules: &'static Rules) -> Self {
        Self {
            rules,
            columns: [0; MAX_WIDTH],
        }
    }

    /// Each column's bits, from the left.
    pub fn columns(&self) -> &[u64] {
        &self.columns[..self.rules.width.into()]
    }

    pub(crate) fn columns_mut(&mut self) -> &mut [u64] {
        &mut self.columns[..self.rules.width.into()]
    }

    /// Whether a cell is filled. The walls and the floor are.
    pub fn is_solid(&self, x: i8, y: i8) -> bool {
        y < 0
            || self
                .columns()
                .get(x as usize)
                .is_none_or(|column| column >> y & 1 == 1)
    }

    /// The number of rows up to the highest filled cell.
    pub fn height(&self) -> u32 {
        u64::BITS
            - self
                .columns()
                .iter()
                .fold(0, |all, column| all | column)
                .leading_zeros()
    }

    /// A bit for each full row.
    pub fn full_rows(&self) -> u64 {
        self.columns()
            .iter()
            .fold(u64::MAX, |all, column| all & column)
    }

    /// A bit for each `y` at which a piece fits, in this state and at this `x`.
    pub(crate) fn room(&self, piece: Piece, turns: u8, x: i8) -> u64 {
        self.rules
            .shape(piece, turns)
            .0
            .iter()
            .fold(u64::MAX, |room, (across, down)| {
                room & self
                    .columns()
                    .get((x + across) as usize)
                    .map_or(0, |column| !column << down)
            })
    }

    /// Whether a pose is clear of the stack, the walls and the floor.
    pub fn fits(&self, pose: Pose) -> bool {
        (0..63).contains(&pose.y) && self.room(pose.piece, pose.turns, pose.x) >> pose.y & 1 == 1
    }

    /// The number of rows that a pose can fall.
    pub fn drop_distance(&self, pose: Pose) -> i8 {
        let room = self.room(pose.piece, pose.turns, pose.x);
        (room << (63 - pose.y) << 1).leading_ones() as i8
    }

    /// Where a pose comes to rest.
    pub fn landing(&self, pose: Pose) -> Pose {
        pose.moved(0, -self.drop_distance(pose))
    }

    /// The pose after up to `most` steps sideways.
    pub(crate) fn slide(&self, pose: Pose, direction: i8, most: u8) -> Pose {
        let poses =
            (1..=most.min(self.rules.width) as i8).map(|steps| pose.moved(steps * direction, 0));
        poses
            .take_while(|pose| self.fits(*pose))
            .last()
            .unwrap_or(pose)
    }

    /// Where a new piece stands, unless it overlaps the stack.
    pub(crate) fn enter(&self, pose: Pose) -> Option<Pose> {
        let drop = i8::from(self.rules.spawn == Spawn::Above);
        if !self.fits(pose) {
            return None;
        }
        Some(pose.moved(0, -self.drop_distance(pose).min(drop)))
    }

    /// The pose after some clockwise quarter turns, and the spin that locking there would be.
    pub(crate) fn turn(&self, pose: Pose, quarters: u8, may_rise: bool) -> Option<(Pose, Spin)> {
        let turned = Pose {
            turns: (pose.turns + quarters) % 4,
            ..pose
        };
        let tests = self.rules.kicks.tests(pose.piece, pose.turns, quarters);
        let test = tests
            .iter()
            .position(|&(right, up)| (may_rise || up <= 0) && self.fits(turned.moved(right, up)))?;
        let turned = turned.moved(tests[test].0, tests[test].1);
        Some((turned, self.spin(turned, is_deep_kick(quarters, test))))
    }

    /// The spin of a piece that has just turned into this pose.
    pub(crate) fn spin(&self, pose: Pose, deep_kick: bool) -> Spin {
        if pose.piece != Piece::T || !self.rules.scoring.has_spins() {
            return Spin::None;
        }
        // Clockwise from the top left, so that the pair beside the point begins at `turns`.
        let corners = [(0, 0), (2, 0), (2, 2), (0, 2)]
            .map(|(across, down)| self.is_solid(pose.x + across, pose.y - down));
        let point = usize::from(pose.turns);
        match corners.iter().filter(|solid| **solid).count() {
            ..3 => Spin::None,
            _ if deep_kick || corners[point] && corners[(point + 1) % 4] => Spin::Full,
            _ => Spin::Mini,
        }
    }

    /// In how many columns a pose would leave an empty cell under itself. A clear counts as none.
    pub(crate) fn columns_left_hollow(&self, pose: Pose) -> u32 {
        let mut after = *self;
        after.place(pose);
        if after.full_rows() != 0 {
            return 0;
        }
        let cells = self.rules.cells(pose).into_iter();
        cells
            .map(|(x, y)| u32::from(after.columns[x as usize] << 1 >> y & 1 == 0 && y > 0))
            .sum()
    }

    /// Fills a pose's cells, except any above the well.
    pub fn place(&mut self, pose: Pose) {
        let inside = below(self.rules.height.into());
        for (x, y) in self.rules.cells(pose) {
            self.columns[x as usize] |= 1 << y & inside;
        }
    }

    /// Pushes in a row from below, with one cell empty. What goes out of the top is lost.
    pub fn raise(&mut self, hole: u8) {
        let inside = below(self.rules.height.into());
        for (x, column) in self.columns_mut().iter_mut().enumerate() {
            *column = (*column << 1 | u64::from(x != usize::from(hole))) & inside;
        }
    }

    /// Removes the full rows, and returns how many there were.
    pub fn clear(&mut self) -> u32 {
        let mut full = self.full_rows();
        let lines = full.count_ones();
        while full != 0 {
            let kept = below(full.ilog2());
            for column in self.columns_mut() {
                *column = *column & kept | *column >> 1 & !kept;
            }
            full &= kept;
        }
        lines
    }
}

/// The fifth test of a quarter turn makes any T-spin a full one.
pub(crate) fn is_deep_kick(quarters: u8, test: usize) -> bool {
    quarters != 2 && test == 4
}
