//! The players that are not people.

use afterglow_core::{Bot, Input};
use afterglow_well::cpu::{CpuPlayer, OutsideBot};

use crate::Cellblock;
use crate::modes::FORFEIT;

pub struct Cpu {
    pub seat: usize,
    pub cpu: CpuPlayer,
}

impl Bot<Cellblock> for Cpu {
    fn input(&mut self, game: &Cellblock) -> Input {
        let player = game.in_play(self.seat);
        player
            .map(|player| self.cpu.input(&player.well, player.pending_rows()))
            .unwrap_or_default()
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
        let player = game.in_play(self.seat).filter(|_| !self.forfeited);
        let input = player.map_or(Ok(Input::default()), |player| self.bot.input(&player.well));
        if let Err(cause) = input {
            self.forfeited = true;
            self.notice = Some(format!(
                "The bot in seat {} forfeits: {cause}",
                self.seat + 1
            ));
        }
        input.unwrap_or_default().with(FORFEIT, self.forfeited)
    }

    fn notice(&mut self) -> Option<String> {
        self.notice.take()
    }

    fn finish(&mut self) {
        self.bot.finish();
    }
}
