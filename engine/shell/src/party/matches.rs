//! From the party to a match, and from a match's result back to the party.

use std::cmp::Reverse;

use afterglow_core::host::prelude::*;
use afterglow_core::{Info, MAX_SEATS, SeatResult, Tally};

use super::{Badge, Member, Party};
use crate::input::Source;
use crate::roster::{Entrant, Roster};

/// A seat that has gone from a loser to the next in the queue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Handover {
    pub from: Badge,
    pub to: Badge,
    /// Whether the pad or the keys go with it.
    pub passes_device: bool,
}

impl Party {
    /// Fills a roster for a match that starts now. Those who have no device sit it out, and give
    /// their seats to anyone who waits with one.
    pub fn fill(&mut self, roster: &mut Roster, info: &Info) {
        while self.seat_next_with_device() {}
        for earlier in std::mem::take(&mut self.departed) {
            let returned = self
                .members_mut()
                .find(|member| member.driver.profile() == earlier.driver.profile());
            match returned {
                Some(member) => member.carry_on_from(earlier),
                None => self.departed.push(earlier),
            }
        }
        let playing = self.seated.iter().filter(|member| !member.lacks_device());
        roster.entrants = playing.map(|member| self.entrant(member, info)).collect();
        roster.is_party = true;
    }

    pub fn entrant(&self, member: &Member, info: &Info) -> Entrant {
        let mut entrant = member.to_entrant(info);
        if let Some(source) = self.source_in_play(member) {
            entrant.driver.set_source(source);
        }
        entrant
    }

    /// Whether every seat of a match that is being continued is still somebody's here.
    pub fn has_everyone_in(&self, roster: &Roster) -> bool {
        roster.entrants.iter().all(|entrant| {
            entrant
                .badge
                .and_then(|badge| self.member(badge))
                .is_some_and(|member| {
                    member.is_person() == entrant.driver.source().is_some()
                        && member.driver.profile() == entrant.driver.profile()
                })
        })
    }

    /// Starts the party with the players of a match that began without one.
    pub fn found(&mut self, roster: &mut Roster, last_used: Source) {
        self.seated.clear();
        for (seat, entrant) in roster.entrants.iter_mut().enumerate() {
            let mut driver = entrant.driver.clone();
            match driver.source() {
                Some(Source::Any) if last_used.is_pad() => driver.set_source(last_used),
                Some(Source::Any | Source::Keys) => driver.set_source(Source::Wasd),
                Some(Source::SparePad) => driver.set_source(Source::NextPad),
                _ => {}
            }
            self.seated
                .push(Member::new(*entrant.badge.get_or_insert(seat), driver));
        }
        roster.is_party = true;
    }

    pub fn tallies(&self, roster: &Roster) -> Option<[Tally; MAX_SEATS]> {
        let tally = |seat: usize| Some(self.member(roster.entrants.get(seat)?.badge?)?.tally);
        roster
            .is_party
            .then(|| std::array::from_fn(|seat| tally(seat).unwrap_or_default()))
    }

    /// The most wins first.
    pub fn standings(&self) -> Vec<&Member> {
        let mut members = Vec::from_iter(self.members());
        members.sort_by_key(|member| {
            (
                Reverse((member.places, member.tally.knockouts)),
                member.badge,
            )
        });
        members
    }

    /// Counts a match. `next` has the seats' options as the game wants them for a rematch.
    pub fn add_match(
        &mut self,
        info: &Info,
        next: &Roster,
        results: &[SeatResult],
    ) -> Vec<Handover> {
        let mut losers = Vec::new();
        for (seat, entrant) in next.entrants.iter().enumerate() {
            let Some(member) = entrant.badge.and_then(|badge| self.member_mut(badge)) else {
                continue;
            };
            *member.options_mut(info) = entrant.options.clone();
            if let Some(&result) = results.get(seat) {
                member.add_result(result);
                if result.place > 0 && member.is_person() {
                    losers.push((Reverse(result.place), member.badge));
                }
            }
        }
        // The winner stays on. The rest give way to those who were waiting, the worst placed first.
        losers.sort_by_key(|(place, _)| *place);
        let waiting = self.queue.len();
        let mut handovers = Vec::new();
        for (_, loser) in losers {
            if handovers.len() < waiting
                && let Some(handover) = self.hand_over(loser, info)
            {
                handovers.push(handover);
            }
        }
        handovers
    }

    fn hand_over(&mut self, loser: Badge, info: &Info) -> Option<Handover> {
        let seat = self
            .seated
            .iter()
            .position(|member| member.badge == loser)?;
        let outgoing = &mut self.seated[seat];
        let incoming = self.queue.first_mut()?;
        let passes_device = incoming.lacks_device();
        if passes_device {
            incoming.driver.set_source(outgoing.device()?);
            outgoing.driver.set_source(Source::NextPad);
        }
        for &opt in info.seat_options.iter().filter(|opt| opt.is_the_seats()) {
            incoming
                .options_mut(info)
                .set(&[opt], opt.key, &outgoing.options(info).get(opt))
                .ok();
        }
        let handover = Handover {
            from: loser,
            to: incoming.badge,
            passes_device,
        };
        std::mem::swap(outgoing, incoming);
        self.queue.rotate_left(1);
        Some(handover)
    }
}
