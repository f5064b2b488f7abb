//! The files of the `training` folder. A board is a scenario, and any other file is a drill.

pub use afterglow_core::file_names::{name_of, path_for};
use afterglow_core::host::Scenario;
use afterglow_core::{Cabinet, Files, file_names};
use afterglow_well::options::QUEUE;
use afterglow_well::{Board, MODERN, Piece, Snapshot, Well, fumen};

use crate::game::Blocks;
use crate::modes;

pub const BOARD_EXTENSION: &str = "toml";
pub const DRILL_EXTENSION: &str = "drill";
/// The name of the board that keeps whatever is in the editor.
pub const DRAFT: &str = "Last board";

/// Only a scenario has the key `game`.
pub fn is_board(text: &str) -> bool {
    let mut keys = text.lines().filter_map(|line| line.split_once('='));
    keys.any(|(key, _)| {
        key.trim_matches([' ', '\t', '\u{feff}'])
            .eq_ignore_ascii_case("game")
    })
}

/// Whether a text is meant for the editor.
pub fn is_position(text: &str) -> bool {
    is_board(text) || fumen::is_in(text)
}

/// The position that a scenario starts from.
pub fn read_board(text: &str) -> Result<Snapshot, String> {
    let scenario = Scenario::parse(text, &[Cabinet::of::<Blocks>()]);
    let setup = scenario.map_err(|error| error.to_string())?.setup;
    let (rules, speed, _) = modes::plan(&setup);
    let well = Well::new(rules, speed, &setup, 0).map_err(|error| error.to_string())?;
    let mut board = well.board().clone();
    if rules.width == MODERN.width {
        board = Board::parse(&MODERN, &board.lines())?;
    }
    Ok(Snapshot {
        board,
        held: well.held(),
        queue: Piece::parse_all(setup.options.text(QUEUE))?,
    })
}

pub fn read_text(files: &dyn Files, path: &str) -> Result<String, String> {
    let bytes = files.read(path).map_err(|error| error.to_string())?;
    String::from_utf8(bytes).map_err(|_| "it is not text in UTF-8".into())
}

/// The paths of the boards, and those of the drills.
pub fn sort_files(files: &dyn Files) -> (Vec<String>, Vec<String>) {
    let holds_board = |path: &String| read_text(files, path).is_ok_and(|text| is_board(&text));
    files.paths().into_iter().partition(holds_board)
}

/// A path that no file has, and that is not the draft's.
pub fn free_path(files: &dyn Files, name: &str, extension: &str) -> String {
    let draft = path_for(files, DRAFT, BOARD_EXTENSION);
    file_names::free_path(files, name, extension, &[draft])
}
