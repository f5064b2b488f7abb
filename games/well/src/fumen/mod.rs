//! Fumen, the format in which players share positions: a code such as `v115@vhAAgH`.
//!
//! The `fumen` crate writes the codes. It does not read them here, because its reader panics on some
//! damaged codes, names no cause for the rest, and mirrors and raises a page that does not lock.

mod link;
mod page;
mod quiz;
mod reader;
mod writer;

pub use link::{FumenError, MAX_LENGTH, is_in};
pub use page::{Page, ROWS};
pub use quiz::Quiz;
pub use reader::read;
pub use writer::{Transcript, write, write_position};
