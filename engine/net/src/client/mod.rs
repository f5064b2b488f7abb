//! One window's side of a server: entering, keeping the connection, and playing.

mod clock;
mod online_match;
mod own_seat;
mod rival;

use std::collections::VecDeque;

use afterglow_core::host::Inputs;
use afterglow_core::host::prelude::*;
use afterglow_core::{Cabinet, Info, MAX_SEATS, Opt, Seat, Values};
use clock::ServerClock;
pub use online_match::{Ending, Match};
use serde::{Deserialize, Serialize};

use crate::protocol::{
    Bookmark, ClientMessage, Destination, Presence, Refusal, RoomView, ServerMessage, Token,
    VERSION, decode, encode, tidy_code, tidy_handle,
};
use crate::time::{FORFEIT_AFTER, Millis, RECONNECT_AFTER, WARN_AFTER};

const SEND_EVERY: Millis = 50;
/// While no button changes, a message only says that time has passed, and may wait this long. A
/// rival's cushion and the server's allowance for lateness are both longer.
const IDLE_SEND_EVERY: Millis = 80;
const CHECKSUM_EVERY: Millis = 1_000;
const RETRY_EVERY: Millis = 200;
/// The server gives up first, so that its word on a forfeit can still be heard.
const GIVE_UP_AFTER: Millis = FORFEIT_AFTER + RECONNECT_AFTER;

/// A node that has died is forgotten by the others within a few of these waits.
const RETRY_FIRST_ADDRESS_AFTER: Millis = 1_000;
/// Servers that send a client round and round are given up after this many moves.
const MOST_MOVES: u32 = 16;

/// What a client comes for.
#[derive(Clone, Debug)]
pub struct Wish {
    /// Which game.
    pub cabinet: Cabinet,
    /// Where to.
    pub destination: Destination,
    /// The id of a mode, or nothing for the default.
    pub mode: String,
    /// Who plays here. With nobody it watches.
    pub seats: Vec<Seat>,
}

/// All that a new client needs to take an old one's place, as after a page is reloaded.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pass {
    token: Token,
    node: Option<String>,
    /// The number of a match that is over, and need not be sent again.
    finished: Option<u32>,
}

/// How a client stands with its server.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Link {
    /// It has not been let in yet.
    Connecting,
    /// All is well.
    Open,
    /// Nothing has come for a second.
    Lagging,
    /// The connection is lost, and another is being tried.
    Reconnecting,
    /// The server could not be reached, or has not been for too long.
    Unreachable,
    /// The server has sent it away.
    Refused(Refusal),
    /// It has left.
    Left,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Socket {
    Closed { retry_at: Millis },
    Opening { since: Millis },
    Open { since: Millis, is_welcome: bool },
}

/// A client without its socket. Open one whenever it [asks](Self::take_connect_request), tell it
/// what the socket does, [`advance`](Self::advance) it each frame, and send what it has.
pub struct Client {
    wish: Wish,
    socket: Socket,
    token: Option<Token>,
    /// Why it is all over, once it is.
    end: Option<Link>,
    heard_at: Millis,
    outbox: VecDeque<ClientMessage>,
    send_at: Millis,
    sent_at: Millis,
    checksum_at: Millis,
    clock: ServerClock,
    room: Option<RoomView>,
    presence: Vec<Presence>,
    latest: Option<Match>,
    declined: Option<String>,
    reconnects: u32,
    /// The address of its node, where there are several.
    node: Option<String>,
    moves: u32,
    /// It gets ready by itself for its first match, once the room has this many seats.
    ready_at_seats: Option<usize>,
    /// How many sockets in a row have closed with nothing heard.
    failures: u32,
    /// Whether it has come with a [`Pass`], and has not yet been told all that it had missed.
    is_restoring: bool,
    /// Where it reads from while it has no match.
    first_bookmark: Bookmark,
}

impl Client {
    /// A client that wants its first connection.
    pub fn new(wish: Wish, now: Millis) -> Self {
        Self {
            wish,
            socket: Socket::Closed { retry_at: now },
            token: None,
            end: None,
            heard_at: now,
            outbox: VecDeque::new(),
            send_at: now,
            sent_at: now,
            checksum_at: now,
            clock: ServerClock::default(),
            room: None,
            presence: Vec::new(),
            latest: None,
            declined: None,
            reconnects: 0,
            node: None,
            moves: 0,
            ready_at_seats: None,
            failures: 0,
            is_restoring: false,
            first_bookmark: Bookmark::default(),
        }
    }

    /// There is none unless it has something to come back to: a room, or a match in play.
    pub fn pass(&self) -> Option<Pass> {
        let is_playing = self
            .latest
            .as_ref()
            .is_some_and(|latest| latest.ending().is_none());
        let has_room = self.room.as_ref().is_some_and(|room| room.code.is_some());
        if self.end.is_some() || !(is_playing || has_room || self.is_restoring) {
            return None;
        }
        let finished = match &self.latest {
            Some(_) if is_playing => None,
            Some(latest) => Some(latest.number()),
            None => Some(self.first_bookmark.number),
        };
        Some(Pass {
            token: self.token?,
            node: self.node.clone(),
            finished,
        })
    }

    /// Has a new client take up an old one's seats, wherever they stand by now.
    pub fn come_back(&mut self, pass: Pass) {
        self.token = Some(pass.token);
        self.node = pass.node;
        self.is_restoring = true;
        if let Some(number) = pass.finished {
            self.first_bookmark = Bookmark {
                number,
                offset: u32::MAX,
            };
        }
    }

    /// Has it get ready for its first match whenever the room has this many seats.
    pub fn get_ready_at(&mut self, seats: usize) {
        self.ready_at_seats = Some(seats);
    }

    /// The address that the next socket should go to, if not the one that the first did.
    pub fn node(&self) -> Option<&str> {
        self.node.as_deref()
    }

    /// How long its seats have left before they forfeit, unless the server is heard from.
    pub fn time_to_forfeit(&self, now: Millis) -> Millis {
        (self.heard_at + FORFEIT_AFTER).saturating_sub(now)
    }

    /// How it stands with its server.
    pub fn link(&self, now: Millis) -> Link {
        match (&self.end, self.token, self.socket) {
            (Some(end), ..) => end.clone(),
            (_, None, _) => Link::Connecting,
            // Pings come each second, so one is late a second after that.
            (
                _,
                _,
                Socket::Open {
                    is_welcome: true, ..
                },
            ) if now - self.heard_at > 2 * WARN_AFTER => Link::Lagging,
            (
                _,
                _,
                Socket::Open {
                    is_welcome: true, ..
                },
            ) => Link::Open,
            _ => Link::Reconnecting,
        }
    }

    /// Its room. There is none while it is in the queue.
    pub fn room(&self) -> Option<&RoomView> {
        self.room.as_ref()
    }

    /// How each seat's connection is doing.
    pub fn presence(&self) -> &[Presence] {
        &self.presence
    }

    /// The match that is being played, or else the last one.
    pub fn latest(&self) -> Option<&Match> {
        self.latest.as_ref()
    }

    /// The same, to take its sounds and its replay from.
    pub fn latest_match(&mut self) -> Option<&mut Match> {
        self.latest.as_mut()
    }

    /// The time until the next round starts, which is 0 while one is being played.
    pub fn time_to_round(&self, now: Millis) -> Option<Millis> {
        self.latest.as_ref()?.wait_at(self.clock.time(now)?)
    }

    /// How often it has come back after a lost connection.
    pub fn reconnects(&self) -> u32 {
        self.reconnects
    }

    /// Hands over why the last request about the room changed nothing.
    pub fn take_declined(&mut self) -> Option<String> {
        self.declined.take()
    }

    /// Asks for something in its room. Without a connection, nothing is asked.
    pub fn request(&mut self, message: ClientMessage) {
        if message == ClientMessage::Ready(false) {
            self.ready_at_seats = None;
        }
        if matches!(
            self.socket,
            Socket::Open {
                is_welcome: true,
                ..
            }
        ) && self.end.is_none()
        {
            self.outbox.push_back(message);
        }
    }

    /// Leaves for good, and so forfeits any match.
    pub fn leave(&mut self) {
        if matches!(self.socket, Socket::Open { .. }) {
            self.outbox.push_back(ClientMessage::Leave);
        }
        self.finish(Link::Left, "you left");
    }

    fn finish(&mut self, end: Link, reason: impl ToString) {
        self.end.get_or_insert(end);
        if let Some(latest) = &mut self.latest {
            latest.void(reason);
        }
    }

    /// Whether a new socket should be opened now, in place of any that there is.
    pub fn take_connect_request(&mut self, now: Millis) -> bool {
        if let Socket::Opening { since } | Socket::Open { since, .. } = self.socket
            && now - since.max(self.heard_at) > RECONNECT_AFTER
        {
            self.closed(now);
        }
        let is_due = matches!(self.socket, Socket::Closed { retry_at } if now >= retry_at)
            && self.end.is_none();
        if is_due {
            self.socket = Socket::Opening { since: now };
        }
        is_due
    }

    /// The socket has opened.
    pub fn opened(&mut self, now: Millis) {
        let info = self.wish.cabinet.info;

        self.socket = Socket::Open {
            since: now,
            is_welcome: false,
        };
        self.outbox.clear();
        self.outbox.push_back(ClientMessage::Hello {
            protocol: VERSION,
            game: info.id.into(),
            rules: info.rules_version,
        });
        let bookmark = self
            .latest
            .as_ref()
            .map_or(self.first_bookmark, |latest| latest.bookmark);
        self.outbox.push_back(match self.token {
            Some(token) => ClientMessage::Resume(token, bookmark),
            None => ClientMessage::Enter {
                destination: self.wish.destination.clone(),
                mode: self.wish.mode.clone(),
                seats: self.wish.seats.clone(),
            },
        });
    }

    /// The socket has closed, or could not be opened.
    pub fn closed(&mut self, now: Millis) {
        if matches!(self.socket, Socket::Closed { .. }) {
            return;
        }
        self.socket = Socket::Closed {
            retry_at: now + RETRY_EVERY,
        };
        self.outbox.clear();
        self.failures += 1;
        // A program that has been asleep has heard nothing either, and has to try before it gives up.
        let has_tried_enough = self.failures > 1 && now - self.heard_at > GIVE_UP_AFTER;
        let has_nothing_there = self.room.is_none() && self.latest.is_none();
        if has_nothing_there && self.node.is_some() {
            self.enter_again(None, now + RETRY_FIRST_ADDRESS_AFTER);
        } else if self.token.is_none() || has_tried_enough {
            self.finish(Link::Unreachable, "the server has gone");
        }
    }

    fn enter_again(&mut self, node: Option<String>, retry_at: Millis) {
        self.node = node;
        self.token = None;
        self.is_restoring = false;
        self.socket = Socket::Closed { retry_at };
        self.outbox.clear();
        self.moves += 1;
        if self.moves > MOST_MOVES {
            self.finish(Link::Unreachable, "the server has gone");
        }
    }

    /// A message has come.
    pub fn receive(&mut self, bytes: &[u8], now: Millis) {
        if self.end.is_some() {
            return;
        }
        self.heard_at = now;
        self.failures = 0;
        let nonsense =
            || ServerMessage::Refused(Refusal::Invalid("its answer made no sense".into()));
        match decode(bytes).unwrap_or_else(nonsense) {
            ServerMessage::Refused(refusal) => self.refused(refusal, now),
            ServerMessage::Welcome(token) => {
                self.reconnects += u32::from(self.token.replace(token).is_some());
                self.socket = Socket::Open {
                    since: now,
                    is_welcome: true,
                };
                if let Some(latest) = &mut self.latest {
                    latest.send_again();
                }
            }
            ServerMessage::Ping {
                time,
                round_trip,
                seats,
            } => {
                self.clock.note_ping(time, round_trip.into(), now);
                self.presence = seats;
                self.outbox
                    .retain(|message| !matches!(message, ClientMessage::Pong(_)));
                self.outbox.push_back(ClientMessage::Pong(time));
            }
            ServerMessage::Room(mut room) => {
                // A server tells of the room only once it has sent all of the log that there is.
                self.is_restoring = false;
                if let Some(latest) = &mut self.latest {
                    latest.finish_restoring();
                }
                tidy_room(&mut room, self.wish.cabinet.info);
                let is_unready = room.seats.iter().any(|seat| seat.is_own && !seat.is_ready);
                if is_unready
                    && self
                        .ready_at_seats
                        .is_some_and(|seats| room.seats.len() >= seats)
                {
                    self.request(ClientMessage::Ready(true));
                }
                self.room = Some(room);
            }
            ServerMessage::Node(url) => self.node = Some(url),
            ServerMessage::Moved(url) if self.latest.is_none() => self.enter_again(Some(url), now),
            ServerMessage::Moved(_) => {}
            ServerMessage::Declined(reason) => self.declined = Some(printable(&reason)),
            ServerMessage::Match {
                number,
                setup,
                own_seats,
            } => match Match::new(self.wish.cabinet, number, setup, &own_seats) {
                Ok(mut new) => {
                    new.is_restoring = self.is_restoring;
                    if !own_seats.is_empty() {
                        self.ready_at_seats = None;
                    }
                    self.latest = Some(new);
                }
                Err(_) => self.refused(
                    Refusal::Invalid("its match cannot be played here".into()),
                    now,
                ),
            },
            ServerMessage::Log(bytes) => {
                if let Some(latest) = &mut self.latest {
                    latest.read(&bytes);
                }
            }
        }
    }

    fn refused(&mut self, refusal: Refusal, now: Millis) {
        match refusal {
            // A place in the queue does not outlive its connection, so it queues again.
            Refusal::Expired | Refusal::Restarted
                if self.room.is_none()
                    && self.latest.is_none()
                    && self.wish.destination == Destination::QuickMatch =>
            {
                self.token = None;
                self.socket = Socket::Closed { retry_at: now };
                self.is_restoring = false;
            }

            Refusal::Invalid(reason) => {
                let refusal = Refusal::Invalid(printable(&reason));
                self.finish(Link::Refused(refusal.clone()), refusal);
            }
            refusal => self.finish(Link::Refused(refusal.clone()), refusal),
        }
    }

    /// Plays the ticks that are due, connected or not. `inputs` is asked once for each.
    pub fn advance(&mut self, now: Millis, inputs: &mut dyn FnMut() -> Inputs) {
        if let (Some(latest), Some(server_time)) = (&mut self.latest, self.clock.time(now)) {
            latest.advance(server_time, inputs);
        }
    }

    /// The next message for the server.
    pub fn next_message(&mut self, now: Millis) -> Option<Vec<u8>> {
        let Socket::Open { is_welcome, .. } = self.socket else {
            return None;
        };
        if let Some(message) = self.outbox.pop_front() {
            return Some(encode(&message));
        }
        let latest = self.latest.as_mut()?;
        let due_at = if latest.has_news() {
            self.send_at
        } else {
            self.sent_at + IDLE_SEND_EVERY
        };
        if !is_welcome || (now < due_at && !latest.is_urgent()) {
            return None;
        }
        let batches = latest.next_batches(now >= self.checksum_at);
        if batches.is_empty() {
            return None;
        }
        self.sent_at = now;
        // Frames come at their own pace, so a message that is a little late makes the next early.
        self.send_at = (self.send_at + SEND_EVERY).clamp(now + SEND_EVERY / 2, now + SEND_EVERY);
        if now >= self.checksum_at {
            self.checksum_at = now + CHECKSUM_EVERY;
        }
        Some(encode(&ClientMessage::Play(latest.number(), batches)))
    }
}

/// A server's words may end up in a terminal.
fn printable(text: &str) -> String {
    text.chars()
        .filter(|letter| !letter.is_control())
        .take(200)
        .collect()
}

/// A server's room goes straight to the screen, so it is left with only what a menu could have set.
fn tidy_room(room: &mut RoomView, info: &Info) {
    let checked = |values: &Values, known: &[Opt]| {
        let mut checked = Values::default();
        for &opt in known.iter().filter(|opt| opt.is_in_menus()) {
            checked.set(&[opt], opt.key, &values.get(opt)).ok();
        }
        checked
    };
    room.code = room.code.as_deref().and_then(tidy_code);
    room.options = checked(
        &room.options,
        info.mode(&room.mode).map_or(&[], |mode| mode.options),
    );
    room.seats.truncate(MAX_SEATS);
    for player in &mut room.seats {
        player.seat.name = tidy_handle(&player.seat.name);
        player.seat.options = checked(&player.seat.options, info.seat_options);
    }
}
