//! A server without its sockets: who is connected, the queue, the rooms and their matches.

mod guesses;
mod lobby;
mod nodes;
mod room;
mod session;

use std::collections::{HashMap, VecDeque};
use std::net::IpAddr;

use afterglow_core::host::prelude::*;
use afterglow_core::{Cabinet, Mode, Seat};
use guesses::Guesses;
use room::Room;
use rustc_hash::FxHashMap;
use session::{RoomId, Session};

use crate::protocol::{
    ClientMessage, Presence, Refusal, ServerMessage, Token, VERSION, decode, encode,
};
use crate::referee::{Ledger, Stage};
use crate::time::{FORFEIT_AFTER, Millis, RECONNECT_AFTER};

const HELLO_WITHIN: Millis = 5_000;
const PING_EVERY: Millis = 1_000;
/// A ping waits this long for another message to share a packet with.
const PING_WAITS: Millis = 60;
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

/// What a server has, and what it has done since its start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub struct Counters {
    pub connections: usize,
    pub queued: usize,
    pub rooms: usize,
    pub matches_in_play: usize,
    pub matches_ended: u64,
    pub matches_void: u64,
    pub corrections: u64,
    pub reconnects: u64,
    pub refusals: u64,
    /// Of the matches that have ended.
    pub attacks: Ledger,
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
    is_draining: bool,
    counters: Counters,
}

impl Hub {
    /// A server for those of these games that can be played online.
    pub fn new(games: &'static [Cabinet], entropy: Box<dyn Entropy>) -> Self {
        Self {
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

    /// Starts no more matches, and lets those that are being played finish.
    pub fn drain(&mut self, now: Millis) {
        self.is_draining = true;
        self.poll(now);
    }

    /// Sends everyone away, in the middle of a match too.
    pub fn shut_down(&mut self, now: Millis) {
        self.is_draining = true;
        // Without their rooms, those who go first do not forfeit to those who go last.
        self.rooms.clear();
        self.counters.matches_in_play = 0;
        for id in Vec::from_iter(self.connections.keys().copied()) {
            self.refuse(id, Refusal::Closing, now);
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

    fn act(
        &mut self,
        id: ConnectionId,
        token: Token,
        message: ClientMessage,
        now: Millis,
    ) -> Result<(), Refusal> {
        let session = self.sessions.get_mut(&token).ok_or(Refusal::Expired)?;
        session.heard_at = now;
        match message {
            ClientMessage::Pong(time) => session.note_round_trip(now.saturating_sub(time)),
            ClientMessage::Leave => {
                self.remove_client(token, now);
                self.close(id);
            }
            message => {
                if let Some(room_id) = session.room {
                    let round_trip = session.round_trip().into();
                    self.act_in_room(id, token, room_id, round_trip, message, now)?;
                }
            }
        }
        Ok(())
    }

    fn act_in_room(
        &mut self,
        id: ConnectionId,
        token: Token,
        room_id: RoomId,
        round_trip: Millis,
        message: ClientMessage,
        now: Millis,
    ) -> Result<(), Refusal> {
        let room = self.rooms.get_mut(&room_id).ok_or(Refusal::NoSuchRoom)?;
        let mut removed = None;
        let changed = match message {
            ClientMessage::Play(number, batches) => {
                let Some(latest) = room
                    .latest
                    .as_mut()
                    .filter(|latest| latest.number == number)
                else {
                    return Ok(());
                };
                let corrections = latest.referee.corrections;
                for batch in batches {
                    if latest.clients.get(usize::from(batch.seat)) != Some(&token) {
                        return Err(Refusal::Invalid("that seat is somebody else's".into()));
                    }
                    latest.referee.set_round_trip(batch.seat.into(), round_trip);
                    latest.referee.play(&batch, now);
                }
                // A client's own steps are no news to it, so they wait for the next that is.
                let has_company = latest.clients.iter().any(|client| *client != token);
                let is_routine = has_company
                    && latest.referee.stage == Stage::Playing
                    && latest.referee.corrections == corrections;
                let has_several_seats = latest
                    .clients
                    .iter()
                    .filter(|client| **client == token)
                    .count()
                    > 1;
                self.settle(
                    room_id,
                    now,
                    (is_routine && !has_several_seats).then_some(token),
                );
                return Ok(());
            }
            ClientMessage::Ready(is_ready) => {
                room.set_ready(token, is_ready);
                Ok(())
            }
            ClientMessage::AddSeat(seat) => room.add_seat(token, &seat),
            ClientMessage::RemoveSeat(seat) => room
                .remove_seat(token, seat.into())
                .map(|client| removed = client),
            ClientMessage::SetMode(mode) => room.set_mode(token, &mode),
            ClientMessage::SetOption { seat, key, value } => {
                room.set_option(token, seat.map(usize::from), &key, &value)
            }
            _ => return Err(Refusal::Invalid("it has entered already".into())),
        };
        if let Err(reason) = changed {
            self.tell(id, ServerMessage::Declined(reason));
        }
        if let Some(client) = removed {
            self.send_away(client, Refusal::Removed, now);
        }
        self.settle(room_id, now, None);
        Ok(())
    }

    /// Does whatever a room is due, and wakes its clients.
    fn settle(&mut self, room_id: RoomId, now: Millis, already_knows: Option<Token>) {
        let Some(room) = self.rooms.get_mut(&room_id) else {
            return;
        };
        if let Some(latest) = &mut room.latest {
            if room.guests.is_empty() {
                latest.referee.void();
            }
            if latest.referee.stage == Stage::BetweenRounds
                && latest.referee.deal(self.entropy.seed(), now).is_err()
            {
                latest.referee.void();
            }
        }
        if let Some(ended) = room.tally() {
            self.counters.add_match(&ended.referee);
        }
        let mut declined = None;
        if room.is_ready_to_start() && !self.is_draining {
            declined = room.start(self.entropy.seed(), now).err();
            self.counters.matches_in_play += usize::from(declined.is_none());
        }
        for guest in room
            .guests
            .iter()
            .filter(|guest| Some(guest.client) != already_knows)
        {
            let id = self
                .sessions
                .get(&guest.client)
                .and_then(|session| session.connection);
            self.woken.extend(id);
            if let (Some(connection), Some(reason)) =
                (id.and_then(|id| self.connections.get_mut(&id)), &declined)
            {
                connection.push(ServerMessage::Declined(reason.clone()));
            }
        }
        if room.guests.is_empty()
            && let Some(code) = self.rooms.remove(&room_id).and_then(|room| room.code)
        {
            self.codes.remove(&code);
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

    /// Does all that is due by the clock. Call it about ten times a second.
    pub fn poll(&mut self, now: Millis) {
        let mut changed = Vec::new();
        for (room_id, latest) in self
            .rooms
            .iter_mut()
            .filter_map(|(id, room)| Some((id, room.latest.as_mut()?)))
        {
            let before = latest.referee.log.len();
            latest.referee.poll(now);
            if latest.referee.log.len() > before {
                changed.push(*room_id);
            }
        }
        for room_id in changed {
            self.settle(room_id, now, None);
        }
        self.poll_sessions(now);

        let is_mute = |connection: &Connection| {
            connection.client.is_none()
                && !connection.is_closing
                && now - connection.opened_at > HELLO_WITHIN
        };
        let mute = Vec::from_iter(
            self.connections
                .iter()
                .filter(|(_, connection)| is_mute(connection))
                .map(|(id, _)| *id),
        );
        for id in mute {
            self.refuse(id, Refusal::Invalid("no hello came".into()), now);
        }
        self.guesses.forget_old(now);
    }

    fn poll_sessions(&mut self, now: Millis) {
        let mut silent = Vec::new();
        let mut gone = Vec::new();
        for (token, session) in &self.sessions {
            match session.connection {
                _ if now - session.heard_at > FORFEIT_AFTER => {
                    gone.push((*token, Refusal::Expired))
                }
                _ if self.is_draining && self.has_nothing_left(session) => {
                    gone.push((*token, Refusal::Closing))
                }
                Some(id) if now - session.heard_at > RECONNECT_AFTER => silent.push(id),
                Some(id) if now >= session.ping_due_at + PING_WAITS => self.woken.push(id),
                _ => {}
            }
        }
        for (token, refusal) in gone {
            self.send_away(token, refusal, now);
        }
        for id in silent {
            self.detach(id, now);
            self.close(id);
        }
    }

    /// Whether a client is in no match, and has been sent the whole of the last.
    fn has_nothing_left(&self, session: &Session) -> bool {
        let latest = session
            .room
            .and_then(|room_id| self.rooms.get(&room_id)?.latest.as_ref());
        latest.is_none_or(|latest| {
            latest.referee.is_over()
                && (session.bookmark.number != latest.number
                    || session.bookmark.offset as usize >= latest.referee.log.len())
        })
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

impl Counters {
    fn add_match(&mut self, referee: &crate::referee::Referee) {
        self.matches_in_play -= 1;
        self.corrections += referee.corrections;
        if referee.stage == Stage::Void {
            self.matches_void += 1;
            return;
        }
        self.matches_ended += 1;
        self.attacks.sent += referee.ledger.sent;
        self.attacks.crossed += referee.ledger.crossed;
        self.attacks.stamped += referee.ledger.stamped;
        self.attacks.lost += referee.ledger.lost;
    }
}
