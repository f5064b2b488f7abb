//! The buttons under the results. In a party each person has a cursor of their own.

use std::collections::BTreeMap;

use afterglow_core::host::Run;
use afterglow_core::host::prelude::*;
use afterglow_core::ui::{HOLD_SECONDS, Menu, Nav, Ui, WARNING, sounds};
use afterglow_core::{Rect, Text, vec2};

use crate::context::Context;
use crate::party::Badge;
use crate::screens::widgets::{door, draw_person};

const GAP: f32 = 10.0;
const WIDEST_BUTTON: f32 = 300.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Choice {
    #[default]
    Again,
    CheckIn,
    Review,
    Watch,
    Leave,
}

#[derive(Default)]
struct Cursor {
    choice: Choice,
    wants_rematch: bool,
    /// Whether confirm went down on the button that the cursor is still on.
    is_pressing: bool,
}

pub(super) struct Choices {
    is_versus: bool,
    is_party: bool,
    has_review: bool,
    again: Option<&'static str>,
    /// Where nobody has company, there is only the one with no badge.
    cursors: BTreeMap<Option<Badge>, Cursor>,
    /// Whose cursor has the frame. The others are small figures.
    last_mover: Option<Badge>,
    frame: Menu,
}

impl Choices {
    pub fn new(run: &Run, is_party: bool, again: Option<&'static str>) -> Self {
        Self {
            is_versus: run.mode().has_check_in(),
            has_review: run.has_review(),
            is_party,
            again,
            cursors: BTreeMap::new(),
            last_mover: None,
            frame: Menu::default(),
        }
    }

    fn has_company(&self, context: &Context) -> bool {
        self.is_party && context.party.has_company()
    }

    fn follow_party(&mut self, context: &Context) {
        let owners = if self.has_company(context) {
            context
                .party
                .players()
                .map(|member| Some(member.badge))
                .collect()
        } else {
            vec![None]
        };
        if self.cursors.keys().any(|owner| !owners.contains(owner)) {
            // The votes were for a match with someone who has gone.
            self.cursors.clear();
        }
        for owner in &owners {
            self.cursors.entry(*owner).or_default();
        }
        if !owners.contains(&self.last_mover) {
            self.last_mover = owners.first().copied().flatten();
        }
    }

    pub fn frame(
        &mut self,
        context: &Context,
        ui: &mut Ui,
        area: Rect,
        has_replay: bool,
    ) -> Option<Choice> {
        let mut offered = vec![Choice::Again];
        if self.is_versus {
            offered.push(Choice::CheckIn);
        }
        if has_replay && self.has_review {
            offered.push(Choice::Review);
        }
        if has_replay {
            offered.push(Choice::Watch);
        }
        offered.push(Choice::Leave);
        self.follow_party(context);
        let mut chosen = self.navigate(context, ui, &offered);

        let count = offered.len();
        let area = Rect::around(
            area.centre(),
            vec2(
                area.w.min(ui.by_shape(
                    WIDEST_BUTTON * count as f32,
                    if ui.is_for_fingers() { 660.0 } else { 520.0 },
                )),
                area.h,
            ),
        );
        for (index, &choice) in offered.iter().enumerate() {
            let place = if !ui.is_tall() {
                area.column(index, count, GAP)
            } else if ui.is_for_fingers() {
                // Two rows, of which the second is the longer if they differ.
                let in_first = count / 2;
                if index < in_first {
                    area.row(0, 2, GAP).column(index, in_first, GAP)
                } else {
                    area.row(1, 2, GAP)
                        .column(index - in_first, count - in_first, GAP)
                }
            } else {
                area.row(index, count.max(5), GAP)
            };
            if ui.hovers_over(place)
                && let Some(cursor) = self.cursors.get_mut(&self.last_mover)
            {
                cursor.choice = choice;
            }
            let held = self.held_seconds(context, choice);
            self.draw_button(context, ui, place, choice, held);
            // The one mouse speaks for all.
            if ui.took_click(place) || held >= HOLD_SECONDS {
                chosen = Some(choice);
            }
        }
        if !self.cursors.is_empty() && self.cursors.values().all(|cursor| cursor.wants_rematch) {
            chosen = Some(Choice::Again);
        }
        if chosen.is_some() {
            ui.play(sounds::CHOOSE);
            for cursor in self.cursors.values_mut() {
                cursor.wants_rematch = false;
                cursor.is_pressing = false;
            }
        }
        chosen
    }

    /// With company, a rematch takes everyone's vote, and what takes everyone elsewhere takes a hold.
    fn navigate(&mut self, context: &Context, ui: &mut Ui, offered: &[Choice]) -> Option<Choice> {
        let nav = ui.input().nav.take()?;
        let has_company = self.has_company(context);
        let owner = if has_company {
            Some(context.party.presser(context.menu_source?)?.badge)
        } else {
            None
        };
        let cursor = self.cursors.get_mut(&owner)?;
        self.last_mover = owner;
        cursor.is_pressing = nav == Nav::Confirm;
        let index = offered
            .iter()
            .position(|choice| *choice == cursor.choice)
            .unwrap_or(0);
        let step = match nav {
            Nav::Confirm if !has_company => return Some(offered[index]),
            Nav::Back if !has_company => return Some(Choice::Leave),
            Nav::Confirm | Nav::Back => {
                cursor.wants_rematch = nav == Nav::Confirm && cursor.choice == Choice::Again;
                ui.play(sounds::TURN);
                return None;
            }
            Nav::Left | Nav::Up => offered.len() - 1,
            Nav::Right | Nav::Down => 1,
            _ => return None,
        };
        cursor.choice = offered[(index + step) % offered.len()];
        cursor.wants_rematch = false;
        ui.play(sounds::MOVE);
        None
    }

    fn held_seconds(&self, context: &Context, choice: Choice) -> f32 {
        let pressing = self.cursors.iter().filter(|(_, cursor)| {
            cursor.is_pressing && cursor.choice == choice && choice != Choice::Again
        });
        pressing
            .filter_map(|(owner, _)| door::held_seconds(context, (*owner)?, Nav::Confirm))
            .fold(0.0, f32::max)
    }

    fn label(&self, choice: Choice) -> String {
        let votes = self
            .cursors
            .values()
            .filter(|cursor| cursor.wants_rematch)
            .count();
        let label = match choice {
            Choice::Again if votes > 0 => {
                return format!("REMATCH? {votes} OF {}", self.cursors.len());
            }
            Choice::Again => self.again.unwrap_or(if self.is_versus {
                "REMATCH"
            } else {
                "PLAY AGAIN"
            }),
            Choice::CheckIn => "CHECK-IN",
            Choice::Review => "REVIEW",
            Choice::Watch => "WATCH THE REPLAY",
            Choice::Leave if self.is_party => "TO THE MENUS",
            Choice::Leave => "LEAVE",
        };
        label.into()
    }

    fn draw_button(
        &mut self,
        context: &Context,
        ui: &mut Ui,
        area: Rect,
        choice: Choice,
        held: f32,
    ) {
        let has_focus = self
            .cursors
            .get(&self.last_mover)
            .is_some_and(|cursor| cursor.choice == choice);
        let needs_hold = self.has_company(context) && choice != Choice::Again;
        let style = ui.row(area, has_focus).centred();
        let mut room = area;
        if needs_hold {
            ui.canvas.text(
                room.cut_right(62.0).at(0.4, 0.5),
                Text::small(24.0, ui.palette.muted()).centred(),
                "HOLD",
            );
        }
        ui.canvas.text(
            room.centre(),
            style.within(room.w - 8.0),
            self.label(choice),
        );
        ui.hold_progress(area, held, WARNING);

        let member = |owner: Option<Badge>| context.party.member(owner?);
        if has_focus {
            let color = member(self.last_mover).map_or(ui.palette.accent, |member| member.color());
            self.frame.draw_cursor(ui, area, color);
        }
        for (index, (owner, cursor)) in self.cursors.iter().enumerate() {
            let Some(member) = member(*owner) else {
                continue;
            };
            if cursor.choice == choice {
                let place = ui.by_shape(
                    area.at(0.0, 0.0) + vec2(30.0 + 40.0 * index as f32, -18.0),
                    area.at(0.0, 0.5) - vec2(84.0 - 22.0 * index as f32, 0.0),
                );
                let size = if cursor.wants_rematch {
                    ui.by_shape(2.0, 1.4)
                } else {
                    1.2
                };
                let color =
                    member
                        .color()
                        .alpha(if cursor.wants_rematch || choice != Choice::Again {
                            1.0
                        } else {
                            0.55
                        });
                ui.canvas.moved(place, size, |canvas| {
                    draw_person(canvas, vec2(0.0, 0.0), color)
                });
            }
        }
    }
}
