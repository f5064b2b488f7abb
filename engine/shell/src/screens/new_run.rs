//! Asks before a new run takes the place of one that was left.

use super::route::{Question, Route, Transition};
use crate::context::Context;
use crate::run::RunConfig;

/// A route that starts a run of this mode, or leads to one, with the question before it if need be.
pub(crate) fn ask_first(context: &Context, config: &RunConfig, route: Route) -> Route {
    let info = config.cabinet.info;
    let left = context.store.continuable_in(info, config.mode);
    let Some(left) = left.cloned() else {
        return route;
    };
    if !config.kind.counts() {
        return route;
    }
    let who_has = match left.other_owner(context.player()) {
        Some(owner) => format!("{owner} has"),
        None => "You have".into(),
    };
    let text = format!(
        "{who_has} a run of {} to continue. A new run takes its place, and it can then be continued only from REPLAYS.",
        config.mode.title
    );
    let question = Question::new("A RUN IS WAITING", text)
        .in_colours_of(info)
        .leading_to(
            "CONTINUE THAT RUN",
            "Back to where it was left.",
            Route::Continue(left),
        )
        .leading_to("START A NEW ONE", "", route);
    Route::Ask(question.answer("GO BACK", "", |_| Transition::Pop))
}
