//! The shapes in a modern well's stack that a player looks for: heights, holes and T-slots.

use crate::Field;

pub(super) const WIDTH: usize = 10;

/// A stack of ten columns. Bit `n` of a column is row `n`.
#[derive(Clone, Copy)]
pub(crate) struct Stack {
    pub columns: [u32; WIDTH],
    pub heights: [u32; WIDTH],
}

/// A place that a T can spin into.
#[derive(Clone, Copy)]
pub(crate) struct Slot {
    /// Whether the T goes in on end, as in a T-spin triple.
    pub is_upright: bool,
    /// The lowest row of the T.
    pub floor: u32,
    /// The first of three columns, and the T's cells in each, from its lowest row.
    left: usize,
    cells: [u32; 3],
}

/// The bits of the rows under this one.
pub(super) fn below(row: u32) -> u32 {
    (1 << row) - 1
}

impl Stack {
    /// A stack this high is as good as lost, so what is above does not matter.
    const ROWS: u32 = 26;

    pub fn of(field: &Field) -> Self {
        let mut columns = [0; WIDTH];
        for (column, bits) in columns.iter_mut().zip(field.columns()) {
            *column = *bits as u32 & below(Self::ROWS);
        }
        Self::with_columns(columns)
    }

    fn with_columns(columns: [u32; WIDTH]) -> Self {
        Self {
            columns,
            heights: columns.map(|column| (column << 1 | 1).ilog2()),
        }
    }

    /// The empty cells under a filled one, for each column.
    pub fn holes(&self) -> [u32; WIDTH] {
        std::array::from_fn(|x| !self.columns[x] & below(self.heights[x]))
    }

    /// The number of holes, apart from those of a T-slot.
    pub fn hole_count(&self) -> u32 {
        let stack = self.t_slot().map_or(*self, |slot| self.filled(slot));
        stack.holes().iter().map(|holes| holes.count_ones()).sum()
    }

    /// The rows over the highest hole, in its column.
    pub fn cover_on_highest_hole(&self) -> u32 {
        let highest = self.holes().into_iter().zip(self.heights).max();
        highest
            .and_then(|(holes, height)| Some(height - 1 - holes.checked_ilog2()?))
            .unwrap_or(0)
    }

    /// The sum of the steps between columns.
    pub fn roughness(&self) -> u32 {
        self.heights
            .windows(2)
            .map(|pair| pair[0].abs_diff(pair[1]))
            .sum()
    }

    pub fn empty_cells_in(&self, row: u32) -> u32 {
        let cell = 1 << row;
        self.columns
            .iter()
            .map(|column| u32::from(column & cell == 0))
            .sum()
    }

    /// The cells that it would take to bring every column up to a height.
    pub fn cells_to_reach(&self, height: u32) -> u32 {
        self.heights
            .iter()
            .map(|own| height.saturating_sub(*own))
            .sum()
    }

    pub fn t_slot(&self) -> Option<Slot> {
        (1..WIDTH - 1).find_map(|x| self.flat_slot(x).or_else(|| self.upright_slot(x)))
    }

    /// A notch in this column with a roof on one side, and the sky on the other.
    fn flat_slot(&self, x: usize) -> Option<Slot> {
        let floor = self.heights[x];
        let left = self.columns[x - 1] >> floor;
        let right = self.columns[x + 1] >> floor;
        let is_roofed = |side: u32| side & 0b111 == 0b101;
        // Without short circuits there is one branch, which is nearly always false.
        let is_slot = is_roofed(left) & (right == 1) | is_roofed(right) & (left == 1);
        is_slot.then_some(Slot {
            is_upright: false,
            floor,
            left: x - 1,
            cells: [0b010, 0b011, 0b010],
        })
    }

    /// A ledge in this column, from which a T kicks down into a roofed shaft beside it.
    fn upright_slot(&self, x: usize) -> Option<Slot> {
        let floor = self.heights[x].saturating_sub(3);
        if self.columns[x] >> floor != 0b101 {
            return None;
        }
        let is_shaft = |side: usize| self.columns[side] >> floor & 0b11111 == 0b10000;
        let is_way_in = |side: usize| self.heights[side] <= self.heights[x];
        let cells = if is_shaft(x + 1) && is_way_in(x - 1) {
            [0, 0b010, 0b111]
        } else if is_shaft(x - 1) && is_way_in(x + 1) {
            [0b111, 0b010, 0]
        } else {
            return None;
        };
        Some(Slot {
            is_upright: true,
            floor,
            left: x - 1,
            cells,
        })
    }

    /// The stack with a T in a slot, and no row cleared.
    pub fn filled(&self, slot: Slot) -> Self {
        let mut columns = self.columns;
        for (column, cells) in columns[slot.left..].iter_mut().zip(slot.cells) {
            *column |= cells << slot.floor;
        }
        Self::with_columns(columns)
    }

    pub fn full_rows(&self) -> u32 {
        self.columns
            .iter()
            .fold(u32::MAX, |all, column| all & column)
    }

    pub fn cleared(&self) -> Self {
        let mut columns = self.columns;
        let mut full = self.full_rows();
        while full != 0 {
            let kept = below(full.ilog2());
            columns = columns.map(|column| column & kept | column >> 1 & !kept);
            full &= kept;
        }
        Self::with_columns(columns)
    }
}
