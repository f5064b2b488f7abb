//! What a client that has entered asks of its room, and what the room is due after that.

use super::session::RoomId;
use super::{ConnectionId, Hub};
use crate::protocol::{ClientMessage, Refusal, ServerMessage, Token};
use crate::referee::Stage;
use crate::time::Millis;

impl Hub {
    pub(super) fn act(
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
            ClientMessage::RenameSeat(seat, handle) => {
                room.rename_seat(token, seat.into(), &handle)
            }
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
    pub(super) fn settle(&mut self, room_id: RoomId, now: Millis, already_knows: Option<Token>) {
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
}
