//! The network in floating point, and how it learns: gradient descent with Adam.

use std::collections::VecDeque;

use afterglow_core::Random;
use afterglow_well::VersusRules;
use afterglow_well::cpu::features::{self, Features};
use afterglow_well::cpu::{HIDDEN, Network, ROW};
use anyhow::{Result, ensure};

/// The groups between two steps of descent.
const BATCH: usize = 256;
/// How much an error counts that a whole group shares. Most of that is luck.
const SHARED_ERROR: f32 = 0.1;
/// The network that plays is a moving average of the one that learns, which jitters.
const AVERAGING: f32 = 0.02;
/// How fast Adam's means of the gradient, and of its square, forget.
const FORGETTING: [f32; 2] = [0.1, 0.002];
/// It draws the weights of rare features toward 0.
const WEIGHT_DECAY: f32 = 0.01;
/// The output's weights come after those of the features.
const OUTPUT: usize = features::COUNT;

type Layer = [f32; HIDDEN];

/// A position, and the value in rows that a search gave it.
pub struct Sample {
    pub features: Features,
    pub value: f32,
}

/// Samples that had the same luck.
pub type Group = Vec<Sample>;

pub struct Learner {
    layers: Vec<Layer>,
    average: Vec<f32>,
    gradient: Vec<Layer>,
    /// For each weight, Adam's two means.
    moments: Vec<[f32; 2]>,
    steps: i32,
}

impl Learner {
    fn new(weights: &[f32]) -> Self {
        Self {
            layers: weights.as_chunks().0.to_vec(),
            average: weights.to_vec(),
            gradient: vec![[0.0; HIDDEN]; OUTPUT + 1],
            moments: vec![[0.0; 2]; Network::SIZE],
            steps: 0,
        }
    }

    pub fn random(random: &mut Random) -> Self {
        let mut weights: Vec<_> = (0..OUTPUT * HIDDEN)
            .map(|_| random.between(-0.03, 0.03))
            .collect();
        // Half of the units start out looking for what is good, and half for what is bad.
        weights.extend((0..HIDDEN).map(|unit| if unit % 2 == 0 { 0.5 } else { -0.5 }));
        Self::new(&weights)
    }

    pub fn from_file(bytes: &[u8]) -> Result<Self> {
        ensure!(
            bytes.len() == 2 * Network::SIZE,
            "these weights are for other features"
        );
        let weight = |pair: &[u8; 2]| f32::from(i16::from_le_bytes(*pair)) / ROW as f32;
        Ok(Self::new(&Vec::from_iter(
            bytes.as_chunks().0.iter().map(weight),
        )))
    }

    /// The network as the game runs it, in integers.
    pub fn network(&self, rules: &'static VersusRules) -> Network {
        let weights = &self.average;
        let rounded = std::array::from_fn(|index| (weights[index] * ROW as f32).round() as i16);
        Network::new(rules, &rounded)
    }

    /// Learns from this many groups, drawn at random. It returns the root-mean-square error within them.
    pub fn learn(
        &mut self,
        memory: &VecDeque<Group>,
        groups: usize,
        rate: f32,
        random: &mut Random,
    ) -> f32 {
        let mut squares = 0.0;
        let mut samples = 0;
        for drawn in 1..=groups {
            let group = &memory[random.below(memory.len() as u32) as usize];
            let guesses: Vec<_> = group.iter().map(|sample| self.forward(sample)).collect();
            let shared = guesses.iter().map(|(_, error)| error).sum::<f32>() / group.len() as f32;
            for (sample, (hidden, error)) in group.iter().zip(&guesses) {
                self.backward(sample, hidden, error - shared + SHARED_ERROR * shared);
                squares += (error - shared).powi(2);
                samples += 1;
            }
            if drawn % BATCH == 0 {
                self.step(rate);
            }
        }
        (squares / samples as f32).sqrt()
    }

    /// Returns the hidden units, and by how much the value is too high.
    fn forward(&self, sample: &Sample) -> (Layer, f32) {
        let mut hidden = [0.0; HIDDEN];
        for feature in sample.features {
            add(&mut hidden, &self.layers[usize::from(feature)]);
        }
        let hidden = hidden.map(|unit| unit.max(0.0));
        let terms = hidden.iter().zip(self.layers[OUTPUT]);
        let value: f32 = terms.map(|(unit, weight)| unit * weight).sum();
        (hidden, value - sample.value)
    }

    /// Adds an error to the gradient, by back-propagation.
    fn backward(&mut self, sample: &Sample, hidden: &Layer, error: f32) {
        let output = self.layers[OUTPUT];
        add(&mut self.gradient[OUTPUT], &hidden.map(|unit| unit * error));
        let blame = std::array::from_fn(|unit| {
            if hidden[unit] > 0.0 {
                output[unit] * error
            } else {
                0.0
            }
        });
        for feature in &sample.features {
            add(&mut self.gradient[usize::from(*feature)], &blame);
        }
    }

    fn step(&mut self, rate: f32) {
        self.steps += 1;
        // The means start at 0, and are too small until they have seen enough.
        let [seen, seen_squares] = FORGETTING.map(|share| 1.0 - (1.0 - share).powi(self.steps));
        let stride = rate * seen_squares.sqrt() / seen;
        let weights = self.layers.as_flattened_mut().iter_mut();
        let gradient = self.gradient.as_flattened_mut();
        for ((weight, slope), [mean, square]) in weights.zip(gradient).zip(&mut self.moments) {
            // The small terms keep the means of an unused feature out of the slow, subnormal range.
            *mean += FORGETTING[0] * (*slope - *mean) + 1e-20;
            *square += FORGETTING[1] * (*slope * *slope - *square) + 1e-20;
            *weight -= stride * *mean / (square.sqrt() + 1e-3) + rate * WEIGHT_DECAY * *weight;
            *slope = 0.0;
        }
        for (average, weight) in self.average.iter_mut().zip(self.layers.as_flattened()) {
            *average += AVERAGING * (weight - *average);
        }
    }
}

fn add(sum: &mut Layer, layer: &Layer) {
    for (sum, weight) in sum.iter_mut().zip(layer) {
        *sum += weight;
    }
}
