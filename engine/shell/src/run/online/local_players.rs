//! The players at this screen. A server knows them only by name, so no two here have the same one.

use afterglow_core::{Info, Seat};
use afterglow_net::protocol::{RoomView, tidy_handle};

use crate::context::Context;
use crate::input::Source;
use crate::roster::{Driver, Entrant, Roster};
use crate::store::{Profile, Settings};

#[derive(Clone, Debug)]
pub(crate) struct LocalPlayer {
    /// With none, the game names the seat.
    pub name: String,
    pub entrant: Entrant,
}

impl LocalPlayer {
    pub fn to_seat(&self, info: &Info, settings: &Settings) -> Seat {
        let seat = Roster::new(vec![self.entrant.clone()])
            .to_seats(info, settings)
            .remove(0);
        Seat {
            name: self.name.clone(),
            ..seat
        }
    }
}

/// A CPU that is seated in the room needs no line here, since its seat says it all.
#[derive(Clone, Debug, Default)]
pub(crate) struct LocalPlayers(pub Vec<LocalPlayer>);

impl LocalPlayers {
    /// Adds a player under their handle, or under the nearest name to it that is free.
    pub fn add(&mut self, entrant: Entrant) -> &mut LocalPlayer {
        let wanted = match &entrant.driver {
            Driver::Program { name, .. } => tidy_handle(name),
            driver => tidy_handle(driver.profile().unwrap_or_default()),
        };
        let stem = if wanted.is_empty() {
            Profile::GUEST
        } else {
            &wanted
        };
        let stem = String::from_iter(stem.chars().take(Profile::LONGEST_HANDLE - 2));
        let mut name = wanted.clone();
        let mut number = 1;
        while !matches!(entrant.driver, Driver::Cpu(_))
            && self.0.iter().any(|player| {
                player.name == name && !matches!(player.entrant.driver, Driver::Cpu(_))
            })
        {
            number += 1;
            name = format!("{} {number}", stem.trim_end());
        }
        self.0.push_mut(LocalPlayer { name, entrant })
    }

    /// Forgets those who have no seat in the room any more.
    pub fn keep_seated(&mut self, room: &RoomView) {
        self.0.retain(|player| {
            room.seats
                .iter()
                .any(|seat| seat.is_own && seat.seat.name == player.name)
        });
    }

    /// Whether somebody plays on exactly these devices.
    pub fn has_source(&self, source: Source) -> bool {
        self.0
            .iter()
            .any(|player| player.entrant.driver.source() == Some(source))
    }

    /// Moves whoever plays on some devices to others.
    pub fn replace_source(&mut self, old: Source, new: Source) {
        for player in &mut self.0 {
            if player.entrant.driver.source() == Some(old) {
                player.entrant.driver.set_source(new);
            }
        }
    }

    /// Who has one of our seats. The game has named any seat that was sent with no name.
    fn index_of(&self, seat: &Seat) -> Option<usize> {
        let named = |name: &str| {
            self.0.iter().position(|player| {
                player.name == name
                    && player.entrant.driver.source().is_none() == seat.cpu.is_some()
            })
        };
        match seat.cpu {
            Some(_) => named(&seat.name),
            None => named(&seat.name).or(named("")),
        }
    }

    /// Who sits where in a match.
    pub fn to_roster(&self, context: &Context, seats: &[Seat], own_seats: &[usize]) -> Roster {
        let mut roster = Roster::default();
        for (index, seat) in seats.iter().enumerate() {
            let mut entrant = match (self.index_of(seat), seat.cpu) {
                _ if !own_seats.contains(&index) => Entrant::new(Driver::Remote),
                (Some(player), _) => self.0[player].entrant.clone(),
                (None, Some(level)) => Entrant::new(Driver::Cpu(level)),
                (None, None) => Entrant::guest(Source::SparePad),
            };
            if let Some(Source::Pad(pad)) = entrant.driver.source()
                && !context.devices.pads.contains(&pad)
            {
                entrant.driver.set_source(Source::NextPad);
            }
            roster.entrants.push(entrant);
        }
        // Someone whose company has gone gets every device back.
        if let [(seat, _)] = Vec::from_iter(roster.people())[..]
            && self
                .0
                .iter()
                .filter(|player| player.entrant.driver.source().is_some())
                .count()
                > 1
        {
            roster.entrants[seat].driver.set_source(Source::Any);
        }
        roster
    }

    /// Takes in the pads that have changed hands during a match.
    pub fn follow_pads(&mut self, roster: &Roster, seats: &[Seat]) {
        for (seat, source) in roster.people().filter(|(_, source)| source.is_pad()) {
            if let Some(player) = self.index_of(&seats[seat]) {
                self.0[player].entrant.driver.set_source(source);
            }
        }
    }
}
