//! What only practice has: no end, undo, redo and the hint.

use afterglow_core::{Action, Input, UndoHistory};
use afterglow_well::Well;

use crate::event::Event;

pub const UNDO: Action = Action::new(8, "undo", "Undo").keys("U").pad("LT");
pub const REDO: Action = Action::new(9, "redo", "Redo").keys("Y").pad("RT");
pub const HINT: Action = Action::new(10, "hint", "Hint").keys("T").pad("West");

/// Ends a tick of practice, in which a piece may have `locked`.
pub fn tick(
    well: &mut Well,
    history: &mut UndoHistory<Well>,
    input: Input,
    locked: bool,
    events: &mut Vec<Event>,
) {
    let topped_out = well.loss().is_some();
    if topped_out {
        well.start_afresh(&mut |_| {});
        events.push(Event::Jumped);
    }
    if locked || topped_out {
        history.record(well.clone());
    }
    for (action, steps) in [(UNDO, -1), (REDO, 1)] {
        if input.pressed(action)
            && let Some(position) = history.go(steps)
        {
            well.jump_to(position);
            events.push(Event::Jumped);
        }
    }
    if input.pressed(HINT) {
        events.push(Event::HintSwitched);
    }
}
