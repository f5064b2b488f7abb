//! All that the arcade keeps: settings, scores, history, state, replays and the games' own files.
//!
//! `docs/formats.md` describes each file.

mod backup;
mod cache;
mod controls;
mod edit;
#[cfg(test)]
mod edit_tests;
pub(crate) mod folder_watch;
pub(crate) mod game_files;
pub(crate) mod history;
mod json_file;
pub mod options;
mod player_scores;
mod profile;
mod profiles;
mod records;
mod replay_name;
mod replay_status;
pub(crate) mod replays;
#[cfg(test)]
mod sample_tests;
mod scores;
mod settings;
mod settings_file;
mod settings_keys;
mod settings_reader;
mod settings_syntax;
mod state;
mod table_key;
#[cfg(test)]
mod tests;
mod toml_surgery;
mod toml_tree;

pub(crate) use cache::Store;
pub(crate) use edit::Edit;
pub(crate) use player_scores::renamed_progress;
pub(crate) use profile::Profile;
pub(crate) use records::{MatchResult, Opponents, Record};
pub(crate) use replay_name::ReplayName;
pub(crate) use scores::{Score, level_key};
pub use settings::Settings;
pub(crate) use state::{StoredPlayer, Suspended};
pub(crate) use table_key::TableKey;
