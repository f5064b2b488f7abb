//! The smallest game that has what the shell's tests need.

use afterglow_core::{
    Action, Cabinet, Canvas, Game, Info, Input, Opt, Outcome, Scene, Setup, SetupError,
};

pub const JUMP: Action = Action::new(0, "jump", "Jump").keys("Space").pad("South");
pub const DELAY: Opt = Opt::number("delay", "Delay", [0, 9], 0).handling();
pub const INFO: Info = Info {
    id: "hop",
    title: "HOP",
    actions: &[JUMP],
    seat_options: &[DELAY],
    ..Info::DEFAULT
};
pub const GAMES: &[Cabinet] = &[Cabinet::of::<Hop>()];

/// Three jumps end it.
#[derive(Clone, serde::Serialize)]
pub struct Hop(u64);

impl Game for Hop {
    const INFO: &'static Info = &INFO;
    type Event = ();
    type View = ();

    fn new(_: &Setup) -> Result<Self, SetupError> {
        Ok(Self(0))
    }

    fn tick(&mut self, inputs: &[Input], _: &mut Vec<()>) {
        self.0 += u64::from(inputs[0].pressed(JUMP));
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.0 == 3).then_some(Outcome {
            headline: "DONE",
            winner: None,
            score: Some(self.0),
        })
    }

    fn draw(&self, (): &(), _: &mut Canvas, _: &Scene) {}
}
