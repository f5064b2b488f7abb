//! A match on screen: the names and the count, the game, and how each connection is doing.

use afterglow_core::ui::{Ui, WARNING};
use afterglow_core::{Color, MAX_SEATS, Rect, Text, vec2};
use afterglow_net::{Link, Millis};

use super::seats;
use crate::context::Context;
use crate::input::{Event, Source};
use crate::run::OnlineSession;
use crate::screens::sounds;
use crate::screens::widgets::calls;

/// One number of the count, and the time that the names are up for before it.
const BEAT: Millis = 650;
const ROLL_CALL: Millis = 1_250;
/// The seconds between the end of a match and its results.
const AFTERMATH: f32 = 1.8;

/// A lone player may change pads once the one in their hands has been still for this many seconds.
const PAD_CLAIM: f32 = 4.0;

#[derive(Default)]
pub(super) struct MatchView {
    /// What a lone player last pressed something on, and when.
    last_press: Option<(Source, f32)>,
    has_lost_pad: bool,
    last_called: Option<Millis>,
    /// The seconds since the count ended, once it has.
    since_start: Option<f32>,
    since_end: f32,
    /// Where each seat was last drawn while it was still playing.
    pub areas: [Option<Rect>; MAX_SEATS],
}

impl MatchView {
    pub fn has_shown_the_end(&self) -> bool {
        self.since_end > AFTERMATH
    }

    /// A lone player may use any device. But with no pause, a bystander's pad must not play for them.
    pub fn admits(&mut self, session: &OnlineSession, event: Event, time: f32) -> bool {
        let Some(play) = session
            .play
            .as_ref()
            .filter(|play| play.roster.seat_with(Source::Any).is_some())
        else {
            return true;
        };
        match event {
            Event::Press { source, .. } => {
                let is_claimed = self
                    .last_press
                    .is_some_and(|(other, at)| other != source && time - at < PAD_CLAIM);
                if is_claimed && source.is_pad() {
                    return false;
                }
                self.last_press = Some((source, time));
                self.has_lost_pad = false;
            }
            Event::PadLost(pad) if play.controls.is_in_use(pad) => {
                self.last_press = None;
                self.has_lost_pad = true;
            }
            _ => {}
        }
        true
    }

    pub fn frame(&mut self, context: &Context, ui: &mut Ui, session: &mut OnlineSession) {
        session.draw_match(context, ui.canvas);
        ui.canvas.layer();
        for (seat, area) in calls::marked_areas(ui, MAX_SEATS)
            .enumerate()
            .filter(|(_, area)| area.w > 0.0)
        {
            self.areas[seat] = Some(area);
        }
        if session.game().is_some_and(|game| game.ending().is_some()) {
            self.since_end += ui.seconds;
            return;
        }
        self.count_in(ui, session);
        draw_presence(ui, session);
        if let Some(text) = warning(session) {
            draw_warning(ui, &text);
        } else if self.has_lost_pad {
            draw_warning(ui, "YOUR PAD HAS GONE: USE ANOTHER, OR THE KEYS");
        }
    }

    fn count_in(&mut self, ui: &mut Ui, session: &OnlineSession) {
        let Some(game) = session.game() else {
            return;
        };
        let info = game.run.cabinet().info;
        let setup = game.run.setup();
        if let Some(age) = &mut self.since_start {
            if self.last_called.is_some() {
                calls::countdown(ui, setup.seats.len(), 0, info.go.unwrap_or("GO"), *age);
            }
            *age += ui.seconds;
            return;
        }
        // Someone who comes to watch in the middle gets no count.
        let has_begun = game.result().tick() > 0;
        let left = if has_begun {
            0
        } else {
            session.time_to_round().unwrap_or(Millis::MAX)
        };
        let number = left.div_ceil(BEAT);
        if number > 3 {
            let progress = 1.0 - (left - 3 * BEAT).min(ROLL_CALL) as f32 / ROLL_CALL as f32;
            calls::roll_call(ui, info.roll_call, setup, progress);
        } else if number > 0 {
            if self.last_called.replace(number) != Some(number) {
                ui.play(sounds::COUNT);
            }
            calls::countdown(
                ui,
                setup.seats.len(),
                number as u32,
                "",
                (number * BEAT - left) as f32 / 1000.0,
            );
        } else {
            if self.last_called.is_some() {
                ui.play(sounds::GO);
            }
            self.since_start = Some(0.0);
        }
    }
}

/// A tag over the right of each seat's area. The people at this screen are told which are theirs.
fn draw_presence(ui: &mut Ui, session: &OnlineSession) {
    let Some(play) = &session.play else {
        return;
    };
    let areas = calls::marked_areas(ui, play.roster.entrants.len());
    for (seat, area) in areas.enumerate().filter(|(_, area)| area.w > 0.0) {
        let (mut text, color) = seats::presence(ui, session, seat);
        let mut style = Text::small(24.0, color);
        if play.roster.people().any(|(own, _)| own == seat) {
            text = format!("YOU {text}");
            style = Text::small(
                24.0,
                if color == WARNING {
                    color
                } else {
                    ui.palette.accent
                },
            );
        }
        let mut anchor = area.at(0.76, 0.0) - vec2(0.0, 24.0);
        if !calls::has_room_for_words(area) {
            style = style.within(area.w);
            anchor = area.at(0.0, 0.0) + vec2(4.0, 16.0);
        }
        let width = ui.canvas.text(anchor, style, text);
        ui.canvas
            .rect(
                Rect::new(anchor.x - 5.0, anchor.y - 12.0, width + 10.0, 24.0),
                ui.palette.background,
            )
            .round(6.0);
    }
}

fn warning(session: &OnlineSession) -> Option<String> {
    let connection = &session.connection;
    let play = session.play.as_ref()?;
    let seconds_left = connection
        .client
        .time_to_forfeit(connection.now())
        .div_ceil(1000);
    match connection.link() {
        Link::Lagging => Some("THE SERVER IS NOT ANSWERING".into()),
        Link::Reconnecting if seconds_left > 0 => {
            Some(format!("RECONNECTING: {seconds_left} SECONDS LEFT"))
        }
        Link::Reconnecting => Some("STILL TRYING TO RECONNECT".into()),
        _ => {
            let seat = play.roster.seat_with(Source::NextPad)?;
            Some(format!(
                "{} HAS NO PAD",
                session.game()?.run.setup().seats[seat].name
            ))
        }
    }
}

/// It is at the very bottom, where it hides nobody's pieces.
fn draw_warning(ui: &mut Ui, text: &str) {
    ui.canvas.layer();
    let mut bounds = ui.bounds;
    let band = bounds.cut_bottom(48.0);
    ui.canvas
        .rect(band, WARNING.mix(Color::BLACK, 0.65))
        .crisp();
    ui.canvas.text(
        band.centre(),
        Text::small(36.0, Color::WHITE).centred().within(band.w),
        text,
    );
}
