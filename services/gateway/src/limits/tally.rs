//! How much of something is held at once, in all and by address.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Arc;

use parking_lot::Mutex;

pub(super) struct Tally {
    per_address: usize,
    in_all: usize,
    counts: Mutex<Counts>,
}

#[derive(Default)]
struct Counts {
    total: usize,
    by_address: HashMap<IpAddr, usize>,
}

/// Which limit stood in the way.
pub(super) enum Full {
    Address,
    Gateway,
}

/// Counted until it is dropped.
pub(crate) struct Place {
    tally: Arc<Tally>,
    address: Option<IpAddr>,
    amount: u32,
}

impl Tally {
    pub fn new(per_address: usize, in_all: usize) -> Arc<Self> {
        Arc::new(Self { per_address, in_all, counts: Mutex::default() })
    }

    /// With no `address`, only the total counts.
    pub fn enter(self: &Arc<Self>, address: Option<IpAddr>, amount: u32) -> Result<Place, Full> {
        let (mut counts, more) = (self.counts.lock(), amount as usize);
        if counts.total + more > self.in_all {
            return Err(Full::Gateway);
        }
        if let Some(address) = address {
            let held = counts.by_address.get(&address).unwrap_or(&0) + more;
            if held > self.per_address {
                return Err(Full::Address);
            }
            counts.by_address.insert(address, held);
        }
        counts.total += more;
        Ok(Place { tally: self.clone(), address, amount })
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let mut counts = self.tally.counts.lock();
        counts.total -= self.amount as usize;
        if let Some(address) = self.address
            && let Some(held) = counts.by_address.get_mut(&address)
        {
            *held -= self.amount as usize;
            if *held == 0 {
                counts.by_address.remove(&address);
            }
        }
    }
}
