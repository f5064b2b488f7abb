//! Changes to who plays a run that has begun.

use afterglow_core::Seating;
use afterglow_core::host::Command;
use afterglow_core::host::prelude::*;

use super::Session;
use crate::context::Context;
use crate::input::{PadId, Source};
use crate::roster::{Entrant, guest_name};
use crate::run::score_keeper::ScoreKeeper;

impl Session {
    /// Puts the people's own names on seats that were somebody else's in the replay.
    pub(super) fn take_over_seats(&mut self, context: &Context) {
        if self.run().simulation().is_refereed {
            // It was played online. From here on there is no server to carry the attacks.
            self.command(Command::Referee(None));
        }
        self.follow_seat_count(context);
        for (index, entrant) in self.config.roster.entrants.clone().iter().enumerate() {
            if entrant.driver.source().is_some() {
                let name = entrant.driver.profile().unwrap_or_default().into();
                self.command(Command::Reseat {
                    seat: index as u8,
                    name,
                    cpu: None,
                });
            }
        }
        self.follow_settings(context);
    }

    /// Puts the names of profiles that were renamed or removed while the run was suspended right.
    pub(super) fn follow_handles(&mut self, context: &Context) {
        let seats = self
            .roster()
            .to_seats(self.config.cabinet.info, context.store.settings());
        for (index, seat) in seats.into_iter().enumerate() {
            let name_in_run = &self.run().setup().seats[index].name;
            let is_guest_in_both = seat.name.is_empty() && *name_in_run == guest_name(index);
            if seat.cpu.is_none() && seat.name != *name_in_run && !is_guest_in_both {
                self.command(Command::Reseat {
                    seat: index as u8,
                    name: seat.name,
                    cpu: None,
                });
            }
        }
    }

    /// Gives the run as many seats as the roster has. If the game refuses, the roster gives way.
    fn follow_seat_count(&mut self, context: &Context) {
        let seats = self
            .roster()
            .to_seats(self.config.cabinet.info, context.store.settings());
        for _ in seats.len()..self.run().setup().seats.len() {
            self.command(Command::Leave);
        }
        for seat in seats.into_iter().skip(self.run().setup().seats.len()) {
            self.command(Command::Join(seat));
        }
        self.config
            .roster
            .match_seat_count(&self.timeline.run().setup().seats);
    }

    /// Takes in whatever the players have changed in their bindings and handling.
    pub fn follow_settings(&mut self, context: &Context) {
        let info = self.config.cabinet.info;
        let settings = context.store.settings();
        self.timeline
            .source
            .controls
            .rebind(&self.config.roster, settings);
        if self.run().outcome().is_some() {
            return;
        }
        for (index, seat) in self.roster().to_seats(info, settings).iter().enumerate() {
            for opt in info.handling_options() {
                let value = seat.options.get(opt);
                if seat.cpu.is_none() && self.run().setup().seats[index].options.get(opt) != value {
                    self.command(Command::Set {
                        seat: Some(index as u8),
                        key: opt.key.into(),
                        value,
                    });
                }
            }
        }
    }

    /// Whether a second player could join now.
    pub fn has_room(&self) -> bool {
        self.config.mode.seating == Seating::DropIn
            && self.roster().entrants.len() == 1
            && self.run().outcome().is_none()
    }

    /// Seats a second player: on the pad that asked, or else on whatever is free.
    pub fn join(&mut self, context: &mut Context, asking: Option<PadId>) {
        let own_pad = self.controls().pad_in_use(0);
        let other_pad =
            own_pad.and_then(|own| context.devices.pads.iter().copied().find(|pad| *pad != own));
        let (first, second, notice) = match (asking.or(other_pad), own_pad) {
            (Some(pad), _) => (None, Source::Pad(pad), "Player 2 has joined on a pad"),
            (None, Some(own)) => (
                Some(Source::Pad(own)),
                Source::Keys,
                "Player 2 has the keyboard",
            ),
            (None, None) => (
                Some(Source::Wasd),
                Source::Arrows,
                "Player 2 has the arrows and Enter",
            ),
        };
        let mut joiner = Entrant::guest(second);
        let first_badge = self.roster().entrants[0].badge;
        if let Some(member) = context.party.presser(second)
            && first_badge.is_some_and(|badge| badge != member.badge)
        {
            joiner.driver.set_profile(member.driver.profile());
            joiner.badge = Some(member.badge);
        } else if first_badge.is_some() {
            joiner.badge = context.party.free_badge();
        }
        self.config.roster.entrants.push(joiner);
        self.follow_seat_count(context);
        if self.roster().entrants.len() == 1 {
            return;
        }
        if let Some(source) = first {
            self.move_seat(context, 0, source);
        }
        self.move_seat(context, 1, second);
        match context.party.presser(second) {
            Some(member) if self.roster().entrants[1].badge == Some(member.badge) => {
                context.toasts.show(format!("{} has joined", member.name()))
            }
            _ => context.toasts.show(notice),
        }
        // Two players are another contest, even if one of them leaves again.
        if self.score_keeper.table.is_some() {
            let table = ScoreKeeper::table_for(&self.config, self.run().setup(), &context.store);
            ScoreKeeper::note_file(&self.config, self.run().setup(), &mut context.store);
            self.score_keeper
                .compete_in(table, &self.config, &context.store);
        }
        self.seats_changed(context);
    }

    /// Sends the second player away, and gives the first every device again.
    pub fn leave(&mut self, context: &mut Context) {
        self.config.roster.entrants.truncate(1);
        self.follow_seat_count(context);
        self.move_seat(context, 0, Source::Any);
        self.seats_changed(context);
    }

    pub(super) fn move_seat(&mut self, context: &Context, seat: usize, source: Source) {
        self.config.roster.entrants[seat].driver.set_source(source);
        self.timeline
            .source
            .controls
            .reset_seat(seat, source, &context.devices);
    }

    pub(super) fn seats_changed(&mut self, context: &mut Context) {
        log::info!("the run now has {} players", self.roster().entrants.len());
        self.follow_settings(context);
        self.save_replay();
        self.suspend(context);
    }
}
