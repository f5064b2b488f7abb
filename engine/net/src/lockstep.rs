//! The seats' journals, played side by side as far as all of them reach.
//!
//! This is the match as it counts. The verdict, the checksum and the replay come from it, and the
//! server and every client arrive at the same one, because it depends on the journals alone.

use afterglow_core::SetupError;
use afterglow_core::host::{Command, Inputs, Run, Simulation};

use crate::journal::StepQueue;
use crate::protocol::Step;

/// No pause between two rounds is longer than this many ticks.
const LONGEST_PAUSE: u32 = 60 * afterglow_core::TICK_RATE;

/// A server plays a bare simulation. A client plays a run, which records itself.
pub(crate) trait Playable {
    fn simulation(&self) -> &Simulation;
    fn step(&mut self, inputs: Inputs);
    fn command(&mut self, command: Command) -> Result<(), SetupError>;
}

impl Playable for Simulation {
    fn simulation(&self) -> &Simulation {
        self
    }

    fn step(&mut self, inputs: Inputs) {
        Simulation::step(self, inputs);
    }

    fn command(&mut self, command: Command) -> Result<(), SetupError> {
        self.apply(&command)
    }
}

impl Playable for Run {
    fn simulation(&self) -> &Simulation {
        Run::simulation(self)
    }

    fn step(&mut self, inputs: Inputs) {
        self.step_exactly(inputs);
    }

    fn command(&mut self, command: Command) -> Result<(), SetupError> {
        Run::command(self, command)
    }
}

pub(crate) struct Lockstep<P> {
    pub game: P,
    /// What each seat has played beyond the slowest.
    pub ahead: Vec<StepQueue>,
    /// The ticks of this round so far.
    pub tick: u32,
}

impl<P: Playable> Lockstep<P> {
    pub fn new(game: P) -> Self {
        Self {
            ahead: vec![StepQueue::default(); game.simulation().setup.seats.len()],
            game,
            tick: 0,
        }
    }

    /// Deals a round and plays through the pause before it. It returns that pause in ticks.
    pub fn deal(&mut self, seed: u64) -> Result<u32, SetupError> {
        self.game.command(Command::Referee(Some(seed)))?;
        // This is where every journal is cut: what a seat did after the verdict never counts.
        self.ahead.fill(StepQueue::default());
        self.tick = 0;
        let mut pause = 0;
        while !self.game.simulation().is_in_round() && pause < LONGEST_PAUSE {
            self.game.step(Inputs::default());
            pause += 1;
        }
        Ok(pause)
    }

    pub fn add(&mut self, seat: usize, steps: &[Step]) -> Result<(), SetupError> {
        let queue = self
            .ahead
            .get_mut(seat)
            .ok_or_else(|| SetupError::new("there is no such seat"))?;
        queue.extend(steps);

        while self.can_step() {
            self.step()?;
        }
        Ok(())
    }

    fn can_step(&self) -> bool {
        let game = self.game.simulation();
        let has_come =
            |(seat, queue): (usize, &StepQueue)| queue.ticks() > 0 || !game.is_standing(seat);
        game.is_in_round() && self.ahead.iter().enumerate().all(has_come)
    }

    fn step(&mut self) -> Result<(), SetupError> {
        let mut inputs = Inputs::default();
        for (seat, queue) in self.ahead.iter_mut().enumerate() {
            if self.game.simulation().is_standing(seat) {
                while let Some(stamp) = queue.next_stamp(seat) {
                    self.game.command(stamp)?;
                }
                inputs[seat] = queue.next_tick();
            }
        }
        self.game.step(inputs);
        self.tick += 1;
        Ok(())
    }
}
