//! Where a page was when it was closed, so that after a reload it can go back there.

use afterglow_core::host::find_game;
use afterglow_core::host::prelude::*;
use afterglow_net::Pass;
use afterglow_net::protocol::Destination;
use serde::{Deserialize, Serialize};

use crate::context::Context;
use crate::roster::Entrant;
use crate::run::{BegunReplay, LocalPlayers, OnlineConfig, OnlineSession};
use crate::store::{ReplayName, StoredPlayer};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ReturnPoint {
    Run(ReplayName),
    Online(OnlinePlace),
}

#[derive(Serialize, Deserialize)]
struct Versioned {
    version: u32,
    point: ReturnPoint,
}

impl ReturnPoint {
    pub fn encode(self) -> Option<String> {
        serde_json::to_string(&Versioned {
            version: VERSION,
            point: self,
        })
        .ok()
    }

    /// It only saves a few presses, so one that cannot be read is passed over.
    pub fn decode(text: &str) -> Option<Self> {
        let stored: Versioned = serde_json::from_str(text).ok()?;
        (stored.version <= VERSION).then_some(stored.point)
    }
}

/// A room, a match or a queue, and who was there from this screen.
#[derive(Serialize, Deserialize)]
pub(crate) struct OnlinePlace {
    game: String,
    mode: String,
    server: String,
    room: Option<String>,
    /// Each with the name that the server knows them by.
    players: Vec<(String, StoredPlayer)>,
    pass: Option<Pass>,
    replay: Option<BegunReplay>,
}

impl OnlinePlace {
    pub fn of(session: &OnlineSession) -> Self {
        let config = &session.config;
        let players = config.players.0.iter().map(|player| {
            let driver = &player.entrant.driver;
            (
                player.name.clone(),
                StoredPlayer::new(driver.source(), driver.profile().map(String::from)),
            )
        });
        Self {
            game: config.cabinet.info.id.into(),
            mode: config.mode.id.into(),
            server: session.server.to_string(),
            room: session.room_code().map(String::from),
            players: players.collect(),
            pass: session.connection.client.pass(),
            replay: session
                .play
                .as_ref()
                .zip(session.game())
                .map(|(play, game)| play.begun_replay(game)),
        }
    }

    pub fn into_config(self, context: &Context) -> Option<OnlineConfig> {
        let cabinet = find_game(context.games, &self.game).ok()?;
        let mut players = LocalPlayers::default();
        for (name, stored) in self.players {
            players
                .add(Entrant::person(stored.source()?, stored.profile))
                .name = name;
        }
        Some(OnlineConfig {
            cabinet,
            mode: cabinet.info.mode(&self.mode).ok()?,
            server: Some(self.server.parse().ok()?),
            destination: self
                .room
                .map_or(Destination::QuickMatch, Destination::RoomOrNew),
            players,
            ready_at_seats: None,
            pass: self.pass,
            begun_replay: self.replay,
        })
    }
}
