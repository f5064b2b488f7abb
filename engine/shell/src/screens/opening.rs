//! A screen on its way. Files are read in the background, and long work is done a slice a frame.

use afterglow_core::SetupError;
use afterglow_core::host::{Playback, ReplayError, ReviewJob, Transcription};
use afterglow_core::review::Analysis;

use super::screen::Screen;
use crate::context::Context;
use crate::error::Error;
use crate::storage::Storage;

/// The ticks of a replay that one frame plays when it has to get somewhere. The slowest game needs
/// about a sixtieth of a second for them.
pub(super) const TICKS_IN_A_SLICE: u32 = 10_000;

/// The positions that one frame of a review evaluates, which takes about an eighth of a second.
/// With fewer, a machine with no GPU would spend its time on drawing the bar.
const POSITIONS_IN_A_SLICE: u32 = 200_000;

pub(super) enum Progress {
    /// With the share that is done, where that is known.
    Working(Option<f32>),
    Open(Box<dyn Screen>),
}

/// What one stage of an opening comes to in a frame.
enum Step {
    Stay(Progress),
    Next(Opening),
}

type Stage = dyn FnMut(&Context) -> Result<Step, Error>;

pub(super) struct Opening(Box<Stage>);

impl Opening {
    pub fn ready(screen: impl Screen + 'static) -> Self {
        let mut screen: Option<Box<dyn Screen>> = Some(Box::new(screen));
        Self(Box::new(move |_| {
            Ok(Step::Stay(
                screen
                    .take()
                    .map_or(Progress::Working(None), Progress::Open),
            ))
        }))
    }

    /// `read` runs in the background, so that no frame waits for the disk.
    pub fn after_reading<T: Send + 'static>(
        context: &Context,
        read: impl FnOnce(&mut dyn Storage) -> T + Send + 'static,
        then: impl FnOnce(&Context, T) -> Result<Self, Error> + 'static,
    ) -> Self {
        let task = context.store.disk.fetch(read);
        let mut then = Some(then);
        Self(Box::new(move |context| {
            if let Some(contents) = task.poll()
                && let Some(then) = then.take()
            {
                return then(context, contents).map(Step::Next);
            }
            Ok(Step::Stay(Progress::Working(None)))
        }))
    }

    /// Has `play` take a replay toward a tick, slice by slice, until it is there or fails.
    pub fn after_playing(
        playback: Playback,
        goal: u32,
        play: fn(&mut Playback, u32) -> Result<(), ReplayError>,
        then: impl FnOnce(&Context, Playback, Result<(), ReplayError>) -> Result<Self, Error> + 'static,
    ) -> Self {
        let goal = goal.min(playback.length());
        let mut work = Some((playback, then));
        Self(Box::new(move |context| {
            let Some((mut playback, then)) = work.take() else {
                return Ok(Step::Stay(Progress::Working(None)));
            };
            let tick = goal.min(playback.run.tick() + TICKS_IN_A_SLICE);
            let played = play(&mut playback, tick);
            // Its sounds and rumbles belong to the past.
            drop(playback.run.take_tones());
            playback.run.take_rumbles();
            if tick == goal || played.is_err() {
                return then(context, playback, played).map(Step::Next);
            }
            work = Some((playback, then));
            Ok(Step::Stay(Progress::Working(Some(
                tick as f32 / goal as f32,
            ))))
        }))
    }

    pub fn after_reviewing(
        job: ReviewJob,
        then: impl FnOnce(Box<dyn Analysis>) -> Self + 'static,
    ) -> Self {
        let mut work = Some((job, then));
        Self(Box::new(move |_| {
            let Some((job, then)) = work.take() else {
                return Ok(Step::Stay(Progress::Working(None)));
            };
            let job = job
                .advance(POSITIONS_IN_A_SLICE)
                .map_err(|cause| SetupError::new(cause.to_string()))?;
            match job.finish() {
                Ok(analysis) => Ok(Step::Next(then(analysis))),
                Err(job) => {
                    let share = job.percent() as f32 / 100.0;
                    work = Some((job, then));
                    Ok(Step::Stay(Progress::Working(Some(share))))
                }
            }
        }))
    }

    /// A replay that is faulty is written down as far as it plays.
    pub fn after_transcribing(
        transcription: Transcription,
        then: impl FnOnce(&Context, String) -> Self + 'static,
    ) -> Self {
        let mut work = Some((transcription, then));
        Self(Box::new(move |context| {
            let Some((mut transcription, then)) = work.take() else {
                return Ok(Step::Stay(Progress::Working(None)));
            };
            if transcription.advance(TICKS_IN_A_SLICE) != Ok(false) {
                return Ok(Step::Next(then(context, transcription.text())));
            }
            let share = transcription.share();
            work = Some((transcription, then));
            Ok(Step::Stay(Progress::Working(Some(share))))
        }))
    }

    /// Does what can be done in this frame.
    pub fn advance(&mut self, context: &Context) -> Result<Progress, Error> {
        loop {
            match (self.0)(context)? {
                Step::Next(next) => *self = next,
                Step::Stay(progress) => return Ok(progress),
            }
        }
    }
}
