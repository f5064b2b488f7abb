//! The pads that the environment asks us to leave alone.
//!
//! Steam Input stands a virtual pad in for each real one, and names the real ones in two of SDL's
//! variables. Without them each press would arrive twice.

use afterglow_shell::input::PadModel;

pub(super) struct IgnoredPads {
    listed: Vec<[u16; 2]>,
    /// If there are any, every other pad is ignored and the first list does not count.
    exceptions: Vec<[u16; 2]>,
}

impl IgnoredPads {
    pub fn from_environment() -> Self {
        let variable = |name| std::env::var(name).unwrap_or_default();
        Self::new(
            &variable("SDL_GAMECONTROLLER_IGNORE_DEVICES"),
            &variable("SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT"),
        )
    }

    fn new(listed: &str, exceptions: &str) -> Self {
        Self {
            listed: parse(listed),
            exceptions: parse(exceptions),
        }
    }

    pub fn contains(&self, model: PadModel) -> bool {
        let ids = [model.vendor, model.product];
        if self.exceptions.is_empty() {
            self.listed.contains(&ids)
        } else {
            !self.exceptions.contains(&ids)
        }
    }
}

/// The vendors and products in a list such as `0x045e/0x028e,0x054c/0x09cc`.
fn parse(list: &str) -> Vec<[u16; 2]> {
    let id = |text: &str| u16::from_str_radix(text.trim().trim_start_matches("0x"), 16).ok();
    let pair = |entry: &str| {
        let (vendor, product) = entry.split_once('/')?;
        Some([id(vendor)?, id(product)?])
    };
    list.to_lowercase().split(',').filter_map(pair).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_listed_pads_are_ignored_or_all_but_the_exceptions() {
        let ignored = |listed, exceptions| {
            [[0x045e, 0x028e], [0x28de, 0x11ff]].map(|[vendor, product]| {
                IgnoredPads::new(listed, exceptions).contains(PadModel {
                    vendor,
                    product,
                    is_mapped: true,
                })
            })
        };
        assert_eq!(ignored("", ""), [false, false]);
        assert_eq!(ignored("0x054c/0x09cc, 0X045E/0x028E,", ""), [true, false]);
        assert_eq!(ignored("0x28de/0x11ff", "0x28de/0x11ff"), [true, false]);
        assert_eq!(ignored("nonsense/,/", "more"), [false, false]);
    }
}
