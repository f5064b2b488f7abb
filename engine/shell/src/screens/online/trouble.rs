//! The wait for a server, and what a player is told when it will not have them.

use afterglow_core::host::MenuInput;
use afterglow_core::host::prelude::*;
use afterglow_core::ui::{Menu, Ui};
use afterglow_net::Link;
use afterglow_net::protocol::{Destination, Refusal, VERSION};

use crate::context::Context;
use crate::error::Error;
use crate::run::OnlineSession;
use crate::screens::widgets::begin_dialog;

/// Someone who was playing is still pressing buttons for this many seconds.
const LOCK_SECONDS: f32 = 1.5;

/// Returns whether the player has given up.
pub(super) fn connecting_frame(ui: &mut Ui, session: &OnlineSession) -> bool {
    begin_dialog(
        ui,
        "CONNECTING",
        &format!("Calling {}...", session.server),
        0,
    );
    ui.end_page()
}

pub(super) enum TroubleChoice {
    TryAgain,
    Back,
}

pub(super) struct Trouble {
    pub title: &'static str,
    text: String,
    may_pass: bool,
    locked_seconds: f32,
    menu: Menu,
}

fn describe_refusal(
    session: &OnlineSession,
    refusal: &Refusal,
    was_in_match: bool,
) -> (&'static str, String) {
    let server = &session.server;
    let own_versions = (VERSION, session.config.cabinet.info.rules_version);
    match refusal {
        Refusal::Version { protocol, rules } if (*protocol, *rules) > own_versions => (
            "ANOTHER VERSION",
            format!("{server} has a newer Afterglow. Update yours to play there."),
        ),
        Refusal::Version { .. } => (
            "ANOTHER VERSION",
            format!("{server} has an older Afterglow. Ask its host to update it."),
        ),
        Refusal::Game => ("ANOTHER GAME", format!("{server} does not have this game.")),
        Refusal::ServerFull => (
            "THE SERVER IS FULL",
            format!("{server} has no room for more players. Try again in a while."),
        ),
        Refusal::Closing if was_in_match => (
            "THE SERVER HAS CLOSED",
            "Its host has stopped it, so the match is void.".into(),
        ),
        Refusal::Closing => ("THE SERVER HAS CLOSED", "Its host has stopped it.".into()),
        Refusal::NoSuchRoom => match &session.config.destination {
            Destination::Room(code) => (
                "NO SUCH ROOM",
                format!("{server} has no room {code}. Check the code and the server."),
            ),
            _ => ("NO SUCH ROOM", "That room has closed.".into()),
        },
        Refusal::RoomFull if session.config.players.0.is_empty() => (
            "THE ROOM IS FULL",
            "It has all the watchers that it can take.".into(),
        ),
        Refusal::RoomFull => (
            "THE ROOM IS FULL",
            "It has too few seats left. WATCH A ROOM needs none.".into(),
        ),
        Refusal::TooManyGuesses => (
            "TOO MANY TRIES",
            "Too many wrong codes have been tried. Wait a minute.".into(),
        ),
        Refusal::Restarted => (
            "THE SERVER HAS GONE",
            format!("{server} has been started again, so its rooms and matches are gone."),
        ),
        Refusal::Removed => ("REMOVED", "The room's owner has removed you.".into()),
        Refusal::Expired if was_in_match => (
            "CONNECTION LOST",
            "You were away for 15 seconds, which forfeits the match.".into(),
        ),
        Refusal::Expired => (
            "CONNECTION LOST",
            "You were away for 15 seconds, and have lost your place.".into(),
        ),
        Refusal::Invalid(reason) => ("REFUSED", format!("{server} has sent you away: {reason}.")),
    }
}

impl Trouble {
    pub fn new(context: &Context, session: &OnlineSession, was_in_match: bool) -> Self {
        let link = session.connection.link();
        let server = &session.server;
        let (title, text) = match &link {
            Link::Refused(Refusal::Version { .. }) if context.is_own_server(server) => (
                "ANOTHER VERSION",
                "The server has been updated. Reload this page to play there.".into(),
            ),
            Link::Refused(refusal) => describe_refusal(session, refusal, was_in_match),
            _ if was_in_match => (
                "THE SERVER HAS GONE",
                format!(
                    "{server} has stopped answering, so the match has no result here. Its replay is kept."
                ),
            ),
            _ if session.room().is_some() => (
                "THE SERVER HAS GONE",
                format!("{server} has stopped answering."),
            ),
            _ => (
                "NO SERVER THERE",
                format!(
                    "Cannot reach {server}: {}. Check the address, and that the server is running.",
                    session.connection.failure()
                ),
            ),
        };
        let is_for_good = matches!(
            link,
            Link::Refused(
                Refusal::Version { .. } | Refusal::Game | Refusal::NoSuchRoom | Refusal::Removed
            )
        );
        Self {
            title,
            text,
            may_pass: !is_for_good,
            locked_seconds: if was_in_match { LOCK_SECONDS } else { 0.0 },
            menu: Menu::default(),
        }
    }

    pub fn cannot_play(error: &Error) -> Self {
        Self {
            title: "CANNOT PLAY",
            text: error.to_string(),
            may_pass: false,
            locked_seconds: 0.0,
            menu: Menu::default(),
        }
    }

    pub fn frame(&mut self, ui: &mut Ui) -> Option<TroubleChoice> {
        self.locked_seconds -= ui.seconds;
        if self.locked_seconds > 0.0 {
            *ui.input() = MenuInput::default();
        }
        let rows = begin_dialog(ui, self.title, &self.text, 1 + usize::from(self.may_pass));
        let mut choice = None;
        ui.list(&mut self.menu, rows, |list| {
            if self.may_pass && list.button("TRY AGAIN", "") {
                choice = Some(TroubleChoice::TryAgain);
            }
            if list.button("GO BACK", "") {
                choice = Some(TroubleChoice::Back);
            }
        });
        if ui.end_page() {
            return Some(TroubleChoice::Back);
        }
        choice
    }
}
