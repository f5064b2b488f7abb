//! A score in words.

use afterglow_core::{Clock, Ranking, Thousands};

use crate::store::Score;

/// A score as its table shows it. One that was played at less than full speed says so.
pub(crate) fn score_text(score: &Score, ranking: Ranking) -> String {
    let figure = match ranking {
        Ranking::LeastTime => Clock(score.score).to_string(),
        _ => Thousands(score.score).to_string(),
    };
    if score.speed < 100 {
        format!("{figure} @{}%", score.speed)
    } else {
        figure
    }
}
