//! The gauntlet's levels, and the campaign's after the designed ones.

use afterglow_core::Random;

use super::cell;
use super::level::Level;
use crate::sector::Sector;
use crate::wall::Grid;

const COLUMNS: usize = Grid::CAMPAIGN.columns;
const MOODS: [&str; 12] = [
    "Neon", "Midnight", "Chrome", "Velvet", "Static", "Laser", "Hollow", "Electric", "Violet",
    "Turbo", "Silent", "Solar",
];
const PLACES: [&str; 12] = [
    "Drive", "Harbour", "Mirage", "Circuit", "Skyline", "Arcade", "Canyon", "Signal", "Motel",
    "Tide", "Garden", "Orbit",
];

/// A level of a seed's campaign. `number` counts from 1.
pub fn level(seed: u64, number: u32, sector: Option<Sector>) -> Level {
    level_at_depth(seed, number, number.saturating_sub(10).min(30), sector)
}

/// A level is larger and tougher with its `depth`, which is from 0 to 30.
pub fn level_at_depth(seed: u64, number: u32, depth: u32, sector: Option<Sector>) -> Level {
    let random = &mut Random::new(
        seed ^ u64::from(number).wrapping_mul(0x9e37_79b9_7f4a_7c15),
        0,
    );
    let rows = 8 + random.below(3 + depth / 8);
    let outline = random.below(6);
    let grain = random.below(4);
    let period = 2 + random.below(3);
    let mut cells = Vec::new();
    for row in 0..rows {
        // The right half of the row, from the middle outward. The left half mirrors it.
        let half: Vec<_> = (0..=COLUMNS as u32 / 2)
            .map(|out| {
                let from_middle = (2 * row).abs_diff(rows - 1) / 2;
                let filled = match outline {
                    0 => out + from_middle <= 7,
                    1 => out <= row + 1,
                    2 => !(out + row).is_multiple_of(period + 1),
                    3 => out % (period + 1) != period || row % 4 == 0,
                    4 => out.max(from_middle + 2) % 3 != 1,
                    _ => row % (period + 1) != period,
                };
                let band = [row, out, out + row, out + from_middle][grain as usize];
                let hits = (1 + band % (2 + depth / 8) + random.below(depth + 1) / 20).min(5);
                // The shares of walls and of explosives, in percent.
                let solid = 3 + depth / 4;
                let explosive = 4 + depth / 4;
                let mut letter = match random.below(100) {
                    _ if !filled => '.',
                    roll if roll < solid => '#',
                    roll if roll < solid + explosive => '*',
                    97.. => '?',
                    _ => char::from(b'0' + hits as u8),
                };
                if let Some((letters, share)) = sector.map(Sector::bricks)
                    && filled
                    && random.below(100) < share
                {
                    letter = letters[random.below(letters.len() as u32) as usize].into();
                }
                cell::brick(letter)
            })
            .collect();
        cells.extend(half[1..].iter().rev().chain(&half));
    }
    let [mood, place] = [MOODS, PLACES].map(|words| words[random.below(12) as usize]);
    let mut level = Level::new(&format!("{mood} {place}"), "", &Grid::CAMPAIGN, cells);
    // Walls come out, in mirrored pairs, until every brick can be reached.
    while level.sealed() > 0 {
        let solids: Vec<_> = level
            .wall
            .bricks()
            .filter(|(_, brick)| !brick.is_breakable())
            .collect();
        let index = solids[random.below(solids.len() as u32) as usize].0;
        level.wall.set(index, None);
        level.wall.set(
            index - index % COLUMNS + COLUMNS - 1 - index % COLUMNS,
            None,
        );
    }
    level
}
