//! Going to a server from the command line.

use afterglow_core::host::prelude::*;
use afterglow_core::{Cabinet, SetupError};
use afterglow_net::ServerAddress;
use afterglow_net::protocol::{Destination, tidy_handle};

use crate::input::Source;
use crate::roster::{Contender, Roster};
use crate::run::{LocalPlayers, OnlineConfig};
use crate::store::Settings;

/// A stay on a server, as the command line asks for it.
pub struct JoinRequest {
    /// Which game.
    pub cabinet: Cabinet,
    /// Which server. With a room, that one is joined or made, and otherwise it queues.
    pub server: ServerAddress,
    /// The first seat's name. A profile with this handle brings its handling and controls.
    pub name: Option<String>,
    /// The id of a mode, or nothing for the default.
    pub mode: String,
    /// It gets ready once the room has this many seats.
    pub ready_at_seats: usize,
    /// Who plays here. With nobody, it is the chosen player on any device.
    pub players: Vec<Contender>,
    /// It takes no seat.
    pub watches: bool,
}

impl JoinRequest {
    pub(crate) fn to_config(&self, settings: &Settings) -> Result<OnlineConfig, SetupError> {
        let mode = self.cabinet.info.mode(&self.mode)?;
        if !mode.has_check_in() {
            return Err(SetupError::new(format!("{} is not played online", mode.id)));
        }
        if self.players.len() > mode.seats {
            return Err(SetupError::new(format!("a room has {} seats", mode.seats)));
        }
        let destination = match &self.server.room {
            Some(code) => Destination::RoomOrNew(code.clone()),
            None if self.watches => {
                return Err(SetupError::new(
                    "only a room can be watched: name one with --room",
                ));
            }
            None if self.players.len() > 1 => {
                return Err(SetupError::new(
                    "a quick match is for one seat: several need a --room",
                ));
            }
            None => Destination::QuickMatch,
        };
        Ok(OnlineConfig {
            cabinet: self.cabinet,
            mode,
            server: Some(self.server.clone()),
            destination,
            players: self.local_players(settings)?,
            ready_at_seats: Some(self.ready_at_seats),
            pass: None,
            begun_replay: None,
        })
    }

    fn local_players(&self, settings: &Settings) -> Result<LocalPlayers, SetupError> {
        let mut players = LocalPlayers::default();
        let mut contenders = self.players.clone();
        if contenders.is_empty() && !self.watches {
            contenders.push(Contender::Person(Source::Any));
        }
        let mut name = self
            .name
            .as_deref()
            .map(tidy_handle)
            .filter(|name| !name.is_empty());
        for mut entrant in Roster::of_contenders(&contenders, settings)?.entrants {
            let Some(name) = name.take() else {
                players.add(entrant);
                continue;
            };
            let profile = settings
                .profiles
                .iter()
                .find(|profile| profile.handle.eq_ignore_ascii_case(&name));
            entrant
                .driver
                .set_profile(profile.map(|profile| profile.handle.as_str()));
            players.add(entrant).name = name;
        }
        Ok(players)
    }
}
