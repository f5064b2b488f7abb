//! The replay file. `docs/formats.md` gives the layout.

use serde::{Deserialize, Serialize};

use super::{Command, MAX_TICKS, Playback, Run, find_game};
use crate::{Cabinet, Input, Setup, SetupError};

const MAGIC: &[u8; 8] = b"AFTERGLW";
const FORMAT_VERSION: u16 = 1;

/// What a replay starts with.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Header {
    /// The game's id.
    pub game: String,
    /// The version of the rules that it was played under.
    pub rules_version: u32,
    /// The set-up at the first tick.
    pub setup: Setup,
}

/// One step of a replay. New variants go last.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Entry {
    /// This many ticks pass.
    Ticks(u32),
    /// A seat's input changes.
    Input(u8, Input),
    /// The state must have this checksum.
    Checksum(u64),
    /// A command is given.
    Command(Command),
}

/// Why a replay cannot be played.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum ReplayError {
    #[error("this is not an Afterglow replay")]
    Foreign,
    #[error("it has {what} version {found}, and this Afterglow knows version {known}")]
    Version {
        what: &'static str,
        found: u32,
        known: u32,
    },
    #[error("it is damaged at byte {0}")]
    Damaged(usize),
    #[error("it is longer than the limit of {MAX_TICKS} ticks (24 hours)")]
    TooLong,
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error("it does not verify: play differs from the record by tick {0}")]
    Mismatch(u32),
}

/// A whole recorded run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    /// The game and its set-up.
    pub header: Header,
    /// All that happened.
    pub entries: Vec<Entry>,
    /// Whether the file ended part-way through a chunk, which was left out.
    pub torn: bool,
}

/// A length, the length inverted, and a CRC-32 of the payload.
const CHUNK_HEAD: usize = 12;

fn chunk(payload: &impl Serialize) -> Vec<u8> {
    let payload = postcard::to_stdvec(payload).expect("replay data can be serialised");
    let length = payload.len() as u32;
    [
        [length, !length, crc32fast::hash(&payload)]
            .map(u32::to_le_bytes)
            .as_flattened(),
        &payload,
    ]
    .concat()
}

/// The payload of the chunk at an offset, or `None` if the file was torn there.
fn read_chunk(file: &[u8], offset: usize) -> Result<Option<&[u8]>, ReplayError> {
    let Some((head, rest)) = file[offset..].split_first_chunk::<CHUNK_HEAD>() else {
        return Ok(None);
    };
    let [length, inverted, crc] =
        std::array::from_fn(|word| u32::from_le_bytes(head.as_chunks().0[word]));
    // After a power cut, the part of a file that was never written reads as zeros.
    let torn_if_blank = |tail: &[u8]| {
        if tail.iter().all(|byte| *byte == 0) {
            Ok(None)
        } else {
            Err(ReplayError::Damaged(offset))
        }
    };
    if length != !inverted {
        return torn_if_blank(rest);
    }
    match rest.split_at_checked(length as usize) {
        None => Ok(None),
        Some((payload, _)) if crc32fast::hash(payload) == crc => Ok(Some(payload)),
        Some(_) => torn_if_blank(&rest[(length as usize).saturating_sub(1)..]),
    }
}

impl Header {
    /// The first bytes of a replay file.
    pub fn encode(&self) -> Vec<u8> {
        [MAGIC, &FORMAT_VERSION.to_le_bytes()[..], &chunk(self)].concat()
    }
}

impl Replay {
    /// The largest file that is read.
    pub const MAX_BYTES: u64 = 64 << 20;

    /// All that a recorded run has done so far, if nothing was taken from its journal.
    pub fn of(run: &mut Run) -> Self {
        run.record_checksum();
        Self {
            header: run.header(),
            entries: run.journal().clone(),
            torn: false,
        }
    }

    /// Entries as bytes to append to a replay file.
    pub fn encode_entries(entries: &[Entry]) -> Vec<u8> {
        chunk(&entries)
    }

    /// The whole file.
    pub fn encode(&self) -> Vec<u8> {
        self.header
            .encode()
            .into_iter()
            .chain(self.entries.chunks(256).flat_map(Self::encode_entries))
            .collect()
    }

    /// Reads a file. A torn end loses only that end.
    pub fn decode(file: &[u8]) -> Result<Self, ReplayError> {
        let version = file
            .strip_prefix(MAGIC)
            .and_then(<[u8]>::first_chunk)
            .ok_or(ReplayError::Foreign)?;
        let found = u16::from_le_bytes(*version);
        if found != FORMAT_VERSION {
            return Err(ReplayError::Version {
                what: "format",
                found: found.into(),
                known: FORMAT_VERSION.into(),
            });
        }
        let mut offset = MAGIC.len() + version.len();
        let first = read_chunk(file, offset)?.ok_or(ReplayError::Damaged(offset))?;
        let header = postcard::from_bytes(first).map_err(|_| ReplayError::Damaged(offset))?;
        offset += CHUNK_HEAD + first.len();

        let mut entries = Vec::new();
        while let Some(payload) = read_chunk(file, offset)? {
            entries.extend(
                postcard::from_bytes::<Vec<Entry>>(payload)
                    .map_err(|_| ReplayError::Damaged(offset))?,
            );
            offset += CHUNK_HEAD + payload.len();
        }
        let replay = Self {
            header,
            entries,
            torn: offset < file.len(),
        };
        if replay.ticks() > MAX_TICKS {
            Err(ReplayError::TooLong)
        } else {
            Ok(replay)
        }
    }

    /// Its length.
    pub fn ticks(&self) -> u32 {
        let count = |entry: &Entry| {
            if let Entry::Ticks(count) = entry {
                *count
            } else {
                0
            }
        };
        self.entries.iter().map(count).fold(0, u32::saturating_add)
    }

    /// Stands at the first tick.
    pub fn play(self, games: &[Cabinet]) -> Result<Playback, ReplayError> {
        let cabinet = find_game(games, &self.header.game)?;
        let (found, known) = (self.header.rules_version, cabinet.info.rules_version);
        if found != known {
            return Err(ReplayError::Version {
                what: "rules",
                found,
                known,
            });
        }
        Ok(Playback::new(
            Run::of_prepared(cabinet, &self.header.setup)?,
            self,
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> (Replay, Vec<u8>) {
        let header = Header {
            game: "any".into(),
            rules_version: 1,
            setup: Setup::default(),
        };
        let entries = (1..600)
            .flat_map(|n| [Entry::Ticks(n), Entry::Checksum(u64::MAX - u64::from(n))])
            .collect();
        let replay = Replay {
            header,
            entries,
            torn: false,
        };
        let file = replay.encode();
        (replay, file)
    }

    #[test]
    fn a_torn_end_loses_only_that_end() {
        let (whole, file) = sample();
        assert_eq!(Replay::decode(&file).as_ref(), Ok(&whole));
        for cut in (whole.header.encode().len()..file.len()).step_by(7) {
            let zero_filled = [&file[..cut], &vec![0; file.len() - cut]].concat();
            for torn in [&file[..cut], &zero_filled] {
                let kept = Replay::decode(torn).unwrap().entries;
                assert!(whole.entries.starts_with(&kept));
                let lost = file.len()
                    - Replay {
                        entries: kept,
                        ..whole.clone()
                    }
                    .encode()
                    .len();
                assert!(
                    lost < file.len() - cut + 2000,
                    "more than a chunk was lost at {cut}"
                );
            }
        }
    }

    #[test]
    fn any_flipped_bit_is_refused() {
        let (_, file) = sample();
        for offset in (0..file.len()).step_by(5) {
            let mut damaged = file.clone();
            damaged[offset] ^= 4;
            assert!(Replay::decode(&damaged).is_err(), "byte {offset}");
        }
    }

    #[test]
    fn foreign_newer_and_endless_files_are_named_as_such() {
        let (mut replay, mut file) = sample();
        assert_eq!(Replay::decode(b"GIF89a"), Err(ReplayError::Foreign));
        file[MAGIC.len()] = 2;
        assert_eq!(
            Replay::decode(&file),
            Err(ReplayError::Version {
                what: "format",
                found: 2,
                known: 1
            })
        );
        replay
            .entries
            .extend([Entry::Ticks(u32::MAX), Entry::Ticks(u32::MAX)]);
        assert_eq!(Replay::decode(&replay.encode()), Err(ReplayError::TooLong));
    }
}
