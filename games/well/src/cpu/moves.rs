//! Every place where a piece can come to rest, found by flooding whole columns of positions at once.

use crate::field::{MAX_WIDTH, below, is_deep_kick};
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

/// No kick goes further than this, across or up.
const KICK_REACH: usize = 2;

/// For each state and each `x`, a bit for each `y`.
type Places = [[u64; PLACES]; 4];

struct Flood {
    descent: Descent,
    /// The turns to try, in clockwise quarters.
    turns: &'static [u8],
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

/// A bit for each `y` at which three corners of a T's box are solid.
fn three_corners(field: &Field, x: i8) -> u64 {
    let [left, right] = [x, x + 2].map(|x| *field.columns().get(x as usize).unwrap_or(&u64::MAX));
    let [low_left, low_right] = [left, right].map(|column| column << 2 | 0b11);
    left & right & (low_left | low_right) | low_left & low_right & (left | right)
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

    /// The short cut for a piece that is above the whole stack, and so can be dropped anywhere.
    fn drop_everywhere(&mut self, field: &Field, piece: Piece, places: usize) {
        // The places that no drop reaches, or that a T may spin into. Only moves near them can gain anything.
        let mut of_interest = [0; PLACES];
        for turns in 0..4 {
            for (place, rows) in of_interest[..places].iter_mut().enumerate() {
                let room = self.room[turns][place];
                if let Some(highest) = grounded(room, room).checked_ilog2() {
                    self.reached[turns][place] = 1 << highest;
                    *rows |= room & below(highest);
                }
            }
        }
        if piece == Piece::T {
            for (place, rows) in of_interest[..places].iter_mut().enumerate() {
                let resting = (0..4).fold(0, |all, turns| all | self.reached[turns][place]);
                *rows |= resting & three_corners(field, place as i8 - MARGIN);
            }
        }
        for place in 0..places {
            let beside = place.saturating_sub(KICK_REACH)..=(place + KICK_REACH).min(PLACES - 1);
            let rows = of_interest[beside].iter().fold(0, |all, rows| all | rows);
            let near = rows | rows << 1 | rows >> 1;
            let near = near | near << 1 | near >> 1;
            for turns in 0..4 {
                let is_near = self.reached[turns][place] & near != 0;
                self.pending |= u64::from(is_near) << (turns * PLACES + place);
            }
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
        for quarters in self.turns {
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

/// Where a piece fits, in each state and at each place.
fn rooms(field: &Field, piece: Piece) -> Places {
    // The walls are columns with no empty cell.
    let mut empty = [0; PLACES + 3];
    for (empty, column) in empty[MARGIN as usize..].iter_mut().zip(field.columns()) {
        *empty = !column;
    }
    let mut rooms = [[u64::MAX; PLACES]; 4];
    for (turns, rooms) in rooms.iter_mut().enumerate() {
        for (across, down) in field.rules.shape(piece, turns as u8).0 {
            for (room, empty) in rooms.iter_mut().zip(&empty[across as usize..]) {
                *room &= empty << down;
            }
        }
    }
    rooms
}

/// Visits each distinct resting place once, with the best spin that reaches it.
pub fn each(
    field: &Field,
    start: Pose,
    descent: Descent,
    half_turns: bool,
    mut visit: impl FnMut(Pose, Spin),
) {
    let piece = start.piece;
    let rules = field.rules;
    let places = usize::from(rules.width) + MARGIN as usize;
    let mut flood = Flood {
        descent,
        turns: match piece {
            Piece::O => &[],
            _ if half_turns => &[1, 3, 2],
            _ => &[1, 3],
        },
        room: rooms(field, piece),
        reached: Places::default(),
        turned: Default::default(),
        pending: 0,
    };
    let is_in_clear_sky = start.y - piece.box_size() >= field.height() as i8;
    if descent == Descent::Sinking && is_in_clear_sky && rules.is_modern() {
        flood.drop_everywhere(field, piece, places);
    } else {
        flood.add(
            start.turns.into(),
            (start.x + MARGIN) as usize,
            1 << start.y,
        );
    }
    while flood.pending != 0 {
        let index = flood.pending.trailing_zeros() as usize;
        flood.pending &= flood.pending - 1;
        flood.spread(field, piece, index / PLACES, index % PLACES);
    }

    // Resting places by the top left corner of their cells, so that states that look alike meet.
    let mut visited = Places::default();
    for turns in 0..4 {
        let shape = rules.shape(piece, turns as u8);
        let look = turns % piece.looks();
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

/// The same for a piece that has just appeared, and is moved at the top or once it has landed.
pub fn each_from_spawn(
    field: &Field,
    piece: Piece,
    half_turns: bool,
    visit: impl FnMut(Pose, Spin),
) {
    if let Some(start) = field.enter(field.rules.spawn_pose(piece)) {
        each(field, start, Descent::Sinking, half_turns, visit);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::MODERN;
    use crate::route::{self, Step};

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
        each(field, start, Descent::Free, false, |pose, _| {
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

    fn list(field: &Field, start: Pose, descent: Descent, half_turns: bool) -> Vec<(Pose, Spin)> {
        let mut places = Vec::new();
        each(field, start, descent, half_turns, |pose, spin| {
            places.push((pose, spin))
        });
        places
    }

    /// The short cut may miss a place that takes several turns in the air, but must invent none.
    #[test]
    fn on_messy_stacks_it_lists_what_presses_reach() {
        use Step::*;
        let mut random = afterglow_core::Random::new(1, 0);
        let mut reachable = 0;
        let mut missed = 0;
        let mut by_half_turns = 0;
        for _ in 0..40 {
            let mut field = Field::new(&MODERN);
            for _ in 0..10 {
                let start = MODERN.spawn_pose(Piece::ALL[random.below(7) as usize]);
                let listed = list(&field, start, Descent::Sinking, true);
                let is_reached = |(target, least): (Pose, Spin)| {
                    let arrives = |pose, spin| MODERN.coincide(pose, target) && spin >= least;
                    let steps = [Cw, Ccw, Left, Right, Sink, Flip];
                    route::search(
                        &field,
                        (start, Spin::None),
                        &steps,
                        usize::MAX,
                        false,
                        arrives,
                    )
                    .is_some()
                };
                assert!(listed.iter().all(|place| is_reached(*place)));
                for place @ (pose, _) in list(&field, start, Descent::Free, true) {
                    if is_reached(place) {
                        reachable += 1;
                        let is_it = |other: &(Pose, Spin)| {
                            MODERN.coincide(other.0, pose) && other.1 >= place.1
                        };
                        missed += usize::from(!listed.iter().any(is_it));
                    }
                }
                by_half_turns += listed.len() - list(&field, start, Descent::Sinking, false).len();
                let low = listed
                    .iter()
                    .filter(|(pose, _)| pose.y < 10)
                    .collect::<Vec<_>>();
                if let Some((pose, _)) = low.get(random.below(low.len().max(1) as u32) as usize) {
                    field.place(*pose);
                    field.clear();
                }
            }
        }
        assert!(
            missed * 500 < reachable && by_half_turns > 0,
            "{missed} of {reachable}, {by_half_turns}"
        );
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
