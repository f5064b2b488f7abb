//! Judges every move quickly, and the costliest again with care, before it marks any.

use afterglow_core::review::{Analysis, Note, NoteKind, SeatReview, Side};
use afterglow_core::{Canvas, Look, Rect, Setup};

use super::advice::Advice;
use super::cost::{Assessment, assess};
use super::notes;
use super::reason::explain;
use super::recorder::{Move, Recorder};
use crate::Snapshot;
use crate::cpu::{Analyser, Choice, Effort, Judge, ROW};
use crate::view::{Skin, draw_move};

/// The efforts of the quick look and of the careful one. More than two seats share the time of two.
fn efforts(seats: usize) -> [Effort; 2] {
    let sizes = if seats <= 2 {
        [(5, 5), (6, 20)]
    } else {
        [(4, 3), (6, 10)]
    };
    sizes.map(|(depth, width)| Effort {
        depth,
        ..Effort::of_width(width)
    })
}

/// A careful look takes about as long as this many quick ones.
const CAREFUL_WORK: usize = 8;
/// A move that costs this much is half accurate.
const HALF_ACCURATE: i32 = ROW / 2;

/// A move is marked if it costs more than this. A slip is plain to see, and so needs less.
fn allowance(assessment: &Assessment) -> i32 {
    if assessment.is_slip {
        ROW / 4
    } else {
        ROW * 3 / 4
    }
}

/// Above 0 for a move that deserves a careful look.
fn suspicion(assessment: &Assessment) -> i32 {
    // A quick look may miss the better play, so a hole is always worth a second.
    if assessment.adds_holes {
        assessment.cost + 1
    } else {
        assessment.cost - allowance(assessment) / 2
    }
}

/// The most moves of a game that are marked. A beginner has use only for their costliest.
fn most_marks(moves: usize) -> usize {
    (moves / 8).max(12)
}

/// The most that get a careful look. Some of those turn out to be good.
fn most_suspects(moves: usize) -> usize {
    most_marks(moves) * 3 / 2
}

/// Those of some indices with the greatest measure above 0, up to a count.
fn worst(
    indices: impl Iterator<Item = usize>,
    count: usize,
    measure: impl Fn(usize) -> i32,
) -> Vec<usize> {
    let mut indices: Vec<_> = indices.filter(|index| measure(*index) > 0).collect();
    indices.sort_unstable_by_key(|index| (-measure(*index), *index));
    indices.truncate(count);
    indices
}

struct SeatWork {
    moves: Vec<Move>,
    is_a_person: bool,
    /// One for each move that has had its quick look.
    assessments: Vec<Assessment>,
    /// The indices of the moves that get a careful look, and how many have had it.
    suspects: Vec<usize>,
    checked: usize,
}

/// The review of some wells.
pub struct WellAnalysis {
    quick: Analyser,
    careful: Analyser,
    work: Vec<SeatWork>,
    /// One for each seat that is done.
    reviews: Vec<SeatReview>,
    skin: fn(Look) -> Skin,
}

impl WellAnalysis {
    /// An analysis of each seat's moves, which draws them in a game's skin.
    pub fn new(seats: Vec<Recorder>, judge: Judge, skin: fn(Look) -> Skin) -> Self {
        let to_work = |recorder: Recorder| SeatWork {
            moves: recorder.moves,
            is_a_person: recorder.is_a_person,
            assessments: Vec::new(),
            suspects: Vec::new(),
            checked: 0,
        };
        let [quick, careful] = efforts(seats.len());
        Self {
            quick: Analyser::new(judge.clone(), quick, 0),
            careful: Analyser::new(judge, careful, 0),
            work: seats.into_iter().map(to_work).collect(),
            reviews: Vec::new(),
            skin,
        }
    }

    /// Does the next thing for a seat, and returns the number of positions that it evaluated.
    fn step(&mut self, seat: usize) -> u32 {
        let work = &mut self.work[seat];
        let next = work.assessments.len();
        if next < work.moves.len() {
            let (assessment, evaluated) = assess(&mut self.quick, &work.moves[next..]);
            work.assessments.push(assessment);
            if next + 1 == work.moves.len() {
                let measure = |index: usize| suspicion(&work.assessments[index]);
                work.suspects = worst(0..=next, most_suspects(next + 1), measure);
            }
            return evaluated;
        }
        if let Some(&index) = work.suspects.get(work.checked) {
            let (assessment, evaluated) = assess(&mut self.careful, &work.moves[index..]);
            work.assessments[index] = assessment;
            work.checked += 1;
            return evaluated;
        }
        let values_attack = matches!(self.quick.judge, Judge::Network(_));
        self.reviews.push(work.review(seat, values_attack));
        0
    }

    fn percent(&self) -> u32 {
        if self.reviews.len() == self.work.len() {
            return 100;
        }
        let mut done = 0;
        let mut total = 1;
        for (seat, work) in self.work.iter().enumerate() {
            let most = work.moves.len() + CAREFUL_WORK * most_suspects(work.moves.len());
            total += most;
            done += if seat < self.reviews.len() {
                most
            } else {
                work.assessments.len() + CAREFUL_WORK * work.checked
            };
        }
        (100 * done / total) as u32
    }
}

impl SeatWork {
    /// The moves that a note advises.
    fn advised(&self, note: &Note) -> &[Choice] {
        let made = &self.moves[note.piece as usize];
        if note.kind == NoteKind::Finesse {
            return std::slice::from_ref(&made.played);
        }
        notes::plan(made, &self.assessments[note.piece as usize])
    }

    /// The kind of every fault, marked or not.
    fn faults(&self, values_attack: bool) -> Vec<NoteKind> {
        let mut kinds = Vec::new();
        for (made, assessment) in self.moves.iter().zip(&self.assessments) {
            if assessment.cost > allowance(assessment) {
                kinds.push(explain(made, assessment, values_attack).0);
            }
            if self.is_a_person && made.fault.is_some() {
                kinds.push(NoteKind::Finesse);
            }
        }
        kinds
    }

    fn review(&self, seat: usize, values_attack: bool) -> SeatReview {
        let most = most_marks(self.moves.len());
        let mut notes = Vec::new();
        let excess =
            |index: usize| self.assessments[index].cost - allowance(&self.assessments[index]);
        for index in worst(self.suspects.iter().copied(), most, excess) {
            let (made, assessment) = (&self.moves[index], &self.assessments[index]);
            notes.push(notes::of_costly_move(
                (seat, index),
                made,
                assessment,
                values_attack,
            ));
        }
        let wasted = |index: usize| {
            let fault = self.moves[index].fault;
            fault.map_or(0, |(presses, route)| {
                presses as i32 - route.steps().len() as i32
            })
        };
        for index in worst(0..self.moves.len(), most, wasted) {
            // The keys for the wrong place are of no interest.
            let is_marked = notes.iter().any(|note| note.piece as usize == index);
            let made = &self.moves[index];
            if self.is_a_person
                && !is_marked
                && let Some(fault) = made.fault
            {
                notes.push(notes::of_finesse_fault((seat, index), made, fault));
            }
        }
        notes.sort_unstable_by_key(|note| note.piece);

        let accuracy =
            |one: &Assessment| (1000 * HALF_ACCURATE / (HALF_ACCURATE + one.cost)) as u32;
        let pieces = self.moves.len() as u32;
        let sum: u32 = self.assessments.iter().map(accuracy).sum();
        SeatReview {
            accuracy: sum.checked_div(pieces).unwrap_or(1000),
            pieces,
            faults: self.faults(values_attack),
            notes,
        }
    }
}

impl Analysis for WellAnalysis {
    fn think(&mut self, budget: u32) -> u32 {
        let mut evaluated = 0;
        while evaluated < budget && self.reviews.len() < self.work.len() {
            evaluated += self.step(self.reviews.len());
        }
        self.percent()
    }

    fn seats(&self) -> &[SeatReview] {
        &self.reviews
    }

    fn draw(&self, note: &Note, side: Side, canvas: &mut Canvas, area: Rect, look: Look) {
        let work = &self.work[note.seat];
        let made = &work.moves[note.piece as usize];
        let line = match side {
            Side::Played => std::slice::from_ref(&made.played),
            Side::Better => work.advised(note),
        };
        let skin = (self.skin)(look);
        draw_move(canvas, area, &skin, &made.well, line, made.rivalry.pending);
    }

    fn retry(&self, note: &Note) -> (&'static str, Setup) {
        let work = &self.work[note.seat];
        let well = &work.moves[note.piece as usize].well;
        let advice = Advice {
            choice: work.advised(note)[0],
            is_shown: note.kind == NoteKind::Finesse,
        };
        let setup = Setup {
            data: advice.to_bytes(),
            ..Snapshot::of(well).to_setup()
        };
        ("blocks", setup)
    }
}
