//! Where levels come from: our own files, LBreakout's, and the generator.

mod built_in;
mod file;
pub mod generate;
mod lbreakout;
mod level;
mod line;
mod own;
mod packs;

pub use built_in::{CAMPAIGN, ENCORE, ENCORE_NAME};
pub use file::{LevelFile, MAX_LEVELS, parse, read};
pub use level::Level;
pub use packs::{FOLDERS, Pack, list_packs, pack_name};
