//! Check-in: people join on their own devices, pick a handle and seat CPU players.

mod card;
mod lobby;
mod sign;

use afterglow_core::host::prelude::*;
use afterglow_core::host::{Button, Control, MenuInput};
use afterglow_core::ui::{Hit, Menu, Nav, Ui, sounds};
use afterglow_core::{Color, MAX_SEATS, Rect, Text, vec2};

use self::card::Card;
use self::lobby::{Lobby, Row, Stop};
use super::route::{Route, Transition};
use super::screen::{MAX_ANIMATION_STEP, Screen};
use super::sounds::JOIN;
use super::widgets::{Entered, NameEntry};
use crate::context::Context;
use crate::input::{Event, Source, menu_bindings};
use crate::run::{RunConfig, RunKind};
use crate::store::Edit;

/// The time between the last player being ready and the start, in which anyone can still join.
const GRACE_SECONDS: f32 = 1.2;
/// Someone else can close the screen once a handle has been left half entered for this long.
const ABANDONED_SECONDS: f32 = 10.0;
const CARD_HEIGHT: f32 = 480.0;
const MAX_CARD_WIDTH: f32 = 400.0;
/// The share of a dial's width, at each end, that a click steps it by.
const ARROW_SHARE: f32 = 0.28;

pub(super) struct CheckIn {
    /// Its roster is filled from the lobby at the start.
    config: RunConfig,
    lobby: Lobby,
    cursors: [Menu; MAX_SEATS],
    naming: Option<Naming>,
    /// How long everyone has been ready for.
    ready_seconds: f32,
}

/// A person who is entering a handle. The others carry on meanwhile.
struct Naming {
    card: usize,
    source: Source,
    entry: NameEntry,
    /// The time since their last press.
    idle_seconds: f32,
}

impl CheckIn {
    pub fn new(mut config: RunConfig) -> Self {
        config.roster.entrants.clear();
        Self {
            lobby: Lobby::new(config.cabinet.info, config.mode.seats),
            config,
            cursors: Default::default(),
            naming: None,
            ready_seconds: 0.0,
        }
    }

    /// With the players of the last match in their seats.
    pub fn again(mut config: RunConfig) -> Self {
        if matches!(config.kind, RunKind::Practice(_)) {
            config.kind = RunKind::Normal;
        }
        let entrants = config.roster.entrants.clone();
        let mut check_in = Self::new(config);
        check_in.lobby.seat_again(&entrants);
        check_in
    }

    fn namer(&self) -> Option<Source> {
        self.naming.as_ref().map(|naming| naming.source)
    }

    fn is_anyone_naming(&self) -> bool {
        self.naming
            .as_ref()
            .is_some_and(|naming| naming.idle_seconds < ABANDONED_SECONDS)
    }

    /// Returns whether the person was seated.
    fn join(&mut self, context: &mut Context, source: Source) -> bool {
        let has_joined = self.lobby.join(source, context.store.settings());
        if has_joined {
            context.feedback.play(JOIN);
        }
        has_joined
    }

    fn navigate(&mut self, context: &Context, ui: &mut Ui, card: usize, nav: Nav) {
        let Some(focus) = self.lobby.occupant(card).map(|person| person.focus) else {
            return;
        };
        match nav {
            Nav::Back => {
                ui.play(sounds::BACK);
                self.lobby.back(card);
            }
            Nav::Up | Nav::Down => {
                ui.play(sounds::MOVE);
                self.lobby.move_focus(card, nav == Nav::Down);
            }
            Nav::Left | Nav::Previous => self.hit(context, ui, focus, Hit::Less),
            Nav::Right | Nav::Next => self.hit(context, ui, focus, Hit::More),
            Nav::Confirm => self.hit(context, ui, focus, Hit::Confirm),
            _ => {}
        }
    }

    fn hit(&mut self, context: &Context, ui: &mut Ui, stop: Stop, hit: Hit) {
        match (stop.row, hit) {
            (Row::Ready, Hit::Confirm) => ui.play(sounds::CHOOSE),
            (Row::Ready, _) => return,
            _ => ui.play(sounds::TURN),
        }
        self.ready_seconds = 0.0;
        self.lobby.hit(stop, hit, context.store.settings());
        if (stop.row, hit) == (Row::Handle, Hit::Confirm)
            && self.naming.is_none()
            && let Some(source) = self.lobby.source_of(stop.card)
        {
            self.naming = Some(Naming {
                card: stop.card,
                source,
                entry: NameEntry::default(),
                idle_seconds: 0.0,
            });
        }
    }

    fn cards(&mut self, context: &mut Context, ui: &mut Ui) {
        let content = ui.content();
        let count = self.lobby.card_count();
        let columns = ui.by_shape(count, count.min(2));
        let width = (content.w / columns as f32).min(MAX_CARD_WIDTH);
        let left = content.centre().x - width * columns as f32 / 2.0;
        let mut places = Vec::new();
        for index in 0..count {
            let corner = vec2(
                left + width * (index % columns) as f32,
                content.y + CARD_HEIGHT * (index / columns) as f32,
            );
            let area = Rect::new(corner.x, corner.y, width, CARD_HEIGHT).grow(-10.0);
            let card = Card {
                context,
                info: self.config.cabinet.info,
                lobby: &self.lobby,
                index,
                area,
            };
            places.extend(card.draw(ui));
        }

        for (card, person) in self.lobby.people() {
            if let Some((_, area)) = places.iter().find(|(stop, _)| *stop == person.focus) {
                self.cursors[card].draw_cursor(ui, *area, Color::SEATS[self.lobby.seat_of(card)]);
            }
        }

        for (stop, area) in places {
            if let Some(hit) = clicked_part(ui, stop.row, area) {
                self.hit(context, ui, stop, hit);
            }
        }
        let all_cards = Rect {
            h: CARD_HEIGHT * count.div_ceil(columns) as f32,
            ..content
        };
        if ui.took_click(all_cards) && !self.lobby.has_typist() {
            self.join(context, Source::Wasd);
        }
    }

    fn status(&self) -> &'static str {
        let is_alone = self.lobby.occupants().count() == 1;
        if self.lobby.people().next().is_none() {
            return "Press a button on your own pad or keys to take a seat.";
        }
        if self.ready_seconds > 0.0 {
            return if is_alone {
                "Starting a warm-up alone..."
            } else {
                "Starting..."
            };
        }
        for (_, person) in self.lobby.people() {
            match person.focus.row {
                Row::Handle => {
                    return "Left and right pick a profile. Confirm to enter a new handle.";
                }
                Row::Cpu => return "Left and right set the CPU's level. Past either end it leaves.",
                Row::Option(opt) => return opt.help,
                Row::Ready => {}
            }
        }
        if is_alone {
            "Wait for company, go down to seat a CPU, or warm up alone."
        } else {
            "The match starts when everyone is ready."
        }
    }

    fn naming_frame(&mut self, context: &mut Context, ui: &mut Ui) {
        let Some(naming) = &mut self.naming else {
            return;
        };
        let card = naming.card;
        if self.lobby.source_of(card) != Some(naming.source) {
            self.naming = None;
            return;
        }
        naming.idle_seconds += ui.seconds;
        if ui.input().nav.is_some() || ui.input().clicked {
            naming.idle_seconds = 0.0;
        }
        let Some(entered) = naming.entry.frame(ui) else {
            return;
        };
        self.naming = None;
        match entered {
            Entered::Handle(handle) if self.lobby.is_taken(&handle, card) => context
                .toasts
                .show(format!("{handle} has checked in already")),
            Entered::Handle(handle) => {
                context.store.change_settings(Edit::new_profile(&handle));
                self.lobby.set_handle(card, &handle);
            }
            Entered::Cancelled => {}
        }
    }

    fn start_when_ready(&mut self, seconds: f32) -> Transition {
        if !self.lobby.is_everyone_ready() || self.naming.is_some() {
            self.ready_seconds = 0.0;
            return Transition::Stay;
        }
        self.ready_seconds += seconds.min(MAX_ANIMATION_STEP);
        if self.ready_seconds <= GRACE_SECONDS {
            return Transition::Stay;
        }
        // If the match cannot start, it is not tried again until everyone is ready again.
        self.lobby.unready_all();
        let mut config = self.config.clone();
        config.roster.entrants = self.lobby.entrants();
        Transition::Replace(Route::Play(config))
    }
}

/// Any real button will do but those that mean "back". A nudged stick is not one.
fn is_for_joining(button: Button) -> bool {
    let is_an_axis = button.is_direction() && !button.is_dpad();
    !is_an_axis && button != Button::Select
}

fn clicked_part(ui: &mut Ui, row: Row, area: Rect) -> Option<Hit> {
    let left_end = Rect {
        w: area.w * ARROW_SHARE,
        ..area
    };
    let right_end = Rect {
        x: area.right() - left_end.w,
        ..left_end
    };
    let is_dial = row != Row::Ready;
    if is_dial && ui.took_click(left_end) {
        Some(Hit::Less)
    } else if is_dial && ui.took_click(right_end) {
        Some(Hit::More)
    } else if ui.took_click(area) {
        Some(Hit::Confirm)
    } else {
        None
    }
}

impl Screen for CheckIn {
    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Transition {
        let info = self.config.cabinet.info;
        ui.set_game(info);
        if self.lobby.occupants().next().is_none() {
            sign::draw(ui, info, self.config.mode, context.time);
            if ui.end_page() {
                return Transition::Pop;
            }
            if ui.took_click(ui.bounds) {
                self.join(context, Source::Wasd);
            }
            return Transition::Stay;
        }
        ui.begin_page(format_args!("{} CHECK-IN", info.title));

        // Each press belongs to whoever made it. Back from someone with no seat leaves the screen.
        if let Some(source) = context.menu_source
            && Some(source) != self.namer()
            && let Some(nav) = ui.input().nav.take()
        {
            match self.lobby.card_pressing(source) {
                Some(card) => self.navigate(context, ui, card, nav),
                None if nav == Nav::Back && !self.is_anyone_naming() => return Transition::Pop,
                None => {}
            }
        }
        // While a handle is being entered, the pointer and what is left of the input go to that.
        let mut naming_input = MenuInput::default();
        if self.naming.is_some() {
            naming_input = std::mem::take(ui.input());
        }

        ui.arriving(ui.age, |ui| self.cards(context, ui));
        let anchor = vec2(ui.page.w / 2.0, ui.by_shape(618.0, 1150.0));
        let style = Text::small(32.0, ui.palette.ink)
            .centred()
            .within(ui.content().w);
        ui.canvas.text(anchor, style, self.status());
        if ui.end_page() {
            return Transition::Pop;
        }

        *ui.input() = naming_input;
        self.naming_frame(context, ui);
        self.start_when_ready(ui.seconds)
    }

    fn event(&mut self, context: &mut Context, event: Event) -> bool {
        if let Event::PadLost(pad) = event {
            if let Some(card) = self.lobby.card_of(Source::Pad(pad)) {
                self.lobby.leave(card);
                self.naming.take_if(|naming| naming.card == card);
            }
            return false;
        }
        if let Event::Press {
            source,
            control: Control::Button(button),
            ..
        } = event
            && Some(source) != self.namer()
        {
            let goes_back = context.menu_action(event) == Some(menu_bindings::BACK);
            return !goes_back && is_for_joining(button) && self.join(context, source);
        }
        if let Some(naming) = &mut self.naming
            && naming.entry.event(context, event)
        {
            naming.idle_seconds = 0.0;
            return true;
        }
        match context.devices.for_menus(event) {
            Event::Press {
                control: Control::Key("Space"),
                ..
            } => self.join(context, Source::Wasd),
            Event::Press {
                control: Control::Key("Enter" | "NumpadEnter"),
                ..
            } => self.join(context, Source::Arrows),
            _ => false,
        }
    }

    fn claims_key(&self, _key: &'static str) -> bool {
        self.naming.is_some()
    }
}
