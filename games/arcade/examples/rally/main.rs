//! An arcade of one small game: `cargo run --release --example rally`.

mod game;

use afterglow_core::Cabinet;
use afterglow_engine::{Error, Options};

const GAMES: &[Cabinet] = &[Cabinet::of::<game::RallyGame>()];

fn main() -> Result<(), Error> {
    let mut options = Options::default();
    // Its settings, scores and replays stay apart from the arcade's.
    options.folder_name = Some("afterglow-rally".into());
    afterglow_engine::play(GAMES, &options)
}
