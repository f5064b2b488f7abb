//! An earlier run that plays beside this one, and the gap between them.

use afterglow_core::Ranking;
use afterglow_core::host::{Inputs, Playback, Run};

/// Splits are kept for this many milestones, so that a race allocates nothing as it goes.
const MOST_SPLITS: usize = 1024;

/// How far the player is ahead. It is negative while they are behind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lead {
    Points(i64),
    /// At the latest milestone that both have reached.
    Ticks(i64),
}

pub(crate) struct Race {
    pub ghost: Playback,
    /// The tick at which each milestone was reached.
    own_splits: Vec<u32>,
    ghost_splits: Vec<u32>,
}

fn note_splits(splits: &mut Vec<u32>, run: &Run) {
    let reached = (run.game().milestones() as usize).min(MOST_SPLITS);
    splits.resize(reached.max(splits.len()), run.tick());
}

impl Race {
    pub fn new(ghost: Playback) -> Self {
        Self {
            ghost,
            own_splits: Vec::with_capacity(MOST_SPLITS),
            ghost_splits: Vec::with_capacity(MOST_SPLITS),
        }
    }

    /// Plays the ghost's tick, after the player's.
    pub fn follow(&mut self, own: &Run) {
        let is_at_its_end = self.ghost.step() != Ok(true);
        if is_at_its_end && self.ghost.run.outcome().is_some() {
            // Its last sparks still have to fall.
            self.ghost.run.step_exactly(Inputs::default());
        }
        note_splits(&mut self.own_splits, own);
        note_splits(&mut self.ghost_splits, &self.ghost.run);
    }

    pub fn lead(&self, own: &Run) -> Option<Lead> {
        if own.ranking() != Ranking::LeastTime {
            let [own, ghost] = [own, &self.ghost.run].map(|run| run.game().score_so_far());
            return Some(Lead::Points(own? as i64 - ghost? as i64));
        }
        let shared = self.own_splits.iter().zip(&self.ghost_splits).next_back();
        let at_the_split = shared.map_or(0, |(own, ghost)| i64::from(*ghost) - i64::from(*own));
        // While the ghost is a milestone ahead, the player loses time with each tick.
        let since = self
            .ghost_splits
            .get(self.own_splits.len())
            .map(|ghost| i64::from(*ghost) - i64::from(own.tick()));
        Some(Lead::Ticks(
            since.map_or(at_the_split, |since| since.min(at_the_split)),
        ))
    }
}
