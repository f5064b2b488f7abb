//! What a hub does by the clock: late seats, silent clients, pings and draining.

use super::session::Session;
use super::{Connection, Hub};
use crate::protocol::Refusal;
use crate::time::{FORFEIT_AFTER, Millis, RECONNECT_AFTER};

/// A gap this long between two polls means that the server stood still, as a laptop does with its lid shut.
const STALL: Millis = 2_000;
/// After a stall, clients get this long to come back with what they have played meanwhile.
const STALL_GRACE: Millis = 1_500;
const HELLO_WITHIN: Millis = 5_000;
/// A ping waits this long for another message to share a packet with.
const PING_WAITS: Millis = 60;

impl Hub {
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

    /// Does all that is due by the clock. Call it about ten times a second.
    pub fn poll(&mut self, now: Millis) {
        if self.is_recovering(now) {
            return;
        }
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

    /// The server's own stall is held against nobody.
    fn is_recovering(&mut self, now: Millis) -> bool {
        if self
            .polled_at
            .replace(now)
            .is_some_and(|last| now - last > STALL)
        {
            self.woke_at = Some(now);
            for session in self.sessions.values_mut() {
                session.heard_at = now;
            }
        }
        self.woke_at
            .is_some_and(|woke_at| now - woke_at < STALL_GRACE)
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
}
