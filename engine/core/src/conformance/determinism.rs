//! Checks that the inputs alone decide a game, and that a clone holds all of it.

use crate::input::Inputs;
use crate::{Fingerprint, Game, Setup};

/// How many ticks a rollback goes back.
const ROLLBACK: usize = 8;

/// What happened in a run.
#[derive(Default, PartialEq)]
pub(super) struct Trace {
    /// The checksum after each tick.
    pub checksums: Vec<u64>,
    pub live_ticks: usize,
    pub events: usize,
}

pub(super) fn check<G: Game>(setup: &Setup, inputs: &[Inputs], case: &str) -> Trace {
    let trace = play_straight::<G>(setup, inputs);
    assert!(
        trace == play_straight::<G>(setup, inputs),
        "{case}: equal inputs gave another state"
    );
    check_rollback::<G>(setup, inputs, &trace.checksums, case);
    trace
}

fn play_straight<G: Game>(setup: &Setup, all_inputs: &[Inputs]) -> Trace {
    let mut game = start::<G>(setup);
    let mut trace = Trace::default();
    for inputs in all_inputs {
        trace.live_ticks += usize::from(game.outcome().is_none());
        trace.events += tick(&mut game, setup, inputs).len();
        trace.checksums.push(checksum(&game));
    }
    trace
}

/// On every tick, goes back to an earlier clone and plays forward again.
fn check_rollback<G: Game>(setup: &Setup, all_inputs: &[Inputs], checksums: &[u64], case: &str) {
    let mut saved = start::<G>(setup);
    for (first, window) in all_inputs.windows(ROLLBACK).enumerate() {
        let mut game = saved.clone();
        for inputs in window {
            tick(&mut game, setup, inputs);
        }
        assert_eq!(
            checksum(&game),
            checksums[first + ROLLBACK - 1],
            "{case}: a clone from tick {first} went astray"
        );
        // A clone of a clone must be whole too.
        saved = saved.clone();
        tick(&mut saved, setup, &window[0]);
    }
}

fn start<G: Game>(setup: &Setup) -> G {
    G::new(setup).expect("the default set-up starts")
}

fn tick<G: Game>(game: &mut G, setup: &Setup, inputs: &Inputs) -> Vec<G::Event> {
    let mut events = Vec::new();
    if game.outcome().is_none() {
        game.tick(&inputs[..setup.seats.len()], &mut events);
    }
    events
}

fn checksum<G: Game>(game: &G) -> u64 {
    let mut fingerprint = Fingerprint::new(G::INFO.rules_version);
    game.fingerprint(&mut fingerprint);
    fingerprint.finish()
}
