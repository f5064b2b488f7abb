//! The checks that every game must pass. Call [`check`] from one test.

use crate::host::prelude::*;
use crate::host::{DrawParams, Replay, Run, Scenario};
use crate::{
    Action, Cabinet, Canvas, Game, Input, Json, MAX_SEATS, Mode, Progress, Random, Seat, Seating,
    Setup, vec2,
};

const SEEDS: u64 = 4;
const TICKS: usize = 2400;
const ROLLBACK: usize = 8;

type Inputs = [Input; MAX_SEATS];

/// Plays every mode, with the fewest and the most seats, under seeded random input.
///
/// # Panics
///
/// If the game panics, if equal inputs, a clone, a rollback or a replay ever gives another state, if
/// watching changes play, or if the game's [`Info`](crate::Info) contradicts itself.
pub fn check<G: Game>() {
    for mode in G::INFO.modes {
        let actions: Vec<_> = G::INFO.actions_in(mode);
        check_declarations(mode, &actions);
        for seed in 0..SEEDS {
            let people = if seed % 2 == 0 && mode.seating != Seating::Rivals {
                mode.seats
            } else {
                1
            };
            let seats = vec![Seat::default(); people];
            let setup = Setup {
                mode: mode.id.into(),
                seed,
                seats,
                ..Setup::default()
            };
            let setup = crate::host::load_setup(
                Cabinet::of::<G>(),
                &setup,
                &Progress::new(),
                &crate::MemoryFiles::default(),
            )
            .expect("the default set-up is ready");
            let inputs = random_inputs(&actions, seed, TICKS);
            let case = format!("{} {} with seed {seed}", G::INFO.id, mode.id);

            let straight = play_straight::<G>(&setup, &inputs);
            assert!(
                straight == play_straight::<G>(&setup, &inputs),
                "{case}: equal inputs gave another state"
            );
            check_rollback::<G>(&setup, &inputs, &straight, &case);
            check_watched_and_replayed::<G>(&setup, &inputs, &straight, &case);
        }
    }
}

/// Plays a scenario, and returns its end state.
///
/// # Panics
///
/// If the scenario is malformed, or its end is not what it expects.
#[track_caller]
pub fn scenario<G: Game>(text: &str) -> Json {
    let scenario = Scenario::parse(text, &[Cabinet::of::<G>()])
        .unwrap_or_else(|error| panic!("{error}\n{text}"));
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

/// Seeded mashing for every seat: taps, long holds, sticks and pointers at their extremes.
pub fn random_inputs(actions: &[Action], seed: u64, ticks: usize) -> Vec<[Input; MAX_SEATS]> {
    let mut random = Random::new(seed, 3);
    let mut inputs = Inputs::default();
    let mut next = |previous: Input| {
        let mut input = previous;
        for &action in actions {
            // Guarded actions end a turn, so they are rare enough to let other things happen.
            let one_in = if input.held(action) {
                6
            } else if action.guarded {
                60
            } else {
                20
            };
            if random.below(one_in) == 0 {
                input = input.with(action, !input.held(action));
            }
        }
        match random.below(120) {
            0 => input.stick = [(); 2].map(|()| random.below(256) as i8),
            1 => input.pointer = Some([(); 2].map(|()| random.below(1000) as i16 - 100)),
            2 => input.pointer = Some([(); 2].map(|()| random.below(65536) as i16)),
            3..8 => (input.stick, input.pointer) = ([0; 2], None),
            _ => {}
        }
        input.after(previous)
    };
    (0..ticks)
        .map(|_| {
            inputs = inputs.map(&mut next);
            inputs
        })
        .collect()
}

fn check_declarations(mode: &Mode, actions: &[Action]) {
    assert!(
        (1..=MAX_SEATS).contains(&mode.seats),
        "{}: too many or too few seats",
        mode.id
    );
    for (index, action) in actions.iter().enumerate() {
        let twin = actions[..index]
            .iter()
            .find(|other| other.order == action.order || other.name == action.name);
        assert!(
            twin.is_none(),
            "{}: `{}` repeats the order or the name of {twin:?}",
            mode.id,
            action.name
        );
    }
}

fn checksum<G: Game>(game: &G) -> u64 {
    let mut fingerprint = crate::Fingerprint::new(G::INFO.rules_version);
    game.fingerprint(&mut fingerprint);
    fingerprint.finish()
}

fn start<G: Game>(setup: &Setup) -> G {
    G::new(setup).expect("the default set-up starts")
}

fn tick<G: Game>(game: &mut G, setup: &Setup, inputs: &Inputs) {
    if game.outcome().is_none() {
        game.tick(&inputs[..setup.seats.len()], &mut Vec::new());
    }
}

/// The checksum after each tick.
fn play_straight<G: Game>(setup: &Setup, inputs: &[Inputs]) -> Vec<u64> {
    let mut game = start::<G>(setup);
    let step = |inputs| {
        tick(&mut game, setup, inputs);
        checksum(&game)
    };
    inputs.iter().map(step).collect()
}

/// On every tick, goes back to a clone from 8 ticks ago and plays forward again.
fn check_rollback<G: Game>(setup: &Setup, inputs: &[Inputs], straight: &[u64], case: &str) {
    let mut saved = start::<G>(setup);
    for (first, window) in inputs.windows(ROLLBACK).enumerate() {
        let mut game = saved.clone();
        window
            .iter()
            .for_each(|inputs| tick(&mut game, setup, inputs));
        assert_eq!(
            checksum(&game),
            straight[first + ROLLBACK - 1],
            "{case}: a clone from tick {first} went astray"
        );
        saved = saved.clone();
        tick(&mut saved, setup, &window[0]);
    }
}

fn check_watched_and_replayed<G: Game>(
    setup: &Setup,
    inputs: &[Inputs],
    straight: &[u64],
    case: &str,
) {
    let cabinet = Cabinet::of::<G>();
    let mut run = Run::new(cabinet, setup)
        .expect("the default set-up starts")
        .recorded();
    let mut canvas = Canvas::blank();
    let sizes = [vec2(1280.0, 800.0), vec2(720.0, 1280.0), vec2(1.0, 1.0)];
    for (index, inputs) in inputs.iter().enumerate() {
        run.step_exactly(*inputs);
        if index % 16 == 0 {
            canvas.begin_frame(sizes[index % sizes.len()], false);
            run.draw(
                &mut canvas,
                &DrawParams {
                    blend: 0.5,
                    ..DrawParams::default()
                },
            );
            assert!(
                !canvas.end_frame().layers.is_empty(),
                "{case}: nothing was drawn"
            );
        }
        assert_eq!(
            run.checksum(),
            straight[index],
            "{case}: watching changed play at tick {index}"
        );
    }
    run.summary();

    let replay = Replay::of(&mut run);
    let decoded = Replay::decode(&replay.encode()).expect("a replay can be read back");
    assert!(decoded == replay, "{case}: the replay changed in encoding");
    let mut playback = decoded.play(&[cabinet]).expect("the replay starts");
    assert_eq!(playback.play_to(u32::MAX), Ok(()), "{case}");
    assert_eq!(
        playback.run.report(),
        run.report(),
        "{case}: the replay ended elsewhere"
    );
}

/// Hands `read` seeded mutations of some samples: `count` of them, or as many as there is time for
/// if `AFTERGLOW_FUZZ_SECONDS` is set.
#[doc(hidden)]
pub fn mutate(samples: &[Vec<u8>], count: u64, mut read: impl FnMut(&[u8])) {
    const TOKENS: [&str; 14] = [
        "\n",
        "\"",
        "[",
        "]]",
        "=",
        "-1",
        "0",
        "4294967296",
        "99999999999999999999",
        "\u{feff}",
        "é",
        "*",
        ":",
        "\0",
    ];
    let seconds = std::env::var("AFTERGLOW_FUZZ_SECONDS")
        .ok()
        .and_then(|seconds| seconds.parse::<u64>().ok());
    let (start, mut tried) = (std::time::Instant::now(), 0);
    while seconds.map_or(tried < count, |seconds| start.elapsed().as_secs() < seconds) {
        let mut random = Random::new(tried, 0);
        let mut below = |bound: usize| random.below(bound as u32) as usize;
        let mut bytes = samples[below(samples.len())].clone();
        for _ in 0..1 + below(3) {
            let at = below(bytes.len() + 1);
            let end = (at + below(2) * below(12)).min(bytes.len());
            let other = &samples[below(samples.len())];
            let with = match below(5) {
                0 => Vec::new(),
                1 => vec![below(256) as u8],
                2 => vec![b'0' + below(10) as u8],
                3 => TOKENS[below(TOKENS.len())].into(),
                _ => other
                    .iter()
                    .skip(below(other.len()))
                    .take(below(80))
                    .copied()
                    .collect(),
            };
            let overwritten = (at + with.len()).min(bytes.len());
            bytes.splice(at..if below(2) == 0 { end } else { overwritten }, with);
        }
        read(&bytes);
        tried += 1;
    }
    println!("{tried} mutations were read");
}
