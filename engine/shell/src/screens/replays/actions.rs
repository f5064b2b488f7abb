//! What can be done with one replay.

use crate::context::Context;
use crate::screens::route::{Question, Route, Transition};
use crate::store::ReplayName;

/// `about` describes the run in a sentence.
pub(super) fn offer(context: &Context, name: &ReplayName, title: &str, about: &str) -> Route {
    let store = &context.store;
    let is_kept = store.state().is_kept(name);
    let is_suspended = store
        .state()
        .suspended
        .iter()
        .any(|run| run.replay == *name);
    let has_score = store.scores().all().any(|score| score.replay == *name);
    let fate = if is_kept {
        "It is kept until you delete it."
    } else if is_suspended {
        "It stays for as long as it is the run to continue."
    } else {
        "It goes once 200 later runs have been played."
    };
    let mut question = Question::new(title.to_uppercase(), format!("{about} {fate}"));
    question = question.leading_to(
        "WATCH",
        "You can take over at any point.",
        Route::Watch(name.clone()),
    );
    let unfinished = store.state().unfinished(name);
    if let Some(run) = unfinished.filter(|run| store.can_continue(run)) {
        question = question.leading_to(
            "CONTINUE",
            "Back to where this run was left.",
            Route::Continue(run.clone()),
        );
    }
    if context.is_in_browser() {
        let path = name.path();
        question = question.answer(
            "SAVE AS A FILE",
            "It goes to your downloads, and plays in any Afterglow.",
            move |context| {
                context.export(path.clone());
                Transition::Pop
            },
        );
    }
    if !is_kept {
        let name = name.clone();
        question = question.answer("KEEP", "It stays until you delete it.", move |context| {
            let name = name.clone();
            context.store.change_state(move |state| state.keep(&name));
            context.toasts.show("It is kept");
            Transition::Pop
        });
    } else if !has_score {
        let name = name.clone();
        question = question.answer(
            "STOP KEEPING",
            "It goes once 200 later runs have been played.",
            move |context| {
                let name = name.clone();
                context
                    .store
                    .change_state(move |state| state.note_new(&name));
                Transition::Pop
            },
        );
    }
    // One that another window is playing is not this window's to delete.
    if unfinished.is_none_or(|run| store.can_continue(run)) {
        question = question.leading_to(
            "DELETE",
            "It asks first.",
            ask_to_delete(context, name, about),
        );
    }
    Route::Ask(question)
}

fn ask_to_delete(context: &Context, name: &ReplayName, about: &str) -> Route {
    let store = &context.store;
    let cost = if store.state().unfinished(name).is_some() {
        " The run can then not be continued."
    } else if store.scores().all().any(|score| score.replay == *name) {
        " Its score stays in the table."
    } else {
        ""
    };
    let name = name.clone();
    let question = Question::new("DELETE THIS REPLAY?", format!("{about}{cost}"))
        .answer("NO, LEAVE IT", "", |_| Transition::Pop)
        .answer("YES, DELETE IT", "This cannot be undone.", move |context| {
            context.store.delete_replay(&name);
            Transition::Pop
        });
    Route::Ask(question)
}
