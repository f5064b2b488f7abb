//! The fewest presses that take a piece to a place: for finesse, and for the CPU player.

use crate::field::MAX_WIDTH;
use crate::{Field, Pose, Spin};

/// One press.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Step {
    /// A tap to the left.
    #[default]
    Left,
    /// A tap to the right.
    Right,
    /// Left, held until the piece stops.
    SlideLeft,
    /// Right, held until the piece stops.
    SlideRight,
    /// A turn clockwise.
    Cw,
    /// A turn anticlockwise.
    Ccw,
    /// A half turn.
    Flip,
    /// Soft drop, held until the piece lands.
    Sink,
}

impl Step {
    /// The press, in a player's words.
    pub fn name(self) -> &'static str {
        match self {
            Self::Left => "tap ←",
            Self::Right => "tap →",
            Self::SlideLeft => "slide ←",
            Self::SlideRight => "slide →",
            Self::Cw => "turn →",
            Self::Ccw => "turn ←",
            Self::Flip => "half turn",
            Self::Sink => "soft drop",
        }
    }
}

/// The presses that come before a hard drop.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Route {
    steps: [Step; Self::LONGEST],
    length: u8,
}

impl Route {
    /// One fewer than the moves that lock a grounded piece.
    const LONGEST: usize = 14;

    /// The presses, in order.
    pub fn steps(&self) -> &[Step] {
        &self.steps[..self.length.into()]
    }

    fn followed_by(mut self, step: Step) -> Option<Self> {
        *self.steps.get_mut(usize::from(self.length))? = step;
        self.length += 1;
        Some(self)
    }
}

/// The fewest presses from the spawn to a resting place, or `None` if it needs a soft drop or more
/// than `most_presses`.
pub fn finesse(
    field: &Field,
    target: Pose,
    half_turns: bool,
    most_presses: usize,
) -> Option<Route> {
    use Step::*;
    let steps = [SlideLeft, SlideRight, Left, Right, Cw, Ccw, Flip];
    let start = field.enter(field.rules.spawn_pose(target.piece))?;
    let steps = &steps[..steps.len() - usize::from(!half_turns)];
    search(
        field,
        (start, Spin::None),
        steps,
        most_presses,
        false,
        |landed, _| field.rules.coincide(landed, target),
    )
}

/// The fewest presses from the spawn to any resting place, with at least this spin.
pub fn shortest_route(field: &Field, target: Pose, spin: Spin) -> Option<Route> {
    use Step::*;
    let steps = [Cw, Ccw, SlideLeft, SlideRight, Left, Right, Sink, Flip];
    let start = (
        field.enter(field.rules.spawn_pose(target.piece))?,
        Spin::None,
    );
    let arrives = |landed, reached| reached >= spin && field.rules.coincide(landed, target);
    // Not every player knows the half turn.
    search(field, start, &steps[..7], usize::MAX, false, arrives)
        .or_else(|| search(field, start, &steps, usize::MAX, false, arrives))
}

/// A breadth-first search for a place whose hard drop `arrives`. With
/// `instant_gravity`, the piece lands after each step.
pub(crate) fn search(
    field: &Field,
    start: (Pose, Spin),
    steps: &[Step],
    most_presses: usize,
    instant_gravity: bool,
    arrives: impl Fn(Pose, Spin) -> bool,
) -> Option<Route> {
    const MAX_PLACES: usize = 384;
    let land = |(pose, spin): (Pose, Spin)| {
        let landed = field.landing(pose);
        (landed, if landed == pose { spin } else { Spin::None })
    };
    let mut seen = [[[0_u64; MAX_WIDTH + 2]; 4]; 3];
    let mut queue = [(start, Route::default()); MAX_PLACES];
    let mut next = 0;
    let mut end = 1;
    while next < end {
        let (place @ (from, _), route) = queue[next];
        next += 1;
        let (landed, spin) = land(place);
        if arrives(landed, spin) {
            return Some(route);
        }
        if route.steps().len() >= most_presses {
            continue;
        }
        for &step in steps {
            let (Some(reached), Some(route)) =
                (take_step(field, from, step), route.followed_by(step))
            else {
                continue;
            };
            let reached @ (pose, spin) = if instant_gravity {
                land(reached)
            } else {
                reached
            };
            let rows = &mut seen[spin as usize][usize::from(pose.turns)][(pose.x + 2) as usize];
            if *rows >> pose.y & 1 == 0 && end < MAX_PLACES {
                *rows |= 1 << pose.y;
                queue[end] = (reached, route);
                end += 1;
            }
        }
    }
    None
}

fn take_step(field: &Field, pose: Pose, step: Step) -> Option<(Pose, Spin)> {
    let moved = match step {
        Step::Cw => return field.turn(pose, 1, true),
        Step::Flip => return field.turn(pose, 2, true),
        Step::Ccw => return field.turn(pose, 3, true),
        Step::Left => field.slide(pose, -1, 1),
        Step::Right => field.slide(pose, 1, 1),
        Step::SlideLeft => field.slide(pose, -1, u8::MAX),
        Step::SlideRight => field.slide(pose, 1, u8::MAX),
        Step::Sink => field.landing(pose),
    };
    (moved != pose).then_some((moved, Spin::None))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Board, MODERN, Piece};

    fn costs(piece: Piece, turns: u8) -> Vec<usize> {
        let field = Field::new(&MODERN);
        let poses = (-2..10)
            .map(|x| Pose {
                piece,
                turns,
                x,
                y: 20,
            })
            .filter(|pose| field.fits(*pose));
        poses
            .map(|pose| {
                finesse(&field, field.landing(pose), false, usize::MAX)
                    .unwrap()
                    .steps()
                    .len()
            })
            .collect()
    }

    #[test]
    fn finesse_matches_the_known_rows() {
        assert_eq!(costs(Piece::O, 0), [1, 2, 2, 1, 0, 1, 2, 2, 1]);
        assert_eq!(costs(Piece::I, 1), [2, 2, 2, 2, 1, 1, 2, 2, 2, 2]);
    }

    #[test]
    fn a_half_turn_counts_only_for_those_who_use_it() {
        let field = Field::new(&MODERN);
        let upside_down = Pose {
            piece: Piece::T,
            turns: 2,
            x: 3,
            y: 2,
        };
        assert_eq!(
            finesse(&field, upside_down, false, usize::MAX)
                .unwrap()
                .steps(),
            [Step::Cw, Step::Cw]
        );
        assert_eq!(
            finesse(&field, upside_down, true, usize::MAX)
                .unwrap()
                .steps(),
            [Step::Flip]
        );
    }

    #[test]
    fn a_tuck_is_exempt() {
        let board = Board::parse(
            &MODERN,
            &["GG........", "..........", ".........."].map(String::from),
        )
        .unwrap();
        assert_eq!(
            finesse(
                board.field(),
                Pose {
                    piece: Piece::O,
                    turns: 0,
                    x: 0,
                    y: 1
                },
                true,
                usize::MAX
            ),
            None
        );
    }
}
