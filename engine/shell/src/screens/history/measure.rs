//! What can be measured of a run, and the figures of many.

use afterglow_core::{Clock, Ranking, TICK_RATE, Thousands};

use crate::store::history::PastRun;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Measure {
    Time,
    Points,
    /// In percent.
    Wins,
    Speed,
    /// The percent of pieces that had no fault.
    Finesse,
}

impl Measure {
    /// What some runs can be charted by. The first is their result.
    pub fn all_for(ranking: Ranking, runs: &[PastRun]) -> Vec<Self> {
        let mut measures = vec![match ranking {
            Ranking::LeastTime => Self::Time,
            Ranking::MostPoints => Self::Points,
            Ranking::Unranked => Self::Wins,
        }];
        if runs.iter().any(|run| run.pieces.is_some()) {
            measures.extend([Self::Speed, Self::Finesse]);
        }
        measures
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Time => "Time",
            Self::Points => "Score",
            Self::Wins => "Wins",
            Self::Speed => "Pieces a second",
            Self::Finesse => "Finesse",
        }
    }

    /// A run at less than full speed compares with no other.
    pub fn of(self, run: &PastRun) -> Option<f64> {
        if run.speed.is_some() {
            return None;
        }
        let value = match self {
            Self::Time | Self::Points => run.score? as f64,
            Self::Wins => 100.0 * f64::from(run.won?),
            Self::Speed => f64::from(run.pieces?) * f64::from(TICK_RATE) / f64::from(run.ticks?),
            Self::Finesse => 100.0 * (1.0 - f64::from(run.faults?) / f64::from(run.pieces?)),
        };
        value.is_finite().then_some(value.max(0.0))
    }

    pub fn better(self, one: f64, other: f64) -> f64 {
        if self == Self::Time {
            one.min(other)
        } else {
            one.max(other)
        }
    }

    pub fn show(self, value: f64) -> String {
        match self {
            Self::Time => Clock(value.round() as u64).to_string(),
            Self::Points => Thousands(value.round() as u64).to_string(),
            Self::Wins | Self::Finesse => format!("{value:.0}%"),
            Self::Speed => format!("{value:.2}"),
        }
    }

    fn show_any(self, value: Option<f64>) -> String {
        value.map_or_else(|| "-".into(), |value| self.show(value))
    }

    /// The values of the latest runs that have one.
    fn latest(self, runs: &[PastRun], count: usize) -> Vec<f64> {
        let values = runs.iter().rev().filter_map(|run| self.of(run));
        values.take(count).collect()
    }

    /// There is none until there have been that many.
    fn mean_of_last(self, runs: &[PastRun], count: usize) -> String {
        let values = self.latest(runs, count);
        self.show_any(if values.len() == count {
            mean(&values)
        } else {
            None
        })
    }

    /// Speed or finesse over several runs, in which one that was given up early counts for little.
    fn over_last(self, runs: &[PastRun], count: usize) -> Option<f64> {
        let weighted = runs.iter().rev().filter_map(|run| {
            let weight = if self == Self::Speed {
                run.ticks?
            } else {
                run.pieces?
            };
            Some((self.of(run)?, f64::from(weight)))
        });
        let mut sum = 0.0;
        let mut weights = 0.0;
        for (value, weight) in weighted.take(count) {
            sum += value * weight;
            weights += weight;
        }
        (weights > 0.0).then_some(sum / weights)
    }

    /// A run's value, or why it has none.
    pub fn describe(self, run: &PastRun) -> String {
        match (self.of(run), run.speed) {
            (Some(_), _) if self == Self::Wins && run.won == Some(true) => "won".into(),
            (Some(_), _) if self == Self::Wins => "lost".into(),
            (Some(value), _) => self.show(value),
            (None, Some(percent)) => format!("at {percent}% speed"),
            (None, None) if self == Self::Time => "not finished".into(),
            (None, None) => "-".into(),
        }
    }
}

pub(super) fn mean(values: &[f64]) -> Option<f64> {
    (!values.is_empty()).then_some(values.iter().sum::<f64>() / values.len() as f64)
}

/// A label and a value for each line of a panel.
pub(super) type Figures = Vec<(&'static str, String)>;

pub(super) fn form(measures: &[Measure], runs: &[PastRun]) -> Figures {
    let result = measures[0];
    let all = result.latest(runs, usize::MAX);
    let mut figures = vec![
        if result == Measure::Wins {
            ("Won", result.show_any(mean(&all)))
        } else {
            let best = all.into_iter().reduce(|a, b| result.better(a, b));
            ("Best", result.show_any(best))
        },
        ("Mean of 5", result.mean_of_last(runs, 5)),
        ("Mean of 12", result.mean_of_last(runs, 12)),
    ];
    for measure in &measures[1..] {
        let recent = measure.over_last(runs, 12);
        figures.push((measure.label(), measure.show_any(recent)));
    }
    figures
}

pub(super) fn totals(runs: &[PastRun]) -> Figures {
    let sum = |count: fn(&PastRun) -> Option<u32>| -> u64 {
        runs.iter().filter_map(count).map(u64::from).sum()
    };
    let seconds = sum(|run| run.ticks) / u64::from(TICK_RATE);
    let played = if seconds < 3600 {
        format!("{} min {} s", seconds / 60, seconds % 60)
    } else {
        format!("{} h {} min", seconds / 3600, seconds / 60 % 60)
    };
    let mut figures = vec![
        ("Runs", Thousands(runs.len() as u64).to_string()),
        ("Played", played),
    ];
    for (label, count) in [
        ("Pieces", sum(|run| run.pieces)),
        ("Lines", sum(|run| run.lines)),
    ] {
        if count > 0 {
            figures.push((label, Thousands(count).to_string()));
        }
    }
    figures
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_that_was_given_up_counts_only_for_its_pieces() {
        let run = |pieces, faults, seconds| {
            let mut run = PastRun::default();
            run.pieces = Some(pieces);
            run.faults = Some(faults);
            run.ticks = Some(seconds * TICK_RATE);
            run
        };
        let runs = [run(90, 45, 48), run(10, 0, 2)];
        assert_eq!(Measure::Finesse.over_last(&runs, 12), Some(55.0));
        assert_eq!(Measure::Speed.over_last(&runs, 12), Some(2.0));
    }
}
