//! A marked move, in words and as JSON.

use afterglow_core::review::{Note, NoteKind};
use afterglow_core::{Json, json};

use super::cost::Assessment;
use super::reason;
use super::recorder::Move;
use crate::Route;
use crate::cpu::{Choice, ROW};

pub(super) fn of_costly_move(
    (seat, index): (usize, usize),
    made: &Move,
    assessment: &Assessment,
    values_attack: bool,
) -> Note {
    let (kind, reason) = reason::explain(made, assessment, values_attack);
    let choices = [made.played, assessment.better[0]];
    let [played, better] = choices.map(|choice| report(made, choice));
    Note {
        seat,
        piece: index as u32,
        tick: made.tick,
        kind,
        reason,
        captions: choices.map(|choice| caption(made, choice)),
        details: json!({ "cost": assessment.cost * 100 / ROW, "played": played, "better": better }),
    }
}

pub(super) fn of_finesse_fault(
    (seat, index): (usize, usize),
    made: &Move,
    (presses, route): (u32, Route),
) -> Note {
    let mut keys: Vec<_> = route.steps().iter().map(|step| step.name()).collect();
    let reason = match keys.len() {
        0 => "It needed no press but the drop".into(),
        1 => "One press would do".into(),
        fewest => format!("{fewest} presses would do"),
    };
    keys.push("drop");
    let place = report(made, made.played);
    Note {
        seat,
        piece: index as u32,
        tick: made.tick,
        kind: NoteKind::Finesse,
        reason,
        captions: [
            format!(
                "{presses} {}",
                if presses == 1 { "press" } else { "presses" }
            ),
            keys.join(", "),
        ],
        details: json!({ "cost": 0, "played": place, "better": place, "presses": presses, "keys": keys }),
    }
}

/// Such as `Hold, then T: T-spin double`.
fn caption(made: &Move, choice: Choice) -> String {
    let letter = choice.pose.piece.letter();
    let situation = made.situation();
    let lock = situation.play(&mut situation.position.clone(), choice);
    let piece = if choice.hold {
        format!("Hold, then {letter}")
    } else {
        format!("Place the {letter}")
    };
    match lock.and_then(|lock| reason::name_of(lock.clear)) {
        Some(clear) => format!("{piece}: {clear}"),
        None => piece,
    }
}

fn report(made: &Move, choice: Choice) -> Json {
    let mut cells = made.well.rules().cells(choice.pose);
    cells.sort_unstable();
    json!({ "piece": choice.pose.piece.letter(), "hold": choice.hold, "cells": cells })
}
