//! What becomes of a seat whose pad has gone, and of one whose pad is back.

use afterglow_core::Seating;
use afterglow_core::host::Command;
use afterglow_core::host::prelude::*;

use super::Session;
use crate::context::Context;
use crate::input::Source;
use crate::party::Badge;
use crate::roster::StandIn;

/// It holds a seat for a while, and seldom wins a match for its owner.
const STAND_IN_LEVEL: u8 = 4;

impl Session {
    /// The first seat that play has to wait for. One that is out of the round can wait itself.
    pub fn seat_without_pad(&self) -> Option<usize> {
        let is_needed = |seat: usize| {
            self.roster().entrants[seat].stand_in.is_none() && !self.run().game().is_out(seat)
        };
        let mut seats = self
            .roster()
            .people()
            .filter(|(_, source)| *source == Source::NextPad)
            .map(|(seat, _)| seat);
        if self.outcome().is_some() {
            None
        } else {
            seats.find(|seat| is_needed(*seat))
        }
    }

    /// The member of the party whose pad this match lacks, if it lacks just one.
    pub fn awaited_member(&self) -> Option<Badge> {
        let mut lacking = self
            .roster()
            .entrants
            .iter()
            .filter(|entrant| entrant.driver.source() == Some(Source::NextPad));
        let first = lacking.next()?;
        if self.roster().is_party && lacking.next().is_none() {
            first.badge
        } else {
            None
        }
    }

    /// Gives each seat the pad that the party says its player has.
    pub fn follow_party(&mut self, context: &Context) {
        if !self.roster().is_party || self.has_concluded {
            return;
        }
        for seat in 0..self.roster().entrants.len() {
            let entrant = &self.roster().entrants[seat];
            let member = entrant.badge.and_then(|badge| context.party.member(badge));
            if let (Some(now), Some(source)) = (
                entrant.driver.source(),
                member.and_then(|member| member.driver.source()),
            ) && now.is_pad()
                && source.is_pad()
                && now != source
            {
                self.move_seat(context, seat, source);
                self.follow_settings(context);
            }
        }
    }

    /// Lets a CPU play a seat until its player is back. Such a run enters no score.
    pub fn seat_stand_in(&mut self, context: &mut Context, seat: usize) {
        let name = format!("{} (CPU)", self.run().setup().seats[seat].name);
        if !self.command(Command::Reseat {
            seat: seat as u8,
            name,
            cpu: Some(STAND_IN_LEVEL),
        }) {
            context.toasts.show("This game has no CPU player");
            return;
        }
        log::info!("a CPU plays seat {}", seat + 1);
        self.config.roster.entrants[seat].stand_in = Some(StandIn::Cpu);
        self.score_keeper
            .compete_in(None, &self.config, &context.store);
        self.seats_changed(context);
    }

    /// Lets the match go on without a seat's player, until they are back.
    pub fn drop_out(&mut self, context: &mut Context, seat: usize) {
        log::info!("seat {} drops out", seat + 1);
        if self.config.mode.seating == Seating::DropIn {
            self.leave(context);
            return;
        }
        self.config.roster.entrants[seat].stand_in = Some(StandIn::Nobody);
        self.timeline.source.controls.forced[seat] = self.config.cabinet.forfeit();
    }

    /// Hands a seat back to its player, who has pressed something on a pad.
    pub fn take_seat_back(&mut self, context: &mut Context, seat: usize) {
        let Some(stand_in) = self.config.roster.entrants[seat].stand_in.take() else {
            return;
        };
        log::info!("the player of seat {} is back", seat + 1);
        self.timeline.source.controls.forced[seat] = None;
        if stand_in == StandIn::Cpu {
            let name = self
                .roster()
                .to_seats(self.config.cabinet.info, context.store.settings())
                .swap_remove(seat)
                .name;
            self.command(Command::Reseat {
                seat: seat as u8,
                name,
                cpu: None,
            });
            self.seats_changed(context);
        }
    }
}
