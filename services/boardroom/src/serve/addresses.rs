//! The addresses at which people reach a gateway.

use std::net::{Ipv4Addr, SocketAddr};

use axum::http::Uri;

/// For a browser on this machine.
pub fn local_url(mut listening: SocketAddr, base_path: &str) -> String {
    if listening.ip().is_unspecified() {
        listening.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    format!("http://{listening}{base_path}/")
}

/// For others on the network, when the gateway listens on every interface.
pub fn network_url(listening: SocketAddr, base_path: &str) -> Option<String> {
    if !listening.ip().is_unspecified() {
        return None;
    }
    let interfaces = if_addrs::get_if_addrs().ok()?.into_iter();
    let usable = interfaces.filter(|interface| {
        interface.ip().is_ipv4() && !interface.is_loopback() && !interface.is_link_local()
    });
    // Containers and tunnels have addresses too, which nobody in the house can reach.
    let is_virtual = |name: &str| {
        ["docker", "br-", "veth", "virbr", "vmnet", "vEthernet", "tun", "utun", "tailscale"]
            .iter()
            .any(|prefix| name.starts_with(prefix))
    };
    let best =
        usable.min_by_key(|interface| (!interface.is_oper_up(), is_virtual(&interface.name)))?;
    Some(format!("http://{}:{}{base_path}/", best.ip(), listening.port()))
}

/// An address without a path of its own gets the base path.
pub fn public_url(url: &Uri, base_path: &str) -> String {
    let text = url.to_string();
    let path = if url.path() == "/" { base_path } else { "" };
    format!("{}{path}/", text.trim_end_matches('/'))
}
