//! What stands in for the pause menu online, and the question before leaving a room.

use afterglow_core::host::prelude::*;
use afterglow_core::ui::{Menu, Nav, Ui};
use afterglow_core::{Rect, Text, vec2};

use crate::input::{MenuOwner, Source};
use crate::run::OnlineSession;
use crate::screens::widgets::begin_dialog_over;

pub(super) enum LeaveChoice {
    Stay,
    Leave,
}

pub(super) struct LeaveMenu {
    pub owner: MenuOwner,
    is_in_match: bool,
    /// The seat of whoever asked, if they play in this match.
    seat: Option<usize>,
    /// With company at this screen, the menu covers only this seat, so that the others can see.
    pub covered_seat: Option<usize>,
    menu: Menu,
}

impl LeaveMenu {
    pub fn new(session: &OnlineSession, by: Option<Source>, is_in_match: bool) -> Self {
        let mut owner = MenuOwner::Everyone;
        let mut seat = None;
        let mut covered_seat = None;
        if let (Some(play), Some(device), true) = (&session.play, by, is_in_match) {
            let people = Vec::from_iter(play.roster.people());
            let on_device = Vec::from_iter(people.iter().filter(|(_, source)| {
                people.len() == 1 || MenuOwner::of(*source) == MenuOwner::of(device)
            }));
            // Two who share the keyboard cannot be told apart.
            if let [(only, _)] = on_device[..]
                && has_begun(session)
            {
                seat = Some(*only);
            }
            if people.len() > 1 {
                owner = MenuOwner::of(device);
                covered_seat = on_device.first().map(|(seat, _)| *seat);
            }
        }
        Self {
            owner,
            is_in_match,
            seat,
            covered_seat,
            menu: Menu::default(),
        }
    }

    fn words(&self, session: &OnlineSession) -> (&'static str, &'static str) {
        let is_playing = session
            .game()
            .is_some_and(|game| !game.own_seats().is_empty());
        match (self.is_in_match, session.hosting.is_some()) {
            (true, true) => (
                "PLAY GOES ON",
                "You are the host. If you leave, the match ends for everyone.",
            ),
            (true, false) if is_playing && !has_begun(session) => (
                "IT IS ABOUT TO START",
                "If you leave now, the match is void.",
            ),
            (true, false) if self.covered_seat.is_some() => {
                ("PLAY GOES ON", "LEAVE takes out everyone at this screen.")
            }
            (true, false) if is_playing => (
                "PLAY GOES ON",
                "There is no pause online. To leave is to lose.",
            ),
            (true, false) => ("STOP WATCHING?", "The match goes on without you."),
            (false, true) => (
                "STOP HOSTING?",
                "The server closes, for everyone who is on it.",
            ),
            (false, false) => ("LEAVE THE ROOM?", "Your wins in it are not kept."),
        }
    }

    pub fn frame(
        &mut self,
        ui: &mut Ui,
        session: &mut OnlineSession,
        area: Option<Rect>,
    ) -> Option<LeaveChoice> {
        let (title, text) = self.words(session);
        let rows = match area {
            Some(area) => begin_narrow_dialog(ui, area, text),
            None => begin_dialog_over(ui, title, text, 2 + usize::from(self.seat.is_some())),
        };
        let ends_a_match = self.is_in_match
            && (session.hosting.is_some()
                || session
                    .game()
                    .is_some_and(|game| !game.own_seats().is_empty()));
        let mut choice = None;
        ui.list(&mut self.menu, rows, |list| {
            if list.button(if ends_a_match { "PLAY ON" } else { "STAY" }, "") {
                choice = Some(LeaveChoice::Stay);
            }
            if let (Some(seat), Some(play)) = (self.seat, &mut session.play)
                && list.hold_button("GIVE UP", "")
            {
                play.controls.forced[seat] = session.config.cabinet.forfeit();
                choice = Some(LeaveChoice::Stay);
            }
            let leaves = if ends_a_match {
                list.hold_button("LEAVE", "")
            } else {
                list.button("LEAVE", "")
            };
            if leaves {
                choice = Some(LeaveChoice::Leave);
            }
        });
        if ui.took(Nav::Back) {
            return Some(LeaveChoice::Stay);
        }
        choice
    }
}

/// Returns the area for the rows.
fn begin_narrow_dialog(ui: &mut Ui, seat_area: Rect, text: &str) -> Rect {
    ui.canvas.layer();
    let frame = Rect::around(seat_area.centre(), vec2(seat_area.w.max(210.0), 290.0));
    ui.canvas.rect(frame, ui.palette.background).crisp();
    ui.canvas.tube_frame(frame, 2.0, ui.palette.trim);
    let mut inside = frame.grow(-8.0);
    let rows = inside.cut_bottom(146.0);
    ui.canvas.paragraph(
        inside.at(0.5, 0.0) + vec2(0.0, 20.0),
        inside.w,
        Text::small(26.0, ui.palette.ink).centred(),
        text,
    );
    rows
}

fn has_begun(session: &OnlineSession) -> bool {
    session.game().is_some_and(|game| game.result().tick() > 0)
}
