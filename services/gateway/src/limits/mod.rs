//! What one address, client or socket may ask of a gateway.
//!
//! Limits per address leave room for a club of forty behind one router. Tighter ones are per token
//! or per socket, so that a noisy client is limited alone.

mod address;
mod bucket;

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

pub(crate) use address::Address;
use axum::http::HeaderMap;
use boardroom_protocol::{Digest, ErrorCode, Refusal};
pub(crate) use bucket::{Bucket, Rate};
use bucket::{Buckets, Keyed};
use ipnet::IpNet;
use parking_lot::Mutex;

use crate::Config;

/// A JSON body, or one message on a socket.
pub(crate) const MESSAGE_BYTES: usize = 64 * 1024;
pub(crate) const IMPORT_BYTES: usize = 4 * 1024 * 1024;
pub(crate) const REQUEST_HEAD_BYTES: usize = 32 * 1024;
/// For a request's head, for its body, and for a socket's hello.
pub(crate) const REQUEST_WITHIN: Duration = Duration::from_secs(10);
pub(crate) const IMPORT_WITHIN: Duration = Duration::from_secs(60);
const SOCKETS_PER_ADDRESS: usize = 500;
const CONNECTIONS_PER_ADDRESS: usize = 1_000;

const fn rate(what: &'static str, burst: u32, every_ms: u64) -> Rate {
    Rate { what, burst, every: Duration::from_millis(every_ms) }
}

/// A legal move is not counted.
pub(crate) const SOCKET_MESSAGES: Rate = rate("messages on this socket", 200, 50);
/// What a review or the reading of a file counts as, in hints.
pub(crate) const HEAVY_ENGINE_COST: u32 = 10;
const FORGET_EVERY: Duration = Duration::from_secs(30);

pub(crate) struct Limits {
    /// A legal move is refunded.
    pub requests: Buckets<Client>,
    pub new_sockets: Buckets<Address>,
    pub new_tables: Buckets<Address>,
    pub imported_games: Buckets<Address>,
    /// Wrong codes, tokens, invitations and watchers' names.
    guesses: Buckets<Address>,
    pub passwords: Buckets<Address>,
    pub engine: Buckets<Address>,
    sockets: Arc<Tally>,
    connections: Arc<Tally>,
    max_sockets: usize,
    trusted_proxies: Vec<IpNet>,
    exempt: Vec<IpNet>,
}

/// An address, with the token that it presents.
#[derive(Clone, Copy)]
pub(crate) struct Client {
    pub address: Address,
    pub token: Option<Digest>,
}

impl Keyed for Client {
    type Key = (IpAddr, Option<Digest>);

    fn key(self) -> Option<Self::Key> {
        Some((self.address.key()?, self.token))
    }
}

impl Limits {
    pub fn start(config: &Config) -> Arc<Self> {
        let limits = Arc::new(Self {
            requests: Buckets::new(rate("requests from this client", 1_000, 10)),
            new_sockets: Buckets::new(rate("new sockets from this address", 1_000, 50)),
            new_tables: Buckets::new(rate("new tables from this address", 200, 3_000)),
            imported_games: Buckets::new(rate("imported games from this address", 2_000, 5_000)),
            guesses: Buckets::new(rate("wrong codes or keys from this address", 100, 1_000)),
            passwords: Buckets::new(rate("passwords from this address", 100, 1_000)),
            engine: Buckets::new(rate("requests for the engine from this address", 600, 100)),
            sockets: Arc::default(),
            connections: Arc::default(),
            max_sockets: config.max_sockets,
            trusted_proxies: config.trusted_proxies.clone(),
            exempt: config.rate_limit_exempt.clone(),
        });
        let weak = Arc::downgrade(&limits);
        tokio::spawn(async move {
            while weak.upgrade().inspect(|limits| limits.forget_full()).is_some() {
                tokio::time::sleep(FORGET_EVERY).await;
            }
        });
        limits
    }

    pub fn address(&self, peer: IpAddr, headers: &HeaderMap) -> Address {
        Address::new(address::client_ip(peer, headers, &self.trusted_proxies), &self.exempt)
    }

    /// An address that has guessed too often is refused before it learns anything. A token gets
    /// its chance first, since it may be a neighbour's; [`Limits::after_guess`] hides the outcome.
    pub fn before_guess(&self, client: Client) -> Result<(), Refusal> {
        if client.token.is_some() { Ok(()) } else { self.guesses.check(client.address, 1) }
    }

    /// Counts a refusal that a guess would get, and replaces it once there were too many.
    pub fn after_guess(&self, address: Address, code: ErrorCode) -> Result<(), Refusal> {
        use ErrorCode::{BadInvite, BadToken, NotAllowedToWatch, NotFound};
        let missed = matches!(code, NotFound | BadToken | BadInvite | NotAllowedToWatch);
        if missed { self.guesses.take(address, 1) } else { Ok(()) }
    }

    /// `None` for an address with too many open already. A proxy speaks for many, and has no limit.
    pub fn admit_connection(&self, peer: IpAddr) -> Option<Place> {
        let address = Address::new(peer, &self.exempt);
        let key = address.key().filter(|_| !address::is_among(peer, &self.trusted_proxies));
        self.connections.enter(key, CONNECTIONS_PER_ADDRESS)
    }

    pub fn admit_socket(&self, address: Address) -> Result<Place, Refusal> {
        if self.sockets.0.lock().total >= self.max_sockets {
            return Err(Refusal::unavailable("this server has all the sockets that it allows"));
        }
        self.new_sockets.take(address, 1)?;
        self.sockets.enter(address.key(), SOCKETS_PER_ADDRESS).ok_or_else(|| {
            Refusal::rate_limited(
                format!("an address has at most {SOCKETS_PER_ADDRESS} sockets"),
                5_000,
            )
        })
    }

    fn forget_full(&self) {
        self.requests.forget_full();
        let Self { new_sockets, new_tables, imported_games, guesses, passwords, engine, .. } = self;
        for buckets in [new_sockets, new_tables, imported_games, guesses, passwords, engine] {
            buckets.forget_full();
        }
    }
}

/// How many of something are open, in all and by address.
#[derive(Default)]
struct Tally(Mutex<Counts>);

#[derive(Default)]
struct Counts {
    total: usize,
    by_address: HashMap<IpAddr, usize>,
}

/// Counted until it is dropped.
pub(crate) struct Place(Arc<Tally>, Option<IpAddr>);

impl Tally {
    fn enter(self: &Arc<Self>, address: Option<IpAddr>, limit: usize) -> Option<Place> {
        let mut counts = self.0.lock();
        if let Some(address) = address {
            let count = counts.by_address.entry(address).or_default();
            if *count >= limit {
                return None;
            }
            *count += 1;
        }
        counts.total += 1;
        Some(Place(self.clone(), address))
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let mut counts = self.0.0.lock();
        counts.total -= 1;
        if let Some(address) = self.1
            && let Some(count) = counts.by_address.get_mut(&address)
        {
            *count -= 1;
            if *count == 0 {
                counts.by_address.remove(&address);
            }
        }
    }
}
