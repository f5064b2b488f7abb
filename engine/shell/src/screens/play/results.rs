//! The figures of a finished run, and what to do next.

use afterglow_core::host::MenuInput;
use afterglow_core::host::prelude::*;
use afterglow_core::ui::{Menu, Nav, Ui};
use afterglow_core::{Color, MAX_SEATS, Rect, Seating, Summary, Text, Vec2, ease, vec2};

use super::charts::{self, Column};
use crate::input::{Event, Source};
use crate::roster::Roster;
use crate::run::{Placing, Session};
use crate::screens::screen::MAX_ANIMATION_STEP;

const GOLD: Color = Color::hex(0xffc53d);
/// The buttons work only after this long without a press, so that mashing cannot dismiss a match.
const LOCK_SECONDS: f32 = 0.6;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum ResultsChoice {
    Again,
    CheckIn,
    Watch,
    Leave,
}

pub(super) struct Results {
    headline: &'static str,
    /// The winner or the record, and its colour.
    banner: Option<(String, Color)>,
    is_record: bool,
    /// A replay that could not be saved cannot be watched.
    pub has_replay: bool,
    columns: Vec<Column>,
    summary: Summary,
    /// The graph of the best run before this one.
    best_pace: Vec<f32>,
    is_versus: bool,
    has_several_seats: bool,
    locked_seconds: f32,
    age: f32,
    menu: Menu,
}

fn placing_banner(placing: Placing) -> Option<(String, Color)> {
    let place = placing.place.map(|place| match place {
        1 => "2ND PLACE".into(),
        2 => "3RD PLACE".into(),
        _ => format!("{}TH PLACE", place + 1),
    });
    let text = match place {
        _ if placing.place == Some(0) => "★ NEW RECORD ★".into(),
        Some(place) if placing.is_personal_best => format!("YOUR BEST, AND {place}"),
        None if placing.is_personal_best => "YOUR BEST YET".into(),
        place => place?,
    };
    Some((text, GOLD))
}

/// The people who have something to press.
fn voters(roster: &Roster) -> impl Iterator<Item = (usize, Source)> {
    roster
        .people()
        .filter(|(_, source)| !matches!(source, Source::NextPad | Source::SparePad))
}

impl Results {
    pub fn new(session: &Session, placing: Placing) -> Self {
        let run = session.run();
        let outcome = session.outcome().unwrap_or_default();
        let seats = &run.setup().seats;
        // Players who share one score share one column.
        let column_count = if run.mode().seating == Seating::DropIn {
            1
        } else {
            MAX_SEATS
        };
        let column = |seat: &afterglow_core::Seat| Column {
            name: seat.name.clone(),
            wants_rematch: false,
        };
        let columns: Vec<_> = seats.iter().take(column_count).map(column).collect();
        let winner = outcome.winner.and_then(|seat| {
            Some((
                format!("{} WINS", columns.get(seat)?.name),
                Color::SEATS[seat],
            ))
        });
        Self {
            headline: outcome.headline,
            banner: winner.or(placing_banner(placing)),
            is_record: placing.place == Some(0),
            has_replay: true,
            columns,
            summary: run.summary(),
            best_pace: session
                .best()
                .map(|best| best.pace.clone())
                .unwrap_or_default(),
            is_versus: run.mode().has_check_in(),
            has_several_seats: seats.len() > 1,
            locked_seconds: LOCK_SECONDS,
            age: 0.0,
            menu: Menu::default(),
        }
    }

    fn is_locked(&self) -> bool {
        self.locked_seconds > 0.0
    }

    pub fn event(&mut self, event: Event) {
        if self.is_locked() && self.has_several_seats && matches!(event, Event::Press { .. }) {
            self.locked_seconds = LOCK_SECONDS;
        }
    }

    /// `pressed_by` is whose press the menu is acting on.
    pub fn frame(
        &mut self,
        ui: &mut Ui,
        roster: &Roster,
        pressed_by: Option<Source>,
    ) -> Option<ResultsChoice> {
        let seconds = ui.seconds.min(MAX_ANIMATION_STEP);
        self.age += seconds;
        self.locked_seconds -= seconds;

        let [figures, graph_area, buttons] = self.layout(ui);
        self.draw_headlines(ui);
        charts::draw_figures(ui, figures, &self.summary, &self.columns, self.age);
        if let Some(graph) = &self.summary.graph {
            charts::draw_graph(ui, graph_area, graph, &self.best_pace, self.age);
        }
        if self.is_record {
            charts::draw_confetti(ui, self.age, GOLD);
        }

        let mut opacity = 1.0;
        if self.is_locked() {
            *ui.input() = MenuInput::default();
            opacity = 0.35;
        }
        let choice = ui.transformed(Vec2::ZERO, 1.0, opacity, |ui| {
            self.buttons(ui, buttons, roster)
        })?;
        if choice == ResultsChoice::Again && !self.vote_for_rematch(roster, pressed_by) {
            return None;
        }
        Some(choice)
    }

    /// The areas of the figures, the graph and the buttons.
    fn layout(&self, ui: &Ui) -> [Rect; 3] {
        if ui.is_tall() {
            [
                Rect::new(40.0, 230.0, 640.0, 420.0),
                Rect::new(40.0, 666.0, 640.0, 320.0),
                Rect::new(140.0, 1020.0, 440.0, 200.0),
            ]
        } else if self.columns.len() > 1 {
            [
                Rect::new(60.0, 172.0, 1160.0, 286.0),
                Rect::new(60.0, 474.0, 744.0, 220.0),
                Rect::new(820.0, 474.0, 400.0, 220.0),
            ]
        } else {
            [
                Rect::new(60.0, 172.0, 500.0, 340.0),
                Rect::new(576.0, 172.0, 644.0, 340.0),
                Rect::new(420.0, 532.0, 440.0, 192.0),
            ]
        }
    }

    fn draw_headlines(&self, ui: &mut Ui) {
        let anchor = vec2(ui.page.w / 2.0, ui.by_shape(62.0, 110.0));
        let width = ui.page.w - 80.0;
        let large = |size, color| Text::large(size, color).centred().glow(1.0).within(width);
        ui.canvas
            .text(anchor, large(48.0, ui.palette.trim), self.headline);
        if let Some((text, color)) = &self.banner {
            let color = if ui.canvas.is_light() {
                color.mix(Color::BLACK, 0.35)
            } else {
                *color
            };
            ui.canvas.text(
                anchor + vec2(0.0, 66.0),
                large(32.0, color).zoom(ease::pop(self.age * 2.5)),
                text,
            );
        }
    }

    fn buttons(&mut self, ui: &mut Ui, area: Rect, roster: &Roster) -> Option<ResultsChoice> {
        let again = self.again_label(roster);
        let mut choice = None;
        ui.list(&mut self.menu, area, |list| {
            if list.button(again, "") {
                choice = Some(ResultsChoice::Again);
            }
            if self.is_versus && list.button("CHECK IN AGAIN", "") {
                choice = Some(ResultsChoice::CheckIn);
            }
            if self.has_replay && list.button("WATCH THE REPLAY", "") {
                choice = Some(ResultsChoice::Watch);
            }
            if list.button("LEAVE", "") {
                choice = Some(ResultsChoice::Leave);
            }
        });
        if ui.took(Nav::Back) {
            return Some(ResultsChoice::Leave);
        }
        choice
    }

    fn again_label(&self, roster: &Roster) -> String {
        let votes = self.votes(roster);
        if votes > 0 {
            return format!("REMATCH? {votes} OF {}", voters(roster).count());
        }
        let usual = if self.is_versus {
            "REMATCH"
        } else {
            "PLAY AGAIN"
        };
        self.summary.again.unwrap_or(usual).into()
    }

    fn votes(&self, roster: &Roster) -> usize {
        let has_voted = |seat: usize| {
            self.columns
                .get(seat)
                .is_some_and(|column| column.wants_rematch)
        };
        voters(roster).filter(|(seat, _)| has_voted(*seat)).count()
    }

    /// Counts a vote, and returns whether everyone has now voted. The one mouse speaks for all.
    fn vote_for_rematch(&mut self, roster: &Roster, pressed_by: Option<Source>) -> bool {
        let Some(pressed_by) = pressed_by else {
            return true;
        };
        if !self.is_versus || voters(roster).count() < 2 {
            return true;
        }
        for (seat, source) in voters(roster) {
            let is_theirs = match (source, pressed_by) {
                (_, Source::Pad(pad)) => roster.seat_of_pad(pad) == Some(seat),
                (Source::Any | Source::Keys, _) => true,
                _ => source == pressed_by,
            };
            if is_theirs && let Some(column) = self.columns.get_mut(seat) {
                column.wants_rematch = true;
            }
        }
        self.votes(roster) == voters(roster).count()
    }
}
