//! Tells a full screen that we asked for from one that the system has set.

#[derive(Default)]
pub(super) struct FullscreenWatch {
    is_fullscreen: bool,
    /// Whether the window differed at the last check too.
    has_differed: bool,
}

impl FullscreenWatch {
    /// Returns whether the window has to be told.
    pub fn ask_for(&mut self, fullscreen: bool) -> bool {
        if fullscreen == self.is_fullscreen {
            return false;
        }
        self.is_fullscreen = fullscreen;
        self.has_differed = false;
        true
    }

    /// Takes in what the window says, and returns that if it is the system's doing. A change that we
    /// asked for may take until the second check.
    pub fn check(&mut self, is_fullscreen: bool) -> Option<bool> {
        let differs = is_fullscreen != self.is_fullscreen;
        if differs && self.has_differed {
            self.ask_for(is_fullscreen);
            return Some(is_fullscreen);
        }
        self.has_differed = differs;
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_systems_change_is_reported_once_and_our_own_never() {
        let mut watch = FullscreenWatch::default();
        assert!(watch.ask_for(true));
        assert_eq!([false, true, true].map(|says| watch.check(says)), [None; 3]);
        assert_eq!(
            [false; 3].map(|says| watch.check(says)),
            [None, Some(false), None]
        );
        assert!(!watch.ask_for(false));
    }
}
