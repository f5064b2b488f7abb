//! Two bots at one pace, round after round, with no window.

use std::time::{Duration, Instant};

use afterglow::GAMES;
use afterglow_core::host::prelude::*;
use afterglow_core::host::{CPU_LEVELS, Inputs, NamedOption, Run, Value, find_game};
use afterglow_core::{Cabinet, Json, Seat, Setup, SetupError, TICK_RATE, json};
use afterglow_engine::{Contender, Error};

use crate::cli;
use crate::terminal::{Status, progress_bar, say, warn};
use crate::waiting_link::WaitingLauncher;

const LONGEST_ROUND: u32 = 5 * 60 * TICK_RATE;
/// An outside bot spends these on starting and on getting ready, which is no thinking.
const GREETING_TICKS: u32 = 2;
/// Three pieces a second.
const PACE: (&str, &str) = ("pace", "180");

/// What one of the two has done in all the rounds.
#[derive(Default)]
struct Tally {
    wins: u64,
    pieces: u64,
    attack: u64,
    thinking: Duration,
}

pub fn play(args: &cli::Duel) -> Result<Status, Error> {
    let cabinet = find_game(GAMES, "cellblock")?;
    let mut setup = set_up(cabinet, args)?;
    let launcher = WaitingLauncher(Duration::from_millis(args.think.into()));
    // These are all by seat, and change sides together.
    let mut contenders = args.seats.clone();
    let mut tallies = [Tally::default(), Tally::default()];
    let bar = progress_bar(args.rounds as usize);
    for round in bar.wrap_iter(0..args.rounds) {
        let mut run = Run::new(cabinet, &setup)?;
        run.set_watched(false);
        for (seat, contender) in contenders.iter().enumerate() {
            if let Contender::Outside(command) = contender {
                run.connect_bot(seat, command, &launcher)?;
            }
        }
        play_round(&mut run, &mut tallies);
        while let Some(notice) = run.take_notice() {
            let [first, second] = [0, 1].map(|seat| name_of(&contenders[seat]));
            bar.suspend(|| {
                warn(format_args!(
                    "round {}, `{first}` against `{second}`: {notice}",
                    round + 1
                ))
            });
        }
        setup.seed = setup.seed.wrapping_add(1);
        setup.seats.reverse();
        contenders.reverse();
        tallies.reverse();
    }
    if args.rounds % 2 == 1 {
        tallies.reverse();
    }
    drop(bar);

    let wins = tallies.each_ref().map(|tally| tally.wins);
    say(json!({
        "wins": wins,
        "undecided": u64::from(args.rounds) - wins[0] - wins[1],
        "players": tallies.each_ref().map(Tally::report),
    }))?;
    Ok(Status::Done)
}

fn name_of(contender: &Contender) -> &str {
    match contender {
        Contender::Outside(command) => command,
        _ => "cpu",
    }
}

fn set_up(cabinet: Cabinet, args: &cli::Duel) -> Result<Setup, SetupError> {
    let info = cabinet.info;
    let mode = info.mode(&args.mode)?;
    let mut setup = Setup {
        mode: mode.id.into(),
        seed: args.seed,
        ..Setup::default()
    };
    for contender in &args.seats {
        setup.seats.push(match contender {
            Contender::Cpu(level) => Seat::cpu(*level),
            // An outside bot takes over a CPU's seat.
            _ => Seat::cpu(*CPU_LEVELS.end()),
        });
    }
    let named = args
        .options
        .iter()
        .map(|(key, text)| (key.as_str(), text.as_str()));
    for (key, text) in [PACE].into_iter().chain(named) {
        let value = Value::Text(text.into());
        match NamedOption::find(info, mode, key)? {
            NamedOption::OfMode(opt) => {
                setup
                    .options
                    .set(&[opt], key, &value)
                    .map_err(SetupError::new)?;
            }
            NamedOption::OfSeats(opt) => {
                for seat in &mut setup.seats {
                    seat.options
                        .set(&[opt], key, &value)
                        .map_err(SetupError::new)?;
                }
            }
        }
    }
    Ok(setup)
}

fn play_round(run: &mut Run, tallies: &mut [Tally; 2]) {
    while run.simulation().is_in_round() && run.tick() < LONGEST_ROUND {
        let mut inputs = Inputs::default();
        for (seat, tally) in tallies.iter_mut().enumerate() {
            let started = Instant::now();
            inputs[seat] = run.bot_input(seat).unwrap_or_default();
            if run.tick() >= GREETING_TICKS {
                tally.thinking += started.elapsed();
            }
        }
        run.step_exactly(inputs);
    }
    let report = run.report();
    for (seat, tally) in tallies.iter_mut().enumerate() {
        let count = |key: &str| report["players"][seat][key].as_u64().unwrap_or(0);
        tally.wins += count("wins");
        tally.pieces += count("pieces");
        tally.attack += count("attack");
    }
}

impl Tally {
    fn report(&self) -> Json {
        let microseconds = (self.thinking.as_micros() as u64)
            .checked_div(self.pieces)
            .unwrap_or(0);
        json!({
            "pieces": self.pieces,
            "attack": self.attack,
            "think_ms": microseconds as f64 / 1000.0,
        })
    }
}
