//! [`Online`] for a game whose type is not known.

use std::fmt::Debug;
use std::marker::PhantomData;

use super::dyn_game::{DynGame, GameInstance};
use crate::{Fingerprint, Input, Online};

pub(super) trait DynOnline: Sync {
    fn queue_title(&self) -> &'static str;
    fn set_referee(&self, game: &mut dyn DynGame, next_seed: Option<u64>);
    fn is_in_round(&self, game: &dyn DynGame) -> bool;
    fn is_standing(&self, game: &dyn DynGame, seat: usize) -> bool;
    fn tick_seat(&self, game: &mut dyn DynGame, seat: usize, input: Input) -> u32;
    fn target(&self, game: &dyn DynGame, seat: usize, last_target: usize) -> Option<usize>;
    fn receive(&self, game: &mut dyn DynGame, seat: usize, from: usize, size: u32);
    fn fingerprint_seat(&self, game: &dyn DynGame, seat: usize, fingerprint: &mut Fingerprint);
}

impl Debug for dyn DynOnline {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("Online")
    }
}

pub(super) struct OnlineOf<G>(pub PhantomData<fn() -> G>);

impl<G: Online> DynOnline for OnlineOf<G> {
    fn queue_title(&self) -> &'static str {
        G::QUEUE_TITLE
    }
    fn set_referee(&self, game: &mut dyn DynGame, next_seed: Option<u64>) {
        GameInstance::<G>::with_no_events(game)
            .game
            .set_referee(next_seed);
    }

    fn is_in_round(&self, game: &dyn DynGame) -> bool {
        GameInstance::<G>::of(game).game.is_in_round()
    }

    fn is_standing(&self, game: &dyn DynGame, seat: usize) -> bool {
        GameInstance::<G>::of(game).game.is_standing(seat)
    }

    fn tick_seat(&self, game: &mut dyn DynGame, seat: usize, input: Input) -> u32 {
        let GameInstance::<G> { game, events } = GameInstance::with_no_events(game);
        game.tick_seat(seat, input, events)
    }

    fn target(&self, game: &dyn DynGame, seat: usize, last_target: usize) -> Option<usize> {
        GameInstance::<G>::of(game).game.target(seat, last_target)
    }

    fn receive(&self, game: &mut dyn DynGame, seat: usize, from: usize, size: u32) {
        let GameInstance::<G> { game, events } = GameInstance::with_no_events(game);
        game.receive(seat, from, size, events);
    }

    fn fingerprint_seat(&self, game: &dyn DynGame, seat: usize, fingerprint: &mut Fingerprint) {
        GameInstance::<G>::of(game)
            .game
            .fingerprint_seat(seat, fingerprint);
    }
}
