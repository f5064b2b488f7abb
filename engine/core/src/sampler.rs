//! Values over time, for the graph on the results screen.

use crate::TICK_RATE;

/// A graph shows the first hour of a run.
const MOST_SAMPLES: usize = 3600;

/// Takes one sample for each second of play, for a curve of a [`Graph`](crate::Graph).
///
/// Keep it in the game's view, and feed it from [`Game::animate`](crate::Game::animate).
#[derive(Clone, Debug)]
pub struct Sampler {
    samples: Vec<f32>,
}

impl Default for Sampler {
    fn default() -> Self {
        Self {
            // With all its room from the start, play allocates nothing.
            samples: Vec::with_capacity(MOST_SAMPLES),
        }
    }
}

impl Sampler {
    /// Keeps the value if `tick` is the first of a new second.
    pub fn sample(&mut self, tick: u32, value: f32) {
        let second = (tick / TICK_RATE) as usize;
        if second == self.samples.len() && second < MOST_SAMPLES {
            self.samples.push(value);
        }
    }

    /// The samples, and then the value that the run ended on.
    pub fn curve(&self, last: f32) -> Vec<f32> {
        self.samples.iter().copied().chain([last]).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_second_is_sampled_once() {
        let mut sampler = Sampler::default();
        for tick in 0..250 {
            sampler.sample(tick, tick as f32);
        }
        assert_eq!(sampler.curve(249.0), [0.0, 120.0, 240.0, 249.0]);
    }
}
