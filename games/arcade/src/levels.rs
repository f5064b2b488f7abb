//! `afterglow levels`: what is in Breakout's level files, and whether each level can be finished.

use std::path::PathBuf;

use afterglow_breakout::library::{self, Level};
use afterglow_core::{Json, TICK_RATE, Thousands, json};
use afterglow_engine::Error;

use crate::cli;
use crate::terminal::{Status, progress_bar, say};

const COUNTS: [&str; 5] = ["bricks", "breakable", "sealed", "cleared", "struck"];

/// Lists every file that can be read, whatever is wrong with the others.
pub fn check(args: &cli::Levels) -> Status {
    let mut status = Status::Done;
    let mut refuse =
        |path: &PathBuf, cause: String| status = Status::Refused.because(Error::file(path, cause));
    let mut sets = Vec::new();
    for path in &args.paths {
        let files = if path.is_dir() {
            library::files_in(path)
        } else {
            Ok(vec![path.clone()])
        };
        let files = files.map_err(|cause| cause.to_string()).and_then(|files| {
            if files.is_empty() {
                Err("it has no files".into())
            } else {
                Ok(files)
            }
        });
        for file in files
            .map_err(|cause| refuse(path, cause))
            .unwrap_or_default()
        {
            sets.extend(
                library::read(&file)
                    .map(|levels| (library::name_of(&file), levels))
                    .map_err(|cause| refuse(&file, cause)),
            );
        }
    }
    let bar = progress_bar(sets.iter().map(|(_, levels)| levels.len()).sum());
    let mut all = Vec::new();
    for (name, levels) in &sets {
        let describe = |level| {
            if args.play_through {
                bar.set_message(name.clone());
                bar.inc(1);
            }
            describe(level, args.play_through)
        };
        let levels: Vec<_> = levels.iter().map(describe).collect();
        let line = if args.json {
            json!({ "name": name, "levels": levels }).to_string()
        } else {
            tally(name, &levels)
        };
        if args.play_through {
            bar.suspend(|| say(line))
        } else {
            say(line)
        }
        all.extend(levels);
    }
    drop(bar);
    if !args.json && sets.len() > 1 {
        say(tally(&format!("{} sets", sets.len()), &all));
    }
    match all.iter().filter(|level| level["cleared"] == false).count() {
        0 => status,
        count => status.max(
            Status::CheckFailed.because(format_args!("{count} levels did not end within an hour")),
        ),
    }
}

fn describe(level: &Level, play_through: bool) -> Json {
    let mut described = json!({
        "title": level.title,
        "author": level.author,
        "bricks": level.bricks(),
        "breakable": level.breakable(),
        "sealed": level.sealed(),
    });
    if play_through {
        let trial = library::play_through(level);
        let seconds = (f64::from(trial.ticks) * 100.0 / f64::from(TICK_RATE)).round() / 100.0;
        (
            described["cleared"],
            described["seconds"],
            described["struck"],
        ) = (json!(trial.cleared), json!(seconds), json!(trial.struck));
    }
    described
}

/// One line of totals.
fn tally(name: &str, levels: &[Json]) -> String {
    let count = |value: &Json| value.as_u64().or(value.as_bool().map(u64::from));
    let totals = COUNTS.into_iter().filter_map(|key| {
        Some((
            key,
            levels
                .iter()
                .map(|level| count(&level[key]))
                .sum::<Option<u64>>()?,
        ))
    });
    let totals: String = totals
        .map(|(key, total)| format!(", {} {key}", Thousands(total)))
        .collect();
    let noun = if levels.len() == 1 { "level" } else { "levels" };
    format!(
        "{}: {} {noun}{totals}",
        name.escape_debug(),
        Thousands(levels.len() as u64)
    )
}
