//! The three rule sets, as data.

use afterglow_core::{TICK_RATE, ticks};
use serde::Serialize;

use crate::kicks::{self, Kicks};
use crate::piece::{Shape, Shapes, shapes};
use crate::score::Scoring;
use crate::{Piece, Pose};

/// How a well plays.
#[derive(Debug)]
pub struct Rules {
    /// Columns.
    pub width: u8,
    /// Rows that are shown.
    pub visible: u8,
    /// Rows that hold cells. A cell that locks above them is dropped.
    pub height: u8,
    /// Pieces of the queue that are shown.
    pub previews: usize,
    /// Whether a piece can be held.
    pub hold: bool,
    /// Whether the landing place is shown.
    pub ghost: bool,
    /// Whether pieces come in bags of seven, rather than each by itself.
    pub(crate) bags: bool,
    pub(crate) shapes: &'static Shapes,
    pub(crate) kicks: &'static Kicks,
    pub(crate) spawn: Spawn,
    pub(crate) locking: Locking,
    /// Ticks for which full rows stay before they burst.
    pub(crate) flash: u32,
    pub(crate) top_out: TopOut,
    /// The time for a row at each level, in the units of [`TICK`]. The last holds from then on.
    pub(crate) fall_times: &'static [u32],
    pub(crate) scoring: Scoring,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spawn {
    /// Centred, with its top cells in the top row.
    Inside,
    /// In the top row, at a random column and in a random colour.
    Scattered,
    /// Centred, just above the visible rows, and then one row down if there is room.
    Above,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Locking {
    /// When a step down finds the piece grounded.
    OnStep,
    /// After some ticks on the ground, which a limited number of moves restart.
    Delayed { ticks: u32, restarts: u8 },
}

/// Which locks end the game. A new piece that overlaps the stack always does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TopOut {
    Never,
    InTopRow,
    WhollyAbove,
}

/// One tick of falling. Fall times are kept this finely because the fastest is a tenth of a tick.
pub(crate) const TICK: u32 = 1_000_000;

/// A well of 14 by 24, with sideways kicks and rows that flash before they burst.
pub const WIDE: Rules = Rules {
    width: 14,
    visible: 24,
    height: 24,
    previews: 3,
    hold: true,
    ghost: true,
    bags: true,
    shapes: &shapes(false),
    kicks: &kicks::SIDEWAYS,
    spawn: Spawn::Inside,
    locking: Locking::OnStep,
    flash: ticks(260),
    top_out: TopOut::Never,
    fall_times: &steady_fall_times(),
    scoring: Scoring::WIDE,
};

/// A bare well of 10 by 20: one preview, and no hold, ghost, kicks or bags.
pub const RETRO: Rules = Rules {
    width: 10,
    visible: 20,
    height: 20,
    previews: 1,
    hold: false,
    ghost: false,
    bags: false,
    shapes: &shapes(true),
    kicks: &kicks::NONE,
    spawn: Spawn::Scattered,
    flash: 0,
    top_out: TopOut::InTopRow,
    scoring: Scoring::RETRO,
    ..WIDE
};

/// The rules that competitive players know.
pub const MODERN: Rules = Rules {
    width: 10,
    visible: 20,
    height: 40,
    previews: 5,
    kicks: &kicks::SRS,
    spawn: Spawn::Above,
    locking: Locking::Delayed {
        ticks: ticks(500),
        restarts: 15,
    },
    flash: 0,
    top_out: TopOut::WhollyAbove,
    fall_times: &curved_fall_times(),
    scoring: Scoring::MODERN,
    ..WIDE
};

/// 800 ms, less 70 a level, down to 90.
const fn steady_fall_times() -> [u32; 12] {
    let mut times = [ticks(90) * TICK; 12];
    let mut step = 0;
    while step < 11 {
        times[step] = ticks(800 - 70 * step as u32) * TICK;
        step += 1;
    }
    times
}

/// (0.8 - 0.007 n) ^ n seconds, where n is the level less one.
const fn curved_fall_times() -> [u32; 19] {
    const PRECISION: u64 = 1_000_000;
    let mut times = [0; 19];
    let mut step = 0;
    while step < times.len() {
        let mut time = (TICK_RATE * TICK) as u64 * PRECISION;
        let mut power = 0;
        while power < step {
            time = time * (800 - 7 * step as u64) / 1000;
            power += 1;
        }
        times[step] = (time / PRECISION) as u32;
        step += 1;
    }
    times
}

/// What decides how fast pieces fall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Speed {
    /// The level, which rises every ten lines.
    Rising,
    /// The level, which only the game changes.
    Level,
    /// This many milliseconds a row, whatever the level.
    Fixed(u32),
}

impl Rules {
    /// Whether these are the rules that competitive players know, with spins and streaks.
    pub fn is_modern(&self) -> bool {
        self.scoring.has_spins()
    }
    pub(crate) fn shape(&self, piece: Piece, turns: u8) -> Shape {
        self.shapes[piece as usize][usize::from(turns)]
    }

    /// The column and row of each cell of a pose.
    pub fn cells(&self, pose: Pose) -> [(i8, i8); 4] {
        self.shape(pose.piece, pose.turns)
            .0
            .map(|(across, down)| (pose.x + across, pose.y - down))
    }

    /// Whether two poses cover the same cells, as an S does when it is upside down.
    pub fn coincide(&self, one: Pose, other: Pose) -> bool {
        let footprint = |pose: Pose| {
            let shape = self.shape(pose.piece, pose.turns);
            let (left, top) = shape.margins();
            (pose.x + left, pose.y - top, shape.tight().bits())
        };
        footprint(one) == footprint(other)
    }

    /// A pose in which a piece covers these cells, if they have its shape.
    pub fn pose_over(&self, piece: Piece, cells: &[(i8, i8)]) -> Option<Pose> {
        let left = cells.iter().map(|(x, _)| *x).min()?;
        let top = cells.iter().map(|(_, y)| *y).max()?;
        let poses = (0..4).map(|turns| {
            let (across, down) = self.shape(piece, turns).margins();
            Pose {
                piece,
                turns,
                x: left - across,
                y: top + down,
            }
        });
        let covers = |pose: &Pose| self.cells(*pose).iter().all(|cell| cells.contains(cell));
        poses
            .into_iter()
            .find(|pose| cells.len() == 4 && covers(pose))
    }

    /// The row of a pose's lowest cell.
    pub fn lowest_row(&self, pose: Pose) -> i8 {
        self.cells(pose)
            .iter()
            .fold(i8::MAX, |lowest, (_, row)| lowest.min(*row))
    }

    /// Where a piece appears, before any drop or scattering.
    pub(crate) fn spawn_pose(&self, piece: Piece) -> Pose {
        let pose = Pose {
            piece,
            turns: 0,
            x: (self.width as i8 - piece.box_size()) / 2,
            y: self.visible as i8,
        };
        match self.spawn {
            Spawn::Above => pose.moved(0, 1),
            Spawn::Inside | Spawn::Scattered => pose.moved(0, self.shape(piece, 0).margins().1 - 1),
        }
    }

    /// Whether a piece that locks here, clearing this many rows, ends the game.
    pub(crate) fn tops_out(&self, pose: Pose, lines: u32) -> bool {
        let top = self.visible as i8 - 1;
        match self.top_out {
            TopOut::Never => false,
            TopOut::InTopRow => self.cells(pose).iter().any(|(_, row)| *row >= top),
            TopOut::WhollyAbove => lines == 0 && self.lowest_row(pose) > top,
        }
    }

    pub(crate) fn fall_time(&self, speed: Speed, level: u32) -> u32 {
        match speed {
            Speed::Fixed(milliseconds) => ticks(milliseconds).max(1) * TICK,
            Speed::Rising | Speed::Level => {
                self.fall_times[(level as usize).clamp(1, self.fall_times.len()) - 1]
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn modern_gravity_follows_the_formula_and_stops_at_level_19() {
        for level in 1..=25 {
            let n = f64::from(level.min(19) - 1);
            let seconds =
                f64::from(MODERN.fall_time(Speed::Rising, level)) / f64::from(TICK * TICK_RATE);
            assert!(
                (seconds - (0.8 - 0.007 * n).powf(n)).abs() < 1e-7,
                "level {level}: {seconds}"
            );
        }
    }

    #[test]
    fn wide_gravity_is_whole_ticks_down_to_90_ms() {
        let ticks_at = |level| WIDE.fall_time(Speed::Rising, level) / TICK;
        assert_eq!([1, 2, 11, 12, 40].map(ticks_at), [96, 88, 12, 11, 11]);
    }
}
