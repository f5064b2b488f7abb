//! A text that players pass round, such as a position, and the page that opens it.

use afterglow_core::host::prelude::*;

use super::route::{Route, Transition};
use crate::context::Context;
use crate::run::RunConfig;

/// The way to the first page of any game that recognises a text.
pub(crate) fn route_for(context: &Context, text: &str) -> Option<Route> {
    context.games.iter().find_map(|&cabinet| {
        let page = cabinet.pages().iter().find(|page| page.recognises(text))?;
        let mode = cabinet.info.mode(page.mode().unwrap_or_default()).ok()?;
        let mut config = RunConfig::solo(cabinet, mode, context.store.settings());
        config.roster = context.solo_roster(cabinet.info);
        Some(Route::GamePage(config, page, Some(text.into())))
    })
}

/// What a screen of menus does with a pasted text.
pub(super) fn open(context: &mut Context, text: &str) -> Option<Transition> {
    let route = route_for(context, text);
    if route.is_none() {
        context
            .toasts
            .show("The clipboard has no code or link that a game here opens");
    }
    Some(route.into())
}
