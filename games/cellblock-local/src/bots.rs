//! The players that are not people.

use afterglow_core::{Bot, BotLink, Input};
use afterglow_well::VersusRules;
use afterglow_well::cpu::{CpuPlayer, Judge, Network, OutsideBot, Pace, Rivalry, Skill, Weights};

use crate::game::Cellblock;
use crate::options::{FORFEIT, PACE};

pub struct Cpu {
    seat: usize,
    cpu: CpuPlayer,
    /// Only the bonus level does. To the rest, garbage is one number.
    knows_the_rules: bool,
}

/// The pace that a seat's options hold its bot to, if any.
fn set_pace(game: &Cellblock, seat: usize) -> Option<Pace> {
    let pieces_a_minute = game.setup.seats[seat].options.number(PACE);
    let seed = game.setup.seed.wrapping_add(seat as u64);
    (pieces_a_minute > 0).then(|| Pace::exact(pieces_a_minute, seed))
}

impl Cpu {
    pub fn new(game: &Cellblock, seat: usize, level: u8, seed: u64) -> Self {
        let rules = game.round.rules;
        let judge = match level {
            // A beginner takes each line as it comes, and so hardly ever attacks.
            1 => Judge::Weights(Weights::SURVIVE),
            Skill::BONUS_LEVEL => Judge::Network(Network::for_rules(rules)),
            _ if *rules == VersusRules::YARD => Judge::Weights(Weights::COMBOS),
            _ => Judge::Weights(Weights::SPINS),
        };
        let mut cpu = CpuPlayer::new(Skill::of_level(level), judge, seed);
        if let Some(pace) = set_pace(game, seat) {
            cpu.set_pace(pace);
        }
        Self {
            seat,
            cpu,
            knows_the_rules: level == Skill::BONUS_LEVEL,
        }
    }
}

impl Bot<Cellblock> for Cpu {
    fn input(&mut self, game: &Cellblock) -> Input {
        let Some(player) = game.in_play(self.seat) else {
            return Input::default();
        };
        self.cpu.input(&player.well, |ticks_left| {
            if self.knows_the_rules {
                game.round.rivalry(self.seat, ticks_left + 1)
            } else {
                Rivalry {
                    pending: player.pending_rows(),
                    ..Rivalry::default()
                }
            }
        })
    }
}

pub struct Outside {
    seat: usize,
    bot: OutsideBot,
    /// It stays out for all the rounds that are left.
    forfeited: bool,
    notice: Option<String>,
}

impl Outside {
    pub fn new(game: &Cellblock, seat: usize, link: Box<dyn BotLink>) -> Self {
        let mut bot = OutsideBot::new(link);
        if let Some(pace) = set_pace(game, seat) {
            bot.set_pace(pace);
        }
        Self {
            seat,
            bot,
            forfeited: false,
            notice: None,
        }
    }
}

impl Bot<Cellblock> for Outside {
    fn input(&mut self, game: &Cellblock) -> Input {
        if !self.forfeited
            && let Some(player) = game.in_play(self.seat)
        {
            match self.bot.input(&player.well) {
                Ok(input) => return input,
                Err(cause) => {
                    self.forfeited = true;
                    self.notice = Some(format!(
                        "The bot in seat {} forfeits: {cause}",
                        self.seat + 1
                    ));
                }
            }
        }
        // Its seat is out, or the round is over.
        self.bot.pause();
        Input::default().with(FORFEIT, self.forfeited)
    }

    fn notice(&mut self) -> Option<String> {
        self.notice.take()
    }

    fn pause(&mut self) {
        self.bot.pause();
    }

    fn finish(&mut self) {
        self.bot.finish();
    }
}

#[cfg(test)]
mod tests {
    use afterglow_core::host::prelude::*;
    use afterglow_core::{Game, Seat, Setup};
    use afterglow_well::Event as WellEvent;
    use afterglow_well::cpu::{Choice, Situation};

    use super::*;
    use crate::Event;

    /// The analyser has its own account of a lock, which has to be the game's.
    #[test]
    fn an_imagined_lock_sends_cancels_and_raises_what_the_real_one_does() {
        // Rows sent, cancelled and risen.
        let mut totals = [0; 3];
        for mode in ["yard", "tournament"] {
            let mut setup = Setup {
                mode: mode.into(),
                seats: vec![Seat::cpu(8), Seat::cpu(9)],
                ..Setup::default()
            };
            setup.seats[0]
                .options
                .set_number(crate::options::HANDICAP, 200);
            let mut game = Cellblock::new(&setup).unwrap();
            let mut bots = [0, 1].map(|seat| Cpu::new(&game, seat, 8 + seat as u8, seat as u64));
            let mut inputs = [Input::default(); 2];
            while !game.round.over && game.round.tick < 9000 {
                inputs = [0, 1].map(|seat| bots[seat].input(&game).after(inputs[seat]));
                let situation =
                    Situation::of(&game.round.players[0].well, game.round.rivalry(0, 1)).unwrap();
                let mut events = Vec::new();
                game.tick(&inputs, &mut events);
                let mut choice = None;
                let mut real = [0; 3];
                for event in events {
                    match (event, &mut choice) {
                        (Event::Well(0, WellEvent::Locked(pose)), _) => {
                            choice = Some(Choice {
                                hold: false,
                                pose,
                                spin: Default::default(),
                            });
                        }
                        (Event::Well(0, WellEvent::Scored(clear, _)), Some(choice)) => {
                            choice.spin = clear.spin
                        }
                        (Event::Sent { from: 0, rows, .. }, _) => real[0] += rows,
                        (Event::Cancelled(0, rows), _) => real[1] += rows,
                        (Event::Well(0, WellEvent::Raised(rows)), _) => real[2] += rows,
                        _ => {}
                    }
                }
                let mut position = situation.position;
                if let Some(lock) = choice.and_then(|choice| situation.play(&mut position, choice))
                {
                    assert_eq!(
                        [lock.sent, lock.cancelled, position.garbage.unseen.into()],
                        real
                    );
                    totals = [0, 1, 2].map(|index| totals[index] + real[index]);
                }
            }
        }
        assert!(totals.iter().all(|total| *total > 0), "{totals:?}");
    }
}
