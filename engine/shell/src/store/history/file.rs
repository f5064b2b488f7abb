//! Reading the history, adding to it, and changing whose its lines are.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::past_run::{PastRun, VERSION};
use crate::error::Error;
use crate::storage::{Disk, FileStatus, Storage};

const PATH: &str = "history.jsonl";
/// More than a million runs.
const MAX_BYTES: u64 = 256 << 20;

/// The line that says that the runs from before there was a history have been added.
#[derive(Deserialize)]
struct ImportNote {
    imported: bool,
}

/// Every run that could be read.
#[derive(Default)]
pub(crate) struct History {
    /// By player and then by table, the earliest first.
    pub runs: BTreeMap<String, BTreeMap<String, Vec<PastRun>>>,
    pub is_imported: bool,
}

impl History {
    fn list_for(&mut self, run: &PastRun) -> &mut Vec<PastRun> {
        let tables = self.runs.entry(run.player.clone()).or_default();
        tables.entry(run.table.clone()).or_default()
    }

    pub fn extend(&mut self, runs: impl IntoIterator<Item = PastRun>) {
        for run in runs {
            self.list_for(&run).push(run);
        }
        // A run is written twice if a write was cut short, or if it ended again after a crash.
        for list in self.runs.values_mut().flat_map(BTreeMap::values_mut) {
            list.sort_by(|a, b| a.started.cmp(&b.started));
            list.dedup_by(|a, b| a.started == b.started);
        }
    }
}

fn lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let lines = text.split(|byte| *byte == b'\n').map(<[u8]>::trim_ascii);
    lines.filter(|line| !line.is_empty())
}

fn parse(line: &[u8]) -> Option<PastRun> {
    let run: PastRun = serde_json::from_slice(line).ok()?;
    (run.version == VERSION).then_some(run)
}

pub(crate) fn read(storage: &dyn Storage) -> Result<History, Error> {
    let bytes = storage.read(PATH, MAX_BYTES)?.unwrap_or_default();
    let mut history = History::default();
    let mut runs = Vec::new();
    let mut unread = 0;
    for line in lines(&bytes) {
        if let Some(run) = parse(line) {
            runs.push(run);
        } else if serde_json::from_slice(line).is_ok_and(|note: ImportNote| note.imported) {
            history.is_imported = true;
        } else {
            unread += 1;
        }
    }
    if unread > 0 {
        log::warn!("{PATH} has {unread} lines that are damaged or from a newer version");
    }
    history.extend(runs);
    Ok(history)
}

fn to_line(run: &PastRun) -> String {
    serde_json::to_string(run).expect("numbers and texts can be written as JSON")
}

pub(crate) fn add(disk: &Disk, runs: &[PastRun]) {
    if !runs.is_empty() {
        append(disk, Vec::from_iter(runs.iter().map(to_line)).join("\n"));
    }
}

pub(crate) fn note_import(disk: &Disk) {
    append(disk, format!(r#"{{"version":{VERSION},"imported":true}}"#));
}

fn append(disk: &Disk, lines: String) {
    disk.save(PATH, move |storage| {
        storage.lock()?;
        if storage.status(PATH) == FileStatus::Missing {
            return storage.write(PATH, lines.as_bytes());
        }
        // The line break comes first, so that a line that was cut short spoils no other.
        storage.append(PATH, format!("\n{lines}").as_bytes())
    });
}

/// Gives a player's runs another handle, or with none removes them.
pub(crate) fn rename_player(disk: &Disk, old: &str, new: Option<&str>) {
    let old = old.to_owned();
    let new = new.map(String::from);
    disk.save(PATH, move |storage| {
        storage.lock()?;
        let Some(bytes) = storage.read(PATH, MAX_BYTES)? else {
            return Ok(());
        };
        let mut kept = Vec::new();
        for line in lines(&bytes) {
            match (parse(line), &new) {
                (Some(mut run), Some(new)) if run.player == old => {
                    run.player.clone_from(new);
                    kept.push(to_line(&run).into_bytes());
                }
                (Some(run), None) if run.player == old => {}
                _ => kept.push(line.to_vec()),
            }
        }
        storage.write(PATH, &kept.join(&b'\n'))
    });
}
