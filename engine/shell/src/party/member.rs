//! One person or CPU in the party.

use std::collections::BTreeMap;

use afterglow_core::host::PARTY_COLORS;
use afterglow_core::{Color, Info, MAX_SEATS, SeatResult, Tally, Values};

use crate::input::Source;
use crate::roster::{Driver, Entrant, guest_name};

/// A member's number, from 0. It stays theirs all evening, and picks their colour.
pub(crate) type Badge = usize;

#[derive(Clone, Debug)]
pub(crate) struct Member {
    pub badge: Badge,
    /// A person's source is a pad, one half of the keyboard, or while they have neither the next pad.
    pub driver: Driver,
    /// Their seat's options, such as handicaps, by each game's id.
    options: BTreeMap<&'static str, Values>,
    pub tally: Tally,
    /// How often they have come in each place.
    pub places: [u32; MAX_SEATS],
}

impl Member {
    pub(super) fn new(badge: Badge, driver: Driver) -> Self {
        Self {
            badge,
            driver,
            options: BTreeMap::new(),
            tally: Tally::default(),
            places: [0; MAX_SEATS],
        }
    }

    pub fn color(&self) -> Color {
        PARTY_COLORS[self.badge]
    }

    pub fn name(&self) -> String {
        match &self.driver {
            Driver::Person { profile, .. } => profile.clone().unwrap_or(guest_name(self.badge)),
            Driver::Cpu(level) => format!("CPU {level}"),
            Driver::Program { name, .. } => name.clone(),
            Driver::Remote => guest_name(self.badge),
        }
    }

    pub fn is_person(&self) -> bool {
        self.driver.source().is_some()
    }

    pub fn lacks_device(&self) -> bool {
        self.driver.source() == Some(Source::NextPad)
    }

    /// What a person has in their hands.
    pub fn device(&self) -> Option<Source> {
        if self.lacks_device() {
            None
        } else {
            self.driver.source()
        }
    }

    pub fn options(&self, info: &Info) -> Values {
        self.options.get(info.id).cloned().unwrap_or_default()
    }

    pub fn options_mut(&mut self, info: &Info) -> &mut Values {
        self.options.entry(info.id).or_default()
    }

    pub(super) fn to_entrant(&self, info: &Info) -> Entrant {
        let mut entrant = Entrant::new(self.driver.clone());
        entrant.options = self.options(info);
        entrant.badge = Some(self.badge);
        entrant
    }

    /// Takes up where the same handle left off earlier in the evening.
    pub(super) fn carry_on_from(&mut self, earlier: Self) {
        self.tally.wins += earlier.tally.wins;
        self.tally.knockouts += earlier.tally.knockouts;
        self.places = std::array::from_fn(|place| self.places[place] + earlier.places[place]);
        for (game, options) in earlier.options {
            self.options.entry(game).or_insert(options);
        }
    }

    pub(super) fn add_result(&mut self, result: SeatResult) {
        self.places[result.place.min(MAX_SEATS - 1)] += 1;
        self.tally.add(result);
    }
}
