//! Random play.

use crate::input::{ActionExt, Inputs};
use crate::{Action, Input, MAX_SEATS, Random};

/// Seeded mashing for every seat: taps, long holds, and sticks and pointers at their extremes.
pub fn random_inputs(actions: &[Action], seed: u64, ticks: usize) -> Vec<[Input; MAX_SEATS]> {
    let mut random = Random::new(seed, 3);
    let mut inputs = Inputs::default();
    let mut all = Vec::with_capacity(ticks);
    for _ in 0..ticks {
        for input in &mut inputs {
            *input = mash(*input, actions, &mut random);
        }
        all.push(inputs);
    }
    all
}

fn mash(previous: Input, actions: &[Action], random: &mut Random) -> Input {
    let mut input = previous;
    for &action in actions {
        // Guarded actions end a turn, so they are rare enough to let other things happen.
        let changes_once_in = if input.held(action) {
            6
        } else if action.is_guarded() {
            60
        } else {
            20
        };
        if random.below(changes_once_in) == 0 {
            input = input.with(action, !input.held(action));
        }
    }
    match random.below(120) {
        0 => input.stick = std::array::from_fn(|_| random.below(256) as i8),
        1 => input.pointer = Some(std::array::from_fn(|_| random.below(1000) as i16 - 100)),
        2 => input.pointer = Some(std::array::from_fn(|_| random.below(65536) as i16)),
        3..8 => {
            input.stick = [0; 2];
            input.pointer = None;
        }
        _ => {}
    }
    input.after(previous)
}
