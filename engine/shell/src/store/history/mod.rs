//! `history.jsonl`: a line for each run that anyone has finished.
//!
//! A run adds a line and reads none, so the file's length costs nothing until it is looked at.

mod file;
mod past_run;

pub(crate) use file::{History, add, note_import, read, rename_player};
pub(crate) use past_run::{PastRun, stamp_of, table_of};
