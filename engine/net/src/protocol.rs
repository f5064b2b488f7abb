//! What crosses the wire. Each message is one binary WebSocket frame in postcard's encoding.
//!
//! Postcard writes fields and variants by position, so any change here raises [`VERSION`]. The
//! first variant of each message stays as it is for good, so that any two versions can tell that
//! they differ.

use afterglow_core::host::Value;
use afterglow_core::{Seat, Setup, Tally, Values};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::time::Millis;

/// The version of everything in this module.
pub const VERSION: u32 = 1;
/// No message is longer, in either direction.
pub const MAX_MESSAGE_BYTES: usize = 4096;
/// The most characters in a handle.
pub const LONGEST_HANDLE: usize = 12;
/// The most characters in a room's code.
pub const LONGEST_CODE: usize = 16;

/// The secret by which a client comes back to its seats.
pub type Token = u128;

/// One thing that a seat did. Its steps in a round are its journal, and decide all of that seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Step {
    /// This many ticks pass.
    Ticks(u16),
    /// These buttons are down from now on.
    Hold(u16),
    /// It takes in the oldest attack that was sent to it, or what crossing attacks have left of that.
    Stamp {
        /// The attacker.
        from: u8,
        /// What is left.
        size: u16,
    },
}

/// The latest steps of one of a client's seats.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Batch {
    /// Which seat.
    pub seat: u8,
    /// How many rounds and corrections it has had. Steps from before the last of those are void.
    pub epoch: u32,
    /// How many steps of this epoch come before these.
    pub first: u32,
    /// What it did.
    pub steps: Vec<Step>,
    /// The seat's checksum after them, about once a second.
    pub checksum: Option<u64>,
}

/// An attack on its way to a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Volley {
    /// The attacker.
    pub from: u8,
    /// The target.
    pub to: u8,
    /// Its size before the target's handicap.
    pub size: u16,
    /// The attacker's tick. It is not taken in before the target has come as far.
    pub tick: u32,
    /// How many of the target's own attacks the server had seen. Any later one crosses it.
    pub seen: u32,
}

/// An entry of a match's log. Watching, coming back and the replay are all read from the log.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Record {
    /// A round is dealt.
    Round {
        /// Where its luck comes from.
        seed: u64,
        /// The time of its first tick, on the server's clock.
        starts_at: Millis,
    },
    /// A seat's own steps are confirmed.
    Played(u8, Vec<Step>),
    /// The server has played a seat itself, in place of whatever its client has not had confirmed.
    Corrected(u8, Vec<Step>),
    /// An attack is sent.
    Volley(Volley),
    /// The match has its verdict, and this checksum.
    Ended(u64),
    /// Somebody left before the count had ended, so there is no match.
    Void,
}

/// Where a client wants to be.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Destination {
    /// Against whoever else asks for this mode.
    QuickMatch,
    /// A new room, whose code the server picks.
    NewRoom,
    /// A room that has to exist.
    Room(String),
    /// A room that is made if need be.
    RoomOrNew(String),
}

/// How far a client has read the log of a match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bookmark {
    /// Which of the room's matches, from 1.
    pub number: u32,
    /// The bytes that it has.
    pub offset: u32,
}

/// What a client sends.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ClientMessage {
    /// The first message of every connection.
    Hello {
        /// See [`VERSION`].
        protocol: u32,
        /// The game's id.
        game: String,
        /// The version of its rules.
        rules: u32,
    },
    /// The second, from someone new.
    Enter {
        /// Where to.
        destination: Destination,
        /// The mode to queue for, or that a new room starts with.
        mode: String,
        /// Who plays at this client. With nobody it watches.
        seats: Vec<Seat>,
    },
    /// The second, from someone who has lost a connection.
    Resume(Token, Bookmark),
    /// The answer to a ping, with that ping's time.
    Pong(Millis),
    /// What its seats have done, in the match of this number.
    Play(u32, Vec<Batch>),
    /// Whether it wants the next match to start.
    Ready(bool),
    /// Seats one more player at this client.
    AddSeat(Seat),
    /// Gives up one of its seats. The owner may name any.
    RemoveSeat(u8),
    /// The owner changes the mode.
    SetMode(String),
    /// The owner changes an option of the match, or of a seat.
    SetOption {
        /// Whose option it is.
        seat: Option<u8>,
        /// The option's key.
        key: String,
        /// Its new value.
        value: Value,
    },
    /// It goes for good.
    Leave,
    /// Gives one of its seats another handle.
    RenameSeat(u8, String),
}

/// Why a server will have no more to do with a client.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum Refusal {
    #[error("the server has another version of Afterglow (protocol {protocol}, rules {rules})")]
    Version { protocol: u32, rules: u32 },
    #[error("the server does not have that game")]
    Game,
    #[error("the server is full")]
    ServerFull,
    #[error("the server is closing")]
    Closing,
    #[error("there is no room with that code")]
    NoSuchRoom,
    #[error("that room is full")]
    RoomFull,
    #[error("too many wrong codes have been tried, so wait a minute")]
    TooManyGuesses,
    #[error("the room's owner has removed you")]
    Removed,
    #[error("you were away for too long")]
    Expired,
    #[error("the server did not accept that: {0}")]
    Invalid(String),
    #[error("the server has been started again")]
    Restarted,
}

/// One seat of a room.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomSeat {
    /// Its player's name and options.
    pub seat: Seat,
    /// Whether it is this client's.
    pub is_own: bool,
    /// Whether its client wants the next match to start.
    pub is_ready: bool,
    /// How it has done in this room.
    pub tally: Tally,
}

/// A room, as one of its clients sees it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomView {
    /// A quick match has none.
    pub code: Option<String>,
    /// Whether this client sets it up.
    pub is_owner: bool,
    /// The id of the next match's mode.
    pub mode: String,
    /// The next match's options.
    pub options: Values,
    /// Who plays the next match.
    pub seats: Vec<RoomSeat>,
    /// How many only watch.
    pub watchers: u8,
}

/// How a seat's connection is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Presence {
    /// With its round trip in milliseconds.
    Here(u16),
    /// Nothing has come from it for a second.
    Lagging,
    /// It has no connection.
    Away,
}

/// What a server sends.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ServerMessage {
    /// The last message of a connection.
    Refused(Refusal),
    /// The client has entered, or come back.
    Welcome(Token),
    /// It comes each second.
    Ping {
        /// The server's clock.
        time: Millis,
        /// The least round trip of late, in milliseconds.
        round_trip: u16,
        /// For each seat of the match, or else of the room.
        seats: Vec<Presence>,
    },
    /// The room has changed.
    Room(RoomView),
    /// A request about the room changed nothing, for this reason.
    Declined(String),
    /// A match has begun. Its log follows.
    Match {
        /// Which of the room's matches it is, from 1.
        number: u32,
        /// Its mode, options, players and first seed.
        setup: Setup,
        /// The seats that this client plays.
        own_seats: Vec<u8>,
    },
    /// The next bytes of the log, which is [`Record`]s end to end. They may stop in the middle of one.
    Log(Vec<u8>),
    /// The server is one node of several. A client that loses its connection comes back to this
    /// address.
    Node(String),
    /// The client's room or rival is on the node at this address, so it should enter there. It is
    /// the last message of a connection.
    Moved(String),
}

/// A message as bytes.
pub fn encode(message: &impl Serialize) -> Vec<u8> {
    // Nearly all messages fit in this without its growing.
    postcard::to_extend(message, Vec::with_capacity(64))
        .expect("every message has a postcard encoding")
}

/// A message from bytes, unless they are too many or are not exactly one.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    if bytes.len() > MAX_MESSAGE_BYTES {
        return None;
    }
    match postcard::take_from_bytes(bytes) {
        Ok((message, [])) => Some(message),
        _ => None,
    }
}

/// Any text as a handle: no control characters, no space at its ends, and no longer than fits.
pub fn tidy_handle(text: &str) -> String {
    // These reorder the text round them, in a terminal as on a page.
    let is_directional =
        |letter: char| matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let letters = text
        .trim()
        .chars()
        .filter(|letter| !letter.is_control() && !is_directional(*letter));
    String::from_iter(letters.take(LONGEST_HANDLE))
        .trim()
        .into()
}

/// A room's code in its one form, if it is letters and digits.
pub fn tidy_code(text: &str) -> Option<String> {
    let code = text.trim().to_ascii_uppercase();
    let is_valid = (1..=LONGEST_CODE).contains(&code.len())
        && code.chars().all(|letter| letter.is_ascii_alphanumeric());
    is_valid.then_some(code)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_hello_and_its_refusal_keep_their_bytes_for_every_version_to_read() {
        let hello = ClientMessage::Hello {
            protocol: 7,
            game: "g".into(),
            rules: 9,
        };
        assert_eq!(encode(&hello), [0, 7, 1, b'g', 9]);
        let refusal = ServerMessage::Refused(Refusal::Version {
            protocol: 7,
            rules: 9,
        });
        assert_eq!(encode(&refusal), [0, 0, 7, 9]);
    }
}
