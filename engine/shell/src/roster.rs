//! Who sits in each seat.
//!
//! This is the only place that says so. A game's seats, the routing of devices and the players in
//! `state.json` are all worked out from it.

use afterglow_core::host::prelude::*;
use afterglow_core::host::{CPU_LEVELS, Run, Value};
use afterglow_core::{Info, Launcher, Opt, Seat, SetupError, Values};

use crate::input::{PadId, Source};
use crate::store::{Settings, StoredPlayer};

/// Who takes a seat, as a command line says it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Contender {
    /// A person, on these devices.
    Person(Source),
    /// The game's own CPU player, at a level from 1.
    Cpu(u8),
    /// An outside bot, started by this command.
    Outside(String),
}

/// What plays a seat.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Driver {
    Person {
        source: Source,
        /// The handle of their profile. A guest has none.
        profile: Option<String>,
    },
    /// The game's own CPU player, at a level.
    Cpu(u8),
    /// An outside bot. The game sees a CPU of level 10, which takes over if the run is continued.
    Program { name: String, command: String },
    /// Whoever plays it at another screen.
    Remote,
}

impl Driver {
    /// The devices of a person. A bot has none.
    pub fn source(&self) -> Option<Source> {
        match self {
            Self::Person { source, .. } => Some(*source),
            _ => None,
        }
    }

    pub fn set_source(&mut self, new_source: Source) {
        if let Self::Person { source, .. } = self {
            *source = new_source;
        }
    }

    pub fn profile(&self) -> Option<&str> {
        match self {
            Self::Person { profile, .. } => profile.as_deref(),
            _ => None,
        }
    }

    pub fn set_profile(&mut self, handle: Option<&str>) {
        if let Self::Person { profile, .. } = self {
            *profile = handle.map(String::from);
        }
    }
}

/// What has a person's seat while their pad is gone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum StandIn {
    Cpu,
    Nobody,
}

/// What a guest is called, by their number in the party or else by their seat.
pub(crate) fn guest_name(number: usize) -> String {
    format!("PLAYER {}", number + 1)
}

/// One line of the roster.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Entrant {
    pub driver: Driver,
    /// The seat's own options, such as a handicap. A person's handling comes from their profile.
    pub options: Values,
    /// Their number in the party, which picks their colour.
    pub badge: Option<usize>,
    pub stand_in: Option<StandIn>,
    /// The game added this seat as the run began, and will add it again for a rematch.
    is_from_game: bool,
}

impl Entrant {
    pub fn new(driver: Driver) -> Self {
        Self {
            driver,
            options: Values::default(),
            badge: None,
            stand_in: None,
            is_from_game: false,
        }
    }

    pub fn person(source: Source, profile: Option<String>) -> Self {
        Self::new(Driver::Person { source, profile })
    }

    pub fn guest(source: Source) -> Self {
        Self::person(source, None)
    }

    /// Whoever a game's seat is for. If that is a person, it is this one.
    fn for_seat(seat: &Seat, person: Self) -> Self {
        let driver = seat.cpu.map_or(person.driver, Driver::Cpu);
        Self {
            options: seat.options.clone(),
            badge: seat.badge(),
            ..Self::new(driver)
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Roster {
    pub entrants: Vec<Entrant>,
    /// Options from the command line. They stand over every seat's own, and over handling.
    pub overrides: Vec<(Opt, Value)>,
    /// Whether it is the party's match. Then the party says who has which pad.
    pub is_party: bool,
}

impl Roster {
    pub fn new(entrants: Vec<Entrant>) -> Self {
        Self {
            entrants,
            overrides: Vec::new(),
            is_party: false,
        }
    }

    /// The seats that a command line names.
    pub fn of_contenders(players: &[Contender], settings: &Settings) -> Result<Self, SetupError> {
        let seats_on = |source| {
            players
                .iter()
                .filter(|player| **player == Contender::Person(source))
                .count()
        };
        if seats_on(Source::Keys) + seats_on(Source::Wasd).max(seats_on(Source::Arrows)) > 1 {
            return Err(SetupError::new(
                "two seats have the same keys: share them as `wasd,arrows`",
            ));
        }
        // With several people, nothing says which of them is the chosen player.
        let people = players
            .iter()
            .filter(|player| matches!(player, Contender::Person(_)));
        let profile = if people.count() == 1 {
            settings.player.clone()
        } else {
            None
        };
        let entrant = |contender: &Contender| match contender {
            Contender::Person(source) => Entrant::person(*source, profile.clone()),
            Contender::Cpu(level) => Entrant::new(Driver::Cpu(*level)),
            Contender::Outside(command) => Entrant::new(Driver::Program {
                name: "BOT".into(),
                command: command.clone(),
            }),
        };
        Ok(Self::new(players.iter().map(entrant).collect()))
    }

    /// The chosen player, on any device.
    pub fn solo(settings: &Settings) -> Self {
        Self::new(vec![Entrant::person(Source::Any, settings.player.clone())])
    }

    /// The chosen player takes the first seat that was a person's, or else the first of all.
    pub fn taking_over(seats: &[Seat], settings: &Settings) -> Self {
        let spare = |seat| Entrant::for_seat(seat, Entrant::guest(Source::SparePad));
        let mut roster = Self::new(seats.iter().map(spare).collect());
        let own_seat = roster.people().next().map_or(0, |(seat, _)| seat);
        if let Some(entrant) = roster.entrants.get_mut(own_seat) {
            entrant.driver = Driver::Person {
                source: Source::Any,
                profile: settings.player.clone(),
            };
        }
        roster
    }

    /// The players of a suspended run. Where the list and the replay disagree, the replay is right.
    pub fn from_stored(players: &[StoredPlayer], seats: &[Seat]) -> Self {
        let mut entrants = Vec::new();
        for (index, seat) in seats.iter().enumerate() {
            let player = players.get(index);
            let source = player
                .and_then(StoredPlayer::source)
                .unwrap_or(Source::SparePad);
            let profile = player.and_then(|player| player.profile.clone());
            entrants.push(Entrant::for_seat(seat, Entrant::person(source, profile)));
        }
        Self::new(entrants)
    }

    pub fn to_stored(&self) -> Vec<StoredPlayer> {
        let store = |entrant: &Entrant| {
            StoredPlayer::new(
                entrant.driver.source(),
                entrant.driver.profile().map(String::from),
            )
        };
        self.entrants.iter().map(store).collect()
    }

    /// The seats as a game sees them, with each person's name and handling.
    pub fn to_seats(&self, info: &Info, settings: &Settings) -> Vec<Seat> {
        let mut seats = Vec::new();
        for entrant in &self.entrants {
            let mut seat = Seat {
                options: entrant.options.clone(),
                ..Seat::default()
            };
            match &entrant.driver {
                Driver::Person { profile, .. } => {
                    seat.name = profile
                        .clone()
                        .or(entrant.badge.map(guest_name))
                        .unwrap_or_default();
                    settings
                        .profile(profile.as_deref())
                        .apply_handling(info, &mut seat.options);
                }
                Driver::Cpu(level) => seat.cpu = Some(*level),
                Driver::Remote => {}
                Driver::Program { name, .. } => {
                    seat.name.clone_from(name);
                    seat.cpu = Some(*CPU_LEVELS.end());
                }
            }
            if let Some(badge) = entrant.badge {
                seat.set_badge(badge);
            }
            for (opt, value) in &self.overrides {
                seat.options.set(&[*opt], opt.key, value).ok();
            }
            seats.push(seat);
        }
        seats
    }

    /// Makes room for the seats that a game has added to these, or drops those it has removed.
    pub fn match_seat_count(&mut self, seats: &[Seat]) {
        self.entrants.truncate(seats.len());
        for seat in &seats[self.entrants.len()..] {
            let entrant = Entrant::for_seat(seat, Entrant::guest(Source::SparePad));
            self.entrants.push(Entrant {
                is_from_game: true,
                ..entrant
            });
        }
    }

    /// Makes the seats that a game has added the roster's own, so that a rematch has them too.
    pub fn keep_seats_from_game(&mut self) {
        for entrant in &mut self.entrants {
            entrant.is_from_game = false;
        }
    }

    pub fn drop_seats_from_game(&mut self) {
        self.entrants.retain(|entrant| !entrant.is_from_game);
    }

    /// Takes in what a game has changed in the seats for a rematch.
    pub fn adopt(&mut self, seats: &[Seat]) {
        self.match_seat_count(seats);
        for (entrant, seat) in self.entrants.iter_mut().zip(seats) {
            entrant.options = seat.options.clone();
            if let (Driver::Cpu(level), Some(new_level)) = (&mut entrant.driver, seat.cpu) {
                *level = new_level;
            }
        }
        // The rest are in the seats' own options now, where the game may go on changing them.
        self.overrides.retain(|(opt, _)| opt.is_live());
    }

    /// The handle that a score is entered under. The guest's is empty.
    pub fn first_handle(&self) -> &str {
        self.entrants
            .first()
            .and_then(|entrant| entrant.driver.profile())
            .unwrap_or_default()
    }

    /// The seat and the handle of each person at this screen who is still playing. A guest's is empty.
    pub fn handles(&self) -> impl Iterator<Item = (usize, &str)> {
        let playing = self
            .people()
            .filter(|(seat, _)| self.entrants[*seat].stand_in.is_none());
        playing.map(|(seat, _)| {
            (
                seat,
                self.entrants[seat].driver.profile().unwrap_or_default(),
            )
        })
    }

    /// The seat and the devices of each person.
    pub fn people(&self) -> impl Iterator<Item = (usize, Source)> {
        let entrants = self.entrants.iter().enumerate();
        entrants.filter_map(|(seat, entrant)| Some((seat, entrant.driver.source()?)))
    }

    /// The seat of the only person, if there is exactly one.
    pub fn lone_person(&self) -> Option<usize> {
        let mut people = self.people();
        let (seat, _) = people.next()?;
        people.next().is_none().then_some(seat)
    }

    /// The first seat with exactly this source.
    pub fn seat_with(&self, wanted: Source) -> Option<usize> {
        self.people()
            .find(|(_, source)| *source == wanted)
            .map(|(seat, _)| seat)
    }

    /// The seat that a pad plays.
    pub fn seat_of_pad(&self, pad: PadId) -> Option<usize> {
        self.seat_with(Source::Pad(pad))
            .or(self.seat_with(Source::Any))
    }

    pub fn connect_outside_bots(
        &self,
        launcher: Option<&dyn Launcher>,
        run: &mut Run,
    ) -> Result<(), SetupError> {
        for (seat, entrant) in self.entrants.iter().enumerate() {
            if let Driver::Program { command, .. } = &entrant.driver {
                let launcher = launcher
                    .ok_or_else(|| SetupError::new("outside bots cannot be started here"))?;
                run.connect_bot(seat, command, launcher)?;
            }
        }
        Ok(())
    }

    pub fn has_outside_bot(&self) -> bool {
        self.entrants
            .iter()
            .any(|entrant| matches!(entrant.driver, Driver::Program { .. }))
    }
}
