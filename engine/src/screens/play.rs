//! A run from its countdown to its results, with the pause menu between.

use afterglow_core::host::Command;
use afterglow_core::host::prelude::*;
use afterglow_core::{Info, Mode, Rect, Seating, Text, ease, vec2};

use super::calls;
use super::rebind::Rebind;
use super::results::{Chosen, Results};
use super::settings::SettingsScreen;
use super::{CheckIn, Go, Guide, Mood, Screen, Viewer};
use crate::Error;
use crate::context::Context;
use crate::devices::{Button, Control, Device, Event, Phase as Touch};
use crate::plan::Plan;
use crate::session::Session;
use crate::store::Suspended;
use crate::ui::{List, Menu, Nav, Tool, Ui, WARNING, sounds};
use crate::window::Pointer;

/// Seconds for each number of a countdown: at the start of a match, of a solo run, and after a pause.
const BEATS: [f32; 3] = [0.65, 0.5, 0.35];
/// Seconds for which the names of a match are shown.
const ROLL_CALL: f32 = 1.2;
/// Seconds to hold R or the toolbar's button for, so that no slip ends a run.
const RESTART_HOLD: f32 = 0.5;
/// Seconds between the end of a run and its results.
const AFTERMATH: f32 = 1.8;

enum Phase {
    RollCall,
    /// Seconds for each number.
    Countdown(f32),
    /// Whether a countdown led to it.
    Playing(bool),
    Paused(Menu),
    /// The run's place in its score table.
    Aftermath(Option<usize>),
    Results(Box<Results>),
}

pub(crate) struct Play {
    session: Session,
    phase: Phase,
    /// Seconds in this phase.
    age: f32,
    /// Seconds that the restart key has been held for.
    restarting: Option<f32>,
    /// The number of the countdown that was last sounded.
    called: Option<i32>,
}

impl Play {
    pub fn new(context: &Context, plan: Plan) -> Result<Self, Error> {
        let session = Session::start(context, plan)?;
        let phase = match session.plan.cabinet.info.go {
            None => Phase::Playing(false),
            Some(_) if session.plan.players.len() > 1 => Phase::RollCall,
            Some(_) => Phase::Countdown(BEATS[1]),
        };
        Ok(Self {
            session,
            phase,
            age: 0.0,
            restarting: None,
            called: None,
        })
    }

    pub fn resume(context: &Context, run: Suspended) -> Result<Self, Error> {
        let mut session = Session::resume(context, run)?;
        session.follow_settings(context);
        Ok(Self {
            session,
            phase: Phase::Countdown(BEATS[0]),
            age: 0.0,
            restarting: None,
            called: None,
        })
    }

    fn enter(&mut self, phase: Phase) {
        (self.phase, self.age, self.called) = (phase, 0.0, None);
    }

    fn is_live(&self) -> bool {
        matches!(
            self.phase,
            Phase::RollCall | Phase::Countdown(_) | Phase::Playing(_)
        )
    }

    fn pause(&mut self, context: &Context) {
        if self.is_live() {
            log::info!("paused at tick {}", self.session.run.tick());
            context.speaker.play(sounds::BACK.iter().copied());
            self.restarting = None;
            self.enter(Phase::Paused(Menu::default()));
        }
    }

    fn unpause(&mut self) {
        if self.seat_without_pad().is_none() {
            log::info!("resuming");
            self.enter(Phase::Countdown(BEATS[2]));
        }
    }

    fn restart(&mut self, context: &mut Context) {
        self.session.give_up(context);
        match Self::new(context, self.session.plan_again(context)) {
            Ok(again) => *self = again,
            Err(error) => context.toasts.show(error.briefly()),
        }
    }

    fn seat_without_pad(&self) -> Option<usize> {
        self.session
            .controls
            .players()
            .position(|player| player.lacks_pad())
    }

    fn is_solo(&self) -> bool {
        self.session.controls.people().count() <= 1
    }

    fn count_down(&mut self, context: &Context, ui: &mut Ui, beat: f32) {
        self.session.controls.settle();
        let (count, into_beat) = (3 - (self.age / beat) as i32, (self.age / beat).fract());
        if self.called.replace(count) != Some(count) {
            ui.sound = if count > 0 { sounds::COUNT } else { sounds::GO };
        }
        // Pads that were there at the start take a moment to be found.
        if self.seat_without_pad().is_some() && self.age > 0.5 {
            self.pause(context);
        } else if count <= 0 {
            self.enter(Phase::Playing(true));
        } else {
            calls::count(ui, count, into_beat, 1.0);
        }
    }

    fn pause_rows(&mut self, context: &mut Context, list: &mut List) -> Go {
        let (info, mut go) = (self.session.plan.cabinet.info, Go::Stay);
        if list.button("RESUME", "") {
            self.unpause();
        }
        for opt in self
            .session
            .run
            .mode()
            .options
            .iter()
            .filter(|opt| opt.is_live())
        {
            if let Some(value) = list.option(*opt, &self.session.run.setup().options) {
                self.session
                    .run
                    .command(Command::Set {
                        seat: None,
                        key: opt.key.into(),
                        value,
                    })
                    .ok();
            }
        }
        if self.session.run.mode().seating == Seating::DropIn {
            let help = "On another pad, or on half of the keyboard. (Y) on a pad joins too.";
            match self.session.has_room() {
                true if list.button("ADD PLAYER 2", help) => self.session.join(context, None),
                false if list.button("PLAYER 2 LEAVES", "The run goes on with one player.") => {
                    self.session.leave(context)
                }
                _ => {}
            }
        }
        if list.button("GUIDE", "The controls, and what everything is.") {
            go = Go::to(Guide::new(info, self.session.run.mode()));
        }
        if list.button("RESTART", "This run ends, and another begins.") {
            self.restart(context);
        }
        if list.button("SETTINGS", "Changes apply to this run too.") {
            go = Go::to(SettingsScreen::new(Some(info)));
        }
        if list.button("CONTROLS", "Change the keys and buttons.") {
            go = Go::to(Rebind::new(
                context,
                Some(info),
                self.session.plan.players[0].profile.clone(),
            ));
        }
        let kept = self.session.can_be_continued() && self.session.run.tick() > 0;
        go.or_back(list.button(
            "QUIT",
            if kept {
                "Continue brings you back to this moment."
            } else {
                ""
            },
        ))
    }

    fn pause_menu(&mut self, context: &mut Context, ui: &mut Ui, mut menu: Menu) -> Go {
        let mode = self.session.run.mode();
        let rows = 6
            + mode.options.iter().filter(|opt| opt.is_live()).count()
            + usize::from(mode.seating == Seating::DropIn);
        let area = Rect::around(
            ui.page.centre() + vec2(0.0, 30.0),
            vec2(440.0, 48.0 * rows as f32),
        );
        let centred = |style: Text| style.centred().within(680.0);
        ui.canvas.text(
            area.at(0.5, 0.0) - vec2(0.0, 70.0),
            centred(Text::large(56.0, ui.palette.trim).glow(1.0)),
            "PAUSED",
        );
        let go = ui.list(&mut menu, area, |list| self.pause_rows(context, list));
        let below = area.at(0.5, 1.0) + vec2(0.0, 30.0);
        if let Some(seat) = self.seat_without_pad() {
            let name = &self.session.run.setup().seats[seat].name;
            ui.canvas.text(
                below,
                centred(Text::large(20.0, WARNING)),
                format_args!("{name} HAS NO PAD"),
            );
            ui.canvas.text(
                below + vec2(0.0, 36.0),
                centred(Text::small(28.0, ui.palette.ink)),
                "Plug it in, or claim the seat with any button.",
            );
        } else {
            ui.canvas.text(
                below,
                centred(Text::small(28.0, ui.palette.muted())),
                ui.help,
            );
        }
        if ui.took(Nav::Back) {
            self.unpause();
        }
        if let Phase::Paused(kept) = &mut self.phase {
            *kept = menu;
        }
        go
    }

    fn follow(&mut self, context: &mut Context, chosen: Chosen) -> Go {
        match chosen {
            Chosen::Again => self.restart(context),
            Chosen::Watch => {
                return Go::try_to(context, Viewer::open(context, &self.session.entry.replay));
            }
            Chosen::CheckIn => {
                return Go::Instead(Box::new(CheckIn::again(self.session.plan_again(context))));
            }
            Chosen::Leave => return Go::Back,
        }
        Go::Stay
    }

    fn hold_restart(&mut self, context: &mut Context, ui: &mut Ui) {
        let Some(held) = &mut self.restarting else {
            return;
        };
        *held += ui.seconds.min(0.05);
        let bar = Rect::around(ui.page.centre(), vec2(280.0, 52.0));
        ui.canvas.rect(bar, ui.palette.panel()).round(10.0);
        ui.cursor(
            Rect {
                w: bar.w * (*held / RESTART_HOLD).clamp(0.08, 1.0),
                ..bar
            },
            ui.palette.accent,
        );
        ui.canvas.text(
            bar.centre(),
            Text::large(20.0, ui.palette.ink).centred(),
            "RESTART",
        );
        if *held >= RESTART_HOLD {
            self.restart(context);
        }
    }
}

impl Screen for Play {
    fn event(&mut self, context: &mut Context, event: Event) -> bool {
        if let Event::Press {
            device: Device::Pad(pad),
            control: Control::Button(Button::North),
            ..
        } = event
            && self.session.has_room()
            && self.session.controls.pad_of(0) != Some(pad)
        {
            self.session.join(context, Some(pad));
            context.speaker.play(sounds::JOIN.iter().copied());

            return true;
        }
        let was_seated = matches!(event, Event::PadLost(pad) if (0..self.session.plan.players.len()).any(|seat| self.session.controls.pad_of(seat) == Some(pad)));
        let lacked_pad = self.seat_without_pad();
        self.session.controls.event(event, context.time);
        if let Phase::Results(results) = &mut self.phase {
            results.event(event);
        }
        let letter = |key| {
            context
                .devices
                .letter(key)
                .filter(|_| !self.session.controls.binds_key(key))
        };
        let switches = match event {
            // The press that claims a seat does nothing else.
            Event::Press {
                device: Device::Pad(_),
                ..
            } if lacked_pad != self.seat_without_pad() => {
                return true;
            }
            Event::Press {
                control: Control::Key("Escape") | Control::Button(Button::Start),
                slip: false,
                ..
            } => true,
            Event::Press {
                control: Control::Key(key),
                ..
            } if letter(key) == Some('P') => true,
            Event::Press {
                control: Control::Key(key),
                ..
            }
            | Event::Release {
                control: Control::Key(key),
                ..
            } if letter(key) == Some('R') => {
                self.restarting =
                    (matches!(event, Event::Press { .. }) && self.is_solo()).then_some(0.0);
                false
            }
            Event::Release {
                control: Control::Key("MouseLeft"),
                ..
            }
            | Event::Touch {
                phase: Touch::Up | Touch::Cancelled,
                ..
            } => {
                self.restarting = None;
                false
            }
            _ => false,
        };
        match self.phase {
            Phase::Paused(_) if switches => self.unpause(),
            _ if self.is_live() && (switches || was_seated || event == Event::Focus(false)) => {
                self.pause(context)
            }
            _ => return false,
        }
        true
    }

    fn come_up(&mut self, context: &mut Context) {
        // While another screen was up, this one heard of no release and no pad.
        self.session.controls.catch_up(&context.devices);
        if matches!(self.phase, Phase::Paused(_)) {
            self.session.follow_settings(context);
        }
    }

    fn mood(&self) -> Mood {
        match self.phase {
            Phase::Paused(_) => Mood::Still,
            Phase::Results(_) => Mood::Lively,
            _ if self.is_live() && self.session.controls.pointer().is_some() => {
                Mood::Playing(Pointer::Confined)
            }
            _ => Mood::Playing(Pointer::Hidden),
        }
    }

    fn claims_key(&self, key: &'static str) -> bool {
        self.session.controls.binds_key(key)
    }

    fn subject(&self) -> Option<(&'static Info, &'static Mode)> {
        Some((self.session.plan.cabinet.info, self.session.run.mode()))
    }

    fn intensity(&self) -> Option<f32> {
        self.session.run.intensity().filter(|_| self.is_live())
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
            self.restarting = Some(0.0)
        } else {
            self.pause(context)
        }
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Go {
        let info = self.session.plan.cabinet.info;
        ui.palette = context.palette(info);
        if matches!(
            self.phase,
            Phase::Playing(_) | Phase::Aftermath(_) | Phase::Results(_)
        ) {
            self.session.advance(context, ui.seconds);
        }
        // Under a menu the game is only a hint of itself, so a pause is no time to plan.
        let dimmed = matches!(self.phase, Phase::Paused(_) | Phase::Results(_));
        let (opacity, live) = (
            if dimmed {
                1.0 - 0.9 * ease::out(self.age * 6.0)
            } else {
                0.2 + 0.8 * ease::out(ui.age * 4.0)
            },
            self.is_live(),
        );
        ui.canvas
            .faded(opacity, |canvas| self.session.draw(context, canvas, live));
        ui.canvas.layer();

        let (age, mut go) = (self.age, Go::Stay);
        match &mut self.phase {
            Phase::RollCall if age > ROLL_CALL => self.enter(Phase::Countdown(BEATS[0])),
            Phase::RollCall => calls::roll_call(
                ui,
                info.roll_call,
                &self.session.run.setup().seats,
                age / ROLL_CALL,
            ),
            Phase::Countdown(beat) => {
                let beat = *beat;
                self.count_down(context, ui, beat);
            }
            Phase::Playing(_) if self.session.run.outcome().is_some() => {
                let place = self.session.conclude(context);
                self.enter(Phase::Aftermath(place));
            }
            Phase::Playing(true) if age < 0.45 => calls::count(
                ui,
                info.go.unwrap_or("GO"),
                0.2 + age * 2.0,
                1.0 - age / 0.45,
            ),
            Phase::Paused(menu) => {
                let menu = menu.clone();
                go = ui.arriving(age, |ui| self.pause_menu(context, ui, menu));
            }
            Phase::Aftermath(place) if age > AFTERMATH => {
                let results = Results::new(&self.session, *place);
                self.session.close_replay();
                log::info!("the results are shown");
                self.enter(Phase::Results(Box::new(results)));
            }
            Phase::Results(results) => {
                if let Some(chosen) =
                    ui.arriving(age, |ui| results.frame(ui, &self.session.controls))
                {
                    go = self.follow(context, chosen);
                }
            }
            Phase::Playing(_) | Phase::Aftermath(_) => {}
        }
        self.age += ui.seconds.min(0.05);
        self.hold_restart(context, ui);
        go
    }
}
