//! Colours.

use crate::MAX_SEATS;

/// An sRGB colour with straight alpha.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Color(pub [u8; 4]);

/// The colours of the people in a party, who keep theirs from seat to seat.
pub const PARTY_COLORS: [Color; 8] = [
    Color::SEATS[0],
    Color::SEATS[1],
    Color::SEATS[2],
    Color::SEATS[3],
    Color::hex(0xff8ad4),
    Color::hex(0xfff98a),
    Color::hex(0x7fa6ff),
    Color::hex(0xff9470),
];

impl Color {
    /// Opaque white.
    pub const WHITE: Self = Self::hex(0xffffff);
    /// Opaque black.
    pub const BLACK: Self = Self::hex(0);
    /// The colour of each seat, unless its player brings one: see [`Scene::color`](crate::Scene::color).
    pub const SEATS: [Self; MAX_SEATS] = [
        Self::hex(0x19e6ff),
        Self::hex(0xffb000),
        Self::hex(0x5dff7a),
        Self::hex(0xc08bff),
    ];

    /// An opaque colour from `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue, 255])
    }

    /// The same colour with its alpha multiplied by a share from 0 to 1.
    #[must_use]
    #[inline]
    pub fn alpha(mut self, share: f32) -> Self {
        self.0[3] = (f32::from(self.0[3]) * share.min(1.0) + 0.5) as u8;
        self
    }

    /// The colour that lies a share of the way to another.
    #[must_use]
    pub fn mix(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|channel| {
            let from = f32::from(self.0[channel]);
            let to = f32::from(other.0[channel]);
            (from + (to - from) * share.clamp(0.0, 1.0) + 0.5) as u8
        }))
    }
}
