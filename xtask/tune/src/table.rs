//! Two players who share a network, and play each other a few pieces at a time.

use std::fmt;

use afterglow_core::Random;
use afterglow_well::VersusRules;
use afterglow_well::cpu::{Analyser, Effort, Judge, Line, Network, ROW, Situation, Versus};

use crate::learner::{Group, Sample};
use crate::player::Player;

/// The value of losing, in rows of attack.
const LOSS: f32 = -40.0;
/// Each game has one of these pressures throughout. At 0 the players have no rival.
const PRESSURES: [u32; 12] = [0, 100, 100, 100, 100, 125, 150, 150, 175, 200, 250, 300];
/// In how many turns of a hundred a game's players make any move at all. The review and the hint
/// meet stacks that good play never leads to.
const CARELESSNESS: [u32; 6] = [2, 2, 2, 5, 10, 40];
const LONGEST_GAME: u32 = 240;
/// Beside each line that is played, some are valued that end in another move, from among this many
/// of the best.
const SIBLING_RANKS: [usize; 2] = [4, 14];

/// What has happened in some games.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    searches: u64,
    nodes: u64,
    pieces: u64,
    attack: u64,
    losses: u64,
}

pub struct Table {
    rules: &'static VersusRules,
    analyser: Analyser,
    /// It ranks the last moves of a line.
    glance: Analyser,
    random: Random,
    players: [Player; 2],
    versus: Option<Versus>,
    carelessness: u32,
    pieces_left: u32,
    groups: Vec<Group>,
    tally: Tally,
}

impl Table {
    pub fn new(network: Network, effort: Effort, random: Random) -> Self {
        Self {
            rules: network.rules,
            analyser: Analyser::new(Judge::Network(network.clone()), effort, 0),
            glance: Analyser::new(Judge::Network(network), Effort { depth: 1, ..effort }, 0),
            random,
            players: [Player::new(), Player::new()],
            versus: None,
            carelessness: 0,
            pieces_left: 0,
            groups: Vec::new(),
            tally: Tally::default(),
        }
    }

    /// Plays until it has this many groups of samples.
    pub fn play(&mut self, network: Network, groups: usize) -> (Vec<Group>, Tally) {
        self.analyser.judge = Judge::Network(network.clone());
        self.glance.judge = Judge::Network(network);
        while self.groups.len() < groups {
            if self.pieces_left == 0 {
                self.start_game();
            }
            self.take_turn();
            self.players.swap(0, 1);
        }
        (
            std::mem::take(&mut self.groups),
            std::mem::take(&mut self.tally),
        )
    }

    fn start_game(&mut self) {
        let pressure = self.pick(&PRESSURES);
        self.versus = (pressure > 0).then_some(Versus {
            rules: self.rules,
            pressure,
        });
        self.carelessness = self.pick(&CARELESSNESS);
        self.players = [Player::new(), Player::new()];
        self.pieces_left = 2 * LONGEST_GAME;
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.random.below(items.len() as u32) as usize]
    }

    /// The first player plays the whole line that its search finds. So the pieces that come next
    /// had no part in the choice of the position that it ends on.
    fn take_turn(&mut self) {
        let forecast = self.players[0].forecast(&mut self.random);
        let mut situation = Situation::new(self.players[0].position(), forecast, self.versus);
        let mut group = Group::new();
        // The position that is really played comes last, so its search is the one that is left.
        for (position, features) in self.players[0].positions().into_iter().rev() {
            situation.position = position;
            let value = self.search(&situation);
            if let Some(features) = features {
                group.push(Sample { features, value });
            }
        }
        if !group.is_empty() {
            self.groups.push(group);
        }

        let lines = self.choose_lines(&situation);
        if lines.is_empty() {
            self.tally.losses += 1;
            self.pieces_left = 0;
            return;
        }
        let [player, rival] = &mut self.players;
        for lock in player.play(&situation, &lines, &mut self.random) {
            rival.receive(lock.sent, &mut self.random);
            self.pieces_left = self.pieces_left.saturating_sub(1);
            self.tally.pieces += 1;
            self.tally.attack += u64::from(self.rules.attack(lock.clear));
        }
    }

    /// Returns the value of a situation, in rows.
    fn search(&mut self, situation: &Situation) -> f32 {
        self.analyser.begin(situation.clone());
        self.tally.nodes += u64::from(self.analyser.think(u32::MAX));
        self.tally.searches += 1;
        match self.analyser.best() {
            Some(best) if best.depth == self.analyser.horizon() => {
                LOSS.max(best.value as f32 / ROW as f32)
            }
            _ => LOSS,
        }
    }

    /// The line to play, and then some to compare it with. There are none if every line loses.
    fn choose_lines(&mut self, situation: &Situation) -> Vec<Line> {
        let moves = self.analyser.moves();
        let depth = self.analyser.horizon();
        let mut lines: Vec<_> = moves
            .iter()
            .filter(|one| one.depth == depth)
            .take(2)
            .map(|one| self.analyser.line(one.choice))
            .collect();
        if lines.is_empty() {
            return lines;
        }
        if self.random.below(100) < self.carelessness {
            let careless = self.pick(&moves);
            lines = vec![self.analyser.line(careless.choice)];
        }

        let mut stem = lines[0].clone();
        stem.pop();
        let mut before_last = situation.clone();
        for choice in &stem {
            situation.play(&mut before_last.position, *choice);
        }
        self.glance.begin(before_last);
        self.glance.think(u32::MAX);
        let endings = self.glance.moves();
        for ranks in SIBLING_RANKS {
            let rank = 1 + self.random.below(ranks as u32) as usize;
            if let Some(ending) = endings.get(rank) {
                let mut line = stem.clone();
                line.push(ending.choice);
                lines.push(line);
            }
        }
        lines
    }
}

impl Tally {
    pub fn add(&mut self, other: Self) {
        self.searches += other.searches;
        self.nodes += other.nodes;
        self.pieces += other.pieces;
        self.attack += other.attack;
        self.losses += other.losses;
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "{} nodes a search, {:.3} attack a piece, a loss in {} pieces",
            self.nodes / self.searches.max(1),
            self.attack as f64 / self.pieces.max(1) as f64,
            self.pieces / self.losses.max(1),
        )
    }
}
