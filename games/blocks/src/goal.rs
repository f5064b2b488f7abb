//! What a mode asks of the player.

use afterglow_core::Outcome;
use afterglow_well::cpu::{Judge, Network, Weights};
use afterglow_well::{Event, Holes, VersusRules, Well};
use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
pub enum Goal {
    /// Score until the stack tops out.
    Survive,
    /// Score until this many lines are cleared.
    Lines(u32),
    /// Clear this many lines, against the clock.
    Race(u32),
    /// Score for this many ticks.
    Time(u32),
    /// Clear `total` rows of garbage, of which `waiting` have yet to come up.
    Dig {
        total: u32,
        waiting: u32,
        holes: Holes,
    },
    Practice,
    /// Clear rows of garbage until the stack tops out. So far `raised` have come up.
    EndlessDig {
        raised: u32,
        holes: Holes,
    },
    /// A [`Trainer`](crate::training::Trainer) sets the goals.
    Training,
}

const MAX_GARBAGE_AT_ONCE: u32 = 10;

impl Goal {
    /// Readies the well for its next piece.
    pub fn prepare(&mut self, well: &mut Well, emit: &mut impl FnMut(Event)) {
        while well.board().garbage_rows() < MAX_GARBAGE_AT_ONCE {
            let holes = match self {
                Self::Dig { waiting, holes, .. } if *waiting > 0 => {
                    *waiting -= 1;
                    holes
                }
                Self::EndlessDig { raised, holes } => {
                    *raised += 1;
                    holes
                }
                _ => return,
            };
            well.raise(1, holes.draw(well.rules().width), emit);
        }
    }

    /// Whether the points that clears pay are what a run is measured by.
    pub fn counts_points(&self) -> bool {
        matches!(
            self,
            Self::Survive | Self::Lines(_) | Self::Time(_) | Self::Practice
        )
    }

    pub fn is_dig(&self) -> bool {
        matches!(self, Self::Dig { .. } | Self::EndlessDig { .. })
    }

    /// What is left to do and what there was at the start, in lines or ticks.
    pub fn remaining(&self, well: &Well, tick: u32) -> Option<(u32, u32)> {
        match *self {
            Self::Survive | Self::Practice | Self::EndlessDig { .. } | Self::Training => None,
            Self::Lines(total) | Self::Race(total) => {
                Some((total.saturating_sub(well.stats.lines), total))
            }
            Self::Time(total) => Some((total.saturating_sub(tick), total)),
            Self::Dig { total, waiting, .. } => {
                Some((waiting + well.board().garbage_rows(), total))
            }
        }
    }

    pub fn is_reached(&self, well: &Well, tick: u32) -> bool {
        matches!(self.remaining(well, tick), Some((0, _)))
    }

    pub fn is_against_the_clock(&self) -> bool {
        matches!(self, Self::Race(_) | Self::Dig { .. })
    }

    pub fn outcome(&self, well: &Well, tick: u32, points: u64) -> Option<Outcome> {
        let reached = self.is_reached(well, tick);
        let headline = match self {
            Self::Time(_) if reached => "TIME!",
            _ if reached => "FINISHED!",
            _ if well.loss().is_some() => "GAME OVER",
            _ => return None,
        };
        let score = if self.is_against_the_clock() {
            reached.then_some(tick.into())
        } else {
            Some(points)
        };
        Some(Outcome {
            headline,
            winner: None,
            score,
        })
    }

    /// What the hint and the review value, in a modern well.
    pub fn coach(&self) -> Judge {
        match self {
            Self::Race(_) => Judge::Weights(Weights::CLEAN),
            _ if self.is_dig() => Judge::Weights(Weights::SURVIVE),
            // Points and attack reward the same clears.
            _ => Judge::Network(Network::for_rules(&VersusRules::TOURNAMENT)),
        }
    }

    /// How the CPU player should go about it. It shows off only while pieces fall slowly.
    pub fn weights(&self, well: &Well) -> Weights {
        match self {
            Self::Race(_) | Self::Dig { .. } | Self::EndlessDig { .. } => Weights::SURVIVE,
            Self::Time(_) => Weights::SPINS,
            _ if well.level < 10 && well.rules().hold => Weights::QUADS,
            _ => Weights::SURVIVE,
        }
    }
}
