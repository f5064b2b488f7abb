//! The writing down of one seat of a replay, a slice at a time.

use super::dyn_game::DynTranscriber;
use super::playback::Playback;
use super::replay::ReplayError;

/// A seat's moves, as far as they have been played through.
pub struct Transcription {
    playback: Playback,
    transcriber: Box<dyn DynTranscriber>,
}

impl Transcription {
    /// Starts where the playback stands, or says why its game cannot be written down.
    pub fn new(mut playback: Playback, seat: usize) -> Result<Self, &'static str> {
        playback.run.set_watched(false);
        Ok(Self {
            transcriber: playback.run.game().transcriber(seat)?,
            playback,
        })
    }

    /// Plays on by at most this many ticks, and returns whether the replay has ended.
    pub fn advance(&mut self, ticks: u32) -> Result<bool, ReplayError> {
        for _ in 0..ticks {
            if !self.playback.step()? {
                return Ok(true);
            }
            self.transcriber.observe(self.playback.run.game());
        }
        Ok(false)
    }

    /// The share of the replay that has been played.
    pub fn share(&self) -> f32 {
        self.playback.run.tick() as f32 / self.playback.length().max(1) as f32
    }

    /// What has been written so far.
    pub fn text(&self) -> String {
        self.transcriber.text()
    }
}
