//! The faces of the ladder's rivals, in front of a height chart.

use afterglow_core::{Canvas, Color, Rect, Vec2, vec2};

use super::colors::{GLOOM, PALETTE, STEEL};

const SIDE: usize = 12;
type Picture = [&'static str; SIDE];

/// `s` is skin, `h` hair or a hat, `c` clothes, `w` white, `k` black and `x` the rival's own colour.
#[rustfmt::skip]
const PICTURES: [Picture; 11] = [
    [".....h......", "....hhhh....", "...hssssh...", "...ssssss...", "...wksswk...", "...ssssss...", "...sskkss...", "....ssss....", ".....ss.....", "...cccccc...", "..cwwwwwwc..", "..cccccccc.."],
    ["..........w.", "...hhhhh.www", "..hhhhhhhwww", "..hsssssh.w.", "..sksssks.w.", "..sssssss.w.", "..skwwwks.w.", "...sssss..s.", "....sss..cs.", "..ccccccccc.", ".cwwwwwwwc..", ".ccccccccc.."],
    ["....xx.xx...", "...xxxxxx...", "..xxwxxwxx..", "..hssssssh..", "..hskssksh..", "..hssssssh..", "..hssxxssh..", "..h.ssss.h..", ".....ss.....", "..ccwwwwcc..", ".cccwwwwccc.", ".cccwwwwccc."],
    ["............", "...hhhxxx...", "..hhhhxxxx..", "..hssssssx..", "..sskssxss..", "..ssssssss..", "..ssskkkks..", "...ssssss...", "....ssss....", "..ccccxxxx..", ".cwwwwxxxxx.", ".cccccxxxxx."],
    [".....ww.....", "...xxwwxx...", "..xxxxxxxx..", ".xxxxxxxxxx.", "..kwwkkwwk..", "..kwkkkkwk..", "..ssshhsss..", "..ssswwsss..", "...ssssss...", "..cccccccc..", ".cwwwwwwwwc.", ".cccccccccc."],
    [".....xx.....", "...ssxxss...", "..ssssssss..", "..skksskks..", "..swksskws..", "..ssswwsss..", "..sskkkkss..", "..ssssssss..", ".cccsssscc..", "sssccccccsss", "sswwwwwwwwss", "sssccccccsss"],
    ["....hhhh....", "...hhhhhh...", "..hhwwwwhh..", "..hwwwwwwh..", "..hkkwwkkh..", "..hkxwwxkh..", "..hwwkkwwh..", "..hhwkwkhh..", "..hhhwwhhh..", ".hhhhxxhhhh.", ".hhhhhxhhhh.", ".hhhhhxxhhh."],
    ["............", "....ssss....", "..wssssssw..", "..wwwsswww..", "..sskssksss.", "..ssssssss..", "..wwwkkwww..", "..wwwwwwww..", "...wwwwww...", "..ccwwwwcc..", ".ccccwwcccc.", ".cccccccccc."],
    ["...hhhhhh...", "...xxxxxx...", ".hhhhhhhhhh.", "..ssssssss..", "..kkkkkkkk..", "..skksskks..", "..sssssssswx", "..sskkkhhh..", "...ssssss...", ".hhhwxxwhhh.", "hhhhhxxhhhhh", "hhhhhxxhhhhh"],
    ["..hhhhhhhh..", ".hhhhxxhhhh.", "..kkkkkkkk..", "..ssssssss..", "..skksskks..", "..ssssssss..", "..skkkkkks..", "..skssssks..", "...ssssss...", "xxhhwkkwhhxx", "hhxhhkkhhhhh", "hhhhhkkhhhhh"],
    ["............", "..hhssssshh.", ".hhssssssshh", ".hhkkssskkhh", ".hhsxsssxshh", ".hhssssssshh", ".hhsskkksshh", ".hh.sskss.hh", ".h.sswkwss.h", "...sssssss..", "..xwxwxwxwx.", ".sssssssssss"],
];

/// Each rival's skin, hair and own colour.
const COLORS: [[u32; 3]; 11] = [
    [0xffd2b0, 0xe08a2e, 0x19e6ff],
    [0xc98d5e, 0x4a3426, 0xc8d0e0],
    [0x8d5a3b, 0x3a2a3a, 0xff5d8f],
    [0xf0c090, 0xd8d8e8, 0xb14bff],
    [0xb89880, 0xff8a9a, 0xffc53d],
    [0xe0a078, 0x332222, 0x39ff14],
    [0xe8ecf4, 0x4b3f7a, 0xffb000],
    [0x7a4e34, 0xc8c8c8, 0x19e6ff],
    [0xe8b890, 0x6a2a8a, 0xffb000],
    [0xd8a888, 0x2a4a9a, 0xffd60a],
    [0xb87a48, 0x5e3a22, 0xff3040],
];
const JUMPSUIT: Color = Color::hex(0xf07818);

/// Draws the rival of a level from 1. With less than full `light` they are in shadow.
pub fn draw(canvas: &mut Canvas, area: Rect, level: u8, light: f32) {
    let rival = usize::from(level.clamp(1, PICTURES.len() as u8) - 1);
    let wall = GLOOM.mix(STEEL.mix(PALETTE.accent, 0.12), 0.4 + 0.6 * light);
    canvas.rect(area, wall).crisp();
    for line in 1..6 {
        canvas
            .rect(
                Rect {
                    y: area.at(0.0, line as f32 / 6.0).y,
                    h: 2.0,
                    ..area
                },
                wall.mix(PALETTE.ink, 0.15),
            )
            .crisp();
    }
    let dot = (area.size().min_element() / (SIDE + 1) as f32 / canvas.pixel())
        .floor()
        .max(1.0)
        * canvas.pixel();
    let corner = area.at(0.5, 1.0) - vec2(0.5, 1.0) * dot * SIDE as f32;
    let [skin, hair, own] = COLORS[rival].map(Color::hex);
    for (y, row) in PICTURES[rival].iter().enumerate() {
        for (x, letter) in row.chars().enumerate() {
            let color = match letter {
                's' => skin,
                'h' => hair,
                'x' => own,
                'c' => JUMPSUIT,
                'w' => PALETTE.ink,
                'k' => GLOOM,
                _ => continue,
            };
            let centre = corner + (vec2(x as f32, y as f32) + 0.5) * dot;
            canvas
                .rect(
                    Rect::around(centre, Vec2::splat(dot)),
                    GLOOM.mix(color, 0.85 * light),
                )
                .crisp();
        }
    }
}
