//! What the CPU player thinks of a stack, and of a clear.

use crate::field::{MAX_WIDTH, below};
use crate::score::Streak;
use crate::{Clear, Field, Piece, Pose, Spin};

/// The weights of the CPU player's judgement. Penalties are negative.
#[derive(Clone, Copy, Debug)]
pub struct Weights {
    /// For each row of the highest column.
    pub height: i32,
    /// For the square of the rows past half of the well, counting garbage on its way.
    pub danger: i32,
    /// For each empty cell under a filled one.
    pub hole: i32,
    /// For each filled cell over a column's highest hole, up to a few.
    pub burial: i32,
    /// For each place along a row where filled meets empty.
    pub edge: i32,
    /// For each row of step between columns, the lowest column aside.
    pub step: i32,
    /// For the square of each such step.
    pub cliff: i32,
    /// For each row, up to four, that only the lowest column leaves open.
    pub ready_row: i32,
    /// For each row by which the middle of the stack stands under its sides. Fast pieces get stuck there.
    pub dip: i32,
    /// For a T-slot that would clear 0, 1 or 2 lines.
    pub slot: [i32; 3],
    /// For keeping back-to-back.
    pub chain: i32,
    /// For a plain clear of 0 to 4 lines.
    pub lines: [i32; 5],
    /// For a full T-spin of 0 to 3 lines.
    pub spin: [i32; 4],
    /// For spending a T on anything else.
    pub wasted_t: i32,
    /// For a back-to-back clear.
    pub back_to_back: i32,
    /// For each step of a combo, up to four.
    pub combo: i32,
    /// For emptying the well.
    pub perfect_clear: i32,
}

impl Weights {
    /// Stays low and clean.
    pub const SURVIVE: Self = Self {
        height: -20,
        danger: -40,
        hole: -380,
        burial: -30,
        edge: -25,
        step: -20,
        cliff: -6,
        ready_row: 0,
        dip: -40,
        slot: [0; 3],
        chain: 0,
        lines: [0; 5],
        spin: [0; 4],
        wasted_t: 0,
        back_to_back: 0,
        combo: 0,
        perfect_clear: 0,
    };

    /// Stays clean, and minds neither a tall stack nor how its lines are cleared.
    pub const CLEAN: Self = Self {
        height: -4,
        danger: -10,
        edge: -10,
        ..Self::SURVIVE
    };

    /// Builds for Quads while it is safe to.
    pub const QUADS: Self = Self {
        ready_row: 70,
        lines: [0, -200, -180, -120, 620],
        edge: -12,
        height: -12,
        perfect_clear: 600,
        ..Self::SURVIVE
    };

    /// Builds T-spins and Quads, and keeps back-to-back.
    pub const SPINS: Self = Self {
        slot: [40, 140, 330],
        chain: 130,
        spin: [0, 200, 640, 900],
        wasted_t: -170,
        back_to_back: 140,
        combo: 50,
        perfect_clear: 1200,
        ready_row: 50,
        lines: [0, -200, -160, -110, 480],
        ..Self::QUADS
    };

    /// Builds for Quads, and breaks them up into combos.
    pub const COMBOS: Self = Self {
        combo: 190,
        lines: [0, -170, -70, 30, 420],
        perfect_clear: 0,
        ..Self::QUADS
    };

    /// What a lock is worth by itself.
    pub(super) fn reward(&self, piece: Piece, clear: Clear) -> i32 {
        let lines = clear.lines as usize;
        let kind = match (clear.spin, piece) {
            (Spin::Full, _) if lines > 0 => self.spin[lines.min(3)],
            (_, Piece::T) => self.lines[lines.min(4)] + self.wasted_t,
            _ => self.lines[lines.min(4)],
        };
        kind + self.back_to_back * i32::from(clear.back_to_back)
            + self.combo * clear.combo.min(4) as i32
            + self.perfect_clear * i32::from(clear.perfect_clear)
    }

    /// What a position is worth, with `threat` rows of garbage on their way.
    pub(super) fn evaluate(
        &self,
        field: &Field,
        streak: Streak,
        threat: u32,
        instant_gravity: bool,
    ) -> i32 {
        let crowding =
            (field.height() + threat).saturating_sub(u32::from(field.rules.visible) / 2) as i32;
        let mut score =
            self.danger * crowding * crowding + self.chain * i32::from(streak.difficult);

        // A T-slot looks like a hole, so judge the stack as it will be once the T has gone in.
        let mut field = *field;
        if self.slot != [0; 3]
            && let Some(pose) = t_slot(&field)
        {
            let mut filled = field;
            filled.place(pose);
            let lines = filled.clear().min(2);
            score += self.slot[lines as usize];
            if lines > 0 {
                field = filled;
            }
        }
        let heights = heights(&field);
        let heights = &heights[..field.columns().len()];
        score
            + self.evaluate_inside(&field, heights)
            + self.evaluate_surface(&field, heights, instant_gravity)
    }

    fn evaluate_inside(&self, field: &Field, heights: &[i32]) -> i32 {
        let wall = below(field.height());
        let mut score = 0;
        let mut previous = wall;
        for (&column, &height) in field.columns().iter().zip(heights) {
            score += self.edge * (column ^ previous).count_ones() as i32;
            previous = column;
            let holes = !column & below(height as u32);
            if holes != 0 {
                let cover = height - 1 - holes.ilog2() as i32;
                score += self.hole * holes.count_ones() as i32 + self.burial * cover.min(5);
            }
        }
        score
            + self.edge * (previous ^ wall).count_ones() as i32
            + self.height * field.height() as i32
    }

    fn evaluate_surface(&self, field: &Field, heights: &[i32], instant_gravity: bool) -> i32 {
        let lowest = (0..heights.len()).min_by_key(|x| heights[*x]).unwrap_or(0);
        let mut score = 0;
        let mut others_full = u64::MAX;
        let mut previous = None;
        for x in (0..heights.len()).filter(|x| *x != lowest) {
            others_full &= field.columns()[x];
            let step = (heights[x] - previous.replace(heights[x]).unwrap_or(heights[x])).abs();
            score += self.step * step + self.cliff * step * step;
        }
        score += self.ready_row * (others_full >> heights[lowest]).trailing_ones().min(4) as i32;
        if instant_gravity {
            let middle = heights.len() / 2 - 1;
            let climb = |x: usize| {
                if x < middle {
                    heights[x] - heights[x + 1]
                } else {
                    heights[x + 1] - heights[x]
                }
            };
            score += self.dip * (0..heights.len() - 1).map(|x| climb(x).max(0)).sum::<i32>();
        }
        score
    }
}

fn heights(field: &Field) -> [i32; MAX_WIDTH] {
    let mut heights = [0; MAX_WIDTH];
    for (height, column) in heights.iter_mut().zip(field.columns()) {
        *height = (u64::BITS - column.leading_zeros()) as i32;
    }
    heights
}

/// A notch with a roof on one side, open to the sky on the other, where a T would spin in point down.
fn t_slot(field: &Field) -> Option<Pose> {
    field
        .columns()
        .windows(3)
        .enumerate()
        .find_map(|(x, columns)| {
            let floor = u64::BITS - columns[1].leading_zeros();
            let left = columns[0] >> floor;
            let right = columns[2] >> floor;
            let roofed = |side: u64| side & 0b111 == 0b101;
            (roofed(left) && right == 1 || roofed(right) && left == 1).then_some(Pose {
                piece: Piece::T,
                turns: 2,
                x: x as i8,
                y: floor as i8 + 2,
            })
        })
}
