//! What every screen is.

use afterglow_core::host::Run;
use afterglow_core::ui::Ui;
use afterglow_core::{Info, Mode, Music};
use afterglow_net::ServerAddress;

use super::route::Transition;
use crate::context::Context;
use crate::input::{Event, MenuOwner, PadId};
use crate::overlays::Tool;
use crate::party::Badge;
use crate::return_point::ReturnPoint;
use crate::window::Pointer;

/// The first frame of a screen, or the first after a rest, may be long. No animation moves on by
/// more than this many seconds at once.
pub(crate) const MAX_ANIMATION_STEP: f32 = 0.05;

pub(crate) trait Screen {
    /// Moves on by a frame, draws it, and says where to go next.
    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Transition;

    /// Does what cannot wait for a frame, or for this screen to be on top.
    fn keep_up(&mut self, _context: &mut Context) {}

    /// Whether a server is waiting on [`keep_up`](Self::keep_up).
    fn is_online(&self) -> bool {
        false
    }

    /// Whether the end of the program would be the end of a match, or of other people's server.
    fn is_hosting_others(&self) -> bool {
        false
    }

    /// Sees each event before the menus do, and returns true to keep it from them.
    fn event(&mut self, _context: &mut Context, _event: Event) -> bool {
        false
    }

    /// Takes a text from the clipboard. If it does not, the text is typed.
    fn paste(&mut self, _context: &mut Context, _text: &str) -> Option<Transition> {
        None
    }

    /// Whether a file that is dropped on the window may open over it.
    fn takes_drops(&self) -> bool {
        false
    }

    /// Whose presses it answers, and so do the screens over it that do not say.
    fn menu_owner(&mut self) -> Option<&mut MenuOwner> {
        None
    }

    /// Whether it says whose menu it is, so that the arcade need not.
    fn names_its_owner(&self) -> bool {
        false
    }

    /// Whether [`event`](Self::event) sees the presses of those who do not own the menu.
    fn hears_everyone(&self) -> bool {
        false
    }

    /// The member of the party whom a free pad belongs to, if this screen leaves no doubt.
    fn awaited_member(&self) -> Option<Badge> {
        None
    }

    /// It has become the top screen: newly, or because the one over it has gone.
    fn enter(&mut self, _context: &mut Context) {}

    /// The screen that it asked to be replaced by has opened.
    fn replaced(&mut self, _context: &mut Context) {}

    /// It is about to go for good.
    fn close(&mut self) {}

    /// The name of its type, for the log and for tests.
    fn name(&self) -> &'static str {
        let path = std::any::type_name::<Self>();
        path.rsplit("::").next().unwrap_or(path)
    }

    fn activity(&self) -> Activity {
        Activity::Animated
    }

    /// Whether a key has a use here that shortcuts must leave alone.
    fn claims_key(&self, _key: &'static str) -> bool {
        false
    }

    /// Whether it gets a pad's buttons as they are reported, whatever the pad has been set up as.
    fn takes_raw_buttons(&self) -> bool {
        false
    }

    /// Whether a pad may bring up a question about itself over this screen.
    fn may_be_interrupted_by(&self, _pad: PadId) -> bool {
        true
    }

    /// The game and mode that it is about, for the music and the guide.
    fn subject(&self) -> Option<(&'static Info, &'static Mode)> {
        None
    }

    /// What a page that is reloaded now would come back to.
    fn return_point(&self) -> Option<ReturnPoint> {
        None
    }

    /// The server and the code of the room that it is in.
    fn room(&self) -> Option<(&ServerAddress, &str)> {
        None
    }

    /// The run that it plays or shows.
    fn run(&self) -> Option<&Run> {
        None
    }

    /// How tense play is, while there is any to be heard.
    fn intensity(&self) -> Option<f32> {
        None
    }

    /// The music of the run that it shows, which goes on under the screens over it.
    fn music(&self) -> Option<&'static Music> {
        None
    }

    /// Its own buttons for the toolbar.
    fn tools(&self) -> &'static [Tool] {
        &[]
    }

    fn use_tool(&mut self, _context: &mut Context, _tool: Tool) {}
}

/// How much a screen moves, and who has the devices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Activity {
    /// Menus over something that moves.
    Animated,
    /// Menus that move only when they are used.
    Still,
    /// The devices belong to a game.
    Playing(Pointer),
}
