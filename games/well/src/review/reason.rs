//! Why a move was poor, in a few words: the first plain thing in which the better one differs.

use afterglow_core::review::NoteKind;

use super::cost::Assessment;
use super::recorder::Move;
use super::sequel::{Sequel, spun_lines};
use crate::cpu::{ROW, Situation, Stack};
use crate::{Clear, Piece, Spin};

/// A move that costs this much is a blunder.
const BLUNDER: i32 = 4 * ROW;

/// The name of a clear, such as `T-spin double`.
pub(super) fn name_of(clear: Clear) -> Option<String> {
    let size =
        *["single", "double", "triple", "Quad"].get(clear.lines.min(4).checked_sub(1)? as usize)?;
    Some(match clear.spin {
        _ if clear.perfect_clear => "perfect clear".into(),
        Spin::None => size.into(),
        Spin::Mini => format!("T-spin mini {size}"),
        Spin::Full => format!("T-spin {size}"),
    })
}

/// `values_attack` is false in a race, where one clear is as good as another.
pub(super) fn explain(
    made: &Move,
    assessment: &Assessment,
    values_attack: bool,
) -> (NoteKind, String) {
    if assessment.is_fatal {
        return (NoteKind::Blunder, "It tops out".into());
    }
    let situation = made.situation();
    let played = Sequel::of(&situation, made.played, &assessment.played);
    let better = Sequel::of(&situation, assessment.better[0], &assessment.better);
    if values_attack && let Some(missed) = missed_chance(&situation, &played, &better) {
        return missed;
    }
    let mut reason = harm_to_stack(&situation, &played, &better);
    if values_attack {
        reason = reason.or_else(|| harm_to_attack(&played, &better));
    }
    let kind = if assessment.cost >= BLUNDER {
        NoteKind::Blunder
    } else {
        NoteKind::Mistake
    };
    (
        kind,
        reason
            .unwrap_or_else(|| lesser_harm(&played, &better))
            .into(),
    )
}

fn missed_chance(
    situation: &Situation,
    played: &Sequel,
    better: &Sequel,
) -> Option<(NoteKind, String)> {
    if let Some(pieces) = better.perfect_clear_in()
        && played.perfect_clear_in().is_none()
    {
        let reason = match pieces {
            1 => "This piece could empty the well".into(),
            _ => format!("{pieces} pieces could empty the well"),
        };
        return Some((NoteKind::MissedPerfectClear, reason));
    }
    // A T-spin that is only put off is not missed.
    if played.spun_lines() >= better.spun_lines() {
        return None;
    }
    if spun_lines(&better.lock.clear) > spun_lines(&played.lock.clear) {
        let name = name_of(better.lock.clear)?;
        return Some((NoteKind::MissedTSpin, format!("A {name} was ready")));
    }
    let had_slot = Stack::of(&situation.position.field).t_slot().is_some();
    if had_slot && played.stack().t_slot().is_none() {
        return Some((NoteKind::MissedTSpin, "It spoils the T-slot".into()));
    }
    None
}

fn harm_to_stack(situation: &Situation, played: &Sequel, better: &Sequel) -> Option<&'static str> {
    let overhangs = |sequel: &Sequel| {
        situation
            .position
            .field
            .columns_left_hollow(sequel.choice.pose)
    };
    if played.stack().hole_count() > better.stack().hole_count() {
        return Some(if overhangs(played) > 0 {
            "It leaves a hole"
        } else {
            "A hole could be opened"
        });
    }
    if overhangs(played) > 0 && overhangs(better) == 0 {
        return Some("It leaves an overhang");
    }
    if played.position.garbage.unseen > better.position.garbage.unseen {
        return Some("It lets the garbage in");
    }
    None
}

fn harm_to_attack(played: &Sequel, better: &Sequel) -> Option<&'static str> {
    let [own, other] = [played, better].map(|sequel| sequel.lock.clear);
    if other.lines == 4 && own.lines < 4 {
        Some("A Quad was ready")
    } else if better.position.streak.difficult && !played.position.streak.difficult {
        Some("It breaks back-to-back")
    } else if other.combo > 1 && own.lines == 0 {
        Some("It drops the combo")
    } else if better.spun_lines() > played.spun_lines() {
        Some("The other move leads to a T-spin")
    } else if played.choice.pose.piece == Piece::T && better.position.held == Some(Piece::T) {
        Some("The T was worth keeping")
    } else if played.choice.pose.piece == Piece::I && better.position.held == Some(Piece::I) {
        Some("The I was worth keeping")
    } else {
        None
    }
}

fn lesser_harm(played: &Sequel, better: &Sequel) -> &'static str {
    let [own, other] = [played, better].map(Sequel::stack);
    let [own_height, other_height] = [played, better].map(|sequel| sequel.position.field.height());
    if played.is_beside(better) {
        "It is one column off"
    } else if own.cover_on_highest_hole() > other.cover_on_highest_hole() {
        "It buries a hole deeper"
    } else if own_height > other_height + 1 {
        "It stacks too high"
    } else if own.roughness() > other.roughness() + 1 {
        "It leaves a rough surface"
    } else if better.lines() > played.lines() {
        "The other move clears lines sooner"
    } else {
        "The next pieces fit it badly"
    }
}
