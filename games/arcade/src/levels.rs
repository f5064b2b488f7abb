//! `afterglow levels`: what is in Breakout's level files, and whether each level can be finished.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use afterglow_breakout::library::{self, Level, LevelFile, pack_name};
use afterglow_core::{Json, MAX_FILE_BYTES, TICK_RATE, Thousands, json};
use afterglow_engine::Error;

use crate::cli;
use crate::terminal::{Status, progress_bar, say, warn};

/// The figures of a level that are added up for its set.
const COUNTS: [&str; 5] = ["bricks", "breakable", "sealed", "cleared", "struck"];

struct LevelSet {
    name: String,
    levels: Vec<Level>,
}

/// Lists every file that can be read, whatever is wrong with the others.
pub fn check(args: &cli::Levels) -> Result<Status, Error> {
    let mut status = Status::Done;
    let mut sets = Vec::new();
    for set in args.paths.iter().flat_map(|path| read_sets(path)) {
        match set {
            Ok(set) => sets.push(set),
            Err(error) => status = Status::Refused.because(error),
        }
    }
    let levels = list(&sets, args)?;
    if !args.json && sets.len() > 1 {
        say(tally(&format!("{} sets", sets.len()), &levels))?;
    }
    let unfinished = levels
        .iter()
        .filter(|level| level["cleared"] == false)
        .count();
    if unfinished > 0 {
        let cause = format!("{unfinished} levels did not end within an hour");
        status = status.max(Status::CheckFailed.because(cause));
    }
    Ok(status)
}

/// The set in a file, or the sets in a folder.
fn read_sets(path: &Path) -> Vec<Result<LevelSet, Error>> {
    if !path.is_dir() {
        return vec![read_set(path)];
    }
    match files_in(path) {
        Ok(files) if files.is_empty() => vec![Err(Error::file(path, "it has no files"))],
        Ok(files) => files.iter().map(|file| read_set(file)).collect(),
        Err(cause) => vec![Err(Error::file(path, cause))],
    }
}

/// A folder's files in the order of their names, less the hidden ones.
fn files_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let paths = std::fs::read_dir(folder)?
        .flatten()
        .map(|entry| entry.path());
    let mut files: Vec<_> = paths
        .filter(|path| path.is_file() && !pack_name(path).starts_with('.'))
        .collect();
    files.sort_by_cached_key(|path| (pack_name(path).to_lowercase(), path.clone()));
    Ok(files)
}

fn read_set(path: &Path) -> Result<LevelSet, Error> {
    // One byte past the limit lets the parser name the line at which the file passes it.
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|cause| Error::file(path, cause))?;
    let LevelFile { levels, warnings } =
        library::read(&bytes).map_err(|cause| Error::file(path, cause))?;
    for warning in warnings {
        warn(Error::file(path, warning));
    }
    Ok(LevelSet {
        name: pack_name(path),
        levels,
    })
}

/// Prints a line for each set, and returns the figures of every level.
fn list(sets: &[LevelSet], args: &cli::Levels) -> Result<Vec<Json>, Error> {
    let bar = progress_bar(sets.iter().map(|set| set.levels.len()).sum());
    let mut all = Vec::new();
    for set in sets {
        let mut levels = Vec::new();
        for level in &set.levels {
            if args.play_through {
                bar.set_message(set.name.clone());
                bar.inc(1);
            }
            levels.push(describe(level, args.play_through));
        }
        let line = if args.json {
            json!({ "name": set.name, "levels": levels }).to_string()
        } else {
            tally(&set.name, &levels)
        };
        if args.play_through {
            bar.suspend(|| say(line))?;
        } else {
            say(line)?;
        }
        all.extend(levels);
    }
    Ok(all)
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
        described["cleared"] = json!(trial.cleared);
        described["seconds"] = json!(seconds);
        described["struck"] = json!(trial.struck);
    }
    described
}

/// One line of totals.
fn tally(name: &str, levels: &[Json]) -> String {
    let noun = if levels.len() == 1 { "level" } else { "levels" };
    let mut line = format!(
        "{}: {} {noun}",
        name.escape_debug(),
        Thousands(levels.len() as u64)
    );
    let count = |value: &Json| value.as_u64().or(value.as_bool().map(u64::from));
    for key in COUNTS {
        let total: Option<u64> = levels.iter().map(|level| count(&level[key])).sum();
        if let Some(total) = total {
            line += &format!(", {} {key}", Thousands(total));
        }
    }
    line
}
