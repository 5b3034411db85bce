//! Whose address a request comes from.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};

use axum::http::HeaderMap;
use ipnet::IpNet;

use super::bucket::Keyed;

/// An IPv4 address or an IPv6 /64, since one household has a whole one of those.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Address {
    pub network: IpAddr,
    pub exempt: bool,
}

impl Address {
    pub(super) fn new(ip: IpAddr, exempt: &[IpNet]) -> Self {
        let network = match ip.to_canonical() {
            IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() & !u128::from(u64::MAX)).into(),
            ip => ip,
        };
        Self { network, exempt: is_among(ip, exempt) }
    }
}

impl Keyed for Address {
    type Key = IpAddr;

    fn key(self) -> Option<IpAddr> {
        (!self.exempt).then_some(self.network)
    }
}

pub(super) fn is_among(ip: IpAddr, networks: &[IpNet]) -> bool {
    networks.iter().any(|network| network.contains(&ip.to_canonical()))
}

/// The nearest hop that is not a trusted proxy. What lies beyond it is the client's own claim.
pub(super) fn client_ip(peer: IpAddr, headers: &HeaderMap, trusted: &[IpNet]) -> IpAddr {
    let lines = headers.get_all("x-forwarded-for").iter().rev();
    let mut hops =
        lines.flat_map(|line| line.to_str().unwrap_or_default().rsplit(',')).map(str::trim);
    let mut client = peer;
    while is_among(client, trusted) {
        let parse = |hop: &str| {
            hop.parse().or_else(|_| hop.parse().map(|with_port: SocketAddr| with_port.ip())).ok()
        };
        let Some(hop) = hops.next().and_then(parse) else { break };
        client = hop;
    }
    client
}
