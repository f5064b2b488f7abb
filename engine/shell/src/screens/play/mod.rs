//! A run from its countdown to its results, with the pause menu between.

mod pause;
mod picture;
mod restart;
mod results;

use afterglow_core::host::prelude::*;
use afterglow_core::host::{Button, Control, Run};
use afterglow_core::ui::{Ui, sounds::BACK};
use afterglow_core::{Info, Mode, Music, ease};
use restart::RestartHold;

use self::pause::{PauseChoice, PauseMenu};
use self::results::{Choice, Results};
use super::route::{Route, Transition};
use super::screen::{Activity, MAX_ANIMATION_STEP, Screen};
use super::sounds;
use super::widgets::calls;
use crate::context::Context;
use crate::input::{Event, MenuOwner, PadId, Source};
use crate::overlays::Tool;
use crate::party::{Badge, Handover};
use crate::return_point::ReturnPoint;
use crate::run::{Placing, RunConfig, Session};
use crate::window::Pointer;

// These are all in seconds. A beat is one number of a countdown.
const MATCH_BEAT: f32 = 0.65;
const SOLO_BEAT: f32 = 0.5;
const UNPAUSE_BEAT: f32 = 0.35;
const ROLL_CALL: f32 = 1.2;
/// Pads that were there at the start take a moment to be found.
const PAD_GRACE: f32 = 0.5;
/// The time between the end of a run and its results.
const AFTERMATH: f32 = 1.8;

/// A longer gap between two frames pauses, because the player is not ready after it.
const LONGEST_FREEZE: f32 = 1.0;

enum Phase {
    RollCall,
    Countdown {
        beat: f32,
        last_called: Option<i32>,
    },
    Playing {
        after_countdown: bool,
    },
    Paused(PauseMenu),
    /// With the seats that change hands, if it was the party's match.
    Aftermath(Placing, Option<Vec<Handover>>),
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
    restart: RestartHold,
    /// Whether it has been paused or continued, so that a countdown is no longer its first.
    has_stood_still: bool,
}

impl Play {
    pub fn new(session: Session) -> Self {
        let phase = if session.is_quick() || session.run().cabinet().info.go.is_none() {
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
            restart: RestartHold::default(),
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

    pub fn paused(session: Session) -> Self {
        let mut play = Self::resumed(session);
        play.phase = Phase::Paused(PauseMenu::new(MenuOwner::Everyone));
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

    /// `by` is the device that asked, if one did.
    fn pause(&mut self, context: &mut Context, by: Option<Source>) {
        if !self.is_live() {
            return;
        }
        log::info!("paused at tick {}", self.session.run().tick());
        context.feedback.play(BACK);
        self.session.pause();
        self.has_stood_still = true;
        self.restart.cancel();
        let has_company = self.session.roster().people().count() > 1 || context.party.has_company();
        let owner = if has_company {
            by.map_or(MenuOwner::Vacant, MenuOwner::of)
        } else {
            MenuOwner::Everyone
        };
        self.set_phase(Phase::Paused(PauseMenu::new(owner)));
    }

    fn unpause(&mut self) {
        if self.session.seat_without_pad().is_some() {
            return;
        }
        log::info!("resuming");
        if self.session.is_quick() {
            self.session.settle_controls();
            self.set_phase(Phase::Playing {
                after_countdown: false,
            });
        } else {
            self.set_phase(Phase::countdown(UNPAUSE_BEAT));
        }
    }

    /// After its results, the party's next match is for whoever is seated by then, and a solo run is
    /// for whoever asks.
    fn next_config(&self, context: &mut Context) -> RunConfig {
        let mut config = self.session.next_config(context);
        let is_members_solo = matches!(&config.roster.entrants[..], [only] if only.badge.is_some());
        if matches!(self.phase, Phase::Results(_)) && config.roster.is_party {
            context.party.fill(&mut config.roster, self.info());
        } else if matches!(self.phase, Phase::Results(_))
            && is_members_solo
            && context.party.has_company()
        {
            config.roster = context.solo_roster(self.info());
        }
        config
    }

    fn restart(&mut self, context: &mut Context) -> Transition {
        self.restart.cancel();
        Transition::Replace(Route::Play(self.next_config(context)))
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

    /// Draws what lies over the run in this phase, and moves on to the next phase when it is time.
    fn phase_frame(&mut self, context: &mut Context, ui: &mut Ui) -> Transition {
        let info = self.info();
        let age = self.age;
        let seats = self.session.roster().entrants.len();
        match &mut self.phase {
            Phase::RollCall if age > ROLL_CALL => self.set_phase(Phase::countdown(MATCH_BEAT)),
            Phase::RollCall => calls::roll_call(
                ui,
                info.roll_call,
                self.session.run().setup(),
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
                self.count_down(ui, number, beats.fract());
            }
            Phase::Playing { .. } if self.session.outcome().is_some() => self.conclude(context),
            Phase::Playing {
                after_countdown: true,
            } => {
                // A game's own word is for its start.
                let word = if self.has_stood_still {
                    "GO"
                } else {
                    info.go.unwrap_or("GO")
                };
                calls::countdown(ui, seats, 0, word, age);
            }
            Phase::Paused(menu) => {
                if let Some(choice) =
                    ui.arriving(age, |ui| menu.frame(context, ui, &mut self.session))
                {
                    return self.follow_pause_choice(context, choice);
                }
            }
            Phase::Aftermath(..) if self.session.is_quick() => return Transition::Pop,
            Phase::Aftermath(placing, handovers) if age > AFTERMATH => {
                let placing = *placing;
                let handovers = handovers.take();
                self.show_results(context, placing, handovers);
            }
            Phase::Results(results) => {
                let has_replay = context.store.has_replay(self.session.replay_name());
                if let Some(choice) = ui.arriving(age, |ui| results.frame(context, ui, has_replay))
                {
                    return self.follow_results_choice(context, choice);
                }
            }
            Phase::Playing { .. } | Phase::Aftermath(..) => {}
        }
        Transition::Stay
    }

    fn count_down(&mut self, ui: &mut Ui, number: i32, progress: f32) {
        self.session.settle_controls();
        if number > 0 {
            calls::countdown(
                ui,
                self.session.roster().entrants.len(),
                number as u32,
                "",
                progress * SOLO_BEAT,
            );
        } else {
            self.set_phase(Phase::Playing {
                after_countdown: true,
            });
        }
    }

    fn conclude(&mut self, context: &mut Context) {
        let placing = self.session.conclude(context);
        let handovers = self.session.report_to_party(context);
        self.set_phase(Phase::Aftermath(placing, handovers));
    }

    fn show_results(
        &mut self,
        context: &mut Context,
        placing: Placing,
        handovers: Option<Vec<Handover>>,
    ) {
        log::info!("the results are shown");
        self.session.close_replay();
        let results = Results::new(context, &self.session, placing, handovers);
        self.set_phase(Phase::Results(Box::new(results)));
    }

    fn follow_pause_choice(&mut self, context: &mut Context, choice: PauseChoice) -> Transition {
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
                self.show_results(context, placing, None);
                Transition::Stay
            }
            PauseChoice::Settings => Transition::Push(Route::SettingsInRun(info)),
            PauseChoice::Controls(seat) => {
                let driver = &self.session.roster().entrants[seat].driver;
                let profile = driver.profile().map(String::from);
                let source = driver.source().filter(|source| *source != Source::Any);
                Transition::Push(Route::Controls {
                    game: Some(info),
                    profile,
                    source,
                })
            }
            PauseChoice::Handling(seat) => {
                let profile = self.session.roster().entrants[seat]
                    .driver
                    .profile()
                    .map(String::from);
                Transition::Push(Route::Handling {
                    cabinet: self.session.run().cabinet(),
                    profile,
                })
            }
            PauseChoice::Quit => Transition::Pop,
        }
    }

    fn follow_results_choice(&mut self, context: &mut Context, choice: Choice) -> Transition {
        match choice {
            Choice::Again => self.restart(context),
            Choice::CheckIn => {
                Transition::Replace(Route::CheckIn(self.session.next_config(context)))
            }
            Choice::Review => {
                Transition::Push(Route::Review(self.session.replay_name().clone(), None))
            }
            Choice::Watch => Transition::Push(Route::Watch(self.session.replay_name().clone())),
            Choice::Leave => Transition::Pop,
        }
    }
}

impl Screen for Play {
    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Transition {
        ui.set_game(self.info());
        // A run's first frames may be slow for building what they draw with.
        let is_under_way = matches!(self.phase, Phase::Playing { .. }) && ui.age > PAD_GRACE;
        self.session.follow_party(context);
        let lacks_pad = self.session.seat_without_pad().is_some() && ui.age > PAD_GRACE;
        if lacks_pad || (is_under_way && ui.seconds > LONGEST_FREEZE) {
            self.pause(context, None);
        }
        if matches!(self.phase, Phase::Playing { .. } | Phase::Aftermath(..)) {
            self.session.update(context, ui.seconds);
        }

        // Under a menu the game is only a hint of itself.
        let opacity = if matches!(self.phase, Phase::Paused(_)) {
            1.0 - 0.9 * ease::out(self.age * 6.0)
        } else {
            0.2 + 0.8 * ease::out(ui.age * 4.0)
        };
        if self.is_hidden() || matches!(self.phase, Phase::Results(_)) {
            ui.backdrop();
        } else {
            let is_live = self.is_live();
            ui.canvas.faded(opacity, |canvas| {
                picture::draw(&mut self.session, context, canvas, is_live)
            });
        }
        ui.canvas.layer();
        if self.is_live() {
            calls::name_tag(ui, &self.session);
            restart::draw_offer(ui, context, &self.session);
        }

        let transition = self.phase_frame(context, ui);
        self.age += ui.seconds.min(MAX_ANIMATION_STEP);
        if self.restart.frame(ui, &self.session) {
            return self.restart(context);
        }
        transition
    }

    fn event(&mut self, context: &mut Context, event: Event) -> bool {
        if self.drop_in(context, event) {
            return true;
        }
        self.session.follow_party(context);
        // A seat that is on any device has no wait for a pad to pause it.
        let has_lost_pad_in_hand = matches!(event, Event::PadLost(pad) if self.session.controls().is_in_use(pad) && self.session.roster().seat_with(Source::Pad(pad)).is_none());
        let waiting_seat = self.session.seat_without_pad();
        self.session.event(event, context.time, !self.is_live());
        if let Phase::Results(results) = &mut self.phase {
            return results.event(context, event)
                || self.restart.event(context, &self.session, event);
        }
        let Event::Press { source, .. } = event else {
            self.restart.event(context, &self.session, event);
            if has_lost_pad_in_hand || event == Event::Focus(false) {
                self.pause(context, None);
            }
            return false;
        };
        if let Some(seat) = source
            .pad()
            .and_then(|pad| self.session.roster().seat_of_pad(pad))
            && self.session.outcome().is_none()
        {
            self.session.take_seat_back(context, seat);
        }
        // The press that claims a seat does nothing else.
        if waiting_seat != self.session.seat_without_pad()
            || self.restart.event(context, &self.session, event)
        {
            return true;
        }
        if !self.session.controls().is_pause_press(context, event) {
            return false;
        }
        let roster = self.session.roster();
        let plays_on = |device: Source| {
            roster.people().any(|(_, own)| {
                own == Source::Any || MenuOwner::of(own) == MenuOwner::Device(device)
            })
        };
        match &mut self.phase {
            Phase::Paused(menu) if menu.owner.admits(event) => self.unpause(),
            // A player can take the menu back from someone who is only watching.
            Phase::Paused(PauseMenu {
                owner: MenuOwner::Device(owner),
                ..
            }) if plays_on(source) && !plays_on(*owner) => *owner = source,
            _ => self.pause(context, Some(source)),
        }
        true
    }

    fn menu_owner(&mut self) -> Option<&mut MenuOwner> {
        match &mut self.phase {
            Phase::Paused(menu) => Some(&mut menu.owner),
            _ => None,
        }
    }

    fn names_its_owner(&self) -> bool {
        true
    }

    fn hears_everyone(&self) -> bool {
        true
    }

    fn awaited_member(&self) -> Option<Badge> {
        if self.session.outcome().is_some() {
            None
        } else {
            self.session.awaited_member()
        }
    }

    fn enter(&mut self, context: &mut Context) {
        self.session.catch_up(context);
        self.session.follow_party(context);
        self.restart.cancel();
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
            Phase::Paused(_) if !self.restart.is_held() => Activity::Still,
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

    fn return_point(&self) -> Option<ReturnPoint> {
        let is_unfinished = self.session.can_be_continued() && self.session.outcome().is_none();
        is_unfinished.then(|| ReturnPoint::Run(self.session.replay_name().clone()))
    }

    fn run(&self) -> Option<&Run> {
        Some(self.session.run())
    }

    fn music(&self) -> Option<&'static Music> {
        Some(self.session.run().game().music())
    }

    fn intensity(&self) -> Option<f32> {
        if self.is_live() {
            self.session.run().intensity()
        } else {
            None
        }
    }

    fn tools(&self) -> &'static [Tool] {
        if self.is_live() && self.session.is_quick() {
            &[Tool::Retry, Tool::Pause, Tool::Guide]
        } else if self.is_live() {
            &[Tool::Pause, Tool::Restart, Tool::Guide]
        } else {
            &[Tool::Guide]
        }
    }

    fn use_tool(&mut self, context: &mut Context, tool: Tool) {
        if matches!(tool, Tool::Restart | Tool::Retry) {
            self.restart.begin();
        } else {
            // The mouse and the shortcuts count as the keyboard. Anything else is the arcade's own doing.
            let last_used = context.devices.last_used;
            self.pause(context, (!last_used.is_pad()).then_some(last_used));
        }
    }
}
