//! The connection to a server, kept up from frame to frame whether or not anything is drawn.

use afterglow_core::host::prelude::*;
use afterglow_core::host::{DrawParams, Inputs};
use afterglow_core::{Cabinet, Canvas, Mode};
use afterglow_net::protocol::{ClientMessage, Destination, RoomView};
use afterglow_net::{Connection, Link, Match, Millis, Pass, ServerAddress, Wish};

use super::local_players::LocalPlayers;
use super::match_play::{BegunReplay, MatchPlay};
use crate::context::Context;
use crate::error::Error;
use crate::input::Event;
use crate::platform::Hosting;
use crate::roster::Entrant;
use crate::run::controls::SeatPrompts;

/// All that is needed to go to a server, and to go again.
#[derive(Clone)]
pub(crate) struct OnlineConfig {
    pub cabinet: Cabinet,
    pub mode: &'static Mode,
    /// With none, this program is the server.
    pub server: Option<ServerAddress>,
    pub destination: Destination,
    /// With nobody, it watches.
    pub players: LocalPlayers,
    /// It gets ready by itself for its first match, once the room has this many seats.
    pub ready_at_seats: Option<usize>,
    /// With this, its first connection takes up the seats of a page that has been reloaded.
    pub pass: Option<Pass>,
    pub begun_replay: Option<BegunReplay>,
}

pub(crate) struct OnlineSession {
    pub config: OnlineConfig,
    pub server: ServerAddress,
    pub connection: Connection,
    /// Our part in the match that is being played, or else in the last one.
    pub play: Option<MatchPlay>,
    /// It is dropped last, so that our own client has left by then.
    pub hosting: Option<Hosting>,
    updated_at: Millis,
}

fn connect(context: &Context, config: &OnlineConfig, server: &ServerAddress) -> Connection {
    let info = config.cabinet.info;
    let settings = context.store.settings();
    let wish = Wish {
        cabinet: config.cabinet,
        destination: config.destination.clone(),
        mode: config.mode.id.into(),
        seats: config
            .players
            .0
            .iter()
            .map(|player| player.to_seat(info, settings))
            .collect(),
    };
    log::info!("connecting to {server}");
    let mut connection = Connection::new(context.platform.dialer(), server.clone(), wish);
    if let Some(seats) = config.ready_at_seats {
        connection.client.get_ready_at(seats);
    }
    connection
}

impl OnlineSession {
    pub fn start(context: &Context, mut config: OnlineConfig) -> Result<Self, Error> {
        let mut hosting = None;
        let server = match &config.server {
            Some(server) => server.clone(),
            None => {
                let started = context
                    .platform
                    .host(context.games)
                    .map_err(|cause| Error::Notice(format!("Cannot host: {cause}")))?;
                hosting.insert(started).own_address.clone()
            }
        };
        let mut connection = connect(context, &config, &server);
        if let Some(pass) = config.pass.take() {
            connection.client.come_back(pass);
        }
        Ok(Self {
            updated_at: connection.now(),
            config,
            server,
            connection,
            play: None,
            hosting,
        })
    }

    /// Leaves, and asks the same of the same server again.
    pub fn enter_again(&mut self, context: &Context) {
        self.close_replay();
        self.play = None;
        self.connection = connect(context, &self.config, &self.server);
    }

    /// Call it on leaving a match, or on being put out of one. A host's leaving voids it instead.
    pub fn store_forfeit(&self, context: &mut Context) {
        if let (Some(play), Some(game), None) = (&self.play, self.game(), &self.hosting) {
            play.store_forfeit(context, game);
        }
    }

    pub fn room(&self) -> Option<&RoomView> {
        self.connection.client.room()
    }

    /// The code of the room that it is in, or on its way to.
    pub fn room_code(&self) -> Option<&str> {
        match (self.room(), &self.config.destination) {
            (Some(room), _) => room.code.as_deref(),
            (None, Destination::Room(code) | Destination::RoomOrNew(code)) => Some(code),
            (None, _) => None,
        }
    }

    pub fn game(&self) -> Option<&Match> {
        self.connection.client.latest()
    }

    pub fn is_quick_match(&self) -> bool {
        self.config.destination == Destination::QuickMatch
    }

    /// Whether the server will have no more to do with us.
    pub fn is_over(&self) -> bool {
        matches!(
            self.connection.link(),
            Link::Unreachable | Link::Refused(_) | Link::Left
        )
    }

    /// The time until the next round starts, which is 0 while one is being played.
    pub fn time_to_round(&self) -> Option<Millis> {
        self.connection.client.time_to_round(self.connection.now())
    }

    pub fn request(&mut self, message: ClientMessage) {
        self.connection.client.request(message);
    }

    /// Asks for a seat for one more player at this screen.
    pub fn add_player(&mut self, context: &Context, entrant: Entrant) {
        let seat = self
            .config
            .players
            .add(entrant)
            .to_seat(self.config.cabinet.info, context.store.settings());
        self.request(ClientMessage::AddSeat(seat));
    }

    pub fn event(&mut self, event: Event, time: f32) {
        if let (Some(play), Some(game)) = (&mut self.play, self.connection.client.latest()) {
            play.controls.event(event, time, &mut play.roster);
            self.config
                .players
                .follow_pads(&play.roster, &game.run.setup().seats);
        }
    }

    /// Plays the ticks that are due by the server's clock. After an error, the session has left.
    pub fn update(&mut self, context: &mut Context) -> Result<(), Error> {
        let now = self.connection.now();
        let seconds = (now - self.updated_at) as f32 / 1000.0;
        self.updated_at = now;
        if self.time_to_round() != Some(0)
            && let Some(play) = &mut self.play
        {
            play.controls.settle();
        }
        self.connection.update(&mut || {
            self.play
                .as_mut()
                .map_or(Inputs::default(), |play| play.controls.next_inputs())
        });

        let client = &mut self.connection.client;
        if let Some(reason) = client.take_declined() {
            context.toasts.show(format!("Sorry, {reason}"));
        }
        let number = client.latest().map(Match::number);
        if number != self.play.as_ref().map(|play| play.number) && !self.is_over() {
            self.begin_match(context)?;
        }
        let client = &mut self.connection.client;
        if let (Some(play), Some(game), Some(room)) =
            (&mut self.play, client.latest(), client.room())
        {
            play.note_standings(game, room);
        }
        if let (Some(play), Some(game)) = (&mut self.play, client.latest_match()) {
            play.update(context, game, seconds);
        }
        Ok(())
    }

    fn begin_match(&mut self, context: &Context) -> Result<(), Error> {
        let client = &mut self.connection.client;
        let Some(game) = client.latest_match() else {
            return Ok(());
        };
        let begun = self.config.begun_replay.take();
        match MatchPlay::new(context, game, &self.config.players, begun) {
            Ok(play) => self.play = Some(play),
            Err(cause) => {
                self.play = None;
                client.leave();
                return Err(cause.into());
            }
        }
        Ok(())
    }

    pub fn draw_match(&mut self, context: &Context, canvas: &mut Canvas) {
        let (Some(play), Some(game)) = (&mut self.play, self.connection.client.latest()) else {
            return;
        };
        let params = DrawParams {
            blend: 1.0,
            tallies: play.tallies,
            touch: context.devices.touched,
            own_seat: play.roster.lone_person(),
            is_handheld: context.devices.is_handheld,
            prompts: Some(&SeatPrompts {
                controls: &play.controls,
                devices: &context.devices,
            }),
            ..context.draw_params()
        };
        canvas.viewport(canvas.bounds(), |canvas| game.run.draw(canvas, &params));
        play.controls.set_regions(canvas.regions());
    }

    fn close_replay(&mut self) {
        if let (Some(play), Some(game)) = (&mut self.play, self.connection.client.latest_match()) {
            play.close_replay(game);
        }
    }
}

impl Drop for OnlineSession {
    fn drop(&mut self) {
        self.close_replay();
    }
}
