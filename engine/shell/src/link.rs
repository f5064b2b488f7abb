//! What the address of a page asks for: a room, a run, a shared code, or a well to warm up in.

use afterglow_core::host::prelude::*;
use afterglow_core::host::{Value, find_game, find_option};
use afterglow_core::{Cabinet, SetupError, Values};
use afterglow_net::AddressError;
use afterglow_net::protocol::{Destination, tidy_code};

use crate::context::Context;
use crate::return_point::ReturnPoint;
use crate::run::{LocalPlayers, OnlineConfig, RunConfig};
use crate::screens::{Route, ask_first, shared_text};

/// How a page was opened.
#[derive(Clone, Debug, Default)]
pub struct Link {
    /// The query of its address, such as `?room=ABCD`.
    pub query: String,
    /// What [`Arcade::return_point`](crate::Arcade::return_point) said before a reload.
    pub return_point: Option<String>,
}

/// A query's keys and values. Keys that mean nothing here are left alone, since sites add their own.
struct Query(Vec<(String, String)>);

impl Query {
    fn parse(text: &str) -> Self {
        let pairs = form_urlencoded::parse(text.trim_start_matches('?').as_bytes());
        Self(
            pairs
                .map(|(key, value)| (key.to_lowercase(), value.trim().into()))
                .collect(),
        )
    }

    fn get(&self, wanted: &str) -> Option<&str> {
        let (_, value) = self.0.iter().find(|(key, _)| key == wanted)?;
        Some(value)
    }
}

impl Link {
    /// The screens to open over the front screen, from the bottom up.
    pub(crate) fn routes(&self, context: &Context) -> Result<Vec<Route>, SetupError> {
        let return_point = self.return_point.as_deref().and_then(ReturnPoint::decode);
        if let Some(routes) = return_point.and_then(|point| routes_back(context, point)) {
            return Ok(routes);
        }
        let query = Query::parse(&self.query);
        if let Some(code) = query.get("room") {
            routes_to_room(context, code)
        } else if let Some(text) = query.get("open") {
            let route = shared_text::route_for(context, text);
            Ok(vec![route.ok_or_else(|| {
                SetupError::new("no game here opens that code")
            })?])
        } else if let Some(game) = query.get("game") {
            let config = linked_run(
                context,
                find_game(context.games, &game.to_lowercase())?,
                &query,
            )?;
            let route = if config.mode.has_check_in() {
                Route::CheckIn(config.clone())
            } else {
                Route::Play(config.clone())
            };
            Ok(vec![
                Route::Modes(config.cabinet, Some(config.mode)),
                ask_first(context, &config, route),
            ])
        } else if query.get("mock").is_some() {
            let config = linked_run(context, online_game(context)?, &query)?;
            Ok(vec![
                Route::Modes(config.cabinet, Some(config.mode)),
                Route::Play(config),
            ])
        } else {
            Ok(Vec::new())
        }
    }
}

fn online_game(context: &Context) -> Result<Cabinet, SetupError> {
    let found = context.games.iter().find(|game| game.is_online());
    found
        .copied()
        .ok_or_else(|| SetupError::new("no game here is played online"))
}

fn routes_back(context: &Context, point: ReturnPoint) -> Option<Vec<Route>> {
    match point {
        ReturnPoint::Run(replay) => {
            let run = context.store.state().unfinished(&replay)?;
            let (cabinet, mode) = run.find_mode(context.games)?;
            Some(vec![
                Route::Modes(cabinet, Some(mode)),
                Route::ComeBack(run.clone()),
            ])
        }
        ReturnPoint::Online(place) => Some(routes_online(place.into_config(context)?)),
    }
}

fn routes_online(config: OnlineConfig) -> Vec<Route> {
    vec![
        Route::Modes(config.cabinet, Some(config.mode)),
        Route::OnlineMenu(config.cabinet, config.mode),
        Route::Online(config),
    ]
}

fn routes_to_room(context: &Context, code: &str) -> Result<Vec<Route>, SetupError> {
    // A link in a message often takes the end of its sentence along.
    let code = code.trim_end_matches(['.', ',', '!', ')']);
    let code = tidy_code(code).ok_or_else(|| SetupError::new(AddressError::Code.to_string()))?;
    let cabinet = online_game(context)?;
    let mode = cabinet.info.mode("")?;
    let Some(server) = context.own_server() else {
        return Ok(vec![
            Route::Modes(cabinet, Some(mode)),
            Route::JoinRoom(cabinet, mode, code),
        ]);
    };
    let mut players = LocalPlayers::default();
    for entrant in context.solo_roster(cabinet.info).entrants {
        players.add(entrant);
    }
    Ok(routes_online(OnlineConfig {
        cabinet,
        mode,
        server: Some(server.clone()),
        destination: Destination::RoomOrNew(code),
        players,
        ready_at_seats: None,
        pass: None,
        begun_replay: None,
    }))
}

/// The same link gives the same run, whatever was last chosen in the menus.
fn linked_run(context: &Context, cabinet: Cabinet, query: &Query) -> Result<RunConfig, SetupError> {
    let mode = cabinet
        .info
        .mode(&query.get("mode").unwrap_or_default().to_lowercase())?;
    let mut config = RunConfig::solo(cabinet, mode, context.store.settings());
    config.options = Values::default();
    if let Some(seed) = query.get("seed") {
        config.seed = Some(
            seed.parse()
                .map_err(|_| SetupError::new("a seed is a whole number"))?,
        );
    }
    for (key, text) in &query.0 {
        if find_option(mode.options, key).is_some() {
            config
                .options
                .set(mode.options, key, &Value::Text(text.clone()))
                .map_err(SetupError::new)?;
        }
    }
    Ok(config)
}
