//! The front screen: a row of cabinets, each playing its game.

mod scenery;

use afterglow_core::host::prelude::*;
use afterglow_core::ui::{Menu, Nav, Ui, sounds};
use afterglow_core::{Cabinet, Rect, Setup, Text, vec2};

use self::scenery::{CABINET, GLASS, draw_cabinet, draw_night};
use super::route::{Question, Route, Transition};
use super::screen::Screen;
use super::shared_text;
use super::widgets::{Preview, draw_person};
use crate::context::Context;
use crate::store::Profile;

/// From the centre of one cabinet to that of the next.
const CABINET_SPACING: f32 = 396.0;

#[derive(Clone, Copy, PartialEq)]
enum Button {
    Continue,
    Scores,
    Replays,
    Settings,
    Player,
    Quit,
}

impl Button {
    fn label(self, context: &Context) -> &str {
        match self {
            Self::Continue => "CONTINUE",
            Self::Scores => "SCORES",
            Self::Replays => "REPLAYS",
            Self::Settings => "SETTINGS",
            Self::Player => context.player().unwrap_or(Profile::GUEST),
            Self::Quit => "QUIT",
        }
    }
}

fn buttons(context: &Context) -> &'static [Button] {
    const ALL: &[Button] = &[
        Button::Continue,
        Button::Scores,
        Button::Replays,
        Button::Settings,
        Button::Player,
        Button::Quit,
    ];
    let mut buttons = ALL;
    if context.store.continuable().next().is_none() {
        buttons = &buttons[1..];
    }
    if context.is_in_browser() {
        buttons = &buttons[..buttons.len() - 1];
    }
    buttons
}

struct Stand {
    cabinet: Cabinet,
    preview: Preview,
    /// How far it has stepped forward, from 0 to 1.
    lift: f32,
}

pub(super) struct Front {
    stands: Vec<Stand>,
    game: usize,
    /// Which cabinet is in the middle of the window. It glides between whole numbers.
    scroll: f32,
    is_on_buttons: bool,
    menu: Menu,
}

impl Front {
    pub fn new(context: &Context) -> Self {
        let stand = |cabinet: &Cabinet| Stand {
            cabinet: *cabinet,
            preview: Preview::new(*cabinet, Setup::default()),
            lift: 0.0,
        };
        Self {
            stands: context.games.iter().map(stand).collect(),
            game: 0,
            scroll: 1.0,
            is_on_buttons: buttons(context)[0] == Button::Continue,
            menu: Menu::default(),
        }
    }

    fn move_focus(&mut self, ui: &mut Ui, button_count: usize) {
        let last_button = button_count - 1;
        self.menu.focus = self.menu.focus.min(last_button);
        if ui.input().swipe.is_some() {
            self.is_on_buttons = false;
        }
        let Some(nav) = ui.input().nav.or(ui.input().swipe) else {
            return;
        };
        let before = (self.game, self.is_on_buttons, self.menu.focus);
        if nav == Nav::Back {
            self.is_on_buttons = true;
            self.menu.focus = last_button;
        } else if self.is_on_buttons {
            let [earlier, later] = ui.by_shape([Nav::Left, Nav::Right], [Nav::Up, Nav::Down]);
            if nav == later {
                self.menu.focus = (self.menu.focus + 1).min(last_button);
            } else if nav == earlier && self.menu.focus > 0 {
                self.menu.focus -= 1;
            } else if nav == Nav::Up {
                self.is_on_buttons = false;
            }
        } else {
            let games = self.stands.len();
            match nav {
                Nav::Down => self.is_on_buttons = true,
                Nav::Left | Nav::Previous => self.game = (self.game + games - 1) % games,
                Nav::Right | Nav::Next => self.game = (self.game + 1) % games,
                _ => {}
            }
        }
        if before != (self.game, self.is_on_buttons, self.menu.focus) {
            ui.play(sounds::MOVE);
        }
    }

    /// Returns the cabinet that was chosen, if one was.
    fn cabinet_row(&mut self, ui: &mut Ui) -> Option<Cabinet> {
        // How many cabinets fit on each side of the middle one.
        let beside = ui.by_shape(1.0, 0.0);
        let last = (self.stands.len() - 1) as f32;
        let middle = if last < 2.0 * beside {
            last / 2.0
        } else {
            (self.game as f32).clamp(beside, last - beside)
        };
        self.scroll += (middle - self.scroll) * ui.easing();

        let size = ui.by_shape(1.0, 1.4);
        let mut chosen = None;
        for (index, stand) in self.stands.iter_mut().enumerate() {
            let offset = (index as f32 - self.scroll) * CABINET_SPACING * size;
            let centre = vec2(ui.page.w / 2.0 + offset, ui.by_shape(392.0, 600.0));
            let area = Rect::around(centre, CABINET.size() * size);
            let is_in_view = (index as f32 - middle).abs() <= beside;
            // A finger has arrows for those that only peek in.
            let is_clicked = (is_in_view || !ui.is_for_fingers()) && ui.took_click(area);
            if is_clicked || (is_in_view && ui.hovers_over(area)) {
                self.game = index;
                self.is_on_buttons = false;
            }

            let is_focused = self.game == index && !self.is_on_buttons;
            if is_focused {
                ui.canvas.mark_focus(area);
            }
            stand.lift += (f32::from(is_focused) - stand.lift) * ui.easing();
            if area.overlap(ui.bounds).w > 0.0 {
                // One that only peeks in from the side has its title unlit, rather than cut off.
                let out_of_view = (index as f32 - self.scroll).abs() - beside;
                let title_opacity = (1.0 - 3.0 * out_of_view).clamp(0.0, 1.0);
                let origin = centre - vec2(0.0, 10.0 * stand.lift);
                ui.transformed(origin, size * (0.96 + 0.08 * stand.lift), 1.0, |ui| {
                    draw_cabinet(ui.canvas, stand.cabinet.info, stand.lift, title_opacity);
                    stand.preview.frame(ui, GLASS);
                });
            }

            // A click on one that is half off the screen only brings it in.
            if (is_clicked && is_in_view) || (is_focused && ui.took(Nav::Confirm)) {
                chosen = Some(stand.cabinet);
            }
        }
        chosen
    }

    /// A phone shows one cabinet, and these bring in the others.
    fn arrows(&mut self, ui: &mut Ui) {
        let games = self.stands.len();
        let size = vec2(ui.target(0.0), 200.0);
        ui.canvas.layer();
        for (across, arrow, step) in [(0.0, '◀', games - 1), (1.0, '▶', 1)] {
            let centre = vec2(
                12.0 + size.x / 2.0 + across * (ui.page.w - 24.0 - size.x),
                600.0,
            );
            if ui.chip(Rect::around(centre, size), arrow, false) {
                self.game = (self.game + step) % games;
                self.is_on_buttons = false;
                ui.play(sounds::MOVE);
            }
        }
    }

    /// Returns the button that was chosen, if one was.
    fn button_row(&mut self, context: &Context, ui: &mut Ui, buttons: &[Button]) -> Option<Button> {
        let mut chosen = None;
        let mut cursor = None;
        for (index, button) in buttons.iter().enumerate() {
            let area = button_area(ui, index, buttons.len());
            if ui.hovers_over(area) {
                self.is_on_buttons = true;
                self.menu.focus = index;
            }
            let is_focused = self.is_on_buttons && self.menu.focus == index;
            if is_focused {
                cursor = Some(area);
            }
            let style = ui.row(area, is_focused);
            let mut label = area.grow(-8.0);
            if *button == Button::Player {
                let color = context
                    .member_at_the_controls()
                    .map_or(ui.palette.accent, |member| member.color());
                draw_person(ui.canvas, label.cut_left(30.0).centre(), color);
            }
            ui.canvas.text(
                label.centre(),
                style.centred().within(label.w),
                button.label(context),
            );
            if ui.took_click(area) || (is_focused && ui.took(Nav::Confirm)) {
                chosen = Some(*button);
            }
        }
        if let Some(area) = cursor {
            self.menu.draw_cursor(ui, area, ui.palette.accent);
        }
        chosen
    }

    fn caption(&self, context: &Context) -> String {
        if !self.is_on_buttons {
            return self.stands[self.game].cabinet.info.tagline.into();
        }
        match buttons(context)[self.menu.focus] {
            Button::Continue => {
                let latest = context.store.continuable().next();
                let found = latest.and_then(|run| run.find_mode(context.games));
                let owner = latest
                    .and_then(|run| run.other_owner(context.player()))
                    .unwrap_or("you");
                found.map_or_else(String::new, |(cabinet, mode)| {
                    format!(
                        "Back to {}: {}, just where {owner} left it.",
                        cabinet.info.title, mode.title
                    )
                })
            }
            Button::Scores => "The ten best of every mode.".into(),
            Button::Replays => "Every run is recorded. Watch one, or take it over.".into(),
            Button::Settings => "Picture, sound, comfort, handling and controls.".into(),
            Button::Player => format!(
                "{} is playing. Choose another profile, or make one.",
                Button::Player.label(context)
            ),
            Button::Quit => "Lights off.".into(),
        }
    }

    fn draw_caption(&self, context: &Context, ui: &mut Ui) {
        let anchor = vec2(
            ui.page.w / 2.0,
            ui.by_shape(639.0 - ui.target(46.0) / 2.0, 905.0),
        );
        let style = Text::small(32.0, ui.palette.ink)
            .centred()
            .within(ui.page.w - 60.0);
        let width = ui.canvas.text(anchor, style, self.caption(context));
        ui.canvas
            .rect(
                Rect::around(anchor, vec2(width, 14.0)),
                ui.palette.background,
            )
            .blur(22.0);
    }

    fn follow(&self, context: &Context, button: Button) -> Transition {
        match button {
            Button::Continue => context
                .store
                .continuable()
                .next()
                .cloned()
                .map(Route::Continue)
                .into(),
            Button::Scores => {
                Transition::Push(Route::Scores(self.stands[self.game].cabinet.info, None))
            }
            Button::Replays => Transition::Push(Route::Replays),
            Button::Settings => Transition::Push(Route::Settings(None)),
            Button::Player => Transition::Push(Route::Player),
            Button::Quit => quit(context),
        }
    }
}

fn button_area(ui: &Ui, index: usize, count: usize) -> Rect {
    let from_middle = index as f32 - (count - 1) as f32 / 2.0;
    if !ui.is_tall() {
        return Rect::around(
            vec2(640.0 + 204.0 * from_middle, 672.0),
            vec2(192.0, ui.target(46.0)),
        );
    }
    if !ui.is_for_fingers() {
        return Rect::around(vec2(360.0, 1106.0 + 56.0 * from_middle), vec2(400.0, 48.0));
    }
    // They stand in pairs, and an odd one has the first row to itself.
    let place = index + count % 2;
    let height = ui.target(48.0);
    let row = Rect::new(
        60.0,
        956.0 + (height + 10.0) * (place / 2) as f32,
        600.0,
        height,
    );
    if index < count % 2 {
        row
    } else {
        row.column(place % 2, 2, 10.0)
    }
}

fn quit(context: &Context) -> Transition {
    let Some(failure) = context.store.disk.failure() else {
        if !context.party.has_company() {
            return Transition::Quit;
        }
        let question = Question::new(
            "END THE EVENING?",
            "The party breaks up, and tonight's standings go with it.",
        )
        .answer("STAY", "", |_| Transition::Pop)
        .held_answer("QUIT", "", |_| Transition::Quit);
        return Transition::Push(Route::Ask(question));
    };
    let text = format!(
        "{}. Saving is tried again every two seconds, and what is not saved is lost if you quit.",
        failure.briefly()
    );
    let question = Question::new("NOT ALL IS SAVED", text)
        .answer("STAY", "", |_| Transition::Pop)
        .answer("QUIT ANYWAY", "", |_| Transition::Quit);
    Transition::Push(Route::Ask(question))
}

impl Screen for Front {
    fn takes_drops(&self) -> bool {
        true
    }

    fn paste(&mut self, context: &mut Context, text: &str) -> Option<Transition> {
        shared_text::open(context, text)
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Transition {
        let buttons = buttons(context);
        self.move_focus(ui, buttons.len());
        draw_night(ui);
        let (cabinet, button) = ui.arriving(ui.age, |ui| {
            let chosen = (self.cabinet_row(ui), self.button_row(context, ui, buttons));
            self.draw_caption(context, ui);
            if ui.is_for_fingers() && ui.is_tall() && self.stands.len() > 1 {
                self.arrows(ui);
            }
            chosen
        });

        let transition = match (cabinet, button) {
            (Some(cabinet), _) => Transition::Push(Route::Modes(cabinet, None)),
            (None, Some(button)) => self.follow(context, button),
            (None, None) => return Transition::Stay,
        };
        ui.play(sounds::CHOOSE);
        transition
    }
}
