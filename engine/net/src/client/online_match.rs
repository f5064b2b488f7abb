//! One match at a client: the picture, with each seat at its own tick, and the match as it counts.

use afterglow_core::host::{Command, Entry, Inputs, MAX_TICKS, Replay, Run};
use afterglow_core::{Cabinet, Setup, SetupError, TICK_RATE};

use super::own_seat::OwnSeat;
use super::rival::Rival;
use crate::lockstep::Lockstep;
use crate::protocol::{Batch, Bookmark, Record, Step, tidy_handle};
use crate::time::{Millis, duration_of, ticks_between};

/// One call plays no more than this, so that a long stall is caught up over several frames.
const MOST_TICKS_AT_ONCE: u32 = 20 * TICK_RATE;
/// No record is longer than this.
const LONGEST_RECORD: usize = 64 << 10;

/// The sparks of a whole match that was played at once have fallen after this long.
const SETTLING_TICKS: u32 = 3 * TICK_RATE;

/// Drops the sounds and rumbles of what is long past.
fn forget_feedback(run: &mut Run) {
    drop(run.take_tones());
    run.take_rumbles();
}

/// How a match came to its end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// It has a verdict, which is the outcome of [`Match::result`].
    Verdict,
    /// It counts for nothing, for this reason.
    Void(String),
}

/// A match that this client plays or watches.
pub struct Match {
    /// What is drawn, and what this client's bots see.
    pub run: Run,
    counted: Lockstep<Run>,
    own: Vec<OwnSeat>,
    /// For each seat, and unused for those that are played here.
    rivals: Vec<Rival>,
    pub(super) bookmark: Bookmark,
    /// The start of a record whose end has not come.
    partial: Vec<u8>,
    round_starts_at: Option<Millis>,
    /// The ticks of the pause before this round that have not been shown, and of the round that have.
    pause_left: u32,
    shown_ticks: u32,
    ending: Option<Ending>,
    corrections: u32,
    /// Whether the log still tells of what this client's seats did before it lost its memory.
    pub(super) is_restoring: bool,
}

impl Match {
    pub(super) fn new(
        cabinet: Cabinet,
        number: u32,
        mut setup: Setup,
        own_seats: &[u8],
    ) -> Result<Self, SetupError> {
        for seat in &mut setup.seats {
            seat.name = tidy_handle(&seat.name);
        }
        let start = || Run::with_rules(cabinet, &setup, cabinet.info.rules_version);
        let mut counted = start()?.recorded();
        counted.set_watched(false);
        let seats = 0..setup.seats.len();
        Ok(Self {
            run: start()?,
            counted: Lockstep::new(counted),
            own: seats
                .clone()
                .filter(|seat| own_seats.contains(&(*seat as u8)))
                .map(OwnSeat::new)
                .collect(),
            rivals: seats.map(|_| Rival::default()).collect(),
            bookmark: Bookmark { number, offset: 0 },
            partial: Vec::new(),
            round_starts_at: None,
            pause_left: 0,
            shown_ticks: 0,
            ending: None,
            corrections: 0,
            is_restoring: false,
        })
    }

    /// Which of its room's matches it is, from 1.
    pub fn number(&self) -> u32 {
        self.bookmark.number
    }

    /// The seats that this client plays.
    pub fn own_seats(&self) -> Vec<usize> {
        self.own.iter().map(|own| own.seat).collect()
    }

    /// How often the server has changed one of them.
    pub fn corrections(&self) -> u32 {
        self.corrections
    }

    /// How it ended, once it has.
    pub fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }

    /// The match as it counts, as far as every seat is confirmed. It is the same for all who are there.
    pub fn result(&self) -> &Run {
        &self.counted.game
    }

    /// The same, as a replay like any other.
    pub fn replay(&mut self) -> Replay {
        Replay::of(&mut self.counted.game)
    }

    /// What has been added to that replay since it was taken, and has not been taken itself.
    pub fn journal(&mut self) -> &mut Vec<Entry> {
        self.counted.game.journal()
    }

    pub(super) fn void(&mut self, reason: impl ToString) {
        self.ending.get_or_insert(Ending::Void(reason.to_string()));
    }

    /// Reads more of the log. A server is trusted no more than a replay file is.
    pub(super) fn read(&mut self, bytes: &[u8]) {
        self.bookmark.offset = self.bookmark.offset.saturating_add(bytes.len() as u32);
        let mut unread = std::mem::take(&mut self.partial);
        unread.extend_from_slice(bytes);
        let mut rest = &unread[..];
        while self.ending.is_none() {
            match postcard::take_from_bytes::<Record>(rest) {
                Ok((record, after)) => {
                    rest = after;
                    if let Err(cause) = self.take_in(record) {
                        self.void(format!("the server's log makes no sense: {cause}"));
                    }
                }
                Err(postcard::Error::DeserializeUnexpectedEnd) if rest.len() < LONGEST_RECORD => {
                    self.partial = rest.to_vec();
                    break;
                }
                Err(_) => self.void("the server's log makes no sense"),
            }
        }
        if u64::from(self.bookmark.offset) > Replay::MAX_BYTES / 4
            || self.result().tick() > MAX_TICKS
        {
            self.void("the match is too long");
        }
    }

    fn own_seat(&mut self, seat: u8) -> Option<&mut OwnSeat> {
        self.own
            .iter_mut()
            .find(|own| own.seat == usize::from(seat))
    }

    fn take_in(&mut self, record: Record) -> Result<(), SetupError> {
        match record {
            Record::Round { seed, starts_at } => return self.deal(seed, starts_at),
            Record::Played(seat, steps) => {
                self.count(seat, &steps)?;
                let own = self
                    .own
                    .iter_mut()
                    .find(|own| own.seat == usize::from(seat));
                match own {
                    Some(own) if self.is_restoring => {
                        for _ in 0..std::mem::take(&mut self.pause_left) {
                            self.run.step_exactly(Inputs::default());
                        }
                        own.adopt(&mut self.run, &steps);
                        forget_feedback(&mut self.run);
                    }
                    Some(own) => own.confirm(steps.len()),
                    None => self.rivals[usize::from(seat)].steps.extend(&steps),
                }
            }
            Record::Corrected(seat, steps) => {
                self.count(seat, &steps)?;
                if self.own_seat(seat).is_some() {
                    self.take_servers_journal(seat.into());
                } else {
                    self.rivals[usize::from(seat)].steps.extend(&steps);
                }
            }
            Record::Volley(volley) => {
                if let Some(own) = self.own_seat(volley.to) {
                    own.inbox.push_back(volley);
                }
            }
            Record::Ended(checksum)
                if self.result().outcome().is_some() && self.result().checksum() == checksum =>
            {
                self.run.show_end_of(self.counted.game.simulation());
                self.ending = Some(Ending::Verdict);
            }
            Record::Ended(_) => {
                self.void("this machine and the server do not agree on what happened")
            }
            Record::Void => self.void("somebody left before the start"),
        }
        Ok(())
    }

    fn count(&mut self, seat: u8, steps: &[Step]) -> Result<(), SetupError> {
        if self.round_starts_at.is_none() {
            return Err(SetupError::new("a seat plays before the first round"));
        }
        self.counted.add(seat.into(), steps)
    }

    fn deal(&mut self, seed: u64, starts_at: Millis) -> Result<(), SetupError> {
        let counted = self.counted.game.simulation();
        if self.round_starts_at.is_some() {
            if counted.is_in_round() || counted.game.outcome().is_some() {
                return Err(SetupError::new("a round is dealt out of turn"));
            }
            self.run.show_end_of(counted);
        }
        self.run.command(Command::Referee(Some(seed)))?;
        self.pause_left = self.counted.deal(seed)?;
        self.round_starts_at = Some(starts_at);
        self.shown_ticks = 0;
        self.rivals.fill(Rival::default());
        for own in &mut self.own {
            own.start_epoch(0);
        }
        Ok(())
    }

    /// Builds the picture again from the match as it counts, with one seat as the server has it.
    fn take_servers_journal(&mut self, corrected: usize) {
        self.corrections += 1;
        if !self.counted.game.simulation().is_in_round() {
            // The server has counted an epoch for it all the same.
            if let Some(own) = self.own_seat(corrected as u8) {
                own.start_epoch(0);
            }
            return;
        }
        self.run.jump_to(self.counted.game.simulation());
        self.pause_left = 0;
        for (seat, confirmed) in self.counted.ahead.iter().enumerate() {
            let mut journal = Rival::new(confirmed.clone());
            let Some(own) = self.own.iter_mut().find(|own| own.seat == seat) else {
                self.rivals[seat] = journal;
                continue;
            };
            if seat == corrected {
                own.start_epoch(self.counted.tick.saturating_add(confirmed.ticks()));
            }
            journal.steps.extend(own.unconfirmed());
            journal.play(&mut self.run, seat, MAX_TICKS.min(MOST_TICKS_AT_ONCE * 6));
            journal.take_stamps(&mut self.run, seat);
        }
    }

    /// The log has been read up to the present, so the seats are this client's to play again.
    pub(super) fn finish_restoring(&mut self) {
        if !std::mem::take(&mut self.is_restoring) || self.ending.is_some() || self.pause_left > 0 {
            return;
        }
        for (seat, rival) in self.rivals.iter_mut().enumerate() {
            rival.play(&mut self.run, seat, MAX_TICKS);
        }
        self.shown_ticks = self.own.iter().map(|own| own.tick).max().unwrap_or(0);
        for _ in 0..SETTLING_TICKS {
            self.run.animate();
        }
        forget_feedback(&mut self.run);
    }

    /// The time until the first tick of the round that has been dealt.
    pub(super) fn wait_at(&self, server_time: Millis) -> Option<Millis> {
        Some(self.round_starts_at?.saturating_sub(server_time))
    }

    /// Plays the ticks that are due by the server's clock. `inputs` is asked once for each.
    pub(super) fn advance(&mut self, server_time: Millis, inputs: &mut dyn FnMut() -> Inputs) {
        let Some(starts_at) = self.round_starts_at else {
            return;
        };
        if self.is_restoring {
            return;
        }
        let due = ticks_between(starts_at, server_time).min(MAX_TICKS);
        if self.ending.is_some() {
            // Only the picture goes on.
            for _ in self.shown_ticks.max(due.saturating_sub(TICK_RATE))..due {
                self.run.animate();
            }
            self.shown_ticks = due;
            return;
        }
        while self.pause_left > 0
            && server_time.saturating_add(duration_of(self.pause_left - 1)) >= starts_at
        {
            self.pause_left -= 1;
            self.run.step_exactly(Inputs::default());
        }
        // After a correction a seat may be behind the ticks that have been shown.
        let standing = self
            .own
            .iter()
            .filter(|own| self.run.simulation().is_standing(own.seat));
        let first = standing
            .map(|own| own.tick)
            .fold(self.shown_ticks, u32::min);
        for tick in first..due.min(first.saturating_add(MOST_TICKS_AT_ONCE)) {
            self.play_tick(tick, inputs());
        }
    }

    fn play_tick(&mut self, tick: u32, inputs: Inputs) {
        for own in &mut self.own {
            if own.tick == tick && self.run.simulation().is_standing(own.seat) {
                let input = self.run.bot_input(own.seat).unwrap_or(inputs[own.seat]);
                own.play_tick(&mut self.run, input);
            }
        }
        if tick >= self.shown_ticks {
            self.shown_ticks = tick + 1;
            for (seat, rival) in self.rivals.iter_mut().enumerate() {
                rival.show(&mut self.run, seat);
            }
            self.run.animate();
        }
    }

    pub(super) fn has_news(&self) -> bool {
        self.own.iter().any(OwnSeat::has_news)
    }

    pub(super) fn is_urgent(&self) -> bool {
        self.own
            .iter()
            .any(|own| own.is_urgent || own.has_backlog())
    }

    pub(super) fn send_again(&mut self) {
        for own in &mut self.own {
            own.send_again();
        }
    }

    pub(super) fn next_batches(&mut self, with_checksums: bool) -> Vec<Batch> {
        if self.ending.is_some() {
            return Vec::new();
        }
        let game = self.run.simulation();
        self.own
            .iter_mut()
            .filter_map(|own| own.next_batch(with_checksums.then(|| game.seat_checksum(own.seat))))
            .collect()
    }
}
