//! The letters that stand for bricks and for their drops. `docs/breakout.md` lists them.

use crate::brick::{Brick, Kind, Loot};
use crate::capsule::{Capsule, Power};

/// No brick, or the drop that a brick usually has.
pub const BLANK: char = '.';
const BRICK_LETTERS: &str = "12345#*?xyzv+=~rogblpws";

/// Plain bricks that have a colour of their own, in LBreakout's order.
pub const COLORS: [(char, u32); 8] = [
    ('r', 0xff4060),
    ('o', 0xff9330),
    ('g', 0x3ddc6a),
    ('b', 0x3d8bff),
    ('l', 0xffe040),
    ('p', 0xf050e6),
    ('w', 0xd5d9ea),
    ('s', 0x7c7f9e),
];

const fn power(power: Power) -> Loot {
    Loot::Always(Capsule::Power(power))
}

const fn points(points: u32) -> Loot {
    Loot::Always(Capsule::Points(points))
}

pub const DROPS: [(char, Loot); 19] = [
    ('-', Loot::Nothing),
    ('?', Loot::Any),
    ('w', power(Power::Wide)),
    ('m', Loot::Always(Capsule::Multiball)),
    ('b', Loot::Always(Capsule::OneBall)),
    ('l', power(Power::Laser)),
    ('s', power(Power::Slow)),
    ('c', power(Power::Catch)),
    ('p', power(Power::Pierce)),
    ('f', power(Power::Shield)),
    ('+', Loot::Always(Capsule::Life)),
    ('$', points(500)),
    ('n', power(Power::Narrow)),
    ('o', power(Power::Overdrive)),
    ('0', points(200)),
    ('1', points(1000)),
    ('2', points(2000)),
    ('5', points(5000)),
    ('9', points(10_000)),
];

/// The brick of a letter, with its usual drop.
pub fn brick(letter: char) -> Option<Brick> {
    Some(match letter {
        '1'..='5' => Brick {
            loot: Loot::Maybe,
            ..Brick::new(Kind::Standard, letter as u8 - b'0')
        },
        '#' => Brick::new(Kind::Solid, 1),
        '*' => Brick::new(Kind::Explosive, 1),
        '?' => Brick {
            loot: Loot::Any,
            ..Brick::new(Kind::Mystery, 1)
        },
        'x'..='z' => Brick::new(Kind::Healing, 1 + letter as u8 - b'x'),
        'v' => Brick::new(Kind::Hidden, 4),
        '+' => Brick::new(Kind::Growing, 1),
        '=' => Brick::new(Kind::Armoured, 1),
        '~' => Brick::new(Kind::Scattering, 1),
        _ => Brick {
            color: Some(COLORS.iter().find(|(own, _)| *own == letter)?.1),
            ..Brick::new(Kind::Standard, 1)
        },
    })
}

pub fn loot(letter: char) -> Option<Loot> {
    Some(DROPS.iter().find(|(own, _)| *own == letter)?.1)
}

/// A cell as a file has it. One with no brick has no drop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub brick: char,
    pub drop: char,
}

impl Cell {
    pub const EMPTY: Self = Self {
        brick: BLANK,
        drop: BLANK,
    };

    /// The letters for a brick of any level file.
    pub fn of(wanted: Option<Brick>) -> Self {
        let Some(wanted) = wanted else {
            return Self::EMPTY;
        };
        let looks = |brick: Brick| (brick.kind, brick.hits, brick.color);
        let letter = BRICK_LETTERS
            .chars()
            .find(|letter| brick(*letter).map(looks) == Some(looks(wanted)));
        let mut cell = Self {
            brick: letter.unwrap_or('1'),
            drop: BLANK,
        };
        if cell.to_brick() != Some(wanted)
            && let Some((drop, _)) = DROPS.iter().find(|(_, loot)| *loot == wanted.loot)
        {
            cell.drop = *drop;
        }
        cell
    }

    pub fn to_brick(self) -> Option<Brick> {
        let brick = brick(self.brick)?;
        Some(Brick {
            loot: loot(self.drop).unwrap_or(brick.loot),
            ..brick
        })
    }
}
