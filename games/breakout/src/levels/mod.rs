//! Where levels come from: our own files, LBreakout's, and the generator.

mod built_in;
pub mod cell;
pub mod code;
mod design;
mod file;
pub mod generate;
mod lbreakout;
mod level;
mod line;
mod own;
mod packs;
mod write;

pub use built_in::{ARENAS, CAMPAIGN, ENCORE, ENCORE_NAME};
pub use design::{Design, PackDesign};
pub use file::{LevelFile, MAX_LEVELS, is_level_file, parse, read, read_design};
pub use level::Level;
pub use packs::{FOLDERS, Pack, list_packs, pack_name};
pub use write::pack_text;
