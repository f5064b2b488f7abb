//! A tick of training. A deal that is made is followed by another, and one that is missed by itself.

use afterglow_core::{Fingerprint, Input, Json, UndoHistory, json, ticks};
use afterglow_well::{Event as WellEvent, Well};

use super::attempt::{Attempt, Lock, Miss, Verdict};
use super::dealer::{Course, Deal, Dealer};
use crate::drill::Kind;
use crate::event::Event;
use crate::practice::{HINT, REDO, UNDO};

/// A drill for which this many ticks of work find no deal is refused.
const MOST_WORK_FOR_A_DRILL: u32 = 1000;

/// The time for which a verdict stands.
#[derive(Clone, Copy, Debug)]
struct Rest {
    verdict: Verdict,
    ticks_left: u32,
}

#[derive(Clone, Copy, Debug, Default, serde::Serialize)]
pub struct Tally {
    pub streak: u32,
    pub best_streak: u32,
    pub made: u32,
    pub missed: u32,
}

#[derive(Clone, Debug)]
pub struct Trainer {
    pub course: Course,
    /// The name that its best streak is kept under.
    pub name: String,
    pub deal: Deal,
    pub attempt: Attempt,
    pub tally: Tally,
    /// How this deal was missed, if it is being tried again.
    pub last_miss: Option<Miss>,
    /// Only the picture reads it.
    pub shows_the_way: bool,
    dealer: Dealer,
    next_deal: Option<Deal>,
    rest: Option<Rest>,
    history: UndoHistory<(Well, Attempt)>,
}

impl Trainer {
    /// Makes the first deal, and sets the well up with it.
    pub fn new(course: Course, seed: u64, well: &mut Well) -> Result<Self, &'static str> {
        let most_work = match &course {
            Course::Drill(_) => MOST_WORK_FOR_A_DRILL,
            Course::Clears(_) => u32::MAX,
        };
        let mut dealer = Dealer::new(seed);
        let deal = (0..most_work)
            .find_map(|_| dealer.work(&course))
            .ok_or("no order of pieces was found that ends it in a perfect clear")?;
        well.set_up(&deal.board, &deal.pieces, &mut |_| {});
        let attempt = Attempt::new(&deal);
        Ok(Self {
            name: course.name(),
            course,
            deal,
            attempt,
            tally: Tally::default(),
            last_miss: None,
            shows_the_way: false,
            dealer,
            next_deal: None,
            rest: None,
            history: UndoHistory::new((well.clone(), attempt)),
        })
    }

    /// How the last try ended, until the next begins.
    pub fn verdict(&self) -> Option<Verdict> {
        self.rest.map(|rest| rest.verdict)
    }

    pub fn tick(&mut self, well: &mut Well, input: Input, events: &mut Vec<Event>) {
        if self.next_deal.is_none() {
            self.next_deal = self.dealer.work(&self.course);
        }
        // With no piece in play, the well still follows the held keys.
        if let Some(verdict) = self.play(well, input, events) {
            self.conclude(well, verdict, events);
        }
        self.go_back_or_forward(well, input, events);
        if input.pressed(HINT) {
            self.shows_the_way = !self.shows_the_way;
            events.push(Event::HintSwitched);
        }
        match &mut self.rest {
            Some(rest) if rest.ticks_left > 0 => rest.ticks_left -= 1,
            Some(_) => self.start_again(well, events),
            None => {}
        }
    }

    fn play(&mut self, well: &mut Well, input: Input, events: &mut Vec<Event>) -> Option<Verdict> {
        let mut locked = None;
        let mut is_fault = false;
        let mut has_held = false;
        let clear = well.tick(input, &mut |event| {
            match event {
                WellEvent::Locked(pose) => locked = Some(pose),
                WellEvent::Fault(_) => is_fault = true,
                WellEvent::Held => has_held = true,
                _ => {}
            }
            events.push(Event::Well(event));
        });
        if clear.is_some() {
            well.spawn(&mut |event| events.push(Event::Well(event)));
        }
        if well.loss().is_some() {
            return Some(Verdict::Missed(Miss::TooHigh));
        }
        let (Some(pose), Some(clear)) = (locked, clear) else {
            let is_stuck = has_held && self.attempt.is_stuck(&self.course, well);
            return is_stuck.then_some(Verdict::Missed(Miss::WrongHold));
        };
        let lock = Lock {
            pose,
            clear,
            is_fault,
        };
        let verdict = self.attempt.judge(&self.course, &self.deal, well, lock);
        if verdict.is_none() {
            self.history.record((well.clone(), self.attempt));
        }
        verdict
    }

    fn conclude(&mut self, well: &mut Well, verdict: Verdict, events: &mut Vec<Event>) {
        let is_made = verdict == Verdict::Made;
        let tally = &mut self.tally;
        if is_made {
            tally.made += 1;
            tally.streak += 1;
            tally.best_streak = tally.best_streak.max(tally.streak);
        } else {
            tally.missed += 1;
            tally.streak = 0;
        }
        let milliseconds = match (self.course.kind(), is_made) {
            (Kind::Finesse, true) => 100,
            (Kind::Finesse, false) => 500,
            (_, true) => 800,
            (_, false) => 1600,
        };
        self.rest = Some(Rest {
            verdict,
            ticks_left: ticks(milliseconds),
        });
        well.set_up(&well.board().clone(), &[], &mut |_| {});
        events.push(Event::Judged(is_made));
    }

    /// An undo ends a streak. After a miss, it takes back the move that missed.
    fn go_back_or_forward(&mut self, well: &mut Well, input: Input, events: &mut Vec<Event>) {
        let has_held = well.held() != self.history.present().0.held();
        let steps = match self.verdict() {
            Some(Verdict::Missed(_)) if input.pressed(UNDO) => 0,
            Some(_) => return,
            None if input.pressed(UNDO) && has_held => 0,
            None if input.pressed(UNDO) => -1,
            None if input.pressed(REDO) => 1,
            None => return,
        };
        if let Some((position, attempt)) = self.history.go(steps) {
            well.jump_to(position);
            self.attempt = *attempt;
            self.rest = None;
            self.tally.streak = 0;
            events.push(Event::Jumped);
        }
    }

    fn start_again(&mut self, well: &mut Well, events: &mut Vec<Event>) {
        if let Some(Verdict::Missed(miss)) = self.verdict() {
            self.last_miss = Some(miss);
        } else {
            self.last_miss = None;
            let Some(deal) = self.next_deal.take() else {
                return;
            };
            self.deal = deal;
        }
        self.rest = None;
        self.attempt = Attempt::new(&self.deal);
        well.set_up(&self.deal.board, &self.deal.pieces, &mut |_| {});
        self.history.reset((well.clone(), self.attempt));
        events.push(Event::Dealt);
    }

    pub fn fingerprint(&self, fingerprint: &mut Fingerprint) {
        fingerprint.add(&self.attempt);
        fingerprint.add(&self.tally);
        fingerprint.add(&self.rest.map(|rest| (rest.verdict, rest.ticks_left)));
    }

    /// Adds its keys to the JSON end state.
    pub fn report(&self, report: &mut Json) {
        report["streak"] = json!(self.tally.streak);
        report["made"] = json!(self.tally.made);
        report["missed"] = json!(self.tally.missed);
    }
}
