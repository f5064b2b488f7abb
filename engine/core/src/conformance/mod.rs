//! The checks that every game must pass. Call [`check`] from one test.

mod declarations;
mod determinism;
mod hosted;
mod mashing;
mod mutation;

pub use mashing::random_inputs;
#[doc(hidden)]
pub use mutation::mutation;

use crate::host::cabinet::Cabinet;
use crate::host::run::load_setup;
use crate::host::scenario::Scenario;
use crate::info::InfoExt;
use crate::{Game, Json, MemoryFiles, Mode, Progress, Seat, Seating, Setup, TICK_RATE};

const SEEDS: u64 = 4;
const TICKS: usize = 20 * TICK_RATE as usize;
/// The checks would prove nothing of a mode whose runs all ended sooner than this, together.
const LEAST_LIVE_TICKS: usize = TICK_RATE as usize;

/// Plays every mode with seeded random input, with the fewest and the most seats, with CPU players
/// and with changes of options and seats.
///
/// # Panics
///
/// If the game panics, or its [`Info`](crate::Info) contradicts itself or names a control that
/// does not exist. If equal inputs, a clone, a rollback or a replay ever gives another state, or
/// watching changes play. If a mode ends at once, or the game has events and none ever happens.
pub fn check<G: Game>() {
    declarations::check(G::INFO, G::PAGES);
    let mut events = 0;
    for mode in G::INFO.modes {
        let actions = G::INFO.actions_in(mode);
        let mut live_ticks = 0;
        for seed in 0..SEEDS {
            let case = format!("{} {} with seed {seed}", G::INFO.id, mode.id);
            let setup = default_setup::<G>(mode, seed);
            let inputs = random_inputs(&actions, seed, TICKS);
            let trace = determinism::check::<G>(&setup, &inputs, &case);
            hosted::check_watched::<G>(&setup, &inputs, &trace.checksums, &case);
            hosted::check_with_bots_and_commands::<G>(&setup, &inputs, &case);
            live_ticks += trace.live_ticks;
            events += trace.events;
        }
        assert!(
            live_ticks >= LEAST_LIVE_TICKS,
            "{} {}: its runs ended after {live_ticks} ticks in all",
            G::INFO.id,
            mode.id
        );
    }
    // A game whose event type holds nothing, such as `()`, may well have no events.
    let has_events = size_of::<G::Event>() > 0;
    assert!(
        events > 0 || !has_events,
        "{}: no event ever happened",
        G::INFO.id
    );
}

fn default_setup<G: Game>(mode: &Mode, seed: u64) -> Setup {
    let is_full = seed.is_multiple_of(2) && mode.seating != Seating::Rivals;
    let people = if is_full { mode.seats } else { 1 };
    let setup = Setup {
        mode: mode.id.into(),
        seed,
        seats: vec![Seat::default(); people],
        ..Setup::default()
    };
    load_setup(
        Cabinet::of::<G>(),
        &setup,
        &Progress::new(),
        &MemoryFiles::default(),
    )
    .expect("the default set-up is ready")
}

/// Plays a scenario, and returns its end state.
///
/// # Panics
///
/// If the scenario is malformed, or its end is not what it expects.
#[track_caller]
pub fn scenario<G: Game>(text: &str) -> Json {
    let scenario = match Scenario::parse(text, &[Cabinet::of::<G>()]) {
        Ok(scenario) => scenario,
        Err(error) => panic!("{error}\n{text}"),
    };
    let mut run = scenario.start();
    run.set_watched(false);
    scenario.finish(&mut run);
    assert_eq!(
        scenario.differences(&run.report()),
        Ok(Vec::new()),
        "\n{text}"
    );
    run.report()
}
