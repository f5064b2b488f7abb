//! A run from its countdown to its results, with the pause menu between.

mod calls;
mod charts;
mod pause;
mod results;

use afterglow_core::host::prelude::*;
use afterglow_core::host::{Button, Control, Run};
use afterglow_core::ui::{Ui, sounds::BACK};
use afterglow_core::{Canvas, Info, Mode, Rect, Text, ease, vec2};

use self::pause::{PauseChoice, PauseMenu};
use self::results::{Results, ResultsChoice};
use super::route::{Route, Transition};
use super::screen::{Activity, MAX_ANIMATION_STEP, Screen};
use super::sounds;
use crate::context::Context;
use crate::input::menu_bindings::RESTART;
use crate::input::{self, Event, PadId, Source};
use crate::overlays::Tool;
use crate::run::{Placing, Session};
use crate::window::Pointer;

// These are all in seconds. A beat is one number of a countdown.
const MATCH_BEAT: f32 = 0.65;
const SOLO_BEAT: f32 = 0.5;
const UNPAUSE_BEAT: f32 = 0.35;
const ROLL_CALL: f32 = 1.2;
/// Pads that were there at the start take a moment to be found.
const PAD_GRACE: f32 = 0.5;
/// The restart key or button has to be held this long, so that no slip ends a run.
const RESTART_HOLD: f32 = 0.5;
/// The time between the end of a run and its results.
const AFTERMATH: f32 = 1.8;

/// A longer gap between two frames pauses, because the player is not ready after it.
const LONGEST_FREEZE: f32 = 1.0;

enum Phase {
    RollCall,
    Countdown { beat: f32, last_called: Option<i32> },
    Playing { after_countdown: bool },
    Paused(PauseMenu),
    Aftermath(Placing),
    Results(Box<Results>),
}

impl Phase {
    fn countdown(beat: f32) -> Self {
        Self::Countdown {
            beat,
            last_called: None,
        }
    }
}

pub(super) struct Play {
    session: Session,
    phase: Phase,
    /// Seconds in this phase.
    age: f32,
    /// Seconds that the restart key has been held for.
    restart_held: Option<f32>,
    /// Whether it has been paused or continued, so that a countdown is no longer its first.
    has_stood_still: bool,
}

impl Play {
    pub fn new(session: Session) -> Self {
        let phase = if session.run().cabinet().info.go.is_none() {
            Phase::Playing {
                after_countdown: false,
            }
        } else if session.roster().entrants.len() > 1 {
            Phase::RollCall
        } else {
            Phase::countdown(SOLO_BEAT)
        };
        Self {
            session,
            phase,
            age: 0.0,
            restart_held: None,
            has_stood_still: false,
        }
    }

    /// A run that is continued gets a countdown in every game, to find one's place again.
    pub fn resumed(session: Session) -> Self {
        let mut play = Self::new(session);
        play.phase = Phase::countdown(MATCH_BEAT);
        play.has_stood_still = true;
        play
    }

    fn info(&self) -> &'static Info {
        self.session.run().cabinet().info
    }

    fn set_phase(&mut self, phase: Phase) {
        self.phase = phase;
        self.age = 0.0;
    }

    /// Whether presses go to the game.
    fn is_live(&self) -> bool {
        matches!(
            self.phase,
            Phase::RollCall | Phase::Countdown { .. } | Phase::Playing { .. }
        )
    }

    fn seat_without_pad(&self) -> Option<usize> {
        self.session.roster().seat_with(Source::NextPad)
    }

    fn pause(&mut self, context: &mut Context) {
        if self.is_live() {
            log::info!("paused at tick {}", self.session.run().tick());
            context.feedback.play(BACK);
            self.session.pause();
            self.has_stood_still = true;
            self.restart_held = None;
            self.set_phase(Phase::Paused(PauseMenu::default()));
        }
    }

    fn unpause(&mut self) {
        if self.seat_without_pad().is_none() {
            log::info!("resuming");
            self.set_phase(Phase::countdown(UNPAUSE_BEAT));
        }
    }

    fn restart(&mut self, context: &mut Context) -> Transition {
        self.restart_held = None;

        Transition::Replace(Route::Play(self.session.next_config(context)))
    }

    /// Returns whether the event began a hold.
    fn watch_restart_button(&mut self, context: &Context, event: Event) -> bool {
        let roster = self.session.roster();
        let is_alone = roster.people().count() <= 1;
        let is_own_device = event
            .pad()
            .is_none_or(|pad| roster.seat_of_pad(pad).is_some());
        let is_restart =
            is_own_device && self.session.controls().menu_action(context, event) == Some(RESTART);
        self.restart_held = match event {
            Event::Press { .. } if is_alone && is_restart => Some(0.0),
            Event::Release { control, .. }
                if is_restart || control == Control::Key("MouseLeft") =>
            {
                None
            }
            Event::PadLost(_)
            | Event::Touch {
                phase: input::Phase::Up | input::Phase::Cancelled,
                ..
            }
            | Event::Focus(false) => None,
            _ => self.restart_held,
        };
        is_alone && is_restart && self.restart_held.is_some()
    }

    /// Seats a second player who presses North on a pad of their own. It returns whether one did.
    fn drop_in(&mut self, context: &mut Context, event: Event) -> bool {
        let Event::Press {
            source: Source::Pad(pad),
            control: Control::Button(Button::North),
            ..
        } = event
        else {
            return false;
        };
        if !self.session.has_room() || self.session.controls().is_in_use(pad) {
            return false;
        }
        self.session.join(context, Some(pad));
        context.feedback.play(sounds::JOIN);
        true
    }

    /// Whether the game is kept from sight, so that a pause is no time to plan.
    fn is_hidden(&self) -> bool {
        let stands_still = match self.phase {
            Phase::Paused(_) => true,
            Phase::Countdown { beat, .. } => self.has_stood_still && self.age < 2.0 * beat,
            _ => false,
        };
        stands_still
            && self.session.is_ranked()
            && self.session.run().cabinet().is_hidden_in_pause()
    }

    fn draw_run(&mut self, context: &Context, canvas: &mut Canvas) {
        let all = canvas.bounds();
        if !self.session.has_ghost() {
            self.session.draw(context, canvas, all, self.is_live());
            return;
        }
        // The ghost is small, beside the run or above it.
        let (main, ghost) = if canvas.aspect() > 1.0 {
            let ghost = Rect::around(all.at(1.0, 0.5) - vec2(156.0, 0.0), vec2(270.0, 380.0));
            (
                Rect {
                    w: all.w - 300.0,
                    ..all
                },
                ghost,
            )
        } else {
            let ghost = Rect::around(all.at(0.5, 0.0) + vec2(0.0, 162.0), vec2(380.0, 220.0));
            (
                Rect {
                    y: all.y + 280.0,
                    h: all.h - 280.0,
                    ..all
                },
                ghost,
            )
        };
        self.session.draw(context, canvas, main, self.is_live());
        let palette = context.palette(self.info());
        canvas.tube_frame(ghost.grow(1.0), 2.0, palette.trim);
        canvas.text(
            ghost.at(0.5, 0.0) - vec2(0.0, 24.0),
            Text::large(16.0, palette.ink).centred(),
            "YOUR BEST",
        );
        self.session.draw_ghost(context, canvas, ghost);
    }

    /// Draws what lies over the run in this phase, and moves on to the next phase when it is time.
    fn phase_frame(&mut self, context: &mut Context, ui: &mut Ui) -> Transition {
        let info = self.info();
        let age = self.age;
        let lacks_pad = self.seat_without_pad().is_some();
        match &mut self.phase {
            Phase::RollCall if lacks_pad && age > PAD_GRACE => self.pause(context),
            Phase::RollCall if age > ROLL_CALL => self.set_phase(Phase::countdown(MATCH_BEAT)),
            Phase::RollCall => calls::roll_call(
                ui,
                info.roll_call,
                &self.session.run().setup().seats,
                age / ROLL_CALL,
            ),
            Phase::Countdown { beat, last_called } => {
                let beats = age / *beat;
                let number = 3 - beats as i32;
                if last_called.replace(number) != Some(number) {
                    ui.play(if number > 0 {
                        sounds::COUNT
                    } else {
                        sounds::GO
                    });
                }
                self.count_down(context, ui, number, beats.fract());
            }
            Phase::Playing { .. } if self.session.outcome().is_some() => self.conclude(context),
            Phase::Playing {
                after_countdown: true,
            } => {
                let word = info.go.unwrap_or("GO");
                ui.canvas
                    .countdown(ui.page, ui.palette, 0, word, age);
            }
            Phase::Paused(menu) => {
                if let Some(choice) =
                    ui.arriving(age, |ui| menu.frame(context, ui, &mut self.session))
                {
                    return self.follow_pause_choice(context, ui, choice);
                }
            }
            Phase::Aftermath(_) if self.session.is_test() => return Transition::Pop,
            Phase::Aftermath(placing) if age > AFTERMATH => {
                let placing = *placing;
                self.show_results(ui, placing);
            }
            Phase::Results(results) => {
                results.has_replay = context.store.has_replay(self.session.replay_name());
                let roster = self.session.roster();
                if let Some(choice) =
                    ui.arriving(age, |ui| results.frame(ui, roster, context.menu_source))
                {
                    return self.follow_results_choice(context, choice);
                }
            }
            Phase::Playing { .. } | Phase::Aftermath(_) => {}
        }
        Transition::Stay
    }

    fn count_down(&mut self, context: &mut Context, ui: &mut Ui, number: i32, progress: f32) {
        self.session.settle_controls();
        if self.seat_without_pad().is_some() && self.age > PAD_GRACE {
            self.pause(context);
        } else if number <= 0 {
            self.set_phase(Phase::Playing {
                after_countdown: true,
            });
        } else {
            ui.canvas.countdown(
                ui.page,
                ui.palette,
                number as u32,
                "",
                progress * SOLO_BEAT,
            );
        }
    }

    fn conclude(&mut self, context: &mut Context) {
        let placing = self.session.conclude(context);
        self.set_phase(Phase::Aftermath(placing));
    }

    fn show_results(&mut self, ui: &mut Ui, placing: Placing) {
        log::info!("the results are shown");
        self.session.close_replay();
        if placing.place == Some(0) {
            ui.play(sounds::RECORD);
        }
        self.set_phase(Phase::Results(Box::new(Results::new(
            &self.session,
            placing,
        ))));
    }

    fn follow_pause_choice(
        &mut self,
        context: &mut Context,
        ui: &mut Ui,
        choice: PauseChoice,
    ) -> Transition {
        let info = self.info();
        match choice {
            PauseChoice::Resume => {
                self.unpause();
                Transition::Stay
            }
            PauseChoice::Guide => Transition::Push(Route::Guide(info, self.session.run().mode())),
            PauseChoice::Restart => self.restart(context),
            PauseChoice::EndRun => {
                self.session.end_early("RUN ENDED");
                let placing = self.session.conclude(context);
                self.show_results(ui, placing);
                Transition::Stay
            }
            PauseChoice::Settings => Transition::Push(Route::SettingsInRun(info)),
            PauseChoice::Controls => {
                let first = self.session.roster().entrants.first();
                let profile = first
                    .and_then(|entrant| entrant.profile())
                    .map(String::from);
                Transition::Push(Route::Controls {
                    game: Some(info),
                    profile,
                })
            }
            PauseChoice::Quit => Transition::Pop,
        }
    }

    fn follow_results_choice(
        &mut self,
        context: &mut Context,
        choice: ResultsChoice,
    ) -> Transition {
        match choice {
            ResultsChoice::Again => self.restart(context),
            ResultsChoice::CheckIn => {
                Transition::Replace(Route::CheckInAgain(self.session.next_config(context)))
            }
            ResultsChoice::Watch => {
                Transition::Push(Route::Watch(self.session.replay_name().clone()))
            }
            ResultsChoice::Leave => Transition::Pop,
        }
    }

    /// Draws the bar that fills while the restart key is held, and returns whether it is full.
    fn restart_bar(&mut self, ui: &mut Ui) -> bool {
        let Some(held) = &mut self.restart_held else {
            return false;
        };
        *held += ui.seconds.min(MAX_ANIMATION_STEP);
        let bar = Rect::around(ui.page.centre(), vec2(280.0, 52.0));
        let filled = (*held / RESTART_HOLD).clamp(0.08, 1.0);
        ui.canvas.layer();
        ui.canvas.rect(bar, ui.palette.panel()).round(10.0);
        ui.cursor(
            Rect {
                w: bar.w * filled,
                ..bar
            },
            ui.palette.accent,
        );
        ui.canvas.text(
            bar.centre(),
            Text::large(20.0, ui.palette.ink).centred(),
            "RESTART",
        );
        *held >= RESTART_HOLD
    }
}

impl Screen for Play {
    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Transition {
        ui.set_game(self.info());
        // A run's first frames may be slow for building what they draw with.
        let is_under_way = matches!(self.phase, Phase::Playing { .. }) && ui.age > PAD_GRACE;
        if is_under_way && ui.seconds > LONGEST_FREEZE {
            self.pause(context);
        }
        if matches!(
            self.phase,
            Phase::Playing { .. } | Phase::Aftermath(_) | Phase::Results(_)
        ) {
            self.session.update(context, ui.seconds);
        }

        // Under a menu the game is only a hint of itself.
        let opacity = if matches!(self.phase, Phase::Paused(_) | Phase::Results(_)) {
            1.0 - 0.9 * ease::out(self.age * 6.0)
        } else {
            0.2 + 0.8 * ease::out(ui.age * 4.0)
        };
        if self.is_hidden() {
            ui.backdrop();
        } else {
            ui.canvas
                .faded(opacity, |canvas| self.draw_run(context, canvas));
        }
        ui.canvas.layer();
        if self.is_live() {
            calls::name_tag(ui, &self.session);
        }

        let transition = self.phase_frame(context, ui);
        self.age += ui.seconds.min(MAX_ANIMATION_STEP);
        if self.restart_bar(ui) {
            return self.restart(context);
        }
        transition
    }

    fn event(&mut self, context: &mut Context, event: Event) -> bool {
        if self.drop_in(context, event) {
            return true;
        }
        let lost_a_players_pad =
            matches!(event, Event::PadLost(pad) if self.session.controls().is_in_use(pad));
        let waiting_seat = self.seat_without_pad();
        self.session.event(event, context.time, !self.is_live());
        // The press that claims a seat does nothing else.
        if matches!(event, Event::Press { .. }) && waiting_seat != self.seat_without_pad() {
            return true;
        }
        if let Phase::Results(results) = &mut self.phase {
            results.event(event);
        }
        if self.watch_restart_button(context, event) {
            return true;
        }
        let is_pause_button = self.session.controls().is_pause_press(context, event);
        if is_pause_button && matches!(self.phase, Phase::Paused(_)) {
            self.unpause();
            return true;
        }
        if self.is_live() && (is_pause_button || lost_a_players_pad || event == Event::Focus(false))
        {
            self.pause(context);
            return true;
        }
        false
    }

    fn enter(&mut self, context: &mut Context) {
        self.session.catch_up(context);
        self.restart_held = None;
        if matches!(self.phase, Phase::Paused(_)) {
            self.session.follow_settings(context);
        }
    }

    fn replaced(&mut self, context: &mut Context) {
        self.session.abandon(context);
    }

    fn close(&mut self) {
        self.session.close_replay();
    }

    fn activity(&self) -> Activity {
        match self.phase {
            Phase::Paused(_) if self.restart_held.is_none() => Activity::Still,
            Phase::Paused(_) | Phase::Results(_) => Activity::Animated,
            _ if self.is_live() && self.session.controls().pointer().is_some() => {
                Activity::Playing(Pointer::Confined)
            }
            _ => Activity::Playing(Pointer::Hidden),
        }
    }

    fn claims_key(&self, key: &'static str) -> bool {
        self.session.controls().binds_key(key)
    }

    fn may_be_interrupted_by(&self, pad: PadId) -> bool {
        !self.is_live() || self.session.roster().seat_of_pad(pad).is_some()
    }

    fn subject(&self) -> Option<(&'static Info, &'static Mode)> {
        Some((self.info(), self.session.run().mode()))
    }

    fn run(&self) -> Option<&Run> {
        Some(self.session.run())
    }

    fn intensity(&self) -> Option<f32> {
        if self.is_live() {
            self.session.run().intensity()
        } else {
            None
        }
    }

    fn tools(&self) -> &'static [Tool] {
        if self.is_live() {
            &[Tool::Pause, Tool::Restart, Tool::Guide]
        } else {
            &[Tool::Guide]
        }
    }

    fn use_tool(&mut self, context: &mut Context, tool: Tool) {
        if tool == Tool::Restart {
            self.restart_held = Some(0.0);
        } else {
            self.pause(context);
        }
    }
}
