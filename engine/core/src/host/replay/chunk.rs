//! The frames of a replay file. Each can be checked alone, so a torn end loses only that end.

use serde::Serialize;

/// A chunk starts with its length, the length inverted, and a CRC-32 of its payload.
pub(super) const HEAD_BYTES: usize = 12;

/// What stands at some offset of a file.
pub(super) enum Chunk<'a> {
    Payload(&'a [u8]),
    /// The file ends here, or the rest of it was never written.
    End,
    Damaged,
}

pub(super) fn encode(payload: &impl Serialize) -> Vec<u8> {
    let payload = postcard::to_stdvec(payload).expect("the wire types can be serialised");
    let length = payload.len() as u32;
    let head = [length, !length, crc32fast::hash(&payload)].map(u32::to_le_bytes);
    [head.as_flattened(), &payload].concat()
}

/// Reads the chunk at the start of these bytes.
pub(super) fn decode(bytes: &[u8]) -> Chunk<'_> {
    let Some((head, rest)) = bytes.split_first_chunk::<HEAD_BYTES>() else {
        return Chunk::End;
    };
    let words = head.as_chunks().0;
    let [length, inverted, crc] = std::array::from_fn(|word| u32::from_le_bytes(words[word]));
    if length != !inverted {
        return end_if_blank(rest);
    }
    let length = length as usize;
    match rest.get(..length) {
        None => Chunk::End,
        Some(payload) if crc32fast::hash(payload) == crc => Chunk::Payload(payload),
        Some(_) => end_if_blank(&rest[length.saturating_sub(1)..]),
    }
}

/// After a power cut, the part of a file that was never written reads as zeros.
fn end_if_blank(tail: &[u8]) -> Chunk<'static> {
    if tail.iter().all(|byte| *byte == 0) {
        Chunk::End
    } else {
        Chunk::Damaged
    }
}
