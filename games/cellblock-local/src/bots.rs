//! The players that are not people.

use afterglow_core::{Bot, Input};
use afterglow_well::cpu::{CpuPlayer, OutsideBot};

use crate::game::Cellblock;
use crate::options::FORFEIT;

pub struct Cpu {
    pub seat: usize,
    pub cpu: CpuPlayer,
}

impl Bot<Cellblock> for Cpu {
    fn input(&mut self, game: &Cellblock) -> Input {
        match game.in_play(self.seat) {
            Some(player) => self.cpu.input(&player.well, player.pending_rows()),
            None => Input::default(),
        }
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
    pub fn new(seat: usize, bot: OutsideBot) -> Self {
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
