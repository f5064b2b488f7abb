//! What a line of play comes to.

use crate::cpu::{Choice, Lock, Position, Situation, Stack};
use crate::{Clear, Spin, VersusRules};

pub(super) struct Sequel {
    /// The first move, what it did, and where it left the well.
    pub choice: Choice,
    pub lock: Lock,
    pub position: Position,
    /// What each move cleared.
    pub clears: Vec<Clear>,
}

impl Sequel {
    pub fn of(situation: &Situation, first: Choice, line: &[Choice]) -> Self {
        let mut position = situation.position;
        let lock = situation.play(&mut position, first).unwrap_or_default();
        let mut later = position;
        let rest = line
            .iter()
            .skip(1)
            .map_while(|choice| situation.play(&mut later, *choice));
        Self {
            choice: first,
            lock,
            position,
            clears: [lock]
                .into_iter()
                .chain(rest)
                .map(|lock| lock.clear)
                .collect(),
        }
    }

    /// The pieces that it takes to empty the well, if it does.
    pub fn perfect_clear_in(&self) -> Option<usize> {
        Some(1 + self.clears.iter().position(|clear| clear.perfect_clear)?)
    }

    /// Whether its first move is that of another, a column to one side.
    pub fn is_beside(&self, other: &Self) -> bool {
        let [own, other] = [self.choice.pose, other.choice.pose];
        (own.piece, own.turns) == (other.piece, other.turns) && own.x.abs_diff(other.x) == 1
    }

    pub fn lines(&self) -> u32 {
        self.clears.iter().map(|clear| clear.lines).sum()
    }

    pub fn spun_lines(&self) -> u32 {
        self.clears.iter().map(spun_lines).sum()
    }

    pub fn attack(&self, rules: &VersusRules) -> u32 {
        self.clears.iter().map(|clear| rules.attack(*clear)).sum()
    }

    /// The index of the first move that makes a Quad, a T-spin or a perfect clear.
    pub fn payoff(&self) -> Option<usize> {
        self.clears
            .iter()
            .position(|clear| clear.is_difficult() || clear.perfect_clear)
    }

    pub fn stack(&self) -> Stack {
        Stack::of(&self.position.field)
    }
}

pub(super) fn spun_lines(clear: &Clear) -> u32 {
    if clear.spin == Spin::Full {
        clear.lines
    } else {
        0
    }
}
