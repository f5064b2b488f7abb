//! Watches one well, and notes each move with what the player could see when they made it.

use std::collections::VecDeque;

use crate::cpu::{Choice, Rivalry, Situation};
use crate::{Event, Route, Well};

/// Nobody is blamed for garbage that came in the last this many ticks before a lock.
pub const REACTION: u32 = 17;

/// One piece, from its appearance to its lock.
pub(super) struct Move {
    /// The well as the piece appeared, and the tick at which it did.
    pub well: Well,
    pub tick: u32,
    pub rivalry: Rivalry,
    pub played: Choice,
    /// The presses that it took and a route with fewer, if it was a finesse fault.
    pub fault: Option<(u32, Route)>,
}

impl Move {
    pub fn situation(&self) -> Situation {
        Situation::of(&self.well, self.rivalry).expect("a move begins with a piece in play")
    }
}

/// The moves of one well so far.
pub struct Recorder {
    pub(super) moves: Vec<Move>,
    /// A CPU taps faster than a held key slides, so finesse means nothing to it.
    pub(super) is_a_person: bool,
    /// The well as the piece in play appeared, and the tick at which it did.
    start: Option<(Well, u32)>,
    has_held: bool,
    presses: u32,
    /// What each of the last ticks showed of the rivals, oldest first.
    recent: VecDeque<Rivalry>,
}

impl Recorder {
    /// A recorder with no moves.
    pub fn new(is_a_person: bool) -> Self {
        Self {
            moves: Vec::new(),
            is_a_person,
            start: None,
            has_held: false,
            presses: 0,
            recent: VecDeque::new(),
        }
    }

    /// Forgets the piece in play, since the whole position has been changed.
    pub fn break_off(&mut self) {
        self.start = None;
    }

    /// Takes in a tick's events.
    pub fn react(&mut self, events: impl Iterator<Item = Event>) {
        let mut locked = None;
        let mut fault = None;
        for event in events {
            match event {
                Event::Held => self.has_held = true,
                // The last presses may have come in this very tick.
                Event::Fault(route) => {
                    fault = Some((self.presses.max(route.steps().len() as u32 + 1), route))
                }
                Event::Locked(pose) => locked = Some(pose),
                Event::Scored(clear, _) => {
                    if let Some(pose) = locked
                        && let Some((well, tick)) = self.start.take()
                    {
                        self.moves.push(Move {
                            well,
                            tick,
                            rivalry: self.recent.front().copied().unwrap_or_default(),
                            played: Choice {
                                hold: self.has_held,
                                pose,
                                spin: clear.spin,
                            },
                            fault,
                        });
                    }
                }
                _ => {}
            }
        }
    }

    /// Sees the well after a tick's events. `rivalry` is of a lock that is [`REACTION`] ticks away.
    pub fn observe(&mut self, tick: u32, well: &Well, rivalry: Rivalry) {
        let Some(falling) = well.falling() else {
            return;
        };
        if self.start.is_none() {
            self.start = Some((well.clone(), tick));
            self.has_held = false;
            self.recent.clear();
        }
        self.presses = falling.presses;
        if self.recent.len() == REACTION as usize {
            self.recent.pop_front();
        }
        self.recent.push_back(rivalry);
    }
}
