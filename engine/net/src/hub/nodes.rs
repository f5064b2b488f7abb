//! What a hub that is one node of several has to tell the others, and how it sends clients to them.

use std::collections::BTreeSet;

use super::{ConnectionId, Hub, Ticket};
use crate::protocol::{ClientMessage, Destination, ServerMessage, decode, tidy_code};
use crate::time::Millis;

fn queue_of(ticket: &Ticket) -> String {
    format!("{}:{}", ticket.cabinet.info.id, ticket.mode.id)
}

impl Hub {
    /// Makes it one node of several, which clients reach at this address.
    pub fn set_node_url(&mut self, url: String) {
        self.node_url = Some(url);
    }

    /// The codes of its rooms.
    pub fn codes(&self) -> impl Iterator<Item = &str> {
        self.codes.keys().map(String::as_str)
    }

    /// The names of the queues that somebody is waiting in.
    pub fn queues(&self) -> BTreeSet<String> {
        self.queue.iter().map(queue_of).collect()
    }

    /// Whether a connection has been let in, or has come back.
    pub fn has_entered(&self, id: ConnectionId) -> bool {
        self.connections
            .get(&id)
            .is_some_and(|connection| connection.client.is_some())
    }

    /// The code that a message asks for, if there is no such room here and another node may have it.
    pub fn code_to_look_up(&self, id: ConnectionId, bytes: &[u8], now: Millis) -> Option<String> {
        let connection = self.connections.get(&id)?;
        // Being sent to another node would tell a guesser that the code is right.
        if connection.game.is_none() || self.guesses.is_blocked(connection.address, now) {
            return None;
        }
        let ClientMessage::Enter {
            destination: Destination::Room(typed) | Destination::RoomOrNew(typed),
            ..
        } = decode(bytes)?
        else {
            return None;
        };
        tidy_code(&typed).filter(|code| !self.codes.contains_key(code))
    }

    /// Sends a connection to another node, and closes it.
    pub fn move_connection(&mut self, id: ConnectionId, url: &str) {
        self.tell(id, ServerMessage::Moved(url.into()));
        self.close(id);
    }

    /// Sends whoever waits in a queue to another node, where a rival does.
    pub fn move_queue(&mut self, queue: &str, url: &str) {
        let moved = Vec::from_iter(
            self.queue
                .extract_if(.., |ticket| queue_of(ticket) == queue),
        );
        for ticket in moved {
            if let Some(session) = self.sessions.remove(&ticket.client)
                && let Some(id) = session.connection
            {
                self.move_connection(id, url);
            }
        }
    }
}
