//! One client as the server knows it. It outlives a lost connection.

use std::collections::VecDeque;

use super::room::Room;
use crate::protocol::{Bookmark, MAX_MESSAGE_BYTES, Presence, ServerMessage, Token};
use crate::time::{Millis, WARN_AFTER};

/// The round trip is the least of this many pings, since a stall can only lengthen one.
const ROUND_TRIPS_KEPT: usize = 8;
/// This leaves room for what a message adds.
const LOG_PIECE: usize = MAX_MESSAGE_BYTES - 8;

pub(super) type RoomId = u64;

pub(super) struct Session {
    pub connection: Option<u64>,
    /// There is none while it is in the queue.
    pub room: Option<RoomId>,
    pub heard_at: Millis,
    pub ping_due_at: Millis,
    round_trips: VecDeque<Millis>,
    round_trip: u16,
    /// What it has been sent of the room and of the log. Nothing else is queued for a slow reader,
    /// so one costs no memory.
    pub room_version: Option<u32>,
    pub bookmark: Bookmark,
}

impl Session {
    pub fn new(connection: u64, now: Millis) -> Self {
        Self {
            connection: Some(connection),
            room: None,
            heard_at: now,
            ping_due_at: now,
            round_trips: VecDeque::new(),
            round_trip: 0,
            room_version: None,
            bookmark: Bookmark::default(),
        }
    }

    pub fn note_round_trip(&mut self, round_trip: Millis) {
        if self.round_trips.len() == ROUND_TRIPS_KEPT {
            self.round_trips.pop_front();
        }
        self.round_trips.push_back(round_trip);
        let least = self
            .round_trips
            .iter()
            .fold(round_trip, |least, other| least.min(*other));
        self.round_trip = u16::try_from(least).unwrap_or(u16::MAX);
    }

    pub fn round_trip(&self) -> u16 {
        self.round_trip
    }

    pub fn presence(&self, now: Millis) -> Presence {
        match self.connection {
            None => Presence::Away,
            // A client with nothing to say still answers each second's ping.
            Some(_) if now - self.heard_at > 2 * WARN_AFTER => Presence::Lagging,
            Some(_) => Presence::Here(self.round_trip()),
        }
    }

    /// The next thing that it has not been told of its room.
    pub fn next_update(&mut self, token: Token, room: &Room) -> Option<ServerMessage> {
        if let Some(latest) = &room.latest {
            let log = &latest.referee.log;
            let is_reading = self.bookmark.number == latest.number;
            if !is_reading && (room.is_playing() || latest.clients.contains(&token)) {
                self.bookmark = Bookmark {
                    number: latest.number,
                    offset: 0,
                };
                let own_seats = (0..)
                    .zip(&latest.clients)
                    .filter(|(_, client)| **client == token)
                    .map(|(seat, _)| seat)
                    .collect();
                return Some(ServerMessage::Match {
                    number: latest.number,
                    setup: latest.setup.clone(),
                    own_seats,
                });
            }
            if is_reading && let Some(unread @ [_, ..]) = log.get(self.bookmark.offset as usize..) {
                let piece = &unread[..unread.len().min(LOG_PIECE)];
                self.bookmark.offset += piece.len() as u32;
                return Some(ServerMessage::Log(piece.to_vec()));
            }
        }
        if self.room_version.replace(room.version) == Some(room.version) {
            return None;
        }
        Some(ServerMessage::Room(room.view_for(token)))
    }
}
