//! A stay on a server: the queue or the room, each match, and its results.

mod invitation;
mod leave_menu;
mod match_view;
mod new_player;
mod queue;
mod results;
mod room;
mod seats;
mod trouble;

use afterglow_core::host::Run;
use afterglow_core::host::prelude::*;
use afterglow_core::ui::Ui;
use afterglow_core::{Info, Mode};
use afterglow_net::protocol::{ClientMessage, Refusal};
use afterglow_net::{Ending, Link, ServerAddress};

use self::leave_menu::{LeaveChoice, LeaveMenu};
use self::match_view::MatchView;
use self::queue::Queue;
use self::results::{Choice, Results};
use self::room::RoomPage;
use self::trouble::{Trouble, TroubleChoice};
use super::route::{Route, Transition};
use super::screen::{Activity, Screen};
use crate::context::Context;
use crate::input::{self, Event, MenuOwner, PadId, Source};
use crate::overlays::Tool;
use crate::return_point::{OnlinePlace, ReturnPoint};
use crate::run::OnlineSession;
use crate::window::Pointer;

enum Phase {
    Connecting,
    Queue(Box<Queue>),
    Room(Box<RoomPage>),
    Match(MatchView),
    Results(Box<Results>),
    Trouble(Trouble),
}

pub(super) struct Online {
    session: OnlineSession,
    phase: Phase,
    /// The number of the last match that has been on screen.
    match_shown: Option<u32>,
    /// It lies over any phase, and nothing waits for it.
    leave_menu: Option<LeaveMenu>,
}

impl Online {
    pub fn new(session: OnlineSession) -> Self {
        Self {
            session,
            phase: Phase::Connecting,
            match_shown: None,
            leave_menu: None,
        }
    }

    fn set_phase(&mut self, name: &str, phase: Phase) {
        log::info!("online: {name}");
        self.phase = phase;
        self.leave_menu = None;
    }

    fn enter_again(&mut self, context: &Context) {
        self.session.enter_again(context);
        self.match_shown = None;
        self.set_phase("connecting", Phase::Connecting);
    }

    fn show_room(&mut self) {
        let code = self
            .session
            .room()
            .and_then(|room| room.code.clone())
            .unwrap_or_default();
        self.set_phase(&format!("in room {code}"), Phase::Room(Box::default()));
    }

    /// Moves to the phase that the server's latest word calls for.
    fn follow_session(&mut self, context: &mut Context) {
        let number = self.session.play.as_ref().map(|play| play.number);
        if number != self.match_shown {
            self.match_shown = number;
            self.set_phase("the match is shown", Phase::Match(MatchView::default()));
        }
        let ending = self.session.game().and_then(|game| game.ending()).cloned();
        match (&self.phase, ending) {
            (Phase::Match(view), Some(Ending::Verdict)) => {
                if view.has_shown_the_end()
                    && let Some(game) = self.session.game()
                {
                    self.set_phase(
                        "the results are shown",
                        Phase::Results(Box::new(Results::new(game))),
                    );
                }
            }
            (Phase::Results(_) | Phase::Trouble(_), _) => {}
            (phase, _) if self.session.is_over() => {
                let was_in_match = matches!(phase, Phase::Match(_));
                if was_in_match && self.session.connection.link() == Link::Refused(Refusal::Expired)
                {
                    self.session.store_forfeit(context);
                }
                let trouble = Trouble::new(context, &self.session, was_in_match);
                self.set_phase(trouble.title, Phase::Trouble(trouble));
            }
            (Phase::Match(_), Some(Ending::Void(reason))) => {
                context.toasts.show(format!("The match is void: {reason}"));
                if self.session.is_quick_match() {
                    self.enter_again(context);
                } else {
                    self.show_room();
                }
            }
            (Phase::Connecting, _) if self.session.connection.link() != Link::Open => {}
            (Phase::Connecting, _) if self.session.is_quick_match() => {
                self.set_phase("in the queue", Phase::Queue(Box::default()))
            }
            (Phase::Connecting, _) if self.session.room().is_some() => self.show_room(),
            _ => {}
        }
    }

    fn ask_to_leave(&mut self, by: Option<Source>) {
        self.leave_menu = Some(LeaveMenu::new(
            &self.session,
            by,
            matches!(self.phase, Phase::Match(_)),
        ));
    }

    fn phase_frame(&mut self, context: &mut Context, ui: &mut Ui) -> Transition {
        let session = &mut self.session;
        match &mut self.phase {
            Phase::Connecting => {
                if trouble::connecting_frame(ui, session) {
                    return Transition::Pop;
                }
            }
            Phase::Queue(queue) => {
                if queue.frame(context, ui, session) {
                    return Transition::Pop;
                }
            }
            Phase::Room(room) => {
                if room.frame(context, ui, session) {
                    self.ask_to_leave(context.menu_source);
                }
            }
            Phase::Match(view) => view.frame(context, ui, session),
            Phase::Results(results) => {
                if let Some(choice) = results.frame(context, ui, session) {
                    return self.follow_results_choice(context, choice);
                }
            }
            Phase::Trouble(trouble) => match trouble.frame(ui) {
                Some(TroubleChoice::TryAgain) => self.enter_again(context),
                Some(TroubleChoice::Back) => return Transition::Pop,
                None => {}
            },
        }
        Transition::Stay
    }

    fn follow_results_choice(&mut self, context: &Context, choice: Choice) -> Transition {
        match choice {
            Choice::Queue => self.enter_again(context),
            Choice::Room => self.show_room(),
            Choice::Review(replay, seat) => {
                self.session.request(ClientMessage::Ready(false));
                return Transition::Push(Route::Review(replay, seat));
            }
            Choice::Watch(replay) => {
                self.session.request(ClientMessage::Ready(false));
                return Transition::Push(Route::Watch(replay));
            }
            Choice::Leave if self.session.is_quick_match() || self.session.is_over() => {
                return Transition::Pop;
            }
            Choice::Leave => self.ask_to_leave(context.menu_source),
        }
        Transition::Stay
    }

    fn match_event(&mut self, context: &Context, event: Event) -> bool {
        if let Phase::Match(view) = &mut self.phase
            && !view.admits(&self.session, event, context.time)
        {
            return true;
        }
        let is_pause = self
            .session
            .play
            .as_ref()
            .is_some_and(|play| play.controls.is_pause_press(context, event));
        let is_the_menus = matches!(event, Event::Press { .. })
            && self
                .leave_menu
                .as_ref()
                .is_some_and(|menu| menu.owner.admits(event));
        match event {
            Event::Press { .. } if is_pause && is_the_menus => self.leave_menu = None,
            Event::Press { source, .. } if is_pause => self.ask_to_leave(Some(source)),
            _ if is_the_menus => return false,
            Event::Touch {
                phase: input::Phase::Down,
                ..
            } if self.leave_menu.is_some() => return false,
            _ => self.session.event(event, context.time),
        }
        is_pause
    }

    fn is_live(&self) -> bool {
        matches!(self.phase, Phase::Queue(_) | Phase::Match(_))
    }
}

impl Screen for Online {
    fn keep_up(&mut self, context: &mut Context) {
        if let Err(error) = self.session.update(context) {
            log::warn!("{error}");
            self.match_shown = None;
            self.set_phase(
                "it cannot be played",
                Phase::Trouble(Trouble::cannot_play(&error)),
            );
        }
        self.follow_session(context);
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Transition {
        ui.set_game(self.session.config.cabinet.info);
        let Some(mut menu) = self.leave_menu.take() else {
            return self.phase_frame(context, ui);
        };
        // A match goes on under the menu, for the others on the sofa too.
        let mut own_area = None;
        if let Phase::Match(view) = &mut self.phase {
            view.frame(context, ui, &mut self.session);
            own_area = menu.covered_seat.and_then(|seat| view.areas[seat]);
        } else {
            ui.backdrop();
        }
        match menu.frame(ui, &mut self.session, own_area) {
            Some(LeaveChoice::Leave) => {
                if matches!(self.phase, Phase::Match(_)) {
                    self.session.store_forfeit(context);
                }
                return Transition::Pop;
            }
            Some(LeaveChoice::Stay) => {}
            None => self.leave_menu = Some(menu),
        }
        Transition::Stay
    }

    fn event(&mut self, context: &mut Context, event: Event) -> bool {
        match &mut self.phase {
            Phase::Match(_) => self.match_event(context, event),
            _ if self.leave_menu.is_some() => false,
            Phase::Queue(queue) => queue.event(context, event),
            Phase::Room(room) => room.event(context, &mut self.session, event),
            Phase::Results(results) => results.event(event),
            Phase::Connecting | Phase::Trouble(_) => false,
        }
    }

    fn menu_owner(&mut self) -> Option<&mut MenuOwner> {
        self.leave_menu.as_mut().map(|menu| &mut menu.owner)
    }

    fn names_its_owner(&self) -> bool {
        true
    }

    fn hears_everyone(&self) -> bool {
        true
    }

    fn is_online(&self) -> bool {
        !self.session.is_over()
    }

    fn is_hosting_others(&self) -> bool {
        self.session.hosting.as_ref().is_some_and(|hosting| {
            let counters = (hosting.counters)();
            counters.matches_in_play > 0 || counters.connections > 1
        })
    }

    fn activity(&self) -> Activity {
        if self.is_live() && self.leave_menu.is_none() {
            Activity::Playing(Pointer::Hidden)
        } else {
            Activity::Animated
        }
    }

    fn claims_key(&self, key: &'static str) -> bool {
        match &self.phase {
            Phase::Queue(queue) => queue.binds_key(key),
            Phase::Room(room) => room.is_typing(),
            Phase::Match(_) => self
                .session
                .play
                .as_ref()
                .is_some_and(|play| play.controls.binds_key(key)),
            _ => false,
        }
    }

    /// A match could start under the question.
    fn may_be_interrupted_by(&self, _pad: PadId) -> bool {
        !self.is_live() && !self.session.room().is_some_and(seats::is_ready)
    }

    fn subject(&self) -> Option<(&'static Info, &'static Mode)> {
        Some((self.session.config.cabinet.info, self.session.config.mode))
    }

    fn return_point(&self) -> Option<ReturnPoint> {
        let is_there = !self.session.is_over();
        is_there.then(|| ReturnPoint::Online(OnlinePlace::of(&self.session)))
    }

    fn room(&self) -> Option<(&ServerAddress, &str)> {
        Some((&self.session.server, self.session.room_code()?))
    }

    fn run(&self) -> Option<&Run> {
        match &self.phase {
            Phase::Queue(queue) => queue.run(),
            _ => Some(&self.session.game()?.run),
        }
    }

    fn intensity(&self) -> Option<f32> {
        if self.is_live() {
            self.run()?.intensity()
        } else {
            None
        }
    }

    fn tools(&self) -> &'static [Tool] {
        if matches!(self.phase, Phase::Match(_)) {
            &[Tool::Pause]
        } else {
            &[]
        }
    }

    fn use_tool(&mut self, context: &mut Context, tool: Tool) {
        // The arcade pauses too, as when the GPU is lost. Only a click or a tap asks for the menu.
        let is_pointed_at = context.devices.touched || context.devices.holds_key("MouseLeft");
        if tool == Tool::Pause && is_pointed_at && matches!(self.phase, Phase::Match(_)) {
            self.ask_to_leave(Some(Source::Keys));
        }
    }
}
