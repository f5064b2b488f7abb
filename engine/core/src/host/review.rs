//! The review of a replay, made a slice at a time: first it is watched, and then judged.

use super::cabinet::Cabinet;
use super::dyn_game::DynReviewer;
use super::playback::Playback;
use super::replay::{Replay, ReplayError};
use crate::review::{Analysis, Note, SeatReview};
use crate::{Json, TICK_RATE, json};

/// A review keeps every position, which for an hour of four players is about 50 MB.
const LONGEST_REVIEW: u32 = 60 * 60 * TICK_RATE;
/// Playing a tick takes about as long as evaluating this many positions.
const POSITIONS_PER_TICK: u32 = 2;

/// Why a replay has no review.
#[derive(Debug, thiserror::Error)]
pub enum ReviewError {
    /// Its game or its mode has none.
    #[error("{0} has no review")]
    NotOffered(String),
    /// It is past the limit.
    #[error("a review is limited to an hour of play")]
    TooLong,
    /// It cannot be played.
    #[error(transparent)]
    Replay(#[from] ReplayError),
}

/// A review that is being made.
pub struct ReviewJob {
    stage: Stage,
}

enum Stage {
    Watching(Box<Playback>, Box<dyn DynReviewer>),
    /// With the percent that is done.
    Judging(Box<dyn Analysis>, u32),
}

impl ReviewJob {
    /// Stands at the start of the work.
    pub fn new(replay: Replay, games: &[Cabinet]) -> Result<Self, ReviewError> {
        let mut playback = Box::new(replay.play(games)?);
        playback.run.set_watched(false);
        let run = &playback.run;
        let mut reviewer = run.game().reviewer(run.setup()).ok_or_else(|| {
            ReviewError::NotOffered(format!("{} {}", run.cabinet().info.id, run.mode().id))
        })?;
        if playback.length() > LONGEST_REVIEW {
            return Err(ReviewError::TooLong);
        }
        reviewer.observe(0, playback.run.game());
        Ok(Self {
            stage: Stage::Watching(playback, reviewer),
        })
    }

    /// Does about as much work as it takes to evaluate this many positions.
    pub fn advance(self, budget: u32) -> Result<Self, ReviewError> {
        let stage = match self.stage {
            Stage::Watching(mut playback, mut reviewer) => {
                let mut is_playing = true;
                for _ in 0..budget / POSITIONS_PER_TICK {
                    is_playing = playback.step()?;
                    if !is_playing {
                        break;
                    }
                    reviewer.observe(playback.run.tick(), playback.run.game());
                }
                if is_playing {
                    Stage::Watching(playback, reviewer)
                } else {
                    Stage::Judging(reviewer.into_analysis(), 0)
                }
            }
            Stage::Judging(mut analysis, _) => {
                let percent = analysis.think(budget);
                Stage::Judging(analysis, percent)
            }
        };
        Ok(Self { stage })
    }

    /// How much is done. The watching is quick, and does not count.
    pub fn percent(&self) -> u32 {
        match self.stage {
            Stage::Watching(..) => 0,
            Stage::Judging(_, percent) => percent,
        }
    }

    /// Does all of the work, and tells of the percent that is done as it goes.
    pub fn complete(mut self, mut tell: impl FnMut(u32)) -> Result<Box<dyn Analysis>, ReviewError> {
        const POSITIONS_IN_A_SLICE: u32 = 100_000;
        loop {
            match self.advance(POSITIONS_IN_A_SLICE)?.finish() {
                Ok(analysis) => return Ok(analysis),
                Err(unfinished) => self = unfinished,
            }
            tell(self.percent());
        }
    }

    /// The review, or the job back if it is not done.
    pub fn finish(self) -> Result<Box<dyn Analysis>, Self> {
        match self.stage {
            Stage::Judging(analysis, 100) => Ok(analysis),
            stage => Err(Self { stage }),
        }
    }
}

/// The `players` of `afterglow replay --review`.
pub fn report_review(analysis: &dyn Analysis) -> Vec<Json> {
    let report_seat = |seat: &SeatReview| {
        json!({
            "accuracy": f64::from(seat.accuracy) / 10.0,
            "pieces": seat.pieces,
            "notes": seat.notes.iter().map(report_note).collect::<Vec<_>>(),
        })
    };
    analysis.seats().iter().map(report_seat).collect()
}

fn report_note(note: &Note) -> Json {
    let mut report = json!({
        "tick": note.tick,
        "piece": note.piece + 1,
        "kind": note.kind.id(),
        "reason": note.reason,
    });
    if let (Some(all), Some(own)) = (report.as_object_mut(), note.details.as_object()) {
        all.extend(own.clone());
    }
    report
}
