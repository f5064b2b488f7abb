//! The ways to play online, and the server, mode and handle to do it with.

use afterglow_core::host::prelude::*;
use afterglow_core::ui::{Hit, List, Menu, Ui};
use afterglow_core::{Cabinet, Info, Mode, Rect, Text, vec2};
use afterglow_net::ServerAddress;
use afterglow_net::protocol::{Destination, LONGEST_CODE, tidy_code};

use super::route::{Route, Transition};
use super::screen::Screen;
use super::widgets::{Entered, Preview, Prompt, TextEntry, profile_row};
use crate::context::Context;
use crate::input::Event;
use crate::run::{LocalPlayers, OnlineConfig, RunConfig};
use crate::store::Edit;

const SERVER: Prompt = Prompt {
    title: "THE SERVER'S ADDRESS",
    example: "such as 192.168.1.5:8080",
    letters: "1234567890.:/-abcdefghijklmnopqrstuvwxyz",
    columns: 10,
    longest: 200,
    tidy: |text| match text.parse::<ServerAddress>() {
        Ok(_) => Ok(text.into()),
        Err(cause) => Err(format!("Not quite: {cause}")),
    },
    ..Prompt::WORD
};

const CODE: Prompt = Prompt {
    title: "THE ROOM'S CODE",
    letters: "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789",
    columns: 9,
    longest: LONGEST_CODE,
    tidy: |text| tidy_code(text).ok_or_else(|| "A code has only letters and digits".into()),
    ..Prompt::WORD
};

#[derive(Clone, Copy, PartialEq)]
enum Way {
    QuickMatch,
    MakeRoom,
    JoinRoom,
    WatchRoom,
    Host,
}

const WAYS: [(Way, &str, &str); 5] = [
    (
        Way::QuickMatch,
        "QUICK MATCH",
        "One against one, with the next player on the server who asks.",
    ),
    (
        Way::MakeRoom,
        "MAKE A ROOM",
        "For up to four. Your friends join with its code.",
    ),
    (
        Way::JoinRoom,
        "JOIN A ROOM",
        "Enter the code that a friend has given you.",
    ),
    (Way::WatchRoom, "WATCH A ROOM", "The same, with no seat."),
    (
        Way::Host,
        "HOST",
        "This computer is the server, for as long as you stay in the room.",
    ),
];

/// What is being entered.
#[derive(Clone, Copy)]
enum Field {
    Handle,
    Server,
    Code,
}

pub(super) struct OnlineMenu {
    cabinet: Cabinet,
    modes: Vec<&'static Mode>,
    mode: usize,
    /// Which of the remembered servers is chosen. Past the last stands a new one.
    server: usize,
    /// The code that was entered last, or that came with a link.
    code: Option<String>,
    last_code: String,
    brings_party: bool,
    /// A guest is asked for a handle only once.
    is_content_as_guest: bool,
    /// The way that has been chosen, while what it needs is being entered.
    way: Option<Way>,
    entry: Option<(Field, TextEntry)>,
    menu: Menu,
    preview: Preview,
}

impl OnlineMenu {
    pub fn new(context: &Context, cabinet: Cabinet, mode: &Mode) -> Self {
        let mut modes = cabinet.modes_in_menus();
        modes.retain(|mode| mode.has_check_in());
        let mode_index = modes
            .iter()
            .position(|other| other.id == mode.id)
            .unwrap_or(0);
        let settings = context.store.settings();
        Self {
            cabinet,
            preview: Preview::new(
                cabinet,
                RunConfig::solo(cabinet, modes[mode_index], settings).to_setup(settings),
            ),
            modes,
            mode: mode_index,
            server: 0,
            code: None,
            last_code: String::new(),
            brings_party: true,
            is_content_as_guest: false,
            way: None,
            entry: None,
            menu: Menu::default(),
        }
    }

    /// It sets off for a room at once, or as soon as it has been told which server.
    pub fn joining(self, code: String) -> Self {
        Self {
            code: Some(code),
            way: Some(Way::JoinRoom),
            is_content_as_guest: true,
            ..self
        }
    }

    fn chosen_server(&self, context: &Context) -> Option<ServerAddress> {
        known_servers(context).get(self.server)?.parse().ok()
    }

    fn ask_for(&mut self, field: Field) {
        let entry = match field {
            Field::Handle => TextEntry::asking(Prompt::HANDLE_OR_GUEST, ""),
            Field::Server => TextEntry::asking(SERVER, ""),
            Field::Code => TextEntry::asking(CODE, &self.last_code),
        };
        self.entry = Some((field, entry));
    }

    fn take_entry(&mut self, context: &mut Context, field: Field, text: String) {
        match field {
            Field::Handle if text.is_empty() => self.is_content_as_guest = true,
            Field::Handle if context.party.has_handle(&text) => context
                .toasts
                .show(format!("{text} has checked in already")),
            Field::Handle => {
                context.store.change_settings(Edit::new_profile(&text));
                context.choose_player(Some(&text));
            }
            Field::Server => {
                if let Ok(server) = text.parse::<ServerAddress>() {
                    self.code = server.room.clone().or(self.code.take());
                    self.remember(context, &server);
                }
            }
            Field::Code => {
                self.last_code.clone_from(&text);
                self.code = Some(text);
            }
        }
    }

    fn remember(&mut self, context: &mut Context, server: &ServerAddress) {
        let address = server.to_string();
        let remembered = address.clone();
        context
            .store
            .change_state(move |state| state.remember_server(&remembered));
        self.server = known_servers(context)
            .iter()
            .position(|known| *known == address)
            .unwrap_or(0);
    }

    /// Asks for the next thing that the chosen way needs, or else sets off.
    fn go_on(&mut self, context: &mut Context) -> Option<Route> {
        let way = self.way?;
        let server = if way == Way::Host {
            None
        } else {
            self.chosen_server(context)
        };
        if way != Way::WatchRoom && context.player().is_none() && !self.is_content_as_guest {
            self.ask_for(Field::Handle);
            return None;
        }
        if way != Way::Host && server.is_none() {
            self.ask_for(Field::Server);
            return None;
        }
        let destination = match (way, self.code.take()) {
            (Way::QuickMatch, _) => Destination::QuickMatch,
            (Way::MakeRoom | Way::Host, _) => Destination::NewRoom,
            (Way::JoinRoom | Way::WatchRoom, Some(code)) => Destination::Room(code),
            (Way::JoinRoom | Way::WatchRoom, None) => {
                self.ask_for(Field::Code);
                return None;
            }
        };
        self.way = None;
        if let Some(server) = &server {
            self.remember(context, server);
        }
        Some(Route::Online(OnlineConfig {
            cabinet: self.cabinet,
            mode: self.modes[self.mode],
            server,
            destination,
            players: self.players(context, way),
            ready_at_seats: None,
            pass: None,
            begun_replay: None,
        }))
    }

    fn players(&self, context: &Context, way: Way) -> LocalPlayers {
        let info = self.cabinet.info;
        let party = &context.party;
        let entrants = match way {
            Way::WatchRoom => Vec::new(),
            Way::MakeRoom | Way::JoinRoom | Way::Host
                if self.brings_party && party.players().count() > 1 =>
            {
                party
                    .players()
                    .map(|member| party.entrant(member, info))
                    .collect()
            }
            _ => context.solo_roster(info).entrants,
        };
        let mut players = LocalPlayers::default();
        for entrant in entrants {
            players.add(entrant);
        }
        players
    }

    fn rows(&mut self, context: &mut Context, list: &mut List) {
        for (way, label, help) in WAYS {
            if way == Way::Host && context.is_in_browser() {
                continue;
            }
            if list.button(label, help) {
                self.way = Some(way);
            }
        }
        self.server_row(context, list);
        let title = self.modes[self.mode].title;
        list.choice(
            "Mode",
            title,
            &mut self.mode,
            self.modes.len(),
            "The mode to queue for, or that a new room starts with.",
        );
        let mut handle = context.player().map(String::from);
        if profile_row(
            list,
            context.store.settings(),
            &mut handle,
            "Others see this handle. Its handling and controls come along.",
        ) {
            context.choose_player(handle.as_deref());
        }
        let on_the_sofa = context.party.players().count();
        if on_the_sofa > 1 {
            let shown = if self.brings_party {
                format!("All {on_the_sofa} of us")
            } else {
                "Just me".into()
            };
            if list
                .value(
                    "Rooms are for",
                    shown,
                    list.ui.palette.accent,
                    "Who from the sofa takes a seat in a room.",
                )
                .is_some()
            {
                self.brings_party = !self.brings_party;
            }
        }
    }

    fn server_row(&mut self, context: &Context, list: &mut List) {
        let servers = known_servers(context);
        let shown = servers.get(self.server).map_or("A new one", String::as_str);
        let help = "Left and right pick one that you have used. Confirm to enter another.";
        match list.value("Server", shown, list.ui.palette.accent, help) {
            Some(Hit::Confirm) => self.ask_for(Field::Server),
            Some(Hit::More) => self.server = (self.server + 1) % (servers.len() + 1),
            Some(Hit::Less) => self.server = (self.server + servers.len()) % (servers.len() + 1),
            None => {}
        }
    }

    fn draw_side(&mut self, ui: &mut Ui, mut area: Rect) {
        if !(ui.is_for_fingers() && ui.is_tall()) {
            let picture = area.cut_top(ui.by_shape(280.0, 330.0)).grow(-2.0);
            area.cut_top(16.0);
            ui.canvas
                .tube_frame(picture.grow(1.0), 2.0, ui.palette.trim);
            self.preview.frame(ui, picture);
        }
        let inside = ui.panel(area, "TO PLAY A FRIEND");
        let text = ui.by_platform(
"One of you chooses HOST. The others choose JOIN A ROOM, and enter the address and the code on that screen.",
"One of you chooses MAKE A ROOM. The others follow its link, or choose JOIN A ROOM and enter its code.",
);
        ui.canvas.paragraph(
            inside.at(0.0, 0.0) + vec2(0.0, 18.0),
            inside.w,
            Text::small(28.0, ui.palette.ink),
            text,
        );
    }
}

/// The server that the page came from, and then those that have been used, the latest first.
fn known_servers(context: &Context) -> Vec<String> {
    let own = context.own_server().map(ToString::to_string);
    let used = context
        .store
        .state()
        .servers
        .iter()
        .filter(|server| Some(*server) != own.as_ref());
    own.iter().chain(used).cloned().collect()
}

impl Screen for OnlineMenu {
    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Transition {
        ui.set_game(self.cabinet.info);
        ui.begin_page(format_args!("{} ONLINE", self.cabinet.info.title));
        if let Some((field, entry)) = &mut self.entry {
            let field = *field;
            match entry.frame(ui) {
                None => return Transition::Stay,
                Some(Entered::Cancelled) => self.way = None,
                Some(Entered::Text(text)) => self.take_entry(context, field, text),
            }
            self.entry = None;
            return self.go_on(context).into();
        }

        let mut rows = ui.by_shape(
            Rect::new(60.0, 130.0, 620.0, 480.0),
            Rect::new(40.0, 160.0, 640.0, 440.0),
        );
        let mut side = ui.by_shape(
            Rect::new(720.0, 130.0, 500.0, 470.0),
            Rect::new(40.0, 620.0, 640.0, 510.0),
        );
        if ui.is_for_fingers() {
            rows.h = ui.by_shape(520.0, 800.0);
            if ui.is_tall() {
                side = side.cut_bottom(160.0);
            }
        }
        ui.arriving(ui.age, |ui| {
            let mut menu = std::mem::take(&mut self.menu);
            ui.list(&mut menu, rows, |list| self.rows(context, list));
            self.menu = menu;
            self.draw_side(ui, side);
        });
        if ui.end_page() {
            return Transition::Pop;
        }
        self.go_on(context).into()
    }

    fn event(&mut self, context: &mut Context, event: Event) -> bool {
        self.entry
            .as_mut()
            .is_some_and(|(_, entry)| entry.event(context, event))
    }

    fn claims_key(&self, _key: &'static str) -> bool {
        self.entry.is_some()
    }

    fn subject(&self) -> Option<(&'static Info, &'static Mode)> {
        Some((self.cabinet.info, self.modes[self.mode]))
    }
}
