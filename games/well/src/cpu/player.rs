//! A CPU player of some skill: an analyser, and the presses that carry out its best move.

use afterglow_core::Input;

use super::analyser::Analyser;
use super::executor::{MoveExecutor, can_reach};
use super::judge::Judge;
use super::pace::Pace;
use super::position::{Choice, Garbage};
use super::situation::{Rivalry, Situation};
use super::skill::Skill;
use crate::rules::TICK;
use crate::{Field, Well};

/// A player who could think on stops this many ticks before the lock, to have time for the presses.
const TICKS_FOR_PRESSES: u32 = 16;
/// Each move that is tried for a route costs a search, and a frame has time for only so many.
const MOST_ROUTES_TRIED: usize = 8;

#[derive(Clone, Copy)]
enum Stage {
    /// The garbage is that which the analyser was told of.
    Thinking(Garbage),
    /// There is no choice if every move loses.
    Pressing(Option<Choice>),
}

/// A CPU player for one well.
#[derive(Clone)]
pub struct CpuPlayer {
    /// Its thinking.
    pub analyser: Analyser,
    skill: Skill,
    /// The count of pieces and the stack that the stage is of.
    turn: Option<(u32, Field)>,
    stage: Stage,
    executor: MoveExecutor,
}

impl CpuPlayer {
    /// A player whose mistakes and timing come from a seed of its own.
    pub fn new(skill: Skill, judge: Judge, seed: u64) -> Self {
        Self {
            analyser: Analyser::new(judge, skill.effort, seed),
            skill,
            turn: None,
            stage: Stage::Pressing(None),
            executor: MoveExecutor::new(Pace::uneven(skill.pace, seed)),
        }
    }

    /// Has it play at another pace than that of its skill.
    pub fn set_pace(&mut self, pace: Pace) {
        self.executor = MoveExecutor::new(pace);
    }

    /// What to hold in the coming tick. `rivalry` is of a lock that is this many ticks away.
    pub fn input(&mut self, well: &Well, rivalry: impl Fn(u32) -> Rivalry) -> Input {
        self.executor.tick();
        if well.piece().is_none() {
            return Input::default();
        }
        let turn = Some((well.stats.pieces, *well.field()));
        let is_new_piece = self.turn != turn;
        if is_new_piece {
            self.turn = turn;
            self.executor.start_piece();
        }
        let rivalry = rivalry(self.executor.ticks_left());
        let has_news = matches!(self.stage, Stage::Thinking(known) if known != rivalry.garbage());
        if is_new_piece || has_news && self.skill.thinks_ahead {
            self.reconsider(well, rivalry);
        }

        self.analyser.think(self.skill.nodes_per_tick);
        if matches!(self.stage, Stage::Thinking(_)) && self.is_time_to_move(well) {
            self.decide(well);
        }
        let Stage::Pressing(choice) = self.stage else {
            return Input::default();
        };
        self.executor.work(well, choice).unwrap_or_else(|| {
            self.reconsider(well, rivalry);
            Input::default()
        })
    }

    fn reconsider(&mut self, well: &Well, rivalry: Rivalry) {
        let Some(situation) = Situation::of(well, rivalry) else {
            return;
        };
        if self.skill.thinks_ahead {
            self.analyser.resume(situation);
        } else {
            self.analyser.begin(situation);
        }
        self.stage = Stage::Thinking(rivalry.garbage());
    }

    fn is_time_to_move(&self, well: &Well) -> bool {
        let ticks_left = self.executor.ticks_left();
        let is_pressed = ticks_left <= TICKS_FOR_PRESSES || meets_stack_within(well, ticks_left);
        self.analyser.is_done() || self.analyser.has_answer() && is_pressed
    }

    fn decide(&mut self, well: &Well) {
        // The piece has been falling meanwhile, and may have passed the way to the best place.
        let moves = self.analyser.moves();
        let mut choices = moves.iter().take(MOST_ROUTES_TRIED).map(|one| one.choice);
        let choice = choices.find(|choice| can_reach(well, *choice));
        if self.skill.thinks_ahead
            && let Some(choice) = choice
        {
            self.analyser.advance(choice);
        }
        self.stage = Stage::Pressing(choice);
    }
}

/// Whether gravity will bring the piece down among the highest columns in this many ticks.
fn meets_stack_within(well: &Well, ticks: u32) -> bool {
    let Some(pose) = well.piece() else {
        return false;
    };
    let rows = ticks / (well.fall_time() / TICK).max(1);
    // A piece on end reaches two rows further down.
    let clearance =
        (well.rules().lowest_row(pose) as u32).saturating_sub(well.field().height() + 2);
    well.gravity && rows > clearance
}
