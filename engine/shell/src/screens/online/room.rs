//! A room between matches: who is in it, how to invite more, and what its owner can set.

use afterglow_core::host::prelude::*;
use afterglow_core::host::{CPU_LEVELS, Value};
use afterglow_core::ui::{Hit, List, Menu, Ui};
use afterglow_core::{Mode, Opt, Rect, Seat, Text, Values};
use afterglow_net::protocol::{ClientMessage, RoomView};
use afterglow_net::{Link, Millis};

use super::invitation::Invitation;
use super::new_player::NewPlayer;
use super::seats;
use crate::context::Context;
use crate::input::Event;
use crate::run::OnlineSession;
use crate::screens::widgets::{Entered, TextEntry};
use crate::store::Edit;

/// A change is shown at once, and for this long whatever the server says. So quick presses add up.
const ANSWER_WITHIN: Millis = 1_000;

struct Change {
    seat: Option<u8>,
    opt: Opt,
    value: Value,
    made_at: Millis,
}

pub(super) struct RoomPage {
    menu: Menu,
    /// The seat whose rows are up in place of the room's, its name, and the cursor among them.
    open_seat: Option<(usize, String, Menu)>,
    cpu_level: u8,
    change: Option<Change>,
    new_player: Option<NewPlayer>,
    /// The handle that a guest who came by a link is entering.
    naming: Option<TextEntry>,
    invitation: Option<Invitation>,
}

impl Default for RoomPage {
    fn default() -> Self {
        Self {
            menu: Menu::default(),
            open_seat: None,
            cpu_level: 3,
            change: None,
            new_player: None,
            naming: None,
            invitation: None,
        }
    }
}

impl RoomPage {
    pub fn is_typing(&self) -> bool {
        self.naming.is_some() || self.new_player.as_ref().is_some_and(NewPlayer::is_typing)
    }

    pub fn event(
        &mut self,
        context: &mut Context,
        session: &mut OnlineSession,
        event: Event,
    ) -> bool {
        if let Some(entry) = &mut self.naming {
            return entry.event(context, event);
        }
        self.new_player
            .as_mut()
            .is_some_and(|player| player.event(context, session, event))
    }

    /// Returns whether the player wants to leave.
    pub fn frame(
        &mut self,
        context: &mut Context,
        ui: &mut Ui,
        session: &mut OnlineSession,
    ) -> bool {
        if let Some(player) = &mut self.new_player {
            if player.frame(context, ui, session) {
                self.new_player = None;
            }
            return false;
        }
        let Some(room) = session.room().cloned() else {
            return true;
        };
        if let Some(entry) = &mut self.naming {
            ui.backdrop();
            if let Some(entered) = entry.frame(ui) {
                self.naming = None;
                if let Entered::Text(handle) = entered {
                    take_handle(context, session, &room, &handle);
                }
            }
            return false;
        }
        let mode = session
            .config
            .cabinet
            .info
            .mode(&room.mode)
            .unwrap_or(session.config.mode);
        let code = room.code.as_deref().unwrap_or_default();
        ui.begin_page(format_args!("ROOM {code}"));

        let mut left = ui.by_shape(
            Rect::new(60.0, 104.0, 640.0, 546.0),
            Rect::new(40.0, 150.0, 640.0, 546.0),
        );
        let mut right = ui.by_shape(
            Rect::new(730.0, 104.0, 490.0, 546.0),
            Rect::new(40.0, 706.0, 640.0, 444.0),
        );
        seats::draw(ui, left.cut_top(288.0), session, &room, mode.seats);
        left.cut_top(12.0);
        self.invitation
            .get_or_insert_with(|| Invitation::new(context, session, code))
            .draw(ui, left);
        let line = right.cut_top(46.0);
        ui.canvas.text(
            line.at(0.0, 0.4),
            Text::small(28.0, ui.palette.ink)
                .within(line.w)
                .at_least(22.5),
            status(session, &room),
        );

        let names = seats::names(&room);
        if let Some((seat, name, mut menu)) = self.open_seat.take()
            && names.get(seat) == Some(&name)
        {
            let is_done = ui.list(&mut menu, right, |list| {
                self.seat_rows(list, session, &room, seat, &name)
            });
            if !ui.end_page() && !is_done {
                self.open_seat = Some((seat, name, menu));
            }
            return false;
        }
        let mut menu = std::mem::take(&mut self.menu);
        ui.list(&mut menu, right, |list| {
            self.player_rows(context, list, session, &room, mode);
            self.match_rows(list, session, &room, mode);
            let help = if room.is_owner {
                "Its team, target and handicaps, or removing it."
            } else {
                "Give this seat up."
            };
            for (seat, name) in names.into_iter().enumerate() {
                let may_change = room.is_owner || room.seats[seat].is_own;
                if may_change && list.button(format_args!("SEAT {}: {name}", seat + 1), help) {
                    self.open_seat = Some((seat, name, Menu::default()));
                }
            }
        });
        self.menu = menu;

        if !ui.end_page() {
            return false;
        }
        if seats::is_ready(&room) {
            session.request(ClientMessage::Ready(false));
            return false;
        }
        true
    }

    /// These stay when the room is full, so that no other row slides under the cursor.
    fn player_rows(
        &mut self,
        context: &mut Context,
        list: &mut List,
        session: &mut OnlineSession,
        room: &RoomView,
        mode: &Mode,
    ) {
        let is_ready = seats::is_ready(room);
        if seats::has_seat(room)
            && list.button(
                if is_ready { "READY!" } else { "READY?" },
                "This speaks for everyone at this screen.",
            )
        {
            session.request(ClientMessage::Ready(!is_ready));
        }
        if lone_guests_seat(session, room).is_some()
            && list.button(
                "TAKE A HANDLE",
                "The others see it, and your wins are counted under it.",
            )
        {
            session.request(ClientMessage::Ready(false));
            self.naming = Some(TextEntry::default());
        }
        let has_person = room
            .seats
            .iter()
            .any(|seat| seat.is_own && seat.seat.cpu.is_none());
        let has_only_fingers =
            context.devices.is_on_touch_screen() && context.devices.pads.is_empty();
        let wants_seat = if has_person {
            !has_only_fingers
                && list.button(
                    "ADD A PLAYER HERE",
                    "Someone else on your sofa, with a pad or half of the keyboard.",
                )
        } else {
            list.button("TAKE A SEAT", "Play in the next match.")
        };
        if wants_seat && room.seats.len() >= mode.seats {
            context.toasts.show("Every seat is taken");
        } else if wants_seat {
            self.seat_a_person(context, session, room, has_person);
        }
        if !room.is_owner {
            return;
        }
        let help = if has_only_fingers {
            "The arrows set its level, and a tap on its name seats it."
        } else {
            "Left and right set its level, and confirm seats it. It runs on this computer."
        };
        match list.value(
            "Seat a CPU",
            format_args!("Level {}", self.cpu_level),
            list.ui.palette.accent,
            help,
        ) {
            Some(Hit::Confirm) => {
                session.request(ClientMessage::AddSeat(Seat::cpu(self.cpu_level)))
            }
            Some(Hit::More) => {
                self.cpu_level = (self.cpu_level + 1).min(session.config.cabinet.best_cpu())
            }
            Some(Hit::Less) => self.cpu_level = (self.cpu_level - 1).max(*CPU_LEVELS.start()),
            None => {}
        }
    }

    fn seat_a_person(
        &mut self,
        context: &Context,
        session: &mut OnlineSession,
        room: &RoomView,
        has_company: bool,
    ) {
        session.config.players.keep_seated(room);
        if has_company {
            session.request(ClientMessage::Ready(false));
            self.new_player = Some(NewPlayer::new(context));
            return;
        }
        for entrant in context.solo_roster(session.config.cabinet.info).entrants {
            session.add_player(context, entrant);
        }
    }

    fn match_rows(
        &mut self,
        list: &mut List,
        session: &mut OnlineSession,
        room: &RoomView,
        mode: &'static Mode,
    ) {
        let mut modes = session.config.cabinet.modes_in_menus();
        modes.retain(|mode| mode.has_check_in());
        let mut index = modes
            .iter()
            .position(|other| other.id == mode.id)
            .unwrap_or(0);
        if !room.is_owner {
            fixed_row(list, "Mode", mode.title);
        } else if list.choice("Mode", mode.title, &mut index, modes.len(), mode.blurb) {
            self.change = None;
            session.request(ClientMessage::SetMode(modes[index].id.into()));
        }
        for &opt in mode
            .options
            .iter()
            .filter(|opt| opt.is_in_menus() && !opt.is_set_by_page())
        {
            self.option_row(list, session, room, None, opt);
        }
    }

    /// Returns whether the player has finished with them.
    fn seat_rows(
        &mut self,
        list: &mut List,
        session: &mut OnlineSession,
        room: &RoomView,
        seat: usize,
        name: &str,
    ) -> bool {
        let is_done = list.button(format_args!("DONE WITH {name}"), "");
        let options = session.config.cabinet.info.seat_options;
        for &opt in options
            .iter()
            .filter(|opt| opt.is_in_menus() && !opt.is_live())
        {
            self.option_row(list, session, room, Some(seat as u8), opt);
        }
        if list.hold_button(
            "REMOVE",
            "Someone from elsewhere who loses their last seat leaves the room.",
        ) {
            session.request(ClientMessage::RemoveSeat(seat as u8));
            return true;
        }
        is_done
    }

    fn option_row(
        &mut self,
        list: &mut List,
        session: &mut OnlineSession,
        room: &RoomView,
        seat: Option<u8>,
        opt: Opt,
    ) {
        let now = session.connection.now();
        let mut values: Values = match seat {
            Some(seat) => room.seats[usize::from(seat)].seat.options.clone(),
            None => room.options.clone(),
        };
        if let Some(change) = &self.change
            && (change.seat, change.opt) == (seat, opt)
            && now - change.made_at < ANSWER_WITHIN
        {
            values.set(&[opt], opt.key, &change.value).ok();
        }
        if !room.is_owner {
            fixed_row(list, opt.label, &opt.show(&values));
        } else if list.option(opt, &mut values) {
            let value = values.get(opt);
            session.request(ClientMessage::SetOption {
                seat,
                key: opt.key.into(),
                value: value.clone(),
            });
            self.change = Some(Change {
                seat,
                opt,
                value,
                made_at: now,
            });
        }
    }
}

/// The seat of a guest who is the only person at this screen.
fn lone_guests_seat(session: &OnlineSession, room: &RoomView) -> Option<usize> {
    let [player] = &session.config.players.0[..] else {
        return None;
    };
    if !player.name.is_empty() || player.entrant.driver.source().is_none() {
        return None;
    }
    room.seats
        .iter()
        .position(|seat| seat.is_own && seat.seat.cpu.is_none())
}

fn take_handle(context: &mut Context, session: &mut OnlineSession, room: &RoomView, handle: &str) {
    let Some(seat) = lone_guests_seat(session, room) else {
        return;
    };
    context.store.change_settings(Edit::new_profile(handle));
    context.choose_player(Some(handle));
    let mut entrant = session.config.players.0.remove(0).entrant;
    entrant.driver.set_profile(Some(handle));
    let name = session.config.players.add(entrant).name.clone();
    session.request(ClientMessage::RenameSeat(seat as u8, name));
}

fn fixed_row(list: &mut List, label: &str, value: &str) {
    list.columns(
        &[(0.0, &label.to_uppercase()), (0.62, value)],
        "The room's owner sets this.",
    );
}

fn status(session: &OnlineSession, room: &RoomView) -> String {
    let waiting_for = room.seats.iter().filter(|seat| !seat.is_ready).count();
    let text = match session.connection.link() {
        Link::Open if room.seats.len() < 2 => "Waiting for company.".into(),
        Link::Open if seats::is_ready(room) || !seats::has_seat(room) => {
            format!("Waiting for {waiting_for} to be ready.")
        }
        Link::Open => "It starts when all are ready.".into(),
        _ => return "Reconnecting...".into(),
    };
    match room.watchers {
        0 => text,
        watchers => format!("{text} {watchers} watching."),
    }
}
