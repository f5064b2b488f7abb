//! One player against each CPU level in turn.

use afterglow_core::{Progress, Seat, Setup, SetupError};

use crate::options::{LADDER, RIVAL, RULES};

/// The name that a player with no profile climbs under.
pub const GUEST: &str = "PLAYER 1";
pub const RIVALS: [&str; 11] = [
    "NEW FISH",
    "SPOONS",
    "LAUNDRY",
    "TWO-TIMES",
    "THE MOLE",
    "KNUCKLES",
    "SKELETON KEY",
    "LIFER",
    "KINGPIN",
    "THE WARDEN",
    "THE HOUND",
];
/// The rungs up to the ending. The last rival waits beyond it.
pub const LEVELS: u8 = 10;
/// The words of [`RIVAL`] for the matches that count: the next rung, and the rival after the ending.
pub const NEXT: &str = "next";
pub const BONUS: &str = "bonus";

/// A match on the ladder.
#[derive(Clone, Debug)]
pub struct LadderMatch {
    pub level: u8,
    /// The name that a win is kept under. Sparring has none.
    pub climber: Option<String>,
}

impl LadderMatch {
    pub fn of(setup: &Setup) -> Option<Self> {
        if setup.mode != LADDER {
            return None;
        }
        let level = setup.seats.get(1)?.cpu?;
        Some(Self {
            level,
            climber: [NEXT, BONUS]
                .contains(&setup.options.text(RIVAL))
                .then(|| climber(setup)),
        })
    }
}

fn climber(setup: &Setup) -> String {
    format!("{}, {}", setup.seats[0].name, setup.options.text(RULES))
}

/// How many rivals the first seat's player has beaten.
pub fn beaten(setup: &Setup, progress: &Progress) -> u8 {
    progress
        .get(&climber(setup))
        .map_or(0, |beaten| (*beaten).min(RIVALS.len() as u32) as u8)
}

/// Seats the rival that was asked for, or else the lowest that has not been beaten.
pub fn seat_rival(setup: &mut Setup, progress: &Progress) -> Result<(), SetupError> {
    if setup.seats.get(1).is_some_and(|seat| seat.cpu.is_none()) {
        return Err(SetupError::new(
            "the ladder is for 1 player, and `rival` picks the other",
        ));
    }
    let beaten = beaten(setup, progress);
    let level = match setup.options.text(RIVAL) {
        BONUS if beaten < LEVELS => {
            return Err(SetupError::new(
                "the bonus rival comes after the warden: to spar with it, say `rival=11`",
            ));
        }
        BONUS => LEVELS + 1,
        word => word.parse().unwrap_or(LEVELS.min(beaten + 1)),
    };
    setup.seats.truncate(1);
    setup.seats.push(Seat {
        name: RIVALS[usize::from(level) - 1].into(),
        cpu: Some(level),
        ..Seat::default()
    });
    Ok(())
}
