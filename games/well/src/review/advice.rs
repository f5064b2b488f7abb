//! The move that a review advised, as it travels with a position that is tried again.

use crate::cpu::Choice;
use crate::{Piece, Pose, Spin, Well};

/// What the hint should say of a run's first piece. Left to itself it might say otherwise, since it
/// knows nothing of the garbage and the streaks that the review saw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Advice {
    pub(super) choice: Choice,
    /// Whether the hint starts on, because the place is no secret and only the keys are to be found.
    pub is_shown: bool,
}

impl Advice {
    /// As the data of a set-up.
    pub(super) fn to_bytes(self) -> Vec<u8> {
        let Choice { hold, pose, .. } = self.choice;
        vec![
            pose.piece as u8,
            pose.turns,
            pose.x as u8,
            pose.y as u8,
            hold.into(),
            self.is_shown.into(),
        ]
    }

    /// The advice in a set-up's data, if there is any that fits the well.
    pub fn read(data: &[u8], well: &Well) -> Option<Self> {
        let &[piece, turns @ 0..4, x, y, hold, is_shown] = data else {
            return None;
        };
        let pose = Pose {
            piece: *Piece::ALL.get(usize::from(piece))?,
            turns,
            x: x as i8,
            y: y as i8,
        };
        let is_near = (-2..well.rules().width as i8).contains(&pose.x);
        (is_near && well.field().fits(pose)).then_some(Self {
            choice: Choice {
                hold: hold != 0,
                pose,
                spin: Spin::None,
            },
            is_shown: is_shown != 0,
        })
    }

    /// What is left to do of it, while it can still be followed.
    pub fn choice_in(&self, well: &Well) -> Option<Choice> {
        let is_in_play = well.piece()?.piece == self.choice.pose.piece;
        let hold = self.choice.hold && well.can_hold();
        (well.stats.pieces == 0 && (hold || is_in_play)).then_some(Choice {
            hold,
            ..self.choice
        })
    }

    /// Whether a piece that has just locked in a well has followed it.
    pub fn is_followed_by(&self, well: &Well, locked: Pose) -> bool {
        well.stats.pieces == 1 && well.rules().coincide(locked, self.choice.pose)
    }
}

#[cfg(test)]
mod tests {
    use afterglow_core::{Random, Seat, Setup};

    use super::*;
    use crate::{MODERN, Speed};

    #[test]
    fn any_data_is_either_no_advice_or_a_place_in_the_well() {
        let setup = Setup {
            seats: vec![Seat::default()],
            ..Setup::default()
        };
        let well = Well::new(&MODERN, Speed::Level, &setup, 0).unwrap();
        let mut random = Random::new(1, 0);
        let mut read = 0;
        for _ in 0..20_000 {
            let data = [9, 6, 256, 256, 2, 2].map(|bound| random.below(bound) as u8);
            if let Some(advice) = Advice::read(&data, &well) {
                assert_eq!(advice.to_bytes(), data);
                assert!(
                    MODERN
                        .cells(advice.choice.pose)
                        .iter()
                        .all(|(x, y)| !well.field().is_solid(*x, *y))
                );
                read += 1;
            }
        }
        assert!(read > 0);
    }
}
