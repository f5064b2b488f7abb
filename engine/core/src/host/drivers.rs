//! The bots of a run. They follow its seats, so no bot outlives its seat or sits in a person's.

use std::marker::PhantomData;

use super::dyn_game::{DynGame, GameInstance};
use crate::input::Inputs;
use crate::{Bot, Game, Input, Launcher, MAX_SEATS, Setup, SetupError};

/// A [`Bot`] for a game whose type is not known.
pub(super) trait DynBot {
    fn input(&mut self, game: &dyn DynGame) -> Input;
    fn notice(&mut self) -> Option<String>;
    fn pause(&mut self);
    fn finish(&mut self);
}

impl<G: Game> DynBot for Box<dyn Bot<G>> {
    fn input(&mut self, game: &dyn DynGame) -> Input {
        self.as_mut().input(&GameInstance::of(game).game)
    }

    fn notice(&mut self) -> Option<String> {
        self.as_mut().notice()
    }

    fn pause(&mut self) {
        self.as_mut().pause();
    }

    fn finish(&mut self) {
        self.as_mut().finish();
    }
}

type NewBot = Result<Box<dyn DynBot>, SetupError>;

/// Makes the bots of a game whose type is not known.
pub(super) trait BotFactory {
    fn cpu(&self, game: &dyn DynGame, seat: usize, level: u8, seed: u64) -> NewBot;
    fn program(
        &self,
        game: &dyn DynGame,
        seat: usize,
        command: &str,
        launcher: &dyn Launcher,
    ) -> NewBot;
}

pub(super) struct BotFactoryOf<G>(PhantomData<G>);

impl<G: Game> BotFactoryOf<G> {
    pub fn boxed() -> Box<dyn BotFactory> {
        Box::new(Self(PhantomData))
    }
}

impl<G: Game> BotFactory for BotFactoryOf<G> {
    fn cpu(&self, game: &dyn DynGame, seat: usize, level: u8, seed: u64) -> NewBot {
        match GameInstance::<G>::of(game).game.bot(seat, level, seed) {
            Some(bot) => Ok(Box::new(bot)),
            None => Err(SetupError::new(format!("{} has no CPU player", G::INFO.id))),
        }
    }

    fn program(
        &self,
        game: &dyn DynGame,
        seat: usize,
        command: &str,
        launcher: &dyn Launcher,
    ) -> NewBot {
        let game = &GameInstance::<G>::of(game).game;
        Ok(Box::new(game.connect_bot(seat, command, launcher)?))
    }
}

struct SeatedBot {
    /// The seat's CPU level when the bot was made.
    level: u8,
    bot: Box<dyn DynBot>,
}

pub(super) struct Drivers {
    factory: Box<dyn BotFactory>,
    bots: [Option<SeatedBot>; MAX_SEATS],
}

impl Drivers {
    pub fn new(factory: Box<dyn BotFactory>) -> Self {
        Self {
            factory,
            bots: Default::default(),
        }
    }

    /// Gives each CPU seat a bot, and takes every other bot away.
    pub fn follow(&mut self, setup: &Setup, game: &dyn DynGame) -> Result<(), SetupError> {
        for (seat, seated) in self.bots.iter_mut().enumerate() {
            let Some(level) = setup.seats.get(seat).and_then(|seat| seat.cpu) else {
                *seated = None;
                continue;
            };
            if seated.as_ref().is_none_or(|seated| seated.level != level) {
                let seed = setup.seed.wrapping_add(seat as u64 + 1);
                let bot = self.factory.cpu(game, seat, level, seed)?;
                *seated = Some(SeatedBot { level, bot });
            }
        }
        Ok(())
    }

    /// Hands a CPU's seat to another program.
    pub fn connect(
        &mut self,
        game: &dyn DynGame,
        seat: usize,
        command: &str,
        launcher: &dyn Launcher,
    ) -> Result<(), SetupError> {
        if let Some(Some(seated)) = self.bots.get_mut(seat) {
            seated.bot = self.factory.program(game, seat, command, launcher)?;
        }
        Ok(())
    }

    /// Fills in the inputs of the seats that bots play.
    pub fn think(&mut self, game: &dyn DynGame, inputs: &mut Inputs) {
        for (seated, input) in self.bots.iter_mut().zip(inputs) {
            if let Some(seated) = seated {
                *input = seated.bot.input(game);
            }
        }
    }

    pub fn think_for(&mut self, game: &dyn DynGame, seat: usize) -> Option<Input> {
        Some(self.bots[seat].as_mut()?.bot.input(game))
    }

    pub fn take_notice(&mut self) -> Option<String> {
        let mut seated = self.bots.iter_mut().flatten();
        seated.find_map(|seated| seated.bot.notice())
    }

    pub fn pause(&mut self) {
        for seated in self.bots.iter_mut().flatten() {
            seated.bot.pause();
        }
    }

    pub fn finish(&mut self) {
        for seated in self.bots.iter_mut().flatten() {
            seated.bot.finish();
        }
    }
}
