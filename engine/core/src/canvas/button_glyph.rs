//! A pad's face buttons as letters. Neither typeface has them, so each is a signed distance field.

use glam::{Vec2, vec2};

/// Lines through points, in tenths of the button's radius from its centre.
type Strokes = &'static [&'static [[i8; 2]]];

/// Half the width of a line, as a share of the button's radius.
const HALF_STROKE: f32 = 0.12;

#[derive(Clone, Copy)]
pub(super) enum ButtonGlyph {
    /// A disc with these lines cut out of it.
    Marked(Strokes),
    /// A disc with a ring cut out of it.
    Ringed,
    /// Four small buttons, of which the one in this direction is lit.
    Place(Vec2),
}

impl ButtonGlyph {
    #[rustfmt::skip]
    pub fn of(letter: char) -> Option<Self> {
        Some(match letter {
            'Ⓐ' => Self::Marked(&[&[[-4, 5], [0, -6], [4, 5]], &[[-2, 2], [2, 2]]]),
            'Ⓑ' => Self::Marked(&[
                &[[-3, 0], [2, 0], [4, 2], [4, 3], [2, 5], [-3, 5], [-3, -5], [1, -5], [3, -4], [3, -2], [1, 0]],
            ]),
            'Ⓧ' => Self::Marked(&[&[[-3, -5], [3, 5]], &[[3, -5], [-3, 5]]]),
            'Ⓨ' => Self::Marked(&[&[[-4, -5], [0, 0], [4, -5]], &[[0, 0], [0, 5]]]),
            'ⓧ' => Self::Marked(&[&[[-4, -4], [4, 4]], &[[4, -4], [-4, 4]]]),
            '▣' => Self::Marked(&[&[[-4, -4], [4, -4], [4, 4], [-4, 4], [-4, -4]]]),
            '◬' => Self::Marked(&[&[[0, -6], [5, 3], [-5, 3], [0, -6]]]),
            '◎' => Self::Ringed,
            '◒' => Self::Place(Vec2::Y),
            '◓' => Self::Place(Vec2::NEG_Y),
            '◐' => Self::Place(Vec2::NEG_X),
            '◑' => Self::Place(Vec2::X),
            _ => return None,
        })
    }

    /// The share that it covers of a pixel, when it is `size` pixels across.
    pub fn coverage(self, [x, y]: [usize; 2], size: usize) -> f32 {
        let radius = size as f32 / 2.0;
        let point = (vec2(x as f32, y as f32) + 0.5) / radius - 1.0;
        let inside = |distance: f32| (0.5 - distance * radius).clamp(0.0, 1.0);
        let disc_less = |line: f32| inside((point.length() - 1.0).max(HALF_STROKE - line));
        match self {
            Self::Marked(strokes) => disc_less(distance_to_strokes(point, strokes)),
            Self::Ringed => disc_less((point.length() - 0.5).abs()),
            Self::Place(lit) => {
                let button = |place: Vec2| {
                    if place == lit {
                        inside(point.distance(place * 0.58) - 0.42)
                    } else {
                        0.45 * inside(point.distance(place * 0.64) - 0.28)
                    }
                };
                [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
                    .map(button)
                    .iter()
                    .sum()
            }
        }
    }
}

fn distance_to_strokes(point: Vec2, strokes: Strokes) -> f32 {
    let mut nearest = f32::INFINITY;
    for pair in strokes.iter().flat_map(|stroke| stroke.array_windows()) {
        let [from, to] = pair.map(|[x, y]| vec2(x.into(), y.into()) / 10.0);
        let along = ((point - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0);
        nearest = nearest.min(point.distance(from.lerp(to, along)));
    }
    nearest
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::control::Button;
    use crate::pad_maker::PadMaker;

    #[test]
    fn each_face_button_of_a_pad_has_a_picture_of_its_own() {
        for maker in [
            PadMaker::Xbox,
            PadMaker::Nintendo,
            PadMaker::PlayStation,
            PadMaker::Other,
        ] {
            let pictures =
                [Button::South, Button::East, Button::West, Button::North].map(|button| {
                    let glyph = ButtonGlyph::of(maker.label(button).parse().unwrap()).unwrap();
                    Vec::from_iter(
                        (0..400).map(|index| glyph.coverage([index % 20, index / 20], 20)),
                    )
                });
            for (index, picture) in pictures.iter().enumerate() {
                assert!(
                    picture.contains(&1.0) && !pictures[..index].contains(picture),
                    "{maker:?}"
                );
            }
        }
    }
}
