//! What the rules tell the picture and the sound.

/// Something that happened in a tick.
#[derive(Clone, Copy, Debug)]
pub enum Event {
    /// In one seat's well.
    Well(usize, afterglow_well::Event),
    /// An attack wiped out this many of the seat's own pending rows.
    Cancelled(usize, u32),
    /// A volley crossed from one well to another.
    Sent {
        /// The attacker.
        from: usize,
        /// The target.
        to: usize,
        /// Its size.
        rows: u32,
    },
    /// This seat has changed how it picks its target.
    Retargeted(usize),
    /// All attacks have grown.
    PressureRose,
    /// This seat's side is the last one standing. Each member of a team has its own event.
    Won(usize),
    /// The wells were emptied for another round.
    NewRound,
    /// The count before a later round came to this number.
    Counted(u32),
}
