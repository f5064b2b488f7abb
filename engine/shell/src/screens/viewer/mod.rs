//! Watching a replay: pause, step, change speed, seek, take over, and go through its review.

mod buttons;
mod marks;
mod player;
mod readout;
mod review;
mod seek_bar;
mod share;

use afterglow_core::host::{DrawParams, Playback, Run, Timeline, find_game};
use afterglow_core::review::{Analysis, Note};
use afterglow_core::ui::Ui;
use afterglow_core::{Info, Mode, Music, Rect, SetupError};

use self::buttons::{Button, Buttons, TRANSPORT};
use self::player::Player;
use self::seek_bar::{Seek, SeekBar};
pub(super) use self::share::share_question;
use super::route::{Route, Share, Transition};
use super::screen::{Activity, Screen};
use super::shared_text;
use crate::context::Context;
use crate::run::{RunConfig, RunKind};

const SPEEDS: [f32; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const NORMAL_SPEED: usize = 2;
const SEEK_BAR_HEIGHT: f32 = 32.0;

/// What is above the seek bar.
#[derive(Clone, Copy, PartialEq)]
enum Page {
    Game,
    Summary,
    /// An index into the seat's notes.
    Note(usize),
}

pub(super) struct Viewer {
    timeline: Timeline<Player>,
    /// An index into [`SPEEDS`].
    speed: usize,
    buttons: Buttons,
    /// Whose pieces, keys and marks it follows.
    seat: usize,
    analysis: Option<Box<dyn Analysis>>,
    page: Page,
}

fn first_person(run: &Run) -> usize {
    let mut seats = run.setup().seats.iter();
    seats.position(|seat| seat.cpu.is_none()).unwrap_or(0)
}

/// The rows of buttons that suit a run.
fn button_rows(run: &Run, is_reviewed: bool) -> Vec<Vec<Button>> {
    let mut rows = vec![TRANSPORT.to_vec()];
    if run.game().headway(0).is_none() {
        return rows;
    }
    let mut study = vec![Button::PreviousPiece, Button::NextPiece];
    if is_reviewed {
        study.extend([
            Button::PreviousMark,
            Button::NextMark,
            Button::TryAgain,
            Button::Summary,
        ]);
    } else if run.has_review() {
        study.push(Button::Review);
    }
    if run.setup().seats.len() > 1 {
        study.push(Button::NextPlayer);
    }
    study.push(Button::Board);
    rows.push(study);
    rows
}

impl Viewer {
    pub fn new(playback: Playback, tick: u32) -> Self {
        Self {
            speed: NORMAL_SPEED,
            buttons: Buttons::new(button_rows(&playback.run, false), Button::Pause),
            seat: first_person(&playback.run),
            analysis: None,
            page: Page::Game,
            timeline: Timeline::new(Player::new(playback, tick)),
        }
    }

    /// It opens on the summary, and follows this seat or else the first person's.
    pub fn reviewing(playback: Playback, analysis: Box<dyn Analysis>, seat: Option<usize>) -> Self {
        let mut viewer = Self::new(playback, 0);
        viewer.buttons = Buttons::new(button_rows(viewer.timeline.run(), true), Button::NextMark);
        viewer.seat = seat.unwrap_or(viewer.seat).min(analysis.seats().len() - 1);
        viewer.analysis = Some(analysis);
        viewer.show(Page::Summary);
        viewer
    }

    fn is_paused(&self) -> bool {
        self.timeline.source.is_paused
    }

    fn notes(&self) -> &[Note] {
        match &self.analysis {
            Some(analysis) => &analysis.seats()[self.seat].notes,
            None => &[],
        }
    }

    fn show(&mut self, page: Page) {
        self.page = page;
        match page {
            Page::Game => {}
            Page::Summary => self.timeline.source.is_paused = true,
            Page::Note(index) => self.timeline.source.pause_at(self.notes()[index].tick),
        }
    }

    /// Past either end of the marks is the summary.
    fn step_mark(&mut self, is_forward: bool) {
        let tick = self.timeline.source.tick();
        let passed = self.notes().partition_point(|note| note.tick < tick);
        let index = match (self.page, is_forward) {
            (Page::Summary, true) => Some(0),
            (Page::Summary, false) => self.notes().len().checked_sub(1),
            (Page::Note(index), true) => Some(index + 1),
            (Page::Note(index), false) => index.checked_sub(1),
            (Page::Game, true) => Some(passed),
            (Page::Game, false) => passed.checked_sub(1),
        };
        match index {
            Some(index) if index < self.notes().len() => self.show(Page::Note(index)),
            _ => self.show(Page::Summary),
        }
    }

    fn press(&mut self, context: &mut Context, button: Button) -> Transition {
        let player = &mut self.timeline.source;
        let tick = player.tick();
        match button {
            Button::Pause if player.is_at_the_end() => {
                player.is_paused = false;
                player.seek(0);
            }
            Button::Pause => player.is_paused = !player.is_paused,
            Button::StepBack => player.pause_at(tick.saturating_sub(1)),
            Button::Step => player.pause_at(tick + 1),
            Button::PreviousPiece => player.go_to_previous_piece(self.seat),
            Button::NextPiece => player.go_to_next_piece(self.seat),
            Button::Slower => self.speed = self.speed.saturating_sub(1),
            Button::Faster => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Button::PreviousMark => self.step_mark(false),
            Button::NextMark => self.step_mark(true),
            Button::Summary => self.show(Page::Summary),
            Button::NextPlayer => self.follow_next_player(),
            Button::Review => {
                player.is_paused = true;
                let replay = Box::new(player.playback.replay().clone());
                return Transition::Replace(Route::ReviewOf(replay, self.seat));
            }
            Button::TakeOver => return self.take_over(context).into(),
            Button::TryAgain => return self.try_again(context).into(),
            Button::Board => return self.share().into(),
            Button::Leave => return Transition::Pop,
        }
        if button.moves_play() {
            self.page = Page::Game;
        }
        Transition::Stay
    }

    fn follow_next_player(&mut self) {
        self.seat = (self.seat + 1) % self.timeline.run().setup().seats.len();
        if let Page::Note(_) = self.page {
            self.show(Page::Summary);
        }
    }

    fn share(&mut self) -> Option<Route> {
        let player = &mut self.timeline.source;
        player.is_paused = true;
        let game = player.playback.run.game();
        Some(Route::Share(Box::new(Share {
            replay: player.playback.replay().clone(),
            seat: self.seat,
            position: game.position(self.seat)?,
            code: game.transcriber(self.seat).map(|moment| moment.text()),
        })))
    }

    fn take_over(&mut self, context: &mut Context) -> Option<Route> {
        if self.timeline.run().outcome().is_some() {
            context
                .toasts
                .show("Go back to before the end, then take over");
            return None;
        }
        self.timeline.source.is_paused = true;
        let so_far = self.timeline.source.playback.so_far();
        let config = RunConfig::practice(self.timeline.run(), so_far, context.store.settings());
        route_to_play(context, config)
    }

    /// Hands over the position of the mark on screen, or of the last that play has passed.
    fn try_again(&mut self, context: &mut Context) -> Option<Route> {
        let tick = self.timeline.source.tick();
        let index = match self.page {
            Page::Note(index) => Some(index),
            Page::Game => self.notes().iter().rposition(|note| note.tick <= tick),
            Page::Summary => None,
        };
        let Some(index) = index else {
            context.toasts.show("Go to a mark, then try it again");
            return None;
        };
        self.show(Page::Note(index));
        let (game, setup) = self.analysis.as_ref()?.retry(&self.notes()[index]);
        let config = find_game(context.games, game).and_then(|cabinet| {
            let mut roster = context.solo_roster(cabinet.info);
            roster.adopt(&setup.seats);
            Ok(RunConfig {
                kind: RunKind::Test,
                ..RunConfig::from_setup(cabinet, &setup, roster)?
            })
        });
        route_to_play(context, config)
    }

    fn draw_game(&self, context: &Context, ui: &mut Ui, mut area: Rect) {
        let run = self.timeline.run();
        if run.game().headway(self.seat).is_some() {
            readout::draw(ui, &mut area, &self.timeline.source, self.seat);
        }
        let blend = if self.is_paused() {
            1.0
        } else {
            self.timeline.blend()
        };
        let params = DrawParams {
            blend,
            ..context.draw_params()
        };
        ui.canvas.viewport(area, |canvas| run.draw(canvas, &params));
    }

    fn draw_page(&self, context: &Context, ui: &mut Ui, picture: Rect) {
        let run = self.timeline.run();
        let Some(analysis) = self.analysis.as_deref() else {
            return self.draw_game(context, ui, picture);
        };
        let mut area = picture.overlap(ui.page.grow(-12.0));
        // The toolbar has the top of a tall window.
        area.cut_top(ui.by_shape(0.0, 60.0));
        match self.page {
            Page::Game => self.draw_game(context, ui, picture),
            Page::Summary => review::draw_summary(ui, area, run, analysis, self.seat),
            Page::Note(index) => review::draw_note(ui, area, run, analysis, (self.seat, index)),
        }
    }
}

fn route_to_play(context: &mut Context, config: Result<RunConfig, SetupError>) -> Option<Route> {
    match config {
        Ok(config) => Some(Route::Play(config)),
        Err(cause) => {
            context.report(&cause.into());
            None
        }
    }
}

impl Screen for Viewer {
    fn takes_drops(&self) -> bool {
        true
    }

    fn paste(&mut self, context: &mut Context, text: &str) -> Option<Transition> {
        shared_text::open(context, text)
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Transition {
        if let Some(goal) = self.timeline.source.goal {
            self.timeline.source.seek(goal);
        } else if !self.is_paused() {
            self.timeline.advance(ui.seconds, SPEEDS[self.speed]);
            context.take_feedback(&mut self.timeline.source.playback.run, |_| None);
        }
        if let Some(failure) = self.timeline.source.failure.take() {
            context
                .toasts
                .show(format!("This replay stops here: {failure}"));
        }

        ui.palette = context.palette(self.timeline.run().cabinet().info);
        if self.page != Page::Game {
            ui.backdrop();
        }
        let picture = Rect {
            h: ui.bounds.h - ui.target(SEEK_BAR_HEIGHT) - self.buttons.height(ui) - 4.0,
            ..ui.bounds
        };
        self.draw_page(context, ui, picture);

        let player = &self.timeline.source;
        let seek_bar = SeekBar {
            row: Rect {
                y: picture.bottom() + 2.0,
                h: ui.target(SEEK_BAR_HEIGHT),
                ..ui.by_shape(
                    ui.content(),
                    ui.page.grow(20.0).overlap(ui.bounds).grow(-4.0),
                )
            },
            tick: player.tick(),
            length: player.playback.length(),
            speed: SPEEDS[self.speed],
            notes: self.notes(),
            has_focus: self.buttons.is_on_seek_bar(),
        };
        let row = seek_bar.row;
        match seek_bar.frame(ui) {
            Some(Seek::Note(index)) => self.show(Page::Note(index)),
            Some(Seek::Tick(tick)) => {
                self.page = Page::Game;
                self.timeline.source.seek(tick);
            }
            None => {}
        }
        let is_playing = !self.is_paused() && !self.timeline.source.is_at_the_end();
        match self.buttons.frame(ui, row, is_playing) {
            Some(button) => self.press(context, button),
            None => Transition::Stay,
        }
    }

    fn subject(&self) -> Option<(&'static Info, &'static Mode)> {
        let run = self.timeline.run();
        Some((run.cabinet().info, run.mode()))
    }

    fn run(&self) -> Option<&Run> {
        Some(self.timeline.run())
    }

    fn music(&self) -> Option<&'static Music> {
        Some(self.timeline.run().game().music())
    }

    fn intensity(&self) -> Option<f32> {
        if self.is_paused() {
            None
        } else {
            self.timeline.run().intensity()
        }
    }

    fn activity(&self) -> Activity {
        if self.is_paused() && self.timeline.source.goal.is_none() {
            Activity::Still
        } else {
            Activity::Animated
        }
    }
}
