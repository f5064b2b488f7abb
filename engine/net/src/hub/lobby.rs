//! How a client comes into a room: by the queue, by a code, or back after a lost connection.

use afterglow_core::{Cabinet, Mode, Seat};

use super::room::{Room, clean_seat, find_mode};
use super::session::{RoomId, Session};
use super::{ConnectionId, Hub, Ticket};
use crate::protocol::{Bookmark, Destination, Refusal, ServerMessage, Token, tidy_code};
use crate::time::Millis;

/// No two of these can be taken for each other on a screen.
const CODE_LETTERS: &[u8; 32] = b"ABCDEFGHJKLMNPQRSTUVWXYZ23456789";
const CODE_LENGTH: usize = 6;

impl Hub {
    pub(super) fn enter(
        &mut self,
        id: ConnectionId,
        cabinet: Cabinet,
        destination: Destination,
        mode: &str,
        seats: &[Seat],
        now: Millis,
    ) -> Result<(), Refusal> {
        if self.is_draining {
            return Err(Refusal::Closing);
        }
        let mode = find_mode(cabinet, mode).map_err(Refusal::Invalid)?;
        let token = self.entropy.token() << u32::BITS | Token::from(self.instance);
        let mut session = Session::new(id, now);
        match (destination, seats) {
            (Destination::QuickMatch, [seat]) => {
                let seat = clean_seat(cabinet, seat, false).map_err(Refusal::Invalid)?;
                self.queue.push(Ticket {
                    client: token,
                    cabinet,
                    mode,
                    seat,
                });
            }
            (Destination::QuickMatch, _) => {
                return Err(Refusal::Invalid("a quick match is for one seat".into()));
            }
            (destination, _) => {
                let room_id = self.find_room(id, cabinet, mode, destination, now)?;
                let entered = self
                    .rooms
                    .get_mut(&room_id)
                    .map_or(Err(Refusal::NoSuchRoom), |room| room.enter(token, seats));
                session.room = Some(room_id);
                if entered.is_err() {
                    self.settle(room_id, now, None);
                }
                entered?;
            }
        }
        let room_id = session.room;
        self.sessions.insert(token, session);
        self.welcome(id, token);
        match room_id {
            Some(room_id) => self.settle(room_id, now, None),
            None => self.pair_up(now),
        }
        Ok(())
    }

    fn welcome(&mut self, id: ConnectionId, token: Token) {
        if let Some(connection) = self.connections.get_mut(&id) {
            connection.client = Some(token);
        }
        self.tell(id, ServerMessage::Welcome(token));
        if let Some(url) = self.node_url.clone() {
            self.tell(id, ServerMessage::Node(url));
        }
    }

    fn find_room(
        &mut self,
        id: ConnectionId,
        cabinet: Cabinet,
        mode: &'static Mode,
        destination: Destination,
        now: Millis,
    ) -> Result<RoomId, Refusal> {
        let (Destination::Room(typed) | Destination::RoomOrNew(typed)) = &destination else {
            let code = self.unused_code();
            return Ok(self.open_room(Room::new(cabinet, mode, Some(code))));
        };
        let address = self.connections.get(&id).ok_or(Refusal::Expired)?.address;
        if self.guesses.is_blocked(address, now) {
            return Err(Refusal::TooManyGuesses);
        }
        let code = tidy_code(typed).ok_or_else(|| {
            Refusal::Invalid("a room's code is 1 to 16 letters and digits".into())
        })?;
        match self.codes.get(&code) {
            Some(room_id)
                if self
                    .rooms
                    .get(room_id)
                    .is_some_and(|room| room.cabinet.info.id == cabinet.info.id) =>
            {
                Ok(*room_id)
            }
            Some(_) => Err(Refusal::Game),
            None => {
                // Making a room tells as much about a code as being refused does.
                self.guesses.note_miss(address, now);
                match destination {
                    Destination::RoomOrNew(_) => {
                        Ok(self.open_room(Room::new(cabinet, mode, Some(code))))
                    }
                    _ => Err(Refusal::NoSuchRoom),
                }
            }
        }
    }

    fn unused_code(&mut self) -> String {
        loop {
            let bytes = self.entropy.token().to_le_bytes();
            let code = String::from_iter(
                bytes[..CODE_LENGTH]
                    .iter()
                    .map(|byte| char::from(CODE_LETTERS[usize::from(*byte) % CODE_LETTERS.len()])),
            );
            if !self.codes.contains_key(&code) {
                return code;
            }
        }
    }

    fn open_room(&mut self, room: Room) -> RoomId {
        self.rooms_opened += 1;
        if let Some(code) = &room.code {
            self.codes.insert(code.clone(), self.rooms_opened);
        }
        self.rooms.insert(self.rooms_opened, room);
        self.rooms_opened
    }

    /// Pairs the newest ticket with the oldest for the same mode. The earlier is Player 1.
    fn pair_up(&mut self, now: Millis) {
        let Some((newest, earlier)) = self.queue.split_last() else {
            return;
        };
        let is_alike = |ticket: &Ticket| {
            ticket.cabinet.info.id == newest.cabinet.info.id && ticket.mode.id == newest.mode.id
        };
        let Some(oldest) = earlier.iter().position(is_alike) else {
            return;
        };
        let mut room = Room::new(newest.cabinet, newest.mode, None);
        let second = self.queue.remove(self.queue.len() - 1);
        let tickets = [self.queue.remove(oldest), second];
        for ticket in &tickets {
            room.enter(ticket.client, std::slice::from_ref(&ticket.seat))
                .ok();
            room.set_ready(ticket.client, true);
        }
        let room_id = self.open_room(room);
        for ticket in tickets {
            if let Some(session) = self.sessions.get_mut(&ticket.client) {
                session.room = Some(room_id);
            }
        }
        self.settle(room_id, now, None);
    }

    pub(super) fn resume(
        &mut self,
        id: ConnectionId,
        token: Token,
        bookmark: Bookmark,
        now: Millis,
    ) -> Result<(), Refusal> {
        if token as u32 != self.instance {
            return Err(Refusal::Restarted);
        }
        let session = self.sessions.get_mut(&token).ok_or(Refusal::Expired)?;
        // The old connection may look alive from here for a long time.
        let old = session.connection.replace(id);
        session.heard_at = now;
        session.ping_due_at = now;
        session.room_version = None;
        session.bookmark = bookmark;
        if let Some(old) = old {
            self.close(old);
        }
        self.counters.reconnects += 1;
        self.welcome(id, token);
        Ok(())
    }
}
