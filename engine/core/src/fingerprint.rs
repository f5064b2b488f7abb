//! The checksum that replays and the JSON end state carry.

use postcard::ser_flavors::Flavor;
use serde::Serialize;

const FNV_OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
const FNV_PRIME: u64 = 0x0100_0000_01b3;

/// A hash of the state that decides a run. [`Game::fingerprint`](crate::Game::fingerprint) fills it.
///
/// It is 64-bit FNV-1a over the postcard encoding of each value in turn. Both are fixed for good.
/// Postcard writes no field names, so adding a struct equals adding each of its fields in order.
///
/// ```
/// # use afterglow_core::Fingerprint;
/// struct Ship {
///     position: [i32; 2],
///     /// New since the first replays were stored.
///     shield: Option<u32>,
/// }
///
/// fn fingerprint(ship: &Ship, fingerprint: &mut Fingerprint) {
///     fingerprint.add(&ship.position);
///     // Hashed only while it is in use, so runs without a shield keep their checksums.
///     if let Some(shield) = ship.shield {
///         fingerprint.add(&shield);
///     }
/// }
/// ```
#[doc(alias = "checksum")]
#[derive(Debug)]
pub struct Fingerprint {
    hash: u64,
    version: u32,
}

impl Fingerprint {
    pub(crate) fn new(version: u32) -> Self {
        Self {
            hash: FNV_OFFSET_BASIS,
            version,
        }
    }

    /// The rules version of the run. What a released version hashes must never change.
    pub fn version(&self) -> u32 {
        self.version
    }

    /// Hashes a value.
    ///
    /// # Panics
    ///
    /// If postcard cannot encode its type, which the conformance suite finds at once.
    pub fn add<T: Serialize + ?Sized>(&mut self, value: &T) {
        self.hash = postcard::serialize_with_flavor(value, Fnv(self.hash))
            .expect("a game's state can be serialised");
    }

    /// Hashes a list as [`add`](Self::add) would, with each item hashed by a function of your own.
    pub fn add_each<T>(&mut self, items: &[T], mut add_item: impl FnMut(&T, &mut Self)) {
        self.add(&(items.len() as u64));
        for item in items {
            add_item(item, self);
        }
    }

    pub(crate) fn finish(self) -> u64 {
        self.hash
    }
}

/// Hashes postcard's output as it is written, so that nothing is allocated.
struct Fnv(u64);

impl Flavor for Fnv {
    type Output = u64;

    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(FNV_PRIME);
        Ok(())
    }

    fn finalize(self) -> postcard::Result<u64> {
        Ok(self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hash(fill: impl FnOnce(&mut Fingerprint)) -> u64 {
        let mut fingerprint = Fingerprint::new(1);
        fill(&mut fingerprint);
        fingerprint.finish()
    }

    #[test]
    fn it_is_fnv_1a() {
        assert_eq!(hash(|all| all.add(b"foobar")), 0x8594_4171_f739_67e8);
    }

    #[test]
    fn a_whole_equals_its_parts_in_order() {
        let list = vec![(300_u32, true); 200];
        let by_parts = hash(|all| {
            all.add_each(&list, |(number, flag), all| {
                all.add(number);
                all.add(flag);
            });
        });
        assert_eq!(by_parts, hash(|all| all.add(&list)));
    }
}
