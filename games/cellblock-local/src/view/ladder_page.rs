//! The ladder's page: the mugshots, and how far the player has climbed.

use afterglow_core::ui::{Menu, Nav, Ui, sounds};
use afterglow_core::{Files, Page, Rect, Request, Setup, Text, Visit, vec2};

use super::colors::{AMBER, GLOOM, MAGENTA};
use super::mugshot;
use crate::ladder::{self, LEVELS, RIVALS};
use crate::options::{RIVAL, RULES};

const GAP: f32 = 14.0;

#[derive(Default)]
pub struct LadderPage {
    setup: Setup,
    beaten: u8,
    /// Its focus is a rival, from 0.
    menu: Menu,
}

impl Page for LadderPage {
    fn enter(&mut self, visit: &Visit) {
        self.setup = visit.setup.clone();
        if self.setup.seats[0].name.is_empty() {
            self.setup.seats[0].name = ladder::GUEST.into();
        }
        self.beaten = ladder::beaten(&self.setup, visit.progress);
        self.menu.focus = self.next_rival();
    }

    fn frame(&mut self, ui: &mut Ui, _files: &mut dyn Files) -> Request {
        ui.begin_page("THE LADDER");
        let columns = ui.by_shape(6, 3);
        self.move_focus(ui, columns);
        let mut area = ui.content();
        self.draw_standing(ui, area.cut_top(50.0));

        let mut is_chosen = ui.took(Nav::Confirm);
        let mut cursor = area;
        for rival in 0..RIVALS.len() {
            let card = area
                .row(rival / columns, RIVALS.len().div_ceil(columns), GAP)
                .column(rival % columns, columns, GAP);
            if ui.hovers_over(card) {
                self.menu.focus = rival;
            }
            is_chosen |= ui.took_click(card);
            ui.arriving(ui.age - 0.02 * rival as f32, |ui| {
                self.draw_card(ui, card, rival)
            });
            if rival == self.menu.focus {
                cursor = card;
            }
        }
        self.menu
            .draw_cursor(ui, cursor.grow(3.0), ui.palette.accent);

        let is_next = self.menu.focus == self.next_rival();
        let is_bonus = self.menu.focus == usize::from(LEVELS);
        ui.help = if is_next && is_bonus {
            "You are over the wall, and the hound has your scent."
        } else if is_next {
            "Win, and you go up a rung."
        } else {
            "Spar with this rival. It changes nothing on the ladder."
        };
        if ui.end_page() {
            return Request::Close;
        }
        if !is_chosen {
            return Request::Stay;
        }
        ui.play(sounds::CHOOSE);
        let mut setup = self.setup.clone();
        setup.options.set_text(
            RIVAL,
            if is_next && is_bonus {
                ladder::BONUS.into()
            } else if is_next {
                ladder::NEXT.into()
            } else {
                (self.menu.focus + 1).to_string()
            },
        );
        Request::Play(setup)
    }
}

impl LadderPage {
    fn next_rival(&self) -> usize {
        self.beaten.min(LEVELS).into()
    }

    fn move_focus(&mut self, ui: &mut Ui, columns: usize) {
        // The last row has an empty place, which the cursor passes over.
        let places = RIVALS.len().next_multiple_of(columns);
        for (nav, step) in [
            (Nav::Right, 1),
            (Nav::Left, places - 1),
            (Nav::Down, columns),
            (Nav::Up, places - columns),
        ] {
            if !ui.took(nav) {
                continue;
            }
            self.menu.focus = (self.menu.focus + step) % places;
            if self.menu.focus >= RIVALS.len() {
                self.menu.focus = match nav {
                    Nav::Right => 0,
                    _ => RIVALS.len() - 1,
                };
            }
            ui.play(sounds::MOVE);
        }
    }

    fn draw_standing(&self, ui: &mut Ui, line: Rect) {
        let name = &self.setup.seats[0].name;
        let who = if name == ladder::GUEST {
            "You have".into()
        } else {
            format!("{name} has")
        };
        let count = if self.beaten > LEVELS {
            "all ten and the hound".into()
        } else if self.beaten == LEVELS {
            "all ten".into()
        } else {
            format!("{} of {LEVELS}", self.beaten)
        };
        let style = Text::small(32.0, ui.palette.ink).within(line.w);
        ui.canvas.text(
            line.at(0.0, 0.35),
            style,
            format_args!(
                "{who} beaten {count} by {} rules.",
                self.setup.options.text(RULES)
            ),
        );
    }

    fn draw_card(&self, ui: &mut Ui, mut card: Rect, rival: usize) {
        let is_beaten = rival < self.beaten.into();
        let is_next = rival == self.next_rival() && !is_beaten;
        ui.canvas.rect(card, GLOOM).round(6.0).crisp();
        card = card.grow(-6.0);
        let status = card.cut_bottom(28.0);
        let name = card.cut_bottom(34.0);
        let light = if is_next || rival == self.menu.focus {
            1.0
        } else if is_beaten {
            0.75
        } else {
            0.4
        };
        mugshot::draw(ui.canvas, card, rival as u8 + 1, light);
        ui.canvas.text(
            card.at(0.0, 0.0) + vec2(8.0, 20.0),
            Text::large(24.0, ui.palette.ink),
            rival + 1,
        );
        ui.canvas.text(
            name.at(0.5, 0.6),
            Text::small(32.0, ui.palette.ink).centred().within(name.w),
            RIVALS[rival],
        );
        if is_beaten {
            ui.canvas
                .tube(card.at(0.08, 0.92), card.at(0.92, 0.08), 5.0, MAGENTA);
            ui.canvas.text(
                status.centre(),
                Text::small(26.0, ui.palette.muted()).centred(),
                "BEATEN",
            );
        } else if is_next {
            ui.canvas.text(
                status.centre(),
                Text::small(26.0, AMBER).centred(),
                "YOU ARE HERE",
            );
        } else if rival == usize::from(LEVELS) {
            ui.canvas.text(
                status.centre(),
                Text::small(26.0, ui.palette.muted()).centred(),
                "BONUS",
            );
        }
    }
}
