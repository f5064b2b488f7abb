//! How people join the party and leave it, on the check-in and on the results.

use afterglow_core::host::prelude::*;
use afterglow_core::host::{Button, Control};
use afterglow_core::ui::{HOLD_SECONDS, Nav, Ui, sounds};

use crate::context::Context;
use crate::input::{Event, Source, menu_bindings};
use crate::party::{Badge, Handover, Member, Party};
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
    // Someone who has the keyboard confirms with either key, unless a seat invites a second.
    let is_confirming = !source.is_pad()
        && context.party.presser(source).is_some()
        && !context.party.has_seat_for_newcomer();
    (context.party.holder(source).is_none() && !is_confirming).then_some(source)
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

/// Who would leave by holding Back on a device. One that has only just been handed over is still
/// in the hands of whoever lost it.
fn leaver<'a>(context: &'a Context, source: Source, handovers: &[Handover]) -> Option<&'a Member> {
    let holder = context.party.presser(source)?;
    let handover = handovers
        .iter()
        .find(|handover| handover.passes_device && handover.to == holder.badge);
    handover
        .and_then(|handover| context.party.member(handover.from))
        .or(Some(holder))
}

/// Whoever is holding Back, and for how many seconds they have.
pub(crate) fn leaving<'a>(context: &'a Context, handovers: &[Handover]) -> Vec<(&'a Member, f32)> {
    let holds = context
        .menu_holds
        .iter()
        .filter(|hold| hold.nav == Nav::Back && hold.seconds < HOLD_SECONDS);
    holds
        .filter_map(|hold| Some((leaver(context, hold.source, handovers)?, hold.seconds)))
        .collect()
}

/// Takes out whoever has held Back for long enough, and returns whether anyone has left.
pub(crate) fn let_out(context: &mut Context, ui: &mut Ui, handovers: &[Handover]) -> bool {
    let completed = context
        .menu_holds
        .iter()
        .find(|hold| hold.nav == Nav::Back && hold.has_just_completed);
    let Some(member) = completed
        .and_then(|hold| leaver(context, hold.source, handovers))
        .cloned()
    else {
        return false;
    };
    context.party.leave(member.badge);
    let mut notice = format!("{} has left", member.name());
    if let Some(heir) = member
        .device()
        .and_then(|device| context.party.holder(device))
    {
        notice += &format!(", and hands over to {}", heir.name());
    }
    context.toasts.show(notice);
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

pub(crate) fn how_to_leave(context: &Context, ui: &Ui) -> String {
    let has_two_typists = context.party.holder(Source::Wasd).is_some()
        && context.party.holder(Source::Arrows).is_some();
    if has_two_typists && ui.pad_labels().is_none() {
        return "Hold Esc to leave, or Backspace if on the arrows.".into();
    }
    format!("Hold {} to leave.", ui.back_label())
}
