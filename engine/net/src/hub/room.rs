//! The people who play together, what they have set up, and the match that they are in.

use afterglow_core::host::prelude::*;
use afterglow_core::host::{Simulation, Value, find_option};
use afterglow_core::{Cabinet, MAX_SEATS, Mode, Opt, Seat, Setup, Tally, Values};
use arrayvec::ArrayVec;

use crate::protocol::{Refusal, RoomSeat, RoomView, Token, tidy_handle};
use crate::referee::{Referee, Stage};
use crate::time::Millis;

const MOST_WATCHERS: usize = 16;

pub(super) struct Player {
    pub client: Token,
    seat: Seat,
    tally: Tally,
}

pub(super) struct Guest {
    pub client: Token,
    is_ready: bool,
}

pub(super) struct Match {
    pub number: u32,
    pub setup: Setup,
    pub referee: Referee,
    /// The client of each seat.
    pub clients: ArrayVec<Token, MAX_SEATS>,
    is_tallied: bool,
}

/// What each message touches is kept inline, since a full server waits on memory more than on anything else.
pub(super) struct Room {
    pub cabinet: Cabinet,
    pub code: Option<String>,
    mode: &'static Mode,
    options: Values,
    /// In the order of their arrival. The first owns the room.
    pub guests: ArrayVec<Guest, { MAX_SEATS + MOST_WATCHERS }>,
    pub players: Vec<Player>,
    /// The last match stays until the next, for those who are still reading its log.
    pub latest: Option<Match>,
    /// It counts the changes, so that each client can be sent the latest.
    pub version: u32,
}

/// The modes that people can check in for. Any other seats its own rivals, or opens files.
pub(super) fn find_mode(cabinet: Cabinet, id: &str) -> Result<&'static Mode, String> {
    let mode = cabinet
        .info
        .mode(id)
        .map_err(|_| "the game has no such mode")?;
    if mode.has_check_in() {
        Ok(mode)
    } else {
        Err(format!("{} is not played online", mode.title))
    }
}

/// The options that a menu offers. A puzzle or a path never comes from a client.
fn offered(options: &[Opt]) -> Vec<Opt> {
    options
        .iter()
        .copied()
        .filter(|opt| opt.is_in_menus() && !opt.is_set_by_page())
        .collect()
}

/// A client's seat, with nothing in it but a handle and the options that are its own to choose.
pub(super) fn clean_seat(cabinet: Cabinet, sent: &Seat, may_set_all: bool) -> Result<Seat, String> {
    let mut seat = Seat {
        name: tidy_handle(&sent.name),
        cpu: sent.cpu,
        ..Seat::default()
    };
    if seat
        .cpu
        .is_some_and(|level| !(1..=cabinet.best_cpu()).contains(&level))
    {
        return Err("there is no such CPU".into());
    }
    for opt in offered(cabinet.info.seat_options) {
        if may_set_all || opt.is_live() {
            seat.options
                .set(&[opt], opt.key, &sent.options.get(opt))
                .map_err(|_| format!("`{}` is out of range", opt.key))?;
        }
    }
    Ok(seat)
}

impl Room {
    pub fn new(cabinet: Cabinet, mode: &'static Mode, code: Option<String>) -> Self {
        let mut room = Self {
            cabinet,
            code,
            mode,
            options: Values::default(),
            guests: ArrayVec::new(),
            players: Vec::new(),
            latest: None,
            version: 0,
        };
        room.options.add_menu_defaults(mode.options);
        room
    }

    pub fn is_playing(&self) -> bool {
        self.latest
            .as_ref()
            .is_some_and(|latest| !latest.referee.is_over())
    }

    /// Nobody sets up a quick match.
    fn is_owner(&self, client: Token) -> bool {
        self.code.is_some()
            && self
                .guests
                .first()
                .is_some_and(|first| first.client == client)
    }

    fn has_seat(&self, client: Token) -> bool {
        self.players.iter().any(|player| player.client == client)
    }

    fn watchers(&self) -> usize {
        self.guests
            .iter()
            .filter(|guest| !self.has_seat(guest.client))
            .count()
    }

    pub fn enter(&mut self, client: Token, seats: &[Seat]) -> Result<(), Refusal> {
        let has_room = if seats.is_empty() {
            self.watchers() < MOST_WATCHERS
        } else {
            self.players.len() + seats.len() <= self.mode.seats
        };
        if !has_room || self.guests.is_full() {
            return Err(Refusal::RoomFull);
        }
        let is_owner = self.code.is_some() && self.guests.is_empty();
        let seats: Result<Vec<_>, _> = seats
            .iter()
            .map(|seat| clean_seat(self.cabinet, seat, is_owner))
            .collect();
        for seat in seats.map_err(Refusal::Invalid)? {
            self.players.push(Player {
                client,
                seat,
                tally: Tally::default(),
            });
        }
        self.guests.push(Guest {
            client,
            is_ready: false,
        });
        self.version += 1;
        Ok(())
    }

    pub fn leave(&mut self, client: Token, now: Millis) {
        if self.has_seat(client) {
            self.unready_all();
        }
        self.guests.retain(|guest| guest.client != client);
        self.players.retain(|player| player.client != client);
        self.version += 1;
        if let Some(latest) = &mut self.latest {
            for seat in (0..latest.clients.len()).filter(|seat| latest.clients[*seat] == client) {
                latest.referee.forfeit(seat, now);
            }
        }
    }

    /// Those who were ready were ready for something else.
    fn unready_all(&mut self) {
        for guest in &mut self.guests {
            guest.is_ready = false;
        }
        self.version += 1;
    }

    pub fn set_ready(&mut self, client: Token, is_ready: bool) {
        let is_playing = self.is_playing();
        if let Some(guest) = self.guests.iter_mut().find(|guest| guest.client == client)
            && guest.is_ready != is_ready
            && !is_playing
        {
            guest.is_ready = is_ready;
            self.version += 1;
        }
    }

    fn check_may_change(&self, client: Token, needs_owner: bool) -> Result<(), String> {
        if self.is_playing() {
            Err("a match is being played".into())
        } else if self.code.is_none() || (needs_owner && !self.is_owner(client)) {
            Err("only a room's owner can change that".into())
        } else {
            Ok(())
        }
    }

    pub fn add_seat(&mut self, client: Token, seat: &Seat) -> Result<(), String> {
        self.check_may_change(client, seat.cpu.is_some())?;
        if self.players.len() >= self.mode.seats {
            return Err("every seat is taken".into());
        }
        let seat = clean_seat(self.cabinet, seat, self.is_owner(client))?;
        self.players.push(Player {
            client,
            seat,
            tally: Tally::default(),
        });
        self.unready_all();
        Ok(())
    }

    /// It returns another client whose last seat that was, and who therefore has to go.
    pub fn remove_seat(&mut self, client: Token, seat: usize) -> Result<Option<Token>, String> {
        let holder = self
            .players
            .get(seat)
            .ok_or("there is no such seat")?
            .client;
        self.check_may_change(client, holder != client)?;
        self.players.remove(seat);
        self.unready_all();
        Ok((holder != client && !self.has_seat(holder)).then_some(holder))
    }

    pub fn rename_seat(&mut self, client: Token, seat: usize, handle: &str) -> Result<(), String> {
        self.check_may_change(client, false)?;
        let player = self
            .players
            .get_mut(seat)
            .filter(|player| player.client == client)
            .ok_or("that seat is somebody else's")?;
        player.seat.name = tidy_handle(handle);
        self.version += 1;
        Ok(())
    }

    pub fn set_mode(&mut self, client: Token, id: &str) -> Result<(), String> {
        self.check_may_change(client, true)?;
        let mode = find_mode(self.cabinet, id)?;
        if self.players.len() > mode.seats {
            return Err(format!("{} has only {} seats", mode.title, mode.seats));
        }
        self.mode = mode;
        self.options = Values::default();
        self.options.add_menu_defaults(mode.options);
        self.unready_all();
        Ok(())
    }

    pub fn set_option(
        &mut self,
        client: Token,
        seat: Option<usize>,
        key: &str,
        value: &Value,
    ) -> Result<(), String> {
        self.check_may_change(client, true)?;
        let (known, values) = match seat {
            None => (self.mode.options, &mut self.options),
            Some(seat) => (
                self.cabinet.info.seat_options,
                &mut self
                    .players
                    .get_mut(seat)
                    .ok_or("there is no such seat")?
                    .seat
                    .options,
            ),
        };
        // A player's handling is their own.
        let opt = find_option(&offered(known), key)
            .filter(|opt| seat.is_none() || !opt.is_live())
            .ok_or("there is no such option")?;
        values
            .set(&[opt], key, value)
            .map_err(|_| format!("`{}` is out of range", opt.key))?;
        values.lead(known, opt);
        self.unready_all();
        Ok(())
    }

    pub fn is_ready_to_start(&self) -> bool {
        !self.is_playing()
            && self.players.len() > 1
            && self
                .guests
                .iter()
                .all(|guest| guest.is_ready || !self.has_seat(guest.client))
    }

    fn setup(&self, seed: u64) -> Setup {
        let seats = self
            .players
            .iter()
            .map(|player| player.seat.clone())
            .collect();
        Setup {
            mode: self.mode.id.into(),
            seed,
            options: self.options.clone(),
            seats,
            data: Vec::new(),
        }
    }

    pub fn start(&mut self, seed: u64, now: Millis) -> Result<(), String> {
        self.unready_all();
        let setup = self.setup(seed);
        let referee = Referee::new(self.cabinet, &setup, now)
            .map_err(|cause| format!("the match cannot start: {}", cause.reason()))?;
        self.latest = Some(Match {
            number: self.latest.as_ref().map_or(1, |latest| latest.number + 1),
            setup,
            referee,
            clients: self.players.iter().map(|player| player.client).collect(),
            is_tallied: false,
        });
        Ok(())
    }

    /// Counts a match that has just come to its end, and returns it.
    pub fn tally(&mut self) -> Option<&Match> {
        let latest = self
            .latest
            .as_mut()
            .filter(|latest| latest.referee.is_over() && !latest.is_tallied)?;
        latest.is_tallied = true;
        self.version += 1;
        if latest.referee.stage == Stage::Ended {
            // Seats only go during a match, or are added at the end. So those that are left are in order.
            let mut players = self.players.iter_mut().peekable();
            let (results, next) = aftermath(latest.referee.game(), &latest.setup);
            for (seat, client) in latest.clients.iter().enumerate() {
                if let Some(player) = players.next_if(|player| player.client == *client) {
                    player.seat.options = next.seats[seat].options.clone();
                    if let Some(result) = results.get(seat) {
                        player.tally.add(*result);
                    }
                }
            }
        }
        self.latest.as_ref()
    }

    pub fn view_for(&self, client: Token) -> RoomView {
        let seat = |player: &Player| RoomSeat {
            seat: player.seat.clone(),
            is_own: player.client == client,
            is_ready: self
                .guests
                .iter()
                .any(|guest| guest.client == player.client && guest.is_ready),
            tally: player.tally,
        };
        RoomView {
            code: self.code.clone(),
            is_owner: self.is_owner(client),
            mode: self.mode.id.into(),
            options: self.options.clone(),
            seats: self.players.iter().take(MAX_SEATS).map(seat).collect(),
            watchers: self.watchers() as u8,
        }
    }
}

/// Each seat's result, and the set-up that the game wants for a rematch.
fn aftermath(game: &Simulation, setup: &Setup) -> (Vec<afterglow_core::SeatResult>, Setup) {
    let mut next = setup.clone();
    game.game.rematch(&mut next);
    (game.standings(), next)
}
