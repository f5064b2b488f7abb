//! Helpers for a game's own tests. They need no window, and no time passes.

use crate::canvas::frame::CanvasExt;
use crate::host::cabinet::Cabinet;
use crate::host::dyn_game::GameInstance;
use crate::host::run::Run;
use crate::input::Inputs;
use crate::page::VisitExt;
use crate::scene::DrawParams;
use crate::ui::frame::{UiExt, UiFrame};
use crate::ui::{Nav, Ui};
use crate::{
    Action, Canvas, Game, Input, MemoryFiles, Page, Progress, Request, Setup, SetupError, Vec2,
    Visit, vec2,
};

const WINDOW: Vec2 = vec2(1280.0, 720.0);

/// Draws one frame, and returns the text in it that a player could read.
fn text_of_frame(draw: impl FnOnce(&mut Canvas)) -> Vec<String> {
    let mut canvas = Canvas::blank();
    canvas.keep_transcript();
    canvas.begin_frame(WINDOW, false);
    draw(&mut canvas);
    let runs = canvas.visible_text();
    runs.iter().map(|run| run.text.clone()).collect()
}

/// A run that a test plays tick by tick.
///
/// ```
/// # use afterglow_core::*;
/// # #[derive(Clone, serde::Serialize)]
/// # struct Clicker { clicks: u32 }
/// # const CLICK: Action = Action::new(0, "click", "Click").keys("Space");
/// # impl Game for Clicker {
/// #     const INFO: &'static Info = &Info { id: "clicker", actions: &[CLICK], ..Info::DEFAULT };
/// #     type Event = ();
/// #     type View = ();
/// #     fn new(_: &Setup) -> Result<Self, SetupError> { Ok(Self { clicks: 0 }) }
/// #     fn tick(&mut self, inputs: &[Input], _: &mut Vec<()>) {
/// #         self.clicks += u32::from(inputs[0].pressed(CLICK));
/// #     }
/// #     fn outcome(&self) -> Option<Outcome> { None }
/// #     fn draw(&self, _: &(), canvas: &mut Canvas, _: &Scene) {
/// #         canvas.text(vec2(50.0, 50.0), Text::large(20.0, Color::WHITE), self.clicks);
/// #     }
/// # }
/// use afterglow_core::testing::TestRun;
///
/// let setup = Setup { seats: vec![Seat::default()], ..Setup::default() };
/// let mut run = TestRun::<Clicker>::new(&setup).unwrap();
/// run.tap(0, CLICK);
/// run.tap(0, CLICK);
/// assert_eq!(run.game().clicks, 2);
/// assert_eq!(run.text(), ["2"]);
/// ```
pub struct TestRun<G> {
    run: Run,
    held: Inputs,
    game: std::marker::PhantomData<G>,
}

impl<G: Game> TestRun<G> {
    /// Starts a run as the arcade would. CPU seats play by themselves.
    pub fn new(setup: &Setup) -> Result<Self, SetupError> {
        Ok(Self {
            run: Run::new(Cabinet::of::<G>(), setup)?,
            held: Inputs::default(),
            game: std::marker::PhantomData,
        })
    }

    /// The game's state.
    pub fn game(&self) -> &G {
        &GameInstance::of(self.run.game()).game
    }

    /// Sets what a seat holds from now on.
    pub fn hold(&mut self, seat: usize, input: Input) {
        self.held[seat] = input;
    }

    /// Plays one tick with an action down, and one with it up.
    pub fn tap(&mut self, seat: usize, action: Action) {
        for down in [true, false] {
            self.held[seat] = self.held[seat].with(action, down);
            self.wait(1);
        }
    }

    /// Plays some ticks.
    pub fn wait(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.run.step(self.held);
        }
    }

    /// The text on screen.
    pub fn text(&self) -> Vec<String> {
        text_of_frame(|canvas| self.run.draw(canvas, &DrawParams::default()))
    }
}

/// A page that a test works press by press.
///
/// ```
/// # use afterglow_core::{Files, MemoryFiles, Page, Request, Setup, Progress};
/// # use afterglow_core::ui::{Nav, Ui};
/// # struct Credits;
/// # impl Page for Credits {
/// #     fn frame(&mut self, ui: &mut Ui, _: &mut dyn Files) -> Request {
/// #         ui.begin_page("CREDITS");
/// #         if ui.end_page() { Request::Close } else { Request::Stay }
/// #     }
/// # }
/// use afterglow_core::testing::TestPage;
///
/// let mut page = TestPage::new(Credits, MemoryFiles::default());
/// page.enter(&Setup::default(), &Progress::new());
/// assert!(page.text().contains(&"CREDITS".to_string()));
/// assert_eq!(page.press(Nav::Back), Request::Close);
/// ```
#[non_exhaustive]
pub struct TestPage<P> {
    /// The page.
    pub page: P,
    /// The files that it sees.
    pub files: MemoryFiles,
}

impl<P: Page> TestPage<P> {
    /// A page that has not been entered yet.
    pub fn new(page: P, files: MemoryFiles) -> Self {
        Self { page, files }
    }

    /// Brings the page to the front, and lets it draw its first frame.
    pub fn enter(&mut self, setup: &Setup, progress: &Progress) {
        self.page.enter(&Visit::new(setup, progress, &self.files));
        self.frame(None);
    }

    /// Runs a frame with a press in it.
    pub fn press(&mut self, nav: Nav) -> Request {
        self.frame(Some(nav)).0
    }

    /// Runs a frame with no press, and returns the text on screen.
    pub fn text(&mut self) -> Vec<String> {
        self.frame(None).1
    }

    fn frame(&mut self, nav: Option<Nav>) -> (Request, Vec<String>) {
        let mut frame = UiFrame {
            seconds: 1.0 / 60.0,
            age: 1.0,
            ..UiFrame::default()
        };
        frame.input.nav = nav;
        let mut request = Request::Stay;
        let text = text_of_frame(|canvas| {
            request = self
                .page
                .frame(&mut Ui::new(canvas, frame), &mut self.files);
        });
        (request, text)
    }
}
