//! The arcade as the program of a web page.

use afterglow_engine::{Error, Options};

fn main() -> Result<(), Error> {
    afterglow_engine::play(afterglow::GAMES, &Options::default())
}
