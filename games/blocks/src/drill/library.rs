//! The drills that come with the game.

macro_rules! drills {
    ($($name:literal)*) => {
        &[$(($name, include_str!(concat!("../../../../assets/drills/", $name, ".drill")))),*]
    };
}

/// The name and the text of each, in the order that they are listed.
pub const BUILT_IN: &[(&str, &str)] = drills! {
    "tki" "dt-cannon" "perfect-clear-opener" "albatross" "pelican" "ajanba" "hachispin"
    "stickspin" "finesse" "t-spin-1" "t-spin-2" "t-spin-3" "t-spin-4" "t-spin-5" "t-spin-6"
    "t-spin-7" "t-spin-8" "t-spin-9" "t-spin-10" "t-spin-11" "t-spin-12" "t-spin-13" "t-spin-14"
    "t-spin-15" "t-spin-16" "t-spin-17" "t-spin-18" "t-spin-19" "t-spin-20" "t-spin-21"
    "t-spin-22"
};

/// The text of the one with this name. No name means the first.
pub fn built_in(name: &str) -> Option<&'static str> {
    let is_meant = |(own, _): &&(&str, &str)| name.is_empty() || own.eq_ignore_ascii_case(name);
    BUILT_IN.iter().find(is_meant).map(|(_, text)| *text)
}
