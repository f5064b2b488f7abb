//! Check-in: people join the party on their own devices, pick a handle, and set the match up.

mod board;
mod card;
mod lobby;
mod rows;
mod sign;
mod touch_board;

use afterglow_core::host::prelude::*;
use afterglow_core::ui::{Hit, Menu, Nav, Ui, sounds};
use afterglow_core::{Info, Mode, Rect, Text, vec2};
use board::Board;
use lobby::Lobby;
use rows::{Row, Stop};

use super::route::{Route, Transition};
use super::screen::{MAX_ANIMATION_STEP, Screen};
use super::widgets::{Entered, door};
use crate::context::Context;
use crate::input::{Event, MenuOwner, Source};
use crate::party::Badge;
use crate::run::{RunConfig, RunKind};

/// The time between the last player being ready and the start, in which anyone can still join.
const GRACE_SECONDS: f32 = 1.2;
/// The width at each end of a dial that a click steps it by.
const ARROW_WIDTH: f32 = 44.0;

pub(super) struct CheckIn {
    lobby: Lobby,
    /// How long everyone has been ready for.
    ready_seconds: f32,
    /// Whose cursor the line of help is about.
    last_mover: Option<Badge>,
    /// Whoever has opened their controls or their handling over this screen.
    owner: MenuOwner,
    /// The one list of a touch screen.
    touch_menu: Menu,
}

impl CheckIn {
    pub fn new(mut config: RunConfig) -> Self {
        if matches!(config.kind, RunKind::Practice(_)) {
            config.kind = RunKind::Normal;
        }
        Self {
            lobby: Lobby::new(config),
            ready_seconds: 0.0,
            last_mover: None,
            owner: MenuOwner::Everyone,
            touch_menu: Menu::default(),
        }
    }

    /// Each press belongs to whoever made it.
    fn navigate(
        &mut self,
        context: &mut Context,
        ui: &mut Ui,
        source: Source,
        nav: Nav,
    ) -> Transition {
        let badge = context.party.presser(source).map(|member| member.badge);
        let visitor = badge.and_then(|badge| self.lobby.visitors.get_mut(&badge));
        // Someone alone has nobody to spoil things for.
        let way_out = if context.party.has_company() {
            Transition::Stay
        } else {
            Transition::Pop
        };
        let (Some(badge), Some(visitor)) = (badge, visitor) else {
            return if nav == Nav::Back {
                way_out
            } else {
                Transition::Stay
            };
        };
        self.last_mover = Some(badge);
        if let Some(entry) = &mut visitor.naming {
            entry.navigate(ui, nav);
            return Transition::Stay;
        }
        match nav {
            Nav::Back => {
                ui.play(sounds::BACK);
                if !self.lobby.back(badge) {
                    return way_out;
                }
            }
            Nav::Up | Nav::Down => {
                ui.play(sounds::MOVE);
                self.lobby
                    .move_focus(&context.party, badge, nav == Nav::Down);
            }
            Nav::Left | Nav::Previous => return self.hit(context, ui, badge, Hit::Less),
            Nav::Right | Nav::Next => return self.hit(context, ui, badge, Hit::More),
            Nav::Confirm => return self.hit(context, ui, badge, Hit::Confirm),
            _ => {}
        }
        Transition::Stay
    }

    fn hit(&mut self, context: &mut Context, ui: &mut Ui, badge: Badge, hit: Hit) -> Transition {
        ui.play(if hit == Hit::Confirm {
            sounds::CHOOSE
        } else {
            sounds::TURN
        });
        let transition = self.lobby.hit(context, badge, hit);
        if matches!(transition, Transition::Push(_))
            && context.party.has_company()
            && let Some(device) = context
                .party
                .member(badge)
                .and_then(|member| member.device())
        {
            self.owner = MenuOwner::of(device);
        }
        transition
    }

    /// A click on a person's card is theirs. Any other belongs to whoever has the keyboard, or else
    /// to the first player.
    fn click(&mut self, context: &mut Context, ui: &mut Ui, stop: Stop, hit: Hit) -> Transition {
        let party = &context.party;
        let typist = party.presser(Source::Keys).map(|member| member.badge);
        let card = if let Stop::Card(badge, _) = stop {
            Some(badge)
        } else {
            None
        };
        let mut clickers = [card, typist]
            .into_iter()
            .flatten()
            .chain(self.lobby.visitors.keys().copied());
        let clicker = clickers.find(|badge| self.lobby.visitors.contains_key(badge));
        match (stop, clicker) {
            (Stop::Menus, _) => return Transition::Pop,
            (Stop::Card(badge, Row::Remove), _) => context.party.leave(badge),
            (_, Some(badge)) => {
                self.lobby.set_focus(badge, stop);
                return self.hit(context, ui, badge, hit);
            }
            (_, None) => {}
        }
        Transition::Stay
    }

    fn board_frame(&mut self, context: &mut Context, ui: &mut Ui) -> Transition {
        let Board { stops, naming, .. } = Board::draw(context, &self.lobby, ui);
        for (badge, area) in naming {
            self.naming_frame(context, ui, badge, area);
        }
        // The last cursor to be drawn is the one that counts as the focus.
        let mut visitors = Vec::from_iter(&mut self.lobby.visitors);
        visitors.sort_by_key(|(badge, _)| Some(**badge) == self.last_mover);
        for (badge, visitor) in visitors {
            let place = stops.iter().find(|(stop, _)| *stop == visitor.focus);
            if let (Some((_, area)), Some(member), None) =
                (place, context.party.member(*badge), &visitor.naming)
            {
                visitor.cursor.draw_cursor(ui, *area, member.color());
            }
        }
        for (stop, area) in stops {
            if let Some(hit) = clicked_part(ui, stop, area) {
                return self.click(context, ui, stop, hit);
            }
        }
        if ui.took_click(ui.content()) && context.party.presser(Source::Keys).is_none() {
            door::join(context, Source::Wasd);
        }
        Transition::Stay
    }

    /// The rest of a frame on a touch screen, for the person who has that.
    fn touch_frame(&mut self, context: &mut Context, ui: &mut Ui, badge: Badge) -> Transition {
        self.last_mover = Some(badge);
        if let Some(visitor) = self.lobby.visitors.get_mut(&badge)
            && let Some(entry) = &mut visitor.naming
        {
            if let Some(entered) = entry.frame(ui) {
                visitor.naming = None;
                if let Entered::Text(handle) = entered {
                    self.lobby.enter_handle(context, badge, &handle);
                }
            }
            return Transition::Stay;
        }
        let board = Board::new(context, &self.lobby);
        let pressed = context
            .party
            .member(badge)
            .and_then(|person| board.draw_for_fingers(ui, &mut self.touch_menu, person));
        let focus = self.lobby.visitors.get(&badge).map(|visitor| visitor.focus);
        let shows_back = matches!(focus, Some(Stop::Card(_, row)) if row.is_on_the_back());
        ui.help = match focus {
            Some(Stop::Card(_, Row::Handle)) => {
                "The arrows pick a profile. Tap the row to enter a new handle."
            }
            Some(Stop::Card(_, Row::Level)) => "Past either end of its levels, the CPU leaves.",
            _ if self.ready_seconds > 0.0 => "Starting...",
            _ if context.party.seated().len() == 1 => {
                "Seat a CPU to play against, or warm up alone."
            }
            _ => self.help(context).unwrap_or_default(),
        };
        if ui.end_page() {
            if !shows_back {
                return Transition::Pop;
            }
            self.lobby.back(badge);
        }
        match pressed {
            Some((stop, hit)) => self.click(context, ui, stop, hit),
            None => Transition::Stay,
        }
    }

    fn naming_frame(&mut self, context: &mut Context, ui: &mut Ui, badge: Badge, area: Rect) {
        let (Some(visitor), Some(member)) = (
            self.lobby.visitors.get_mut(&badge),
            context.party.member(badge),
        ) else {
            return;
        };
        let Some(entered) = visitor
            .naming
            .as_mut()
            .and_then(|entry| entry.frame_in(ui, area, member.color()))
        else {
            return;
        };
        visitor.naming = None;
        if let Entered::Text(handle) = entered {
            self.lobby.enter_handle(context, badge, &handle);
        }
    }

    /// The line about the last mover's row. In company there is none for READY.
    fn help(&self, context: &Context) -> Option<&'static str> {
        let is_alone = context
            .party
            .seated()
            .iter()
            .filter(|member| !member.lacks_device())
            .count()
            == 1;
        let focus = self
            .last_mover
            .and_then(|badge| self.lobby.visitors.get(&badge))
            .map(|visitor| visitor.focus);
        let text = match focus {
            _ if self.ready_seconds > 0.0 && is_alone => "Starting a warm-up alone...",
            _ if self.ready_seconds > 0.0 => "Starting...",
            Some(Stop::Card(_, Row::Handle)) => {
                "Left and right pick a profile. Confirm to enter a new handle."
            }
            Some(Stop::Card(_, Row::Level)) => {
                "Left and right set the CPU's level. Past either end it leaves."
            }
            Some(Stop::Card(_, Row::More)) => "Team, target, handicaps, controls and handling.",
            Some(Stop::Card(_, Row::Remove)) => "Hold confirm to take them out of the party.",
            Some(Stop::Card(_, Row::Option(opt)) | Stop::MatchOption(opt)) => opt.help,
            Some(Stop::Mode) => self.lobby.config.mode.blurb,
            Some(Stop::AddToQueue) => {
                "For more people than pads, who take the losers' turns. Left and right pick a handle."
            }
            Some(Stop::ClearHandicaps) => "Everyone's handicaps go back to where they started.",
            Some(Stop::Menus) => "The party stays together.",
            _ if context.party.has_company() => return None,
            _ if is_alone => "Wait for company, go down to seat a CPU, or warm up alone.",
            _ => "The match starts when you are ready.",
        };
        Some(text)
    }

    fn status(&self, context: &Context, ui: &Ui) -> String {
        match self.help(context) {
            Some(help) => help.into(),
            None => format!(
                "It starts when all are ready. {}",
                door::how_to_leave(context, ui)
            ),
        }
    }

    fn start_when_ready(&mut self, context: &mut Context, seconds: f32) -> Transition {
        if !self.lobby.is_everyone_ready() {
            self.ready_seconds = 0.0;
            return Transition::Stay;
        }
        self.ready_seconds += seconds.min(MAX_ANIMATION_STEP);
        if self.ready_seconds <= GRACE_SECONDS {
            return Transition::Stay;
        }
        // If the match cannot start, it is not tried again until everyone is ready again.
        self.lobby.unready_all();
        let mut config = self.lobby.config.clone();
        context.party.fill(&mut config.roster, self.lobby.info());
        Transition::Replace(Route::Play(config))
    }
}

fn clicked_part(ui: &mut Ui, stop: Stop, mut area: Rect) -> Option<Hit> {
    let whole = area;
    match stop {
        Stop::MatchOption(_) => drop(area.cut_left(area.w / 2.0)),
        Stop::Card(_, Row::Handle | Row::Level | Row::Option(_))
        | Stop::Mode
        | Stop::AddToQueue => {}
        _ => return ui.took_click(whole).then_some(Hit::Confirm),
    }
    let parts = [
        (area.cut_left(ARROW_WIDTH), Hit::Less),
        (area.cut_right(ARROW_WIDTH), Hit::More),
        (whole, Hit::Confirm),
    ];
    parts
        .into_iter()
        .find(|(part, _)| ui.took_click(*part))
        .map(|(_, hit)| hit)
}

impl Screen for CheckIn {
    fn enter(&mut self, context: &mut Context) {
        context
            .party
            .limit_cpus(self.lobby.config.cabinet.best_cpu());
        self.owner = MenuOwner::Everyone;
        context.party.set_seats(self.lobby.config.mode.seats);
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Transition {
        let info = self.lobby.info();
        ui.set_game(info);
        if context.party.people().next().is_none() {
            sign::draw(ui, info, self.lobby.config.mode, context.time);
            if ui.end_page() {
                return Transition::Pop;
            }
            if ui.took_click(ui.bounds) {
                door::join(context, Source::Wasd);
            }
            return Transition::Stay;
        }

        ui.begin_page(format_args!("{} CHECK-IN", info.title));
        door::let_out(context, ui, &[]);
        self.lobby.finish_removals(context);
        self.lobby.follow_party(&context.party);
        let mut transition = Transition::Stay;
        if let (Some(source), Some(nav)) = (context.menu_source, ui.input().nav.take()) {
            transition = self.navigate(context, ui, source, nav);
            self.lobby.follow_party(&context.party);
        }
        let toucher = context
            .party
            .presser(Source::Keys)
            .map(|member| member.badge);
        if context.devices.is_on_touch_screen()
            && let Some(badge) = toucher.filter(|badge| self.lobby.visitors.contains_key(badge))
        {
            transition = transition.or(self.touch_frame(context, ui, badge));
            return transition.or(self.start_when_ready(context, ui.seconds));
        }
        transition = transition.or(ui.arriving(ui.age, |ui| self.board_frame(context, ui)));

        let (anchor, width) = ui.by_shape((vec2(40.0, 672.0), 900.0), (vec2(32.0, 1204.0), 430.0));
        ui.canvas.paragraph(
            anchor,
            width,
            Text::small(ui.by_shape(26.0, 24.0), ui.palette.ink),
            &self.status(context, ui),
        );
        transition.or(self.start_when_ready(context, ui.seconds))
    }

    fn event(&mut self, context: &mut Context, event: Event) -> bool {
        let mut entries = self
            .lobby
            .visitors
            .values_mut()
            .filter_map(|visitor| visitor.naming.as_mut());
        if entries.any(|entry| entry.event(context, event)) {
            return true;
        }
        let Some(source) = door::joiner(context, event) else {
            return false;
        };
        door::join(context, source);
        true
    }

    fn menu_owner(&mut self) -> Option<&mut MenuOwner> {
        Some(&mut self.owner)
    }

    fn claims_key(&self, _key: &'static str) -> bool {
        self.lobby.visitors.values().any(|visitor| {
            visitor
                .naming
                .as_ref()
                .is_some_and(|entry| entry.takes_typing())
        })
    }

    fn subject(&self) -> Option<(&'static Info, &'static Mode)> {
        Some((self.lobby.info(), self.lobby.config.mode))
    }
}
