//! Which replays the list shows.

use afterglow_core::ui::List;

use super::catalog::Entry;
use crate::context::Context;
use crate::store::{Profile, ReplayName};

/// The guest has the name that a first seat gets when nobody names it.
const GUEST_SEAT: &str = "PLAYER 1";

#[derive(Clone, Copy, Default, PartialEq)]
enum Kind {
    #[default]
    All,
    Kept,
    Unfinished,
}

const KINDS: [(Kind, &str); 3] = [
    (Kind::All, "ALL"),
    (Kind::Kept, "KEPT"),
    (Kind::Unfinished, "TO CONTINUE"),
];

#[derive(Default)]
pub(super) struct Filter {
    /// The first tab is for all games.
    pub tab: usize,
    /// Everyone, then the guest, and then each profile.
    player: usize,
    kind: usize,
}

pub(super) fn player_label(seat_name: &str) -> &str {
    if seat_name == GUEST_SEAT {
        Profile::GUEST
    } else {
        seat_name
    }
}

impl Filter {
    /// It returns whether the filter was changed.
    pub fn rows(&mut self, context: &Context, list: &mut List) -> bool {
        let choices = 2 + context.store.settings().profiles.len();
        let shown = self.seat_name(context).map_or("EVERYONE", player_label);
        let help = "A replay has the name that it was played under.";
        let has_new_player = list.choice("Player", shown, &mut self.player, choices, help);
        let help = "Records and what you keep stay for good. Of the rest, the latest 200 do.";
        let has_new_kind = list.choice(
            "Show",
            KINDS[self.kind].1,
            &mut self.kind,
            KINDS.len(),
            help,
        );
        has_new_player || has_new_kind
    }

    fn seat_name<'a>(&self, context: &'a Context) -> Option<&'a str> {
        match self.player {
            0 => None,
            1 => Some(GUEST_SEAT),
            index => Some(&context.store.settings().profiles.get(index - 2)?.handle),
        }
    }

    /// Whether a file has to be read to tell if it passes.
    pub fn needs_contents(&self, entry: &Entry) -> bool {
        self.player > 0 || (self.tab > 0 && matches!(entry.name, ReplayName::Renamed(_)))
    }

    pub fn passes(&self, context: &Context, entry: &Entry) -> bool {
        if let Some(index) = self.tab.checked_sub(1)
            && entry.game() != Some(context.games[index].info.id)
        {
            return false;
        }
        if let Some(wanted) = self.seat_name(context)
            && !entry
                .details()
                .is_some_and(|details| details.players.iter().any(|name| name == wanted))
        {
            return false;
        }
        let state = context.store.state();
        match KINDS[self.kind].0 {
            Kind::All => true,
            Kind::Kept => state.is_kept(&entry.name),
            Kind::Unfinished => state.unfinished(&entry.name).is_some(),
        }
    }
}
