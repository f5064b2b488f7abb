//! An arcade of one small game: `cargo run --release --example rally`.

mod game;

use afterglow_core::Cabinet;
use afterglow_engine::{Error, Options};

fn main() -> Result<(), Error> {
    afterglow_engine::play(
        const { &[Cabinet::of::<game::RallyGame>()] },
        &Options::default(),
    )
}
