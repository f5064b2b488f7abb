//! All that the arcade keeps: settings, scores, state, replays and the games' own files.
//!
//! `docs/formats.md` describes each file.

mod cache;
mod edit;
pub(crate) mod game_files;
mod json_file;
pub mod options;
mod profile;
mod replay_name;
pub(crate) mod replays;
mod scores;
mod settings;
mod settings_file;
mod settings_reader;
mod state;
mod table_key;
#[cfg(test)]
mod tests;
mod text;

pub(crate) use cache::Store;
pub(crate) use edit::Edit;
pub(crate) use profile::Profile;
pub(crate) use replay_name::ReplayName;
pub(crate) use scores::{Score, level_key};
pub use settings::Settings;
pub(crate) use state::{StoredPlayer, Suspended};
pub(crate) use table_key::TableKey;
