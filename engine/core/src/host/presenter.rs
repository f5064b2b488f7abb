//! What a run looks and sounds like. It reads the game, and can never change it.

use super::dyn_game::{DynGame, GameInstance};
use crate::canvas::frame::CanvasExt;
use crate::scene::DrawParams;
use crate::{Canvas, Effects, Game, Scene, Setup, Summary, TICK_RATE, Vec2};

/// The part of [`Game`] that needs its view, for a game whose type is not known.
pub(super) trait DynView {
    fn react(&mut self, game: &dyn DynGame, effects: &mut Effects);
    fn animate(&mut self, game: &dyn DynGame, effects: &mut Effects);
    fn draw(&self, game: &dyn DynGame, canvas: &mut Canvas, scene: &Scene);
    fn intensity(&self, game: &dyn DynGame) -> f32;
    fn summary(&self, game: &dyn DynGame) -> Summary;
    fn clone_boxed(&self) -> Box<dyn DynView>;
}

pub(super) struct ViewInstance<G: Game>(G::View);

impl<G: Game> ViewInstance<G> {
    pub fn boxed() -> Box<dyn DynView> {
        Box::new(Self(G::View::default()))
    }

    fn typed(game: &dyn DynGame) -> &G {
        &GameInstance::of(game).game
    }
}

impl<G: Game> DynView for ViewInstance<G> {
    fn react(&mut self, game: &dyn DynGame, effects: &mut Effects) {
        let GameInstance::<G> { game, events } = GameInstance::of(game);
        for event in events {
            game.react(event, &mut self.0, effects);
        }
    }

    fn animate(&mut self, game: &dyn DynGame, effects: &mut Effects) {
        Self::typed(game).animate(&mut self.0, effects);
    }

    fn draw(&self, game: &dyn DynGame, canvas: &mut Canvas, scene: &Scene) {
        Self::typed(game).draw(&self.0, canvas, scene);
    }

    fn intensity(&self, game: &dyn DynGame) -> f32 {
        Self::typed(game).intensity(&self.0)
    }

    fn summary(&self, game: &dyn DynGame) -> Summary {
        Self::typed(game).summary(&self.0)
    }

    fn clone_boxed(&self) -> Box<dyn DynView> {
        Box::new(Self(self.0.clone()))
    }
}

/// A game's view, and its particles, shakes and sounds.
pub(super) struct Presenter {
    pub view: Box<dyn DynView>,
    pub effects: Effects,
}

impl Presenter {
    pub fn new(mut view: Box<dyn DynView>, game: &dyn DynGame, seed: u64) -> Self {
        let mut effects = Effects::new(seed);
        // The view must see the opening position before anything is drawn.
        view.animate(game, &mut effects);
        Self { view, effects }
    }

    /// Moves on by a tick. After the outcome the game stands still, and has no new events.
    pub fn step(&mut self, game: &dyn DynGame, game_ticked: bool) {
        self.effects.advance();
        if game_ticked {
            self.view.react(game, &mut self.effects);
        }
        self.view.animate(game, &mut self.effects);
    }

    pub fn draw(
        &self,
        game: &dyn DynGame,
        setup: &Setup,
        canvas: &mut Canvas,
        params: &DrawParams,
    ) {
        let time = self.effects.now() + params.blend / TICK_RATE as f32;
        let scene = Scene {
            blend: params.blend,
            time,
            look: params.look,
            best: params.best,
            touch: params.touch,
            params,
            setup,
            effects: &self.effects,
        };
        let buttons = canvas.regions().buttons.len();
        // The game picks its own units, and the caller keeps theirs.
        canvas.moved(Vec2::ZERO, 1.0, |canvas| {
            self.view.draw(game, canvas, &scene)
        });
        // A preview or a replay has nothing to press.
        if params.prompts.is_none() {
            canvas.keep_first_buttons(buttons);
        }
        if params.look.flashes {
            let (color, strength) = self.effects.flash_at(time);
            canvas.light_up(color, strength);
        }
    }
}

impl Clone for Presenter {
    fn clone(&self) -> Self {
        Self {
            view: self.view.clone_boxed(),
            effects: self.effects.clone(),
        }
    }
}
