//! A marked move, in words and as JSON.

use afterglow_core::review::{Note, NoteKind};
use afterglow_core::{Json, json};

use super::cost::Assessment;
use super::reason;
use super::recorder::Move;
use super::sequel::Sequel;
use crate::Route;
use crate::cpu::{Choice, ROW};

pub(super) fn of_costly_move(
    (seat, index): (usize, usize),
    made: &Move,
    assessment: &Assessment,
    values_attack: bool,
) -> Note {
    let (kind, reason) = reason::explain(made, assessment, values_attack);
    let hundredths = assessment.cost * 100 / ROW;
    let choices = [made.played, assessment.better[0]];
    let [played, better] = choices.map(|choice| report(made, choice));
    Note {
        seat,
        piece: index as u32,
        tick: made.tick,
        kind,
        reason,
        cost: values_attack.then_some(hundredths as u32),
        captions: [
            caption(made, &[made.played]),
            caption(made, plan(made, assessment)),
        ],
        details: json!({ "cost": hundredths, "played": played, "better": better }),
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
        cost: None,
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

/// The better move and those that follow it, as far as they show its point.
pub(super) fn plan<'a>(made: &Move, assessment: &'a Assessment) -> &'a [Choice] {
    const WITH_NO_PAYOFF: usize = 3;
    let line = &assessment.better;
    let payoff = Sequel::of(&made.situation(), line[0], line).payoff();
    &line[..payoff
        .map_or(WITH_NO_PAYOFF, |index| index + 1)
        .min(line.len())]
}

/// Such as `Hold, then T: T-spin double`, or `Place the S. Move 3: Quad`.
fn caption(made: &Move, line: &[Choice]) -> String {
    let sequel = Sequel::of(&made.situation(), line[0], line);
    let letter = line[0].pose.piece.letter();
    let piece = if line[0].hold {
        format!("Hold, then {letter}")
    } else {
        format!("Place the {letter}")
    };
    let index = sequel.payoff().unwrap_or(0);
    match reason::name_of(sequel.clears[index]) {
        Some(clear) if index == 0 => format!("{piece}: {clear}"),
        Some(clear) => format!("{piece}. Move {}: {clear}", index + 1),
        None => piece,
    }
}

fn report(made: &Move, choice: Choice) -> Json {
    let mut cells = made.well.rules().cells(choice.pose);
    cells.sort_unstable();
    json!({ "piece": choice.pose.piece.letter(), "hold": choice.hold, "cells": cells })
}
