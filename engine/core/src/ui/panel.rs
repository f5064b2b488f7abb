//! Things to press that stand anywhere on a page. The cursor goes to the nearest in each direction.

use super::list::Menu;
use super::sounds;
use super::state::{Nav, Ui};
use crate::{Rect, Vec2, vec2};

/// Straying to the side counts as this many times further than going straight on.
const SIDEWAYS_COST: f32 = 3.0;

/// The cursor among some controls, which are told apart by a `T`.
#[derive(Clone, Debug)]
pub struct Panel<T> {
    /// The control that it is on.
    pub focus: T,
    menu: Menu,
}

impl<T: Copy + PartialEq> Panel<T> {
    /// A cursor on this control.
    pub fn at(focus: T) -> Self {
        Self {
            focus,
            menu: Menu::default(),
        }
    }

    /// Moves the cursor and draws it. It returns the control that was chosen, if one was.
    pub fn frame(&mut self, ui: &mut Ui, controls: &[(T, Rect)]) -> Option<T> {
        let mut focused = *controls
            .iter()
            .find(|(control, _)| *control == self.focus)
            .or(controls.first())?;
        let directions = [
            (Nav::Left, vec2(-1.0, 0.0)),
            (Nav::Right, vec2(1.0, 0.0)),
            (Nav::Up, vec2(0.0, -1.0)),
            (Nav::Down, vec2(0.0, 1.0)),
        ];
        for (nav, direction) in directions {
            if ui.took(nav)
                && let Some(next) = nearest(controls, focused.1, direction)
            {
                focused = next;
                ui.play(sounds::MOVE);
            }
        }
        let mut is_chosen = ui.took(Nav::Confirm);
        for &(control, area) in controls {
            if ui.hovers_over(area) {
                focused = (control, area);
            }
            if focused.0 == control && ui.points_at(area) {
                is_chosen |= std::mem::take(&mut ui.frame.input.clicked);
            }
        }
        self.focus = focused.0;
        if is_chosen {
            self.menu.bump();
            ui.play(sounds::TURN);
        }
        self.menu.draw_cursor(ui, focused.1, ui.palette.accent);
        is_chosen.then_some(self.focus)
    }
}

fn nearest<T: Copy>(controls: &[(T, Rect)], from: Rect, direction: Vec2) -> Option<(T, Rect)> {
    let mut best = None;
    let mut least_cost = f32::MAX;
    for &(control, area) in controls {
        let offset = area.centre() - from.centre();
        let ahead = offset.dot(direction);
        let clearance = (area.size() + from.size()).dot(direction.abs()) / 2.0;
        let cost = ahead + SIDEWAYS_COST * offset.perp_dot(direction).abs();
        if ahead >= clearance - 1.0 && cost < least_cost {
            best = Some((control, area));
            least_cost = cost;
        }
    }
    best
}
