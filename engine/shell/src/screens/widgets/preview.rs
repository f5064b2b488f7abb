//! A game that plays itself in a small, silent picture.

use afterglow_core::host::prelude::*;
use afterglow_core::ui::Ui;
use afterglow_core::{Cabinet, Demo, MemoryFiles, Rect, Seat, Setup};

/// Good enough to be worth watching, and cheap enough to run several at once.
const CPU_LEVELS: [u8; 2] = [7, 6];

/// It stays dark if the game refuses the set-up.
pub(crate) struct Preview(Option<Demo>);

impl Preview {
    pub fn new(cabinet: Cabinet, mut setup: Setup) -> Self {
        if setup.mode.is_empty()
            && let Some(first) = cabinet.modes_in_menus().first()
        {
            setup.mode = first.id.into();
        }
        let is_versus = cabinet
            .info
            .mode(&setup.mode)
            .is_ok_and(|mode| mode.has_check_in());
        let seat_count = if is_versus { 2 } else { 1 };
        // A game with no CPU player is shown waiting for a person.
        for seats in [CPU_LEVELS.map(Seat::cpu), Default::default()] {
            setup.seats = seats[..seat_count].to_vec();
            if let Ok(demo) = Demo::new(cabinet, &setup, &MemoryFiles::default()) {
                return Self(Some(demo));
            }
        }
        Self(None)
    }

    /// In the theme that the player has chosen, whatever the colours of the screen round it.
    pub fn frame_in_theme(&mut self, ui: &mut Ui, area: Rect) {
        if let Some(demo) = &mut self.0 {
            demo.frame_in_theme(ui, area, ui.look().light);
        }
    }

    pub fn frame(&mut self, ui: &mut Ui, area: Rect) {
        if let Some(demo) = &mut self.0 {
            demo.frame(ui, area);
        }
    }
}
