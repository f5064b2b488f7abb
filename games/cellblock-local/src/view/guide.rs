//! The guide's pictures of T-spins, garbage and targeting.

use afterglow_core::{Canvas, Color, Look, Rect, Text, Vec2, vec2};
use afterglow_well::view::Skin;
use afterglow_well::view::lesson;

use super::colors::{PALETTE, RED, skin};

type Rows = &'static [&'static str];

const EMPTY: &str = "......";
const READY: Rows = &[
    EMPTY, ".....i", ".....i", ".....i", ".....i", "JJLLL.", "JOOSL.", "JOOSS.", "TTTZS.",
];
const CLEARING: Rows = &[
    EMPTY, EMPTY, EMPTY, EMPTY, EMPTY, "******", "******", "******", "******",
];
const CLEARED: Rows = &[EMPTY; 9];
const LOW: Rows = &[
    EMPTY, EMPTY, EMPTY, EMPTY, EMPTY, EMPTY, EMPTY, "L...OO", "LLL.OO",
];
const RAISED: Rows = &[
    EMPTY, EMPTY, EMPTY, "L...OO", "LLL.OO", "G.GGGG", "G.GGGG", "G.GGGG", "G.GGGG",
];
const HIGH: Rows = &[
    EMPTY, "JJ....", "JSS.OO", "JTSSOO", "TTT.ZZ", "GGGG.G", "GGGG.G", "GGGG.G", "GGGG.G",
];

pub fn draw(canvas: &mut Canvas, time: f32) {
    let skin = skin(Color::SEATS[0], Look::default());
    let [t_spin, garbage, targeting] = lesson::draw_panels(
        canvas,
        &skin,
        [
            [
                "T-SPIN",
                "Turn a T into a slot as its last move. In Tournament, two lines that way send as much as a Quad.",
            ],
            [
                "GARBAGE",
                "Big clears send rows. They wait in the red meter, a notch each, until a piece locks. Clear first to cancel them.",
            ],
            [
                "TARGETING",
                "With two rivals or more, the target button picks whom you hit. The name under your well is next.",
            ],
        ],
    );
    lesson::draw_steps(canvas, t_spin, &skin, lesson::T_SPIN, time);
    draw_garbage(canvas, garbage, &skin, time);
    draw_targeting(canvas, targeting, &skin, time);
}

fn draw_garbage(canvas: &mut Canvas, mut area: Rect, skin: &Skin, time: f32) {
    let steps = [
        (READY, LOW, 0, "You clear four lines"),
        (CLEARING, LOW, 4, "Four rows are sent"),
        (CLEARED, LOW, 4, "They wait in the meter"),
        (CLEARED, RAISED, 0, "And rise, with one hole"),
    ];
    let (own, rivals, pending, caption) = steps[lesson::step_at(time, steps.len())];
    lesson::draw_caption(canvas, &mut area, skin, caption);
    let [left, right] = area.columns(34.0);
    lesson::draw_well(canvas, left, skin, own, Color::SEATS[0]);
    let well = lesson::draw_well(canvas, right, skin, rivals, Color::SEATS[1]);
    let meter = Rect {
        x: well.x - 26.0,
        w: 18.0,
        ..well
    };
    for notch in 0..pending {
        canvas
            .rect(
                meter
                    .row(rivals.len() - 1 - notch, rivals.len(), 0.0)
                    .grow(-2.0),
                RED,
            )
            .round(2.0);
    }
}

fn draw_targeting(canvas: &mut Canvas, mut area: Rect, skin: &Skin, time: f32) {
    let steps = [
        (0, "IN TURN: each rival"),
        (1, "IN TURN: each rival"),
        (2, "IN TURN: each rival"),
        (0, "ATTACKER: who hit you"),
        (0, "ATTACKER: who hit you"),
        (2, "HIGHEST: nearest the top"),
        (2, "HIGHEST: nearest the top"),
    ];
    let (target, caption) = steps[lesson::step_at(time, steps.len())];
    lesson::draw_caption(canvas, &mut area, skin, caption);
    let you = area.cut_bottom(36.0).centre();
    area.cut_bottom(56.0);
    canvas.text(you, Text::large(24.0, Color::SEATS[0]).centred(), "YOU");
    for (rival, rows) in [LOW, RAISED, HIGH].into_iter().enumerate() {
        let well = lesson::draw_well(
            canvas,
            area.column(rival, 3, 6.0),
            skin,
            rows,
            Color::SEATS[rival + 1],
        );
        if rival == target {
            let tip = well.at(0.5, 1.0) + vec2(0.0, 12.0);
            let tail = you - vec2(0.0, 20.0);
            canvas.tube(tail, tip, 4.0, PALETTE.ink);
            for turn in [-0.5, 0.5] {
                canvas.tube(
                    tip,
                    tip + Vec2::from_angle(turn).rotate((tail - tip).normalize_or_zero()) * 18.0,
                    4.0,
                    PALETTE.ink,
                );
            }
        }
    }
}
