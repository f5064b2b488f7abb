//! Who has checked in, and what their presses do. Nothing here draws.

use afterglow_core::host::CPU_LEVELS;
use afterglow_core::host::prelude::*;
use afterglow_core::ui::Hit;
use afterglow_core::{Info, Opt};

use crate::input::Source;
use crate::roster::{Driver, Entrant};
use crate::store::Settings;

const FIRST_CPU_LEVEL: u8 = 3;

/// One row of a card.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Row {
    Handle,
    /// The level of a CPU, or on an empty card the way to seat one.
    Cpu,
    Option(Opt),
    Ready,
}

/// A place where a person's cursor can stand. It may be on another seat's card.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Stop {
    pub card: usize,
    pub row: Row,
}

impl Stop {
    fn ready(card: usize) -> Self {
        Self {
            card,
            row: Row::Ready,
        }
    }
}

/// Whoever has a card.
pub(super) struct Occupant {
    /// A person's source here is one half of the keyboard, or a pad.
    pub entrant: Entrant,
    /// Whether the handle's row shows "new", rather than a profile or the guest.
    pub wants_new_handle: bool,
    pub is_ready: bool,
    pub focus: Stop,
}

impl Occupant {
    fn new(entrant: Entrant, card: usize) -> Self {
        Self {
            entrant,
            wants_new_handle: false,
            is_ready: false,
            focus: Stop::ready(card),
        }
    }

    pub fn is_bot(&self) -> bool {
        self.entrant.source().is_none()
    }
}

pub(super) struct Lobby {
    info: &'static Info,
    cards: Vec<Option<Occupant>>,
}

/// One step round a ring of choices.
fn step_round(index: usize, count: usize, is_forward: bool) -> usize {
    let step = if is_forward { 1 } else { count - 1 };
    (index + step) % count
}

impl Lobby {
    pub fn new(info: &'static Info, seats: usize) -> Self {
        Self {
            info,
            cards: (0..seats).map(|_| None).collect(),
        }
    }

    /// Puts the players of the last match back. Those who have no device have to join again.
    pub fn seat_again(&mut self, entrants: &[Entrant]) {
        for (card, entrant) in entrants.iter().enumerate().take(self.cards.len()) {
            let mut entrant = entrant.clone();
            match entrant.source() {
                Some(Source::Any | Source::NextPad | Source::SparePad) => continue,
                Some(Source::Keys) => entrant.set_source(Source::Wasd),
                _ => {}
            }
            self.cards[card] = Some(Occupant::new(entrant, card));
        }
    }

    /// Who will play, in the order of their seats.
    pub fn entrants(&self) -> Vec<Entrant> {
        let mut entrants = Vec::new();
        for (card, occupant) in self.occupants() {
            let mut entrant = occupant.entrant.clone();
            if let Some(source) = self.source_in_play(card) {
                entrant.set_source(source);
            }
            entrants.push(entrant);
        }
        entrants
    }

    pub fn card_count(&self) -> usize {
        self.cards.len()
    }

    pub fn occupant(&self, card: usize) -> Option<&Occupant> {
        self.cards[card].as_ref()
    }

    pub fn occupants(&self) -> impl Iterator<Item = (usize, &Occupant)> {
        self.cards
            .iter()
            .enumerate()
            .filter_map(|(card, occupant)| Some((card, occupant.as_ref()?)))
    }

    pub fn people(&self) -> impl Iterator<Item = (usize, &Occupant)> {
        self.occupants().filter(|(_, occupant)| !occupant.is_bot())
    }

    fn bot_cards(&self) -> impl Iterator<Item = usize> {
        self.occupants()
            .filter(|(_, occupant)| occupant.is_bot())
            .map(|(card, _)| card)
    }

    fn first_empty_card(&self) -> Option<usize> {
        self.cards.iter().position(Option::is_none)
    }

    pub fn source_of(&self, card: usize) -> Option<Source> {
        self.occupant(card)?.entrant.source()
    }

    pub fn card_of(&self, source: Source) -> Option<usize> {
        (0..self.cards.len()).find(|card| self.source_of(*card) == Some(source))
    }

    /// The card of someone who has the keyboard alone, and so has all of it.
    fn lone_typist(&self) -> Option<usize> {
        self.card_of(Source::Wasd).xor(self.card_of(Source::Arrows))
    }

    pub fn has_typist(&self) -> bool {
        self.card_of(Source::Wasd).is_some() || self.card_of(Source::Arrows).is_some()
    }

    /// The devices that a person will play with.
    pub fn source_in_play(&self, card: usize) -> Option<Source> {
        if self.lone_typist() == Some(card) {
            Some(Source::Keys)
        } else {
            self.source_of(card)
        }
    }

    /// The card of the person whom a press comes from.
    pub fn card_pressing(&self, source: Source) -> Option<usize> {
        if source.is_pad() {
            self.card_of(source)
        } else {
            self.card_of(source).or(self.lone_typist())
        }
    }

    /// The seat that a card will have in the match, where empty ones are left out.
    pub fn seat_of(&self, card: usize) -> usize {
        self.cards[..card].iter().flatten().count()
    }

    pub fn is_everyone_ready(&self) -> bool {
        self.people().next().is_some() && self.people().all(|(_, person)| person.is_ready)
    }

    /// Seats a person on the first empty card, or else on the last CPU's. It returns whether it did.
    pub fn join(&mut self, source: Source, settings: &Settings) -> bool {
        if self.card_of(source).is_some() {
            return false;
        }
        let Some(card) = self.first_empty_card().or(self.bot_cards().last()) else {
            return false;
        };
        log::info!("{source:?} takes seat {}", card + 1);
        let is_first = self.people().next().is_none();
        let profile = if is_first {
            settings.player.clone()
        } else {
            None
        };
        self.cards[card] = Some(Occupant::new(Entrant::person(source, profile), card));
        self.mend_focus();
        true
    }

    pub fn leave(&mut self, card: usize) {
        self.cards[card] = None;
        // The others were ready for another match, so this one does not start by itself.
        self.unready_all();
        self.mend_focus();
    }

    pub fn unready_all(&mut self) {
        for occupant in self.cards.iter_mut().flatten() {
            occupant.is_ready = false;
        }
    }

    /// Back takes a person from ready to not ready, and from there out of the lobby.
    pub fn back(&mut self, card: usize) {
        match &mut self.cards[card] {
            Some(person) if person.is_ready => person.is_ready = false,
            _ => self.leave(card),
        }
    }

    pub fn rows(&self, card: usize) -> Vec<Row> {
        let Some(occupant) = self.occupant(card) else {
            return vec![Row::Cpu];
        };
        let mut rows = vec![if occupant.is_bot() {
            Row::Cpu
        } else {
            Row::Handle
        }];
        for &opt in self.info.seat_options {
            if !opt.is_live() && !opt.is_puzzle() {
                rows.push(Row::Option(opt));
            }
        }
        if !occupant.is_bot() {
            rows.push(Row::Ready);
        }
        rows
    }

    /// Where a person's cursor can go: their own card, then those of CPUs, then one empty card.
    fn stops(&self, own_card: usize) -> Vec<Stop> {
        let mut stops = Vec::new();
        for card in [own_card]
            .into_iter()
            .chain(self.bot_cards())
            .chain(self.first_empty_card())
        {
            stops.extend(self.rows(card).into_iter().map(|row| Stop { card, row }));
        }
        stops
    }

    /// Brings home each cursor whose row has gone.
    fn mend_focus(&mut self) {
        for card in 0..self.cards.len() {
            let stops = self.stops(card);
            if let Some(occupant) = &mut self.cards[card]
                && !stops.contains(&occupant.focus)
            {
                occupant.focus = Stop::ready(card);
            }
        }
    }

    pub fn move_focus(&mut self, card: usize, is_down: bool) {
        let stops = self.stops(card);
        if let Some(person) = &mut self.cards[card] {
            let index = stops
                .iter()
                .position(|stop| *stop == person.focus)
                .unwrap_or(0);
            person.focus = stops[step_round(index, stops.len(), is_down)];
            person.is_ready = false;
        }
    }

    /// Does what a row does. Entering a handle is up to the screen.
    pub fn hit(&mut self, Stop { card, row }: Stop, hit: Hit, settings: &Settings) {
        let is_forward = hit != Hit::Less;
        let Some(occupant) = &mut self.cards[card] else {
            self.cards[card] = Some(Occupant::new(
                Entrant::new(Driver::Cpu(FIRST_CPU_LEVEL)),
                card,
            ));
            return;
        };
        match (row, hit) {
            (Row::Ready, Hit::Confirm) => occupant.is_ready = !occupant.is_ready,
            (Row::Ready, _) => {}
            (Row::Handle, Hit::Confirm) => occupant.is_ready = false,
            (Row::Handle, _) => self.step_profile(card, is_forward, settings),
            (Row::Cpu, _) => self.step_bot(card, is_forward, settings),
            (Row::Option(opt), _) => {
                let options = &mut occupant.entrant.options;
                options
                    .set(&[opt], opt.key, &opt.step(options, is_forward))
                    .ok();
            }
        }
    }

    /// Whether someone on another card has this handle.
    pub fn is_taken(&self, handle: &str, own_card: usize) -> bool {
        self.people()
            .any(|(card, person)| card != own_card && person.entrant.profile() == Some(handle))
    }

    /// Steps through the guest, the profiles that are free, and a new handle.
    fn step_profile(&mut self, card: usize, is_forward: bool, settings: &Settings) {
        let mut choices = vec![None];
        for profile in &settings.profiles {
            if !self.is_taken(&profile.handle, card) {
                choices.push(Some(profile.handle.as_str()));
            }
        }
        let Some(person) = &mut self.cards[card] else {
            return;
        };
        let new_handle = choices.len();
        let mut index = choices
            .iter()
            .position(|choice| *choice == person.entrant.profile())
            .unwrap_or(0);
        if person.wants_new_handle {
            index = new_handle;
        }
        index = step_round(index, new_handle + 1, is_forward);
        person.wants_new_handle = index == new_handle;
        person
            .entrant
            .set_profile(choices.get(index).copied().flatten());
    }

    pub fn set_handle(&mut self, card: usize, handle: &str) {
        if let Some(person) = &mut self.cards[card] {
            person.entrant.set_profile(Some(handle));
            person.wants_new_handle = false;
            person.focus = Stop::ready(card);
        }
    }

    /// Steps through the CPU's levels and then the outside bots. Past either end the card empties.
    fn step_bot(&mut self, card: usize, is_forward: bool, settings: &Settings) {
        let mut choices: Vec<_> = CPU_LEVELS.map(Driver::Cpu).collect();
        for bot in &settings.bots {
            choices.push(Driver::Program {
                name: bot.name.clone(),
                command: bot.command.clone(),
            });
        }
        let Some(bot) = &mut self.cards[card] else {
            return;
        };
        let index = choices
            .iter()
            .position(|choice| *choice == bot.entrant.driver);
        let next =
            index.and_then(|index| index.checked_add_signed(if is_forward { 1 } else { -1 }));
        match next.and_then(|index| choices.get(index)) {
            Some(driver) => bot.entrant.driver = driver.clone(),
            None => self.cards[card] = None,
        }
        self.mend_focus();
    }
}
