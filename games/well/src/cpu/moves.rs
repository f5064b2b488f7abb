//! Every place where a piece can come to rest, found by flooding whole columns of positions at once.

use crate::field::{MAX_WIDTH, is_deep_kick};
use crate::{Field, Piece, Pose, Spin};

/// How a piece gets down the well.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Descent {
    /// It may stop at any row. This finds every resting place that there is.
    Free,
    /// It moves at the top, or drops all the way and moves there.
    Sinking,
    /// It lands after every move, as at the highest levels.
    Instant,
}

/// A box may stick out two columns to the left of the well.
const MARGIN: i8 = 2;
const PLACES: usize = MAX_WIDTH + MARGIN as usize;

/// For each state and each `x`, a bit for each `y`.
type Places = [[u64; PLACES]; 4];

struct Flood {
    descent: Descent,
    room: Places,
    reached: Places,
    /// Reached by a turn, and by a turn's deepest kick.
    turned: [Places; 2],
    /// A bit for each state and `x` that has gained rows since it was last spread from.
    pending: u64,
}

/// All that the rows can fall through. It is a Kogge-Stone fill: each step doubles the reach.
fn falls(mut rows: u64, mut room: u64) -> u64 {
    for distance in [1, 2, 4, 8, 16, 32] {
        rows |= rows >> distance & room;
        room &= room >> distance;
    }
    rows
}

fn grounded(rows: u64, room: u64) -> u64 {
    rows & !(room << 1)
}

fn lift(rows: u64, up: i8) -> u64 {
    if up >= 0 { rows << up } else { rows >> -up }
}

impl Flood {
    fn add(&mut self, turns: usize, place: usize, rows: u64) {
        if rows & !self.reached[turns][place] == 0 {
            return;
        }
        let room = self.room[turns][place];
        let rows = match self.descent {
            Descent::Free => falls(rows, room),
            Descent::Sinking => rows | grounded(falls(rows, room), room),
            Descent::Instant => grounded(falls(rows, room), room),
        };
        if rows & !self.reached[turns][place] != 0 {
            self.reached[turns][place] |= rows;
            self.pending |= 1 << (turns * PLACES + place);
        }
    }

    fn spread(&mut self, field: &Field, piece: Piece, turns: usize, place: usize) {
        let rows = self.reached[turns][place];
        for beside in [place.wrapping_sub(1), place + 1]
            .into_iter()
            .filter(|beside| *beside < PLACES)
        {
            self.add(turns, beside, rows & self.room[turns][beside]);
        }
        for quarters in if piece == Piece::O {
            [].iter()
        } else {
            [1, 3].iter()
        } {
            let to = (turns + usize::from(*quarters)) % 4;
            let mut untried = rows;
            for (test, &(right, up)) in field
                .rules
                .kicks
                .tests(piece, turns as u8, *quarters)
                .iter()
                .enumerate()
            {
                let kicked = place.wrapping_add_signed(right.into());
                let arrived = lift(untried, up) & self.room[to].get(kicked).unwrap_or(&0);
                if arrived != 0 {
                    self.turned[usize::from(is_deep_kick(*quarters, test))][to][kicked] |= arrived;
                    self.add(to, kicked, arrived);
                    untried &= !lift(arrived, -up);
                    if untried == 0 {
                        break;
                    }
                }
            }
        }
    }
}

/// Visits each distinct resting place once, with the best spin that reaches it. It uses no half turns.
pub fn each(field: &Field, start: Pose, descent: Descent, mut visit: impl FnMut(Pose, Spin)) {
    let piece = start.piece;
    let rules = field.rules;
    let places = usize::from(rules.width) + MARGIN as usize;
    let mut flood = Flood {
        descent,
        room: Places::default(),
        reached: Places::default(),
        turned: Default::default(),
        pending: 0,
    };
    for (turns, rooms) in flood.room.iter_mut().enumerate() {
        for (place, room) in rooms[..places].iter_mut().enumerate() {
            *room = field.room(piece, turns as u8, place as i8 - MARGIN);
        }
    }
    flood.add(
        start.turns.into(),
        (start.x + MARGIN) as usize,
        1 << start.y,
    );
    while flood.pending != 0 {
        let index = flood.pending.trailing_zeros() as usize;
        flood.pending &= flood.pending - 1;
        flood.spread(field, piece, index / PLACES, index % PLACES);
    }

    // Resting places by the top left corner of their cells, so that states that look alike meet.
    let mut visited = Places::default();
    for turns in 0..4 {
        let shape = rules.shape(piece, turns as u8);
        let looks_alike =
            |other: &usize| rules.shape(piece, *other as u8).tight().bits() == shape.tight().bits();
        let look = (0..turns).find(looks_alike).unwrap_or(turns);
        let (left, top) = shape.margins();
        for place in (0..places).filter(|place| flood.reached[turns][*place] != 0) {
            let visited = &mut visited[look][place + left as usize];
            let mut rows = grounded(flood.reached[turns][place], flood.room[turns][place])
                & !(*visited << top);
            *visited |= rows >> top;
            while rows != 0 {
                let y = rows.trailing_zeros();
                rows &= rows - 1;
                let pose = Pose {
                    piece,
                    turns: turns as u8,
                    x: place as i8 - MARGIN,
                    y: y as i8,
                };
                let [turned, deep] =
                    [0, 1].map(|kind| flood.turned[kind][turns][place] >> y & 1 == 1);
                visit(
                    pose,
                    if turned || deep {
                        field.spin(pose, deep)
                    } else {
                        Spin::None
                    },
                );
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::MODERN;

    /// The ways to place a queue, clearing rows in between, with pieces that may be made to start in row 19.
    fn count(field: &Field, queue: &str, in_row_19: bool) -> u64 {
        let Some(piece) = queue.chars().next().and_then(Piece::from_letter) else {
            return 1;
        };
        let spawn = field.rules.spawn_pose(piece);
        let Some(start) = field
            .enter(spawn)
            .filter(|start| !in_row_19 || start.y < spawn.y)
        else {
            return 0;
        };
        let mut leaves = 0;
        each(field, start, Descent::Free, |pose, _| {
            let mut after = *field;
            after.place(pose);
            after.clear();
            leaves += count(&after, &queue[1..], in_row_19);
        });
        leaves
    }

    #[test]
    fn placement_counts_match_the_known_ones() {
        let leaves =
            ["I", "IO", "IOL", "IOLJ"].map(|queue| count(&Field::new(&MODERN), queue, false));
        assert_eq!(leaves, [17, 153, 5_266, 188_374]);
    }

    /// Kixenon/cobra-movegen's count is of a spawn in row 19. From row 20 the sixth piece also has its 17
    /// places beside each of the four towers of five that stand in the spawn columns.
    #[test]
    #[ignore = "it places 66 million pieces"]
    fn six_long_pieces_match_the_published_count() {
        let leaves =
            [true, false].map(|in_row_19| count(&Field::new(&MODERN), "IIIIII", in_row_19));
        assert_eq!(leaves, [33_325_345, 33_325_345 + 4 * 17]);
    }
}
