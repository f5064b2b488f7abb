//! The replay file. `docs/formats.md` gives the layout.

mod chunk;
mod wire;

use serde::de::DeserializeOwned;

use super::journal::{Entry, Header};
use super::run::Run;
use crate::SetupError;
use crate::constants::MAX_TICKS;
use chunk::Chunk;
use wire::{WireEntry, WireHeader};

/// The version that is written. Every earlier one is still read.
const FORMAT_VERSION: u16 = 2;
const ENTRIES_IN_A_CHUNK: usize = 256;

/// Why a replay cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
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
    /// All that happened, as the file's chunks. Decoded, it would take fifteen times the memory.
    body: Vec<u8>,
    ticks: u32,
    /// Whether the file ended part-way through a chunk, which was left out.
    pub torn: bool,
}

impl Replay {
    /// The largest file that is read.
    pub const MAX_BYTES: u64 = 64 << 20;
    /// Every replay's file begins with these bytes.
    pub const SIGNATURE: &[u8; 8] = b"AFTERGLW";

    /// A replay of these entries.
    pub fn new(header: Header, entries: &[Entry]) -> Self {
        let mut replay = Self {
            header,
            body: Vec::new(),
            ticks: 0,
            torn: false,
        };
        replay.extend(entries);
        replay
    }

    /// All that a recorded run has done so far, if nothing was taken from its journal.
    pub fn of(run: &mut Run) -> Self {
        run.record_checksum();
        Self::new(run.header(), run.journal())
    }

    fn extend(&mut self, entries: &[Entry]) {
        for entries in entries.chunks(ENTRIES_IN_A_CHUNK) {
            self.body.extend(Self::encode_entries(entries));
        }
        self.ticks = self.ticks.saturating_add(ticks_in(entries));
    }

    /// Entries as bytes to append to a replay file.
    pub fn encode_entries(entries: &[Entry]) -> Vec<u8> {
        let entries: Vec<_> = entries.iter().cloned().map(WireEntry::from).collect();
        chunk::encode(&entries)
    }

    /// The whole file.
    pub fn encode(&self) -> Vec<u8> {
        let mut file = Replay::SIGNATURE.to_vec();
        file.extend(FORMAT_VERSION.to_le_bytes());
        file.extend(chunk::encode(&WireHeader::from(self.header.clone())));
        file.extend_from_slice(&self.body);
        file
    }

    /// Reads a file. A torn end loses only that end.
    pub fn decode(file: &[u8]) -> Result<Self, ReplayError> {
        let mut offset = check_signature(file)?;
        let header = read_chunk::<WireHeader>(file, &mut offset)?;
        let header = header.ok_or(ReplayError::Damaged(offset))?.into();
        let body_start = offset;
        let mut ticks = 0_u32;
        while let Some(entries) = read_entries(file, &mut offset)? {
            ticks = ticks.saturating_add(ticks_in(&entries));
        }
        if ticks > MAX_TICKS {
            return Err(ReplayError::TooLong);
        }
        Ok(Self {
            header,
            body: file[body_start..offset].to_vec(),
            ticks,
            torn: offset < file.len(),
        })
    }

    /// Its length.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// All that happened.
    pub fn entries(&self) -> impl Iterator<Item = Entry> {
        let mut offset = 0;
        std::iter::from_fn(move || self.chunk_at(&mut offset)).flatten()
    }

    /// The entries of the chunk at an offset of the body. The offset moves past it.
    pub(super) fn chunk_at(&self, offset: &mut usize) -> Option<Vec<Entry>> {
        // Every chunk was checked when the file was decoded.
        read_entries(&self.body, offset).ok()?
    }

    /// The chunks before an offset and then some entries, which together last this many ticks.
    pub(super) fn cut(&self, offset: usize, last_entries: &[Entry], ticks: u32) -> Self {
        let mut replay = Self::new(self.header.clone(), &[]);
        replay.body = self.body[..offset].to_vec();
        replay.extend(last_entries);
        replay.ticks = ticks;
        replay
    }
}

fn ticks_in(entries: &[Entry]) -> u32 {
    let mut ticks = 0_u32;
    for entry in entries {
        if let Entry::Ticks(count) = entry {
            ticks = ticks.saturating_add(*count);
        }
    }
    ticks
}

fn read_entries(file: &[u8], offset: &mut usize) -> Result<Option<Vec<Entry>>, ReplayError> {
    let entries = read_chunk::<Vec<WireEntry>>(file, offset)?;
    Ok(entries.map(|entries| entries.into_iter().map(Entry::from).collect()))
}

/// Checks the magic bytes and the format version, and returns the offset of the first chunk.
fn check_signature(file: &[u8]) -> Result<usize, ReplayError> {
    let rest = file
        .strip_prefix(Replay::SIGNATURE)
        .ok_or(ReplayError::Foreign)?;
    let version = rest.first_chunk().ok_or(ReplayError::Foreign)?;
    let found = u16::from_le_bytes(*version);
    if !(1..=FORMAT_VERSION).contains(&found) {
        return Err(ReplayError::Version {
            what: "format",
            found: found.into(),
            known: FORMAT_VERSION.into(),
        });
    }
    Ok(Replay::SIGNATURE.len() + version.len())
}

/// Reads the chunk at an offset and moves past it. There is none at the end of the file.
fn read_chunk<T: DeserializeOwned>(
    file: &[u8],
    offset: &mut usize,
) -> Result<Option<T>, ReplayError> {
    let damaged = ReplayError::Damaged(*offset);
    match chunk::decode(&file[*offset..]) {
        Chunk::End => Ok(None),
        Chunk::Damaged => Err(damaged),
        Chunk::Payload(payload) => {
            *offset += chunk::HEAD_BYTES + payload.len();
            postcard::from_bytes(payload).map(Some).map_err(|_| damaged)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Setup;

    fn sample() -> Replay {
        let header = Header {
            game: "any".into(),
            rules_version: 1,
            setup: Setup::default(),
        };
        let entries: Vec<_> = (1..600)
            .flat_map(|n| [Entry::Ticks(n), Entry::Checksum(u64::MAX - u64::from(n))])
            .collect();
        Replay::new(header, &entries)
    }

    #[test]
    fn a_torn_end_loses_only_that_end() {
        let whole = sample();
        let file = whole.encode();
        assert_eq!(Replay::decode(&file).as_ref(), Ok(&whole));
        let bare = Replay::new(whole.header.clone(), &[]);
        for cut in (bare.encode().len()..file.len()).step_by(7) {
            let zero_filled = [&file[..cut], &vec![0; file.len() - cut]].concat();
            for torn in [&file[..cut], &zero_filled] {
                let kept = Replay::decode(torn).unwrap();
                assert!(whole.body.starts_with(&kept.body));
                assert!(
                    kept.encode().len() + 2000 > cut,
                    "more than a chunk was lost at {cut}"
                );
            }
        }
    }

    #[test]
    fn any_flipped_bit_is_refused() {
        let file = sample().encode();
        for offset in (0..file.len()).step_by(5) {
            let mut damaged = file.clone();
            damaged[offset] ^= 4;
            assert!(Replay::decode(&damaged).is_err(), "byte {offset}");
        }
    }

    #[test]
    fn foreign_newer_and_endless_files_are_named_as_such() {
        assert_eq!(Replay::decode(b"GIF89a"), Err(ReplayError::Foreign));

        let mut file = sample().encode();
        file[Replay::SIGNATURE.len()] = 3;
        let newer = ReplayError::Version {
            what: "format",
            found: 3,
            known: 2,
        };
        assert_eq!(Replay::decode(&file), Err(newer));

        let mut endless = sample();
        endless.extend(&[Entry::Ticks(u32::MAX), Entry::Ticks(u32::MAX)]);
        assert_eq!(Replay::decode(&endless.encode()), Err(ReplayError::TooLong));
    }
}
