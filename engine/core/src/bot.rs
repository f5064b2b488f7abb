//! Players that are not people: a game's own CPU, and other programs.

use crate::{Input, Json};

/// A CPU player. It presses the buttons that a person would, and is recorded like one.
pub trait Bot<G> {
    /// What to hold in the coming tick. Budget thought in steps, never in time.
    fn input(&mut self, game: &G) -> Input;

    /// Something that the players should be told, once.
    fn notice(&mut self) -> Option<String> {
        None
    }

    /// Play stands still until [`input`](Self::input) is next called, which may be a long time.
    fn pause(&mut self) {}

    /// The run has ended.
    fn finish(&mut self) {}
}

/// Starts other programs for a game. The engine provides it.
pub trait Launcher {
    /// Starts a command, or says why it cannot be started.
    fn launch(&self, command: &str) -> Result<Box<dyn BotLink>, String>;
}

/// A conversation with another program, in JSON. No call waits for the program.
///
/// Dropping the link gives the program a moment to end by itself, and then ends it.
pub trait BotLink {
    /// Sends a message. If the program has gone, [`receive`](Self::receive) says so.
    fn send(&mut self, message: Json);

    /// The next message, if one has come.
    fn receive(&mut self) -> Received;

    /// Whether play stands still while the program thinks, so that it may be asked at once.
    #[doc(hidden)]
    fn is_waited_for(&self) -> bool {
        false
    }

    /// Ends the program at once.
    fn close(&mut self);
}

/// What came over a [`BotLink`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Received {
    /// A message.
    Message(Json),
    /// Nothing so far.
    Nothing,
    /// The program has ended.
    Closed,
}
