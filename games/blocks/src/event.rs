//! What the rules tell the picture and the sound.

/// Something that happened in a tick.
#[derive(Clone, Copy, Debug)]
pub enum Event {
    /// In the well.
    Well(afterglow_well::Event),
    /// The goal was reached.
    Finished,
    /// Undo, redo or a fresh start changed the whole position.
    Jumped,
    /// The hint was switched on or off.
    HintSwitched,
    /// A try of a drill has ended, and whether it was made.
    Judged(bool),
    /// The next try has begun.
    Dealt,
}
