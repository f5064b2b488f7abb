//! A server without its sockets: who is connected, the queue, the rooms and their matches.

mod counters;
mod guesses;
mod lobby;
mod nodes;
mod requests;
mod room;
mod session;
mod upkeep;

use std::collections::{HashMap, VecDeque};
use std::net::IpAddr;

use afterglow_core::host::prelude::*;
use afterglow_core::{Cabinet, Mode, Seat};
pub use counters::Counters;
use guesses::Guesses;
use room::Room;
use rustc_hash::FxHashMap;
use session::{RoomId, Session};

use crate::protocol::{
    ClientMessage, Presence, Refusal, ServerMessage, Token, VERSION, decode, encode,
};
use crate::time::Millis;

const PING_EVERY: Millis = 1_000;
/// A connection is told no more than this many things that it has not read.
const MOST_UNREAD: usize = 8;

/// The number by which a server knows one of its sockets.
pub type ConnectionId = u64;

/// Where a server's luck comes from.
pub trait Entropy {
    /// A number that nobody can guess, for tokens and room codes.
    fn token(&mut self) -> Token;

    /// The seed of a round.
    fn seed(&mut self) -> u64 {
        self.token() as u64
    }
}

struct Connection {
    address: IpAddr,
    opened_at: Millis,
    /// It is known once the hello has come.
    game: Option<Cabinet>,
    /// It is known once the client has entered, or come back.
    client: Option<Token>,
    unread: VecDeque<ServerMessage>,
    is_closing: bool,
}

/// A place in the queue.
struct Ticket {
    client: Token,
    cabinet: Cabinet,
    mode: &'static Mode,
    seat: Seat,
}

/// A server's whole state. Tell it what its sockets do, [`poll`](Self::poll) it often, and send
/// what it has for each connection that it [wakes](Self::next_woken).
pub struct Hub {
    games: &'static [Cabinet],
    entropy: Box<dyn Entropy>,
    // The server picks these keys itself, so they can have a quick hash that is the same in each run.
    connections: FxHashMap<ConnectionId, Connection>,
    sessions: FxHashMap<Token, Session>,
    queue: Vec<Ticket>,
    rooms: FxHashMap<RoomId, Room>,
    codes: HashMap<String, RoomId>,
    rooms_opened: RoomId,
    guesses: Guesses,
    woken: Vec<ConnectionId>,
    /// Where clients reach this server, if it is one node of several.
    node_url: Option<String>,
    /// Every token ends in this, so one from before a restart can be told from one that has expired.
    instance: u32,
    /// When it was last polled, and when it last found that it had been standing still.
    polled_at: Option<Millis>,
    woke_at: Option<Millis>,
    is_draining: bool,
    counters: Counters,
}

impl Hub {
    /// A server for those of these games that can be played online.
    pub fn new(games: &'static [Cabinet], mut entropy: Box<dyn Entropy>) -> Self {
        Self {
            instance: entropy.token() as u32,
            polled_at: None,
            woke_at: None,
            games,
            entropy,
            connections: FxHashMap::default(),
            sessions: FxHashMap::default(),
            queue: Vec::new(),
            rooms: FxHashMap::default(),
            codes: HashMap::new(),
            rooms_opened: 0,
            guesses: Guesses::default(),
            woken: Vec::new(),
            node_url: None,
            is_draining: false,
            counters: Counters::default(),
        }
    }

    /// What it has and has done.
    pub fn counters(&self) -> Counters {
        Counters {
            connections: self.connections.len(),
            queued: self.queue.len(),
            rooms: self.rooms.len(),

            ..self.counters
        }
    }

    /// A socket has opened.
    pub fn connect(&mut self, id: ConnectionId, address: IpAddr, now: Millis) {
        self.connections.insert(
            id,
            Connection {
                address,
                opened_at: now,
                game: None,
                client: None,
                unread: VecDeque::new(),
                is_closing: false,
            },
        );
    }

    /// A socket has closed. Its client keeps its seats for a while, but not its place in the queue.
    pub fn disconnect(&mut self, id: ConnectionId, now: Millis) {
        self.detach(id, now);
        self.connections.remove(&id);
    }

    fn detach(&mut self, id: ConnectionId, now: Millis) {
        let Some(token) = self
            .connections
            .get_mut(&id)
            .and_then(|connection| connection.client.take())
        else {
            return;
        };
        let Some(session) = self
            .sessions
            .get_mut(&token)
            .filter(|session| session.connection == Some(id))
        else {
            return;
        };
        session.connection = None;
        match session.room {
            None => self.remove_client(token, now),
            Some(room_id) => {
                // No match starts for someone who is not there.
                if let Some(room) = self.rooms.get_mut(&room_id) {
                    room.set_ready(token, false);
                }
                self.settle(room_id, now, None);
            }
        }
    }

    /// A message has come.
    pub fn receive(&mut self, id: ConnectionId, bytes: &[u8], now: Millis) {
        if let Err(refusal) = self.take_in(id, bytes, now) {
            self.refuse(id, refusal, now);
        }
    }

    fn take_in(&mut self, id: ConnectionId, bytes: &[u8], now: Millis) -> Result<(), Refusal> {
        let Some(connection) = self
            .connections
            .get_mut(&id)
            .filter(|connection| !connection.is_closing)
        else {
            return Ok(());
        };
        let message =
            decode(bytes).ok_or_else(|| Refusal::Invalid("a message made no sense".into()))?;
        match (message, connection.game, connection.client) {
            (
                ClientMessage::Hello {
                    protocol,
                    game,
                    rules,
                },
                None,
                _,
            ) => {
                let cabinet = self
                    .games
                    .iter()
                    .find(|cabinet| cabinet.info.id == game && cabinet.is_online())
                    .ok_or(Refusal::Game)?;
                if protocol != VERSION || rules != cabinet.info.rules_version {
                    return Err(Refusal::Version {
                        protocol: VERSION,
                        rules: cabinet.info.rules_version,
                    });
                }
                connection.game = Some(*cabinet);
                Ok(())
            }
            (
                ClientMessage::Enter {
                    destination,
                    mode,
                    seats,
                },
                Some(cabinet),
                None,
            ) => self.enter(id, cabinet, destination, &mode, &seats, now),
            (ClientMessage::Resume(token, bookmark), Some(_), None) => {
                self.resume(id, token, bookmark, now)
            }
            (message, _, Some(token)) => self.act(id, token, message, now),
            _ => Err(Refusal::Invalid("a message came before the hello".into())),
        }
    }

    fn remove_client(&mut self, token: Token, now: Millis) {
        self.queue.retain(|ticket| ticket.client != token);
        if let Some(room_id) = self
            .sessions
            .remove(&token)
            .and_then(|session| session.room)
        {
            if let Some(room) = self.rooms.get_mut(&room_id) {
                room.leave(token, now);
            }
            self.settle(room_id, now, None);
        }
    }

    fn send_away(&mut self, token: Token, refusal: Refusal, now: Millis) {
        match self
            .sessions
            .get(&token)
            .and_then(|session| session.connection)
        {
            Some(id) => self.refuse(id, refusal, now),
            None => self.remove_client(token, now),
        }
    }

    /// Tells a connection why it has to go, and closes it. Its client forfeits any match.
    pub fn refuse(&mut self, id: ConnectionId, refusal: Refusal, now: Millis) {
        log::debug!("connection {id} is refused: {refusal}");
        let Some(connection) = self
            .connections
            .get_mut(&id)
            .filter(|connection| !connection.is_closing)
        else {
            return;
        };
        self.counters.refusals += 1;
        connection.unread.clear();
        connection.push(ServerMessage::Refused(refusal));
        if let Some(token) = connection.client {
            self.remove_client(token, now);
        }
        self.close(id);
    }

    fn close(&mut self, id: ConnectionId) {
        if let Some(connection) = self.connections.get_mut(&id) {
            connection.is_closing = true;
            connection.client = None;
            self.woken.push(id);
        }
    }

    fn tell(&mut self, id: ConnectionId, message: ServerMessage) {
        if let Some(connection) = self.connections.get_mut(&id) {
            connection.push(message);
            self.woken.push(id);
        }
    }

    /// A connection that may have something to be sent, or may have to be closed.
    pub fn next_woken(&mut self) -> Option<ConnectionId> {
        self.woken.pop()
    }

    /// The next message for a connection. Ask only when its socket can take one.
    pub fn next_message(&mut self, id: ConnectionId, now: Millis) -> Option<Vec<u8>> {
        let connection = self.connections.get_mut(&id)?;
        if let Some(message) = connection.unread.pop_front() {
            return Some(encode(&message));
        }
        let token = connection.client?;
        let session = self.sessions.get_mut(&token)?;
        let room = session.room.and_then(|room_id| self.rooms.get(&room_id));
        if now < session.ping_due_at {
            return Some(encode(&session.next_update(token, room?)?));
        }
        session.ping_due_at = (session.ping_due_at + PING_EVERY).max(now + PING_EVERY / 2);
        let round_trip = session.round_trip();
        let clients = match room {
            Some(Room {
                latest: Some(latest),
                ..
            }) if !latest.referee.is_over() => latest.clients.to_vec(),
            Some(room) => room.players.iter().map(|player| player.client).collect(),
            None => Vec::new(),
        };
        let presence = |client: Token| {
            self.sessions
                .get(&client)
                .map_or(Presence::Away, |session| session.presence(now))
        };
        Some(encode(&ServerMessage::Ping {
            time: now,
            round_trip,
            seats: clients.into_iter().map(presence).collect(),
        }))
    }

    /// Whether a socket should be closed, once it has been sent all that there is.
    pub fn is_closing(&self, id: ConnectionId) -> bool {
        self.connections
            .get(&id)
            .is_none_or(|connection| connection.is_closing)
    }
}

impl Connection {
    fn push(&mut self, message: ServerMessage) {
        if self.unread.len() < MOST_UNREAD {
            self.unread.push_back(message);
        }
    }
}
