//! The network's inputs. Each thing that is measured has a range of them, of which one is on.
//!
//! A change here needs new weights, from `cargo xtask tune`.

use super::position::Position;
use super::situation::Situation;
use super::stack::{Stack, WIDTH, below};
use crate::Piece;

/// The number of inputs.
pub const COUNT: usize = 1512;

/// The inputs that are on.
pub type Features = [u16; RANGES];
const RANGES: usize = 48;

/// What a position's worth depends on, beside the position.
#[derive(Clone, Copy, Debug)]
pub struct Outlook {
    /// The pieces that come before the next T, and before the next I.
    t_wait: usize,
    i_wait: usize,
    /// What attacks are multiplied by, in percent. With no rival it is 0.
    pressure: u32,
}

impl Outlook {
    /// The outlook of a position that is imagined in a situation.
    pub fn of(position: &Position, situation: &Situation) -> Self {
        Self {
            t_wait: situation.forecast.wait_for(Piece::T, position.used),
            i_wait: situation.forecast.wait_for(Piece::I, position.used),
            pressure: situation.versus.map_or(0, |versus| versus.pressure),
        }
    }
}

struct Encoder {
    features: Features,
    ranges: usize,
    /// The first input of the next range.
    next: u32,
}

impl Encoder {
    /// A range of `count` inputs. The last stands for all greater values too.
    #[inline(always)]
    fn one(&mut self, value: u32, count: u32) {
        self.features[self.ranges] = (self.next + value.min(count - 1)) as u16;
        self.ranges += 1;
        self.next += count;
    }

    /// A range with an input for each pair of values.
    #[inline(always)]
    fn pair(&mut self, first: (u32, u32), second: (u32, u32)) {
        let value = first.0.min(first.1 - 1) * second.1 + second.0.min(second.1 - 1);
        self.one(value, first.1 * second.1);
    }
}

/// The inputs that are on for a position.
pub fn list(position: &Position, outlook: Outlook) -> Features {
    let mut encoder = Encoder {
        features: [0; RANGES],
        ranges: 0,
        next: 0,
    };
    let stack = Stack::of(&position.field);
    let t_soon = soonness(position, Piece::T, outlook.t_wait);
    let i_soon = soonness(position, Piece::I, outlook.i_wait);
    encode_danger(&mut encoder, &stack, position, outlook.pressure);
    // A T-slot looks like a hole, so the rest sees the stack as it will be once the T has gone in.
    let stack = encode_slots(&mut encoder, stack, t_soon);
    encode_surface(&mut encoder, &stack, i_soon);
    encode_holes(&mut encoder, &stack);

    encoder.one(position.held.map_or(0, |piece| piece as u32 + 1), 8);
    encoder.one(outlook.t_wait as u32, 10);
    encoder.pair(
        (position.streak.difficult.into(), 2),
        (position.streak.clears, 9),
    );
    debug_assert_eq!((encoder.ranges, encoder.next as usize), (RANGES, COUNT));
    encoder.features
}

/// From 0 for a piece that is held, to 4 for one that is over a bag away.
fn soonness(position: &Position, piece: Piece, wait: usize) -> u32 {
    if position.held == Some(piece) {
        return 0;
    }
    match wait {
        0..=1 => 1,
        2..=3 => 2,
        4..=6 => 3,
        _ => 4,
    }
}

fn encode_danger(encoder: &mut Encoder, stack: &Stack, position: &Position, pressure: u32) {
    let unseen = u32::from(position.garbage.unseen);
    let pending = u32::from(position.garbage.pending);
    let highest = stack.heights.into_iter().max().unwrap_or(0) + unseen;
    // Pieces appear over these columns.
    let middle = stack.heights[3..7].iter().max().unwrap_or(&0) + unseen;
    let mean = stack.heights.iter().sum::<u32>() / WIDTH as u32 + unseen;
    let stage = match pressure {
        0 => 0,
        1..=110 => 1,
        111..=160 => 2,
        161..=220 => 3,
        _ => 4,
    };
    encoder.one(highest, 24);
    encoder.one(middle, 22);
    encoder.one(middle + pending, 30);
    encoder.pair((stage, 5), ((mean + pending) / 2, 13));
    encoder.one(pending, 17);
    encoder.one(unseen, 13);

    // The count of cells says whether, and how soon, a low stack can be cleared away.
    let mut cells = 0;
    if highest <= 5 && unseen == 0 {
        cells = 1 + stack
            .columns
            .iter()
            .map(|column| column.count_ones())
            .sum::<u32>()
            / 2;
    }
    encoder.pair(((highest == 5).into(), 2), (cells, 22));
}

/// Returns the stack with its slots filled.
fn encode_slots(encoder: &mut Encoder, stack: Stack, t_soon: u32) -> Stack {
    let mut stack = stack;
    // Each is 0 with no slot, and otherwise tells of the slot's shape and of what it would clear.
    let mut kinds = [0; 2];
    let mut gaps = [0; 2];
    for (index, kind) in kinds.iter_mut().enumerate() {
        let Some(slot) = stack.t_slot() else {
            break;
        };
        stack = stack.filled(slot);
        let lines = stack.full_rows().count_ones().min(3);
        *kind = 1 + lines.min(2 + u32::from(slot.is_upright)) + 3 * u32::from(slot.is_upright);
        if index == 0 {
            gaps = [0, 1].map(|up| 1 + stack.empty_cells_in(slot.floor + up));
        }
        if lines < 2 {
            break;
        }
        stack = stack.cleared();
    }
    encoder.pair((kinds[0], 8), (t_soon, 5));
    encoder.one(kinds[1], 8);
    encoder.pair((gaps[0], 6), (gaps[1], 7));
    stack
}

fn encode_surface(encoder: &mut Encoder, stack: &Stack, i_soon: u32) {
    let heights = stack.heights;
    let step = |x: usize| ((heights[x + 1] + 4).saturating_sub(heights[x]), 9);
    for x in 0..WIDTH - 2 {
        encoder.pair(step(x), step(x + 1));
    }

    let floor = heights.into_iter().min().unwrap_or(0);
    let mut well = 0;
    // Two empty cells in a row rule it out, and the well's own is one.
    let mut with_a_gap = 0;
    let mut with_two_gaps = 0;
    for (x, height) in heights.into_iter().enumerate() {
        encoder.one(height - floor, 13);
        well = well.max(u32::from(height == floor) * (WIDTH - x) as u32);
        with_two_gaps |= with_a_gap & !stack.columns[x];
        with_a_gap |= !stack.columns[x];
    }
    let ready_rows = (with_two_gaps >> floor).trailing_zeros();
    encoder.pair((WIDTH as u32 - well, 10), (ready_rows, 5));
    encoder.pair((ready_rows, 9), (i_soon, 5));
    encoder.one(stack.cells_to_reach(floor + 4) - 4, 20);
    encoder.one(stack.cells_to_reach(floor + 2) - 2, 12);
    encoder.one(floor, 14);
}

fn encode_holes(encoder: &mut Encoder, stack: &Stack) {
    let holes = stack.holes();
    // Each has a bit for a row.
    let mut with_a_hole = 0;
    let mut with_two_holes = 0;
    let mut with_a_roof = 0;
    let mut open_at_the_side = 0;
    for (x, holes) in holes.into_iter().enumerate() {
        with_two_holes |= with_a_hole & holes;
        with_a_hole |= holes;
        with_a_roof |= holes & stack.columns[x] >> 1;
        open_at_the_side |= holes & !below(lowest_neighbour(stack, x));
    }
    encoder.one(with_a_hole.count_ones(), 16);
    encoder.one(with_two_holes.count_ones(), 6);
    encoder.pair(
        (with_a_roof.count_ones(), 9),
        (open_at_the_side.count_ones(), 4),
    );

    // The highest holes are those that have to be dug out first.
    for rank in 0..3 {
        let hole = with_a_roof
            .checked_ilog2()
            .map(|row| Hole::in_row(stack, &holes, row));
        let hole = hole.unwrap_or_default();
        with_a_roof &= below(hole.row);
        encoder.pair((hole.cover, 9), (hole.is_open.into(), 2));
        encoder.pair((hole.depth, 5), (hole.row_gaps, 4));
        if rank < 2 {
            encoder.one(hole.cells_to_open / 2, 20);
        }
        if rank == 0 {
            encoder.pair((hole.column, 10), (hole.cover, 4));
        }
    }
}

fn lowest_neighbour(stack: &Stack, x: usize) -> u32 {
    let left = if x == 0 { x + 1 } else { x - 1 };
    let right = if x == WIDTH - 1 { x - 1 } else { x + 1 };
    stack.heights[left].min(stack.heights[right])
}

/// An empty cell with a filled one on top. The default stands for none.
#[derive(Default)]
struct Hole {
    column: u32,
    row: u32,
    /// The rows over it, in its column.
    cover: u32,
    /// The empty cells from it downward.
    depth: u32,
    /// The empty cells in its row.
    row_gaps: u32,
    /// Whether a piece could slide in from the side.
    is_open: bool,
    /// The cells that it takes to clear the rows over it.
    cells_to_open: u32,
}

impl Hole {
    fn in_row(stack: &Stack, holes: &[u32; WIDTH], row: u32) -> Self {
        let mut roofed = 0_u32;
        for (x, holes) in holes.iter().enumerate() {
            roofed |= u32::from(holes & stack.columns[x] >> 1 & 1 << row != 0) << x;
        }
        let x = roofed.trailing_zeros() as usize % WIDTH;
        Self {
            column: x as u32,
            row,
            cover: stack.heights[x] - row - 1,
            depth: (holes[x] << (31 - row)).leading_ones(),
            row_gaps: stack.empty_cells_in(row),
            is_open: lowest_neighbour(stack, x) <= row,
            cells_to_open: stack.cells_to_reach(stack.heights[x]),
        }
    }
}
