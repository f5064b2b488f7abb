//! The ways to take a moment of a replay, or a whole game, somewhere else.

use crate::context::Context;
use crate::screens::route::{Question, Share, Transition};
use crate::screens::shared_text;

fn copying(code: String) -> impl FnMut(&mut Context) -> Transition {
    move |context| {
        context.platform.clipboard().copy(code.clone());
        Transition::Pop
    }
}

/// `whole` is the code of all of the seat's moves, if they have one.
pub(crate) fn share_question(context: &Context, share: Share, whole: Option<String>) -> Question {
    let text = match share.code {
        Ok(_) => "Work on this position, or pass it on as a fumen.".into(),
        Err(cause) => format!("It cannot be copied, because {cause}."),
    };
    let mut question = Question::new("THIS BOARD", text);
    if let Some(route) = shared_text::route_for(context, &share.position) {
        let help = "With the held piece and the queue as they are now.";
        question = question.leading_to("OPEN IN THE EDITOR", help, route);
    }
    if let Ok(code) = share.code {
        let help = "A fumen of one page goes on the clipboard.";
        question = question.answer("COPY THIS MOMENT", help, copying(code));
    }
    if let Some(code) = whole {
        let help = "A fumen with a page for each piece goes on the clipboard.";
        question = question.answer("COPY THE WHOLE GAME", help, copying(code));
    }
    question
}
