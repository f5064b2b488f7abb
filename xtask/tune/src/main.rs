//! Teaches the best CPU's network by self-play.
//!
//! It is fitted value iteration: each position that a search ends on is dealt new pieces and new
//! garbage, and searched in its turn. The network learns to foretell the value of that search.

mod learner;
mod player;
mod table;

use std::collections::VecDeque;
use std::fs;
use std::path::PathBuf;
use std::time::Instant;

use afterglow_core::Random;
use afterglow_well::VersusRules;
use afterglow_well::cpu::{Effort, Network};
use anyhow::{Context, Result};
use clap::{Parser, ValueEnum};

use crate::learner::{Group, Learner};
use crate::table::{Table, Tally};

/// Their number is fixed, so that any number of threads gives the same weights.
const TABLES: usize = 8;
/// The groups of samples that each table plays between two lessons.
const GROUPS_PER_TABLE: usize = 320;
/// How often each sample is learnt from, on the whole.
const REPEATS: usize = 8;
const GENERATIONS_PER_LINE: usize = 20;

#[derive(Clone, Copy, ValueEnum)]
enum Mode {
    Tournament,
    Yard,
}

/// Teaches the best CPU's network by self-play, and saves it as it goes
#[derive(Parser)]
#[command(bin_name = "cargo xtask tune")]
struct Arguments {
    /// The rules to learn
    mode: Mode,
    /// Start from these weights, and not from random ones
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Save here, and not over the weights that ship
    #[arg(long, value_name = "FILE")]
    to: Option<PathBuf>,
    /// Each is about 9,000 searches and a lesson
    #[arg(long, default_value_t = 600)]
    generations: usize,
    /// The pieces that a search plans for
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..=5))]
    depth: u8,
    /// The positions that it expands at each depth
    #[arg(long, default_value_t = 4, value_parser = clap::value_parser!(u8).range(1..=24))]
    width: u8,
    /// The learning rate at the start. It falls to a twentieth of that
    #[arg(long, default_value_t = 0.002)]
    rate: f32,
    /// The same seed gives the same games
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let (rules, name) = match arguments.mode {
        Mode::Tournament => (&VersusRules::TOURNAMENT, "tournament"),
        Mode::Yard => (&VersusRules::YARD, "yard"),
    };
    let shipped = format!(
        "{}/../../games/well/networks/{name}.bin",
        env!("CARGO_MANIFEST_DIR")
    );
    let output = arguments.to.clone().unwrap_or(shipped.into());
    let mut random = Random::new(arguments.seed, 0);
    let mut learner = match &arguments.from {
        Some(path) => {
            let bytes = fs::read(path).with_context(|| path.display().to_string())?;
            Learner::from_file(&bytes).with_context(|| path.display().to_string())?
        }
        None => Learner::random(&mut random),
    };
    let effort = Effort {
        depth: arguments.depth.into(),
        ..Effort::of_width(arguments.width.into())
    };
    let mut tables: Vec<_> = (1..=TABLES as u8)
        .map(|stream| {
            Table::new(
                learner.network(rules),
                effort,
                Random::new(arguments.seed, stream),
            )
        })
        .collect();

    let started = Instant::now();
    let mut memory = VecDeque::new();
    let mut tally = Tally::default();
    for generation in 1..=arguments.generations {
        memory.extend(play(&mut tables, &learner.network(rules), &mut tally));
        // Early samples go stale soon, since the network that valued them changes fast.
        let fresh = TABLES * GROUPS_PER_TABLE;
        let remembered = fresh * (3 + generation / 4).min(120);
        memory.drain(..memory.len().saturating_sub(remembered));
        let progress = generation as f32 / arguments.generations as f32;
        let rate = arguments.rate * (1.0 - 0.95 * progress);
        let error = learner.learn(&memory, REPEATS * fresh, rate, &mut random);

        if generation % GENERATIONS_PER_LINE == 0 || generation == arguments.generations {
            let seconds = started.elapsed().as_secs();
            println!("generation {generation}, {seconds} s: {tally}, error {error:.2} rows");
            tally = Tally::default();
            fs::write(&output, learner.network(rules).bytes())
                .with_context(|| output.display().to_string())?;
        }
    }
    Ok(())
}

/// Plays on at every table, each on a thread of its own.
fn play(tables: &mut [Table], network: &Network, tally: &mut Tally) -> Vec<Group> {
    let mut groups = Vec::new();
    std::thread::scope(|scope| {
        let threads: Vec<_> = tables
            .iter_mut()
            .map(|table| scope.spawn(|| table.play(network.clone(), GROUPS_PER_TABLE)))
            .collect();
        for thread in threads {
            let (played, counted) = thread.join().expect("a table does not panic");
            groups.extend(played);
            tally.add(counted);
        }
    });
    groups
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lesson_lowers_the_error_and_the_weights_survive_their_file() {
        let rules = &VersusRules::TOURNAMENT;
        let mut random = Random::new(1, 0);
        let mut learner = Learner::random(&mut random);
        let effort = Effort {
            depth: 2,
            ..Effort::of_width(2)
        };
        let mut table = Table::new(Network::for_rules(rules), effort, Random::new(1, 1));
        let memory = table.play(Network::for_rules(rules), 300).0.into();
        let errors = [(); 4].map(|()| learner.learn(&memory, 5000, 0.002, &mut random));
        assert!(errors[3] < 0.8 * errors[0], "{errors:?}");

        let saved = learner.network(rules);
        let read = Learner::from_file(saved.bytes()).unwrap().network(rules);
        assert!(saved.bytes() == read.bytes());
        assert!(Learner::from_file(&saved.bytes()[2..]).is_err());
    }
}
