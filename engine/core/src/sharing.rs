//! How a game writes a run down as text for players to pass round.
//!
//! It is hidden from the API docs, and may change in any release.

/// Watches one seat of a replay of the game `G`, whose events are `E`.
pub trait Transcriber<G, E> {
    /// Sees the game after each tick.
    fn observe(&mut self, game: &G, events: &[E]);

    /// The moves that it saw. If there were none, it is the position that it began at.
    fn text(&self) -> String;
}
