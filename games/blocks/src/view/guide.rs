//! The guide's pictures of the clears that pay most.

use afterglow_core::{Canvas, Look};
use afterglow_well::MODERN;
use afterglow_well::view::lesson::{self, Step};

use super::colors::skin;

const BACK_TO_BACK: &[Step] = &[
    Step {
        rows: &[
            ".........i",
            ".........i",
            "GGGGGGGGGi",
            "GGGGGGGGGi",
            "GGGGGGGGG.",
            "GGGGGGGGG.",
            "GGGGGGGGG.",
        ],
        caption: "Keep one column open",
    },
    Step {
        rows: &[
            "..........",
            "..........",
            "GGGGGGGGG.",
            "**********",
            "**********",
            "**********",
            "**********",
        ],
        caption: "QUAD",
    },
    Step {
        rows: &[
            ".........i",
            ".........i",
            ".........i",
            "LLLOOSSJJi",
            "LZZOOTSSJ.",
            "GGZZTTTGJ.",
            "GGGGGGGGG.",
        ],
        caption: "Clear nothing smaller",
    },
    Step {
        rows: &[
            "..........",
            "..........",
            "..........",
            "**********",
            "**********",
            "**********",
            "**********",
        ],
        caption: "BACK TO BACK",
    },
];

const COMBO: &[Step] = &[
    Step {
        rows: &[
            "....iiii..",
            "..........",
            "..........",
            "GGGG....GG",
            "GGGGG..GGG",
            "GGGGG..GGG",
            "GGGG.GGGGG",
        ],
        caption: "Leave a gap",
    },
    Step {
        rows: &[
            ".....oo...",
            ".....oo...",
            "..........",
            "**********",
            "GGGGG..GGG",
            "GGGGG..GGG",
            "GGGG.GGGGG",
        ],
        caption: "A line",
    },
    Step {
        rows: &[
            "....i.....",
            "....i.....",
            "....i.....",
            "....i.....",
            "**********",
            "**********",
            "GGGG.GGGGG",
        ],
        caption: "COMBO 1",
    },
    Step {
        rows: &[
            "..........",
            "..........",
            "..........",
            "....I.....",
            "....I.....",
            "....I.....",
            "**********",
        ],
        caption: "COMBO 2",
    },
];

pub fn draw(canvas: &mut Canvas, time: f32) {
    let mut look = Look::default();
    look.light = canvas.is_light();
    let skin = skin(&MODERN, look);
    let pictures = lesson::draw_panels(
        canvas,
        &skin,
        [
            [
                "T-SPIN",
                "Turn a T into a slot as its last move. In the Modern modes, two lines that way pay more than a Quad.",
            ],
            [
                "BACK TO BACK",
                "A Quad or a T-spin that follows another pays half as much again. The well's frame turns gold.",
            ],
            [
                "COMBO",
                "Clear with one piece after another, and each pays more. Lights climb the walls as it grows.",
            ],
        ],
    );
    for (area, steps) in pictures
        .into_iter()
        .zip([lesson::T_SPIN, BACK_TO_BACK, COMBO])
    {
        lesson::draw_steps(canvas, area, &skin, steps, time);
    }
}
