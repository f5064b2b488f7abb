//! Counts sockets, in all and by where they come from.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// The address that limits count a peer under. With IPv6, one home has a whole /64 to choose from.
pub(crate) fn household(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

#[derive(Default)]
struct Counts {
    total: usize,
    by_address: HashMap<IpAddr, usize>,
}

#[derive(Clone)]
pub(crate) struct SocketLimit {
    max_total: usize,
    max_per_address: usize,
    counts: Arc<Mutex<Counts>>,
}

/// A socket's place under a limit, until it is dropped.
pub(crate) struct Permit {
    limit: SocketLimit,
    address: Option<IpAddr>,
}

impl SocketLimit {
    pub fn new(max_total: usize, max_per_address: usize) -> Self {
        Self {
            max_total,
            max_per_address,
            counts: Arc::default(),
        }
    }

    fn counts(&self) -> MutexGuard<'_, Counts> {
        self.counts.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// With no address, a socket counts only toward the total.
    pub fn admit(&self, address: Option<IpAddr>) -> Option<Permit> {
        let mut counts = self.counts();
        if counts.total >= self.max_total {
            return None;
        }
        if let Some(address) = address {
            let count = counts.by_address.get(&address).copied().unwrap_or(0);
            if count >= self.max_per_address {
                return None;
            }
            counts.by_address.insert(address, count + 1);
        }
        counts.total += 1;
        Some(Permit {
            limit: self.clone(),
            address,
        })
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut counts = self.limit.counts();
        counts.total -= 1;
        if let Some(address) = self.address
            && let Some(count @ 2..) = counts.by_address.remove(&address)
        {
            counts.by_address.insert(address, count - 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_home_is_one_address() {
        let home = |text: &str| household(text.parse().unwrap());
        assert_eq!(home("2001:db8:0:1::5"), home("2001:db8:0:1:ffff::9"));
        assert_ne!(home("2001:db8:0:1::5"), home("2001:db8:0:2::5"));
        assert_eq!(home("::ffff:192.0.2.1"), home("192.0.2.1"));
        assert_ne!(home("::ffff:192.0.2.1"), home("::ffff:192.0.2.2"));
    }
}
