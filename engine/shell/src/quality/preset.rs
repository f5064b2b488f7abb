//! The quality presets, and the player's choice among them.

use afterglow_core::Look;
use serde::{Deserialize, Serialize};

/// How much the picture may cost. No preset changes play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Preset {
    /// Performance mode: no post passes, no parallax and few particles.
    Low,
    /// Coarser bloom and fewer particles.
    Medium,
    /// Everything.
    High,
}

impl Preset {
    /// The name in settings and on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Low => "low",
            Self::Medium => "medium",
            Self::High => "high",
        }
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        let all = [Self::Low, Self::Medium, Self::High];
        all.into_iter().find(|preset| preset.name() == name)
    }

    pub(super) fn above(self) -> Self {
        match self {
            Self::Low => Self::Medium,
            Self::Medium | Self::High => Self::High,
        }
    }
}

/// What a preset means for drawing. Only the engine needs to know.
pub trait PresetExt {
    /// The share of particles that are thrown.
    fn particle_share(self) -> f32;

    /// How games are drawn, before the player's own choices.
    fn look(self) -> Look;
}

impl PresetExt for Preset {
    fn particle_share(self) -> f32 {
        match self {
            Self::Low => 0.3,
            Self::Medium => 0.65,
            Self::High => 1.0,
        }
    }

    fn look(self) -> Look {
        let mut look = Look::default();
        look.lean = self == Self::Low;
        look.parallax = self != Self::Low;
        look
    }
}

/// The player's choice of quality.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quality {
    /// Steps down by itself, from this preset or from one that suits the adapter.
    Auto(Option<Preset>),
    /// Never changes.
    Fixed(Preset),
}

impl std::str::FromStr for Quality {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const EXPECTED: &str =
            "expected auto, high, medium or low; auto:high names where auto starts";
        let text = text.to_lowercase();
        match text.strip_prefix("auto:") {
            Some(start) => Ok(Self::Auto(Some(Preset::named(start).ok_or(EXPECTED)?))),
            None if text == "auto" => Ok(Self::Auto(None)),
            None => Ok(Self::Fixed(Preset::named(&text).ok_or(EXPECTED)?)),
        }
    }
}
