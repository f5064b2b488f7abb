//! Screens that a game owns, such as a level browser or an editor.

use crate::ui::Ui;
use crate::{Files, Progress, Setup};

/// A screen of a game's own. Unlike a run it is not recorded, checksummed or continued.
///
/// List it in [`Game::PAGES`](crate::Game::PAGES).
///
/// ```
/// use afterglow_core::ui::{Menu, Ui};
/// use afterglow_core::{Files, Page, PageInfo, Request};
///
/// #[derive(Default)]
/// struct Notes {
///     menu: Menu,
/// }
///
/// impl Page for Notes {
///     fn frame(&mut self, ui: &mut Ui, files: &mut dyn Files) -> Request {
///         ui.begin_page("NOTES");
///         ui.list(&mut self.menu, ui.content(), |list| {
///             for path in files.paths() {
///                 if list.button(&path, "Deletes this note.") {
///                     files.remove(&path).ok();
///                 }
///             }
///         });
///         if ui.end_page() { Request::Close } else { Request::Stay }
///     }
/// }
///
/// const PAGES: &[PageInfo] = &[PageInfo::new::<Notes>("NOTES", "What you wrote down.")];
/// ```
#[doc(alias = "screen")]
pub trait Page {
    /// The page has come to the front: at first, and again after each run that it asked for.
    fn enter(&mut self, _visit: &Visit) {}

    /// Draws a frame, answers the player, and says what should happen next.
    fn frame(&mut self, ui: &mut Ui, files: &mut dyn Files) -> Request;

    /// Answers what comes between frames. With `None` it has no use for that, and the arcade may.
    fn hear(&mut self, _message: Message, _files: &mut dyn Files) -> Option<Request> {
        None
    }
}

/// Something for a page that is not a press in its widgets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Message<'a> {
    /// The clipboard's text, or a text that the page was [opened](PageInfo::opening) for.
    Pasted(&'a str),
    /// What was entered after a [`Request::AskForText`].
    Entered(&'a str),
    /// A key or a button that editors have a use for.
    Shortcut(Shortcut),
    /// The game's own folder has changed, and the files are as they now are.
    FilesChanged,
}

/// What an editor can be told without the cursor going to a button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shortcut {
    /// The key or the button that pauses a run.
    Play,
    /// Ctrl+Z, or the left trigger.
    Undo,
    /// Ctrl+Y, or the right trigger.
    Redo,
    /// Ctrl+C.
    Copy,
    /// A pad's west button.
    NextTool,
    /// A pad's north button.
    NextPalette,
}

/// A text for the player to type, or to pick letter by letter.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TextPrompt {
    /// What is asked for.
    pub title: &'static str,
    /// What is there at first.
    pub text: String,
    /// The most letters that it may have.
    pub longest: usize,
    /// If it is made of only a few letters, these are the row of keys on the screen.
    pub letters: Option<&'static str>,
}

impl TextPrompt {
    /// A prompt for a name.
    pub fn new(title: &'static str, text: impl Into<String>, longest: usize) -> Self {
        Self {
            title,
            text: text.into(),
            longest,
            letters: None,
        }
    }
}

/// What a page is told when it comes to the front.
#[non_exhaustive]
pub struct Visit<'a> {
    /// The mode and options that were chosen on the way here, with one person seated.
    pub setup: &'a Setup,
    /// How far the player has come in that mode.
    pub progress: &'a Progress,
    /// The game's files.
    pub files: &'a dyn Files,
}

/// How the engine makes a [`Visit`].
pub trait VisitExt<'a> {
    /// A visit with these fields.
    fn new(setup: &'a Setup, progress: &'a Progress, files: &'a dyn Files) -> Self;
}

impl<'a> VisitExt<'a> for Visit<'a> {
    fn new(setup: &'a Setup, progress: &'a Progress, files: &'a dyn Files) -> Self {
        Self {
            setup,
            progress,
            files,
        }
    }
}

/// What a page wants after a frame.
///
/// The engine puts the player in a run's first seat, and picks a seed where it is 0.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Request {
    /// Nothing.
    Stay,
    /// To go back to the game's menu.
    Close,
    /// A run like any other, with its score, replay and results.
    Play(Setup),
    /// A run that earns nothing and is not kept. It has no countdown, and restarts at a tap. When it
    /// ends the page is back at once.
    TestPlay(Setup),
    /// A text from the player, which comes as [`Message::Entered`].
    AskForText(TextPrompt),
    /// The clipboard's text, which comes as [`Message::Pasted`].
    Paste,
    /// To put a text on the clipboard.
    Copy(String),
    /// The same for a code that a page [opens](PageInfo::opening). A browser makes a link of it, so it
    /// may have only letters, digits, `-` and `_`.
    Share(String),
    /// To show a notice, once the files that the page has changed are on the disk.
    Notify(String),
}

/// A page as a game lists it.
#[derive(Clone, Copy, Debug)]
pub struct PageInfo {
    /// The label of its button in the game's menu.
    pub title: &'static str,
    /// A line about it for the menu's footer.
    pub help: &'static str,
    mode: Option<&'static str>,
    open: fn() -> Box<dyn Page>,
    recognises: fn(&str) -> bool,
}

impl PageInfo {
    /// A page with a button in the game's menu.
    pub const fn new<P: Page + Default + 'static>(title: &'static str, help: &'static str) -> Self {
        Self {
            title,
            help,
            mode: None,
            open: || Box::new(P::default()),
            recognises: |_| false,
        }
    }

    /// Makes the page the way into a mode: its button takes the place of that mode's PLAY.
    #[must_use]
    pub const fn before_mode(self, id: &'static str) -> Self {
        Self {
            mode: Some(id),
            ..self
        }
    }

    /// Has the page open when a text that it recognises is pasted in the menus.
    #[must_use]
    pub const fn opening(self, recognises: fn(&str) -> bool) -> Self {
        Self { recognises, ..self }
    }
}

/// How the engine reads a [`PageInfo`].
pub trait PageInfoExt {
    /// The id of the mode that the page leads into, if any.
    fn mode(&self) -> Option<&'static str>;

    /// A new page.
    fn open(&self) -> Box<dyn Page>;

    /// See [`PageInfo::opening`].
    fn recognises(&self, text: &str) -> bool;
}

impl PageInfoExt for PageInfo {
    fn mode(&self) -> Option<&'static str> {
        self.mode
    }

    fn open(&self) -> Box<dyn Page> {
        (self.open)()
    }

    fn recognises(&self, text: &str) -> bool {
        (self.recognises)(text)
    }
}
