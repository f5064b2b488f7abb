//! How people join the party and leave it, on the check-in and on the results.

use afterglow_core::host::prelude::*;
use afterglow_core::host::{Button, Control};
use afterglow_core::ui::{Nav, Ui, sounds};

use crate::context::Context;
use crate::input::{Event, Source, menu_bindings};
use crate::party::{Badge, Party};
use crate::screens::sounds::JOIN;

/// The device that an event asks to join on. On a pad, any real button will do but those that go back.
pub(crate) fn joiner(context: &Context, event: Event) -> Option<Source> {
    let Event::Press {
        source, control, ..
    } = context.devices.for_menus(event)
    else {
        return None;
    };
    let source = match control {
        Control::Key("Space") => Source::Wasd,
        Control::Key("Enter" | "NumpadEnter") => Source::Arrows,
        Control::Key(_) | Control::Button(Button::Select) => return None,
        Control::Button(button) if button.is_direction() && !button.is_dpad() => return None,
        Control::Button(_) if context.menu_action(event) == Some(menu_bindings::BACK) => {
            return None;
        }
        Control::Button(_) => source,
    };
    context.party.holder(source).is_none().then_some(source)
}

/// The first to join is the chosen player.
pub(crate) fn join(context: &mut Context, source: Source) {
    let is_first = context.party.people().next().is_none();
    let profile = if is_first {
        context.store.settings().player.clone()
    } else {
        None
    };
    if context.party.join(source, profile).is_some() {
        context.feedback.play(JOIN);
    } else {
        context
            .toasts
            .show(format!("A party has room for {}", Party::MOST_PEOPLE));
    }
}

/// Takes out whoever has held Back for long enough, and returns whether anyone has left.
pub(crate) fn let_out(context: &mut Context, ui: &mut Ui) -> bool {
    let completed = context
        .menu_holds
        .iter()
        .find(|hold| hold.nav == Nav::Back && hold.has_just_completed);
    let Some(member) = completed.and_then(|hold| context.party.presser(hold.source)) else {
        return false;
    };
    context.toasts.show(format!("{} has left", member.name()));
    context.party.leave(member.badge);
    ui.play(sounds::BACK);
    true
}

/// The seconds for which a member has been holding a press.
pub(crate) fn held_seconds(context: &Context, badge: Badge, nav: Nav) -> Option<f32> {
    let is_theirs = |source| {
        context
            .party
            .presser(source)
            .is_some_and(|member| member.badge == badge)
    };
    let hold = context
        .menu_holds
        .iter()
        .find(|hold| hold.nav == nav && is_theirs(hold.source));
    hold.map(|hold| hold.seconds)
}

pub(crate) fn hint(ui: &Ui) -> String {
    format!(
        "A free pad joins with any button. Hold {} to leave.",
        ui.back_label()
    )
}
