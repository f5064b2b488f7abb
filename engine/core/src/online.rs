//! What a game adds to be played over a network.

use crate::{Fingerprint, Game, Input};

/// A game whose seats touch each other only by attacks, so that each can have a timeline of its own.
///
/// List it with [`Cabinet::online`](crate::Cabinet::online). It needs a [`Game::FORFEIT`], and is
/// played with buttons alone: sticks and pointers are not sent.
///
/// A seat's inputs, and the ticks at which it took attacks in, must decide all of that seat. The
/// verdict and the replay then come from [`Game::tick`], which plays the seats side by side.
pub trait Online: Game {
    /// The heading over the wait for a quick match.
    const QUEUE_TITLE: &'static str = "QUICK MATCH";
    /// With a seed, a referee delivers the attacks from now on, and the next round that is dealt has
    /// that seed. With none, the game does both itself again.
    fn set_referee(&mut self, next_seed: Option<u64>);

    /// Whether a round is being played, as opposed to the pause between two.
    fn is_in_round(&self) -> bool;

    /// Whether a seat still has ticks to play in this round.
    fn is_standing(&self, seat: usize) -> bool;

    /// Plays a tick of one seat, and returns the size of the attack that it makes, or 0.
    fn tick_seat(&mut self, seat: usize, input: Input, events: &mut Vec<Self::Event>) -> u32;

    /// Who gets a seat's attack, given who got its last. Before the first, that is the seat itself.
    fn target(&self, seat: usize, last_target: usize) -> Option<usize>;

    /// A seat takes an attack in, between two of its ticks.
    fn receive(&mut self, seat: usize, from: usize, size: u32, events: &mut Vec<Self::Event>);

    /// Hashes what a seat's own timeline decides, and nothing that depends on another's.
    fn fingerprint_seat(&self, seat: usize, fingerprint: &mut Fingerprint);
}
