//! Reading a Redis URL. No error repeats any of it, since any part may be a misplaced password.

use std::fmt;

use percent_encoding::percent_decode_str;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Target {
    pub topology: Topology,
    pub hosts: Vec<Address>,
    pub tls: bool,
    pub db: u32,
    pub login: Login,
    pub sentinel_login: Login,
    /// Paths of PEM files.
    pub client_cert: Option<String>,
    pub client_key: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) enum Topology {
    #[default]
    Standalone,
    Sentinel {
        master: String,
    },
    Cluster,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Address {
    pub host: String,
    pub port: u16,
}

#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Login {
    pub username: Option<String>,
    pub password: Option<String>,
}

const PARAMETERS: [&str; 4] =
    ["sentinel_username=", "sentinel_password=", "client_cert=", "client_key="];
const BAD_SCHEME: &str =
    "it must start with redis://, redis+sentinel:// or redis+cluster://, with rediss for TLS";
const BAD_PARAMETER: &str =
    "only sentinel_username, sentinel_password, client_cert and client_key may follow the ?";

pub(super) fn parse(url: &str) -> Result<Target, &'static str> {
    let (scheme, rest) = url.trim().split_once("://").ok_or(BAD_SCHEME)?;
    let scheme = scheme.to_ascii_lowercase();
    let (transport, form) = scheme.split_once('+').unwrap_or((&scheme, ""));
    let tls = match transport {
        "redis" | "valkey" => false,
        "rediss" | "valkeys" => true,
        _ => return Err(BAD_SCHEME),
    };

    // People paste passwords unescaped, so a `?`, `/` or `@` may be part of one.
    let is_query = |at: &usize| PARAMETERS.iter().any(|name| rest[at + 1..].starts_with(name));
    let query_at = rest.match_indices('?').map(|(at, _)| at).find(is_query);
    let (rest, query) = query_at.map_or((rest, ""), |at| (&rest[..at], &rest[at + 1..]));
    let (login, rest) = rest.rsplit_once('@').unwrap_or(("", rest));
    if rest.contains('?') {
        return Err(BAD_PARAMETER);
    }
    let (username, password) = login.split_once(':').unwrap_or(("", login));
    let (hosts, path) = rest.split_once('/').unwrap_or((rest, ""));
    let mut path = path.split('/').filter(|segment| !segment.is_empty());

    let (topology, default_port) = match form {
        "" => (Topology::Standalone, 6379),
        "cluster" => (Topology::Cluster, 6379),
        "sentinel" => {
            let master = decode(path.next().unwrap_or_default())?;
            let master = master.ok_or("the master's name must follow the sentinels, after a /")?;
            (Topology::Sentinel { master }, 26379)
        }
        _ => return Err(BAD_SCHEME),
    };
    let db = path.next().map_or(Ok(0), str::parse).ok().filter(|_| path.next().is_none());
    let mut target = Target {
        topology,
        tls,
        hosts: hosts
            .split(',')
            .map(|host| address(host, default_port))
            .collect::<Result<_, _>>()?,
        db: db.ok_or("the database, at the end, must be a number")?,
        login: Login { username: decode(username)?, password: decode(password)? },
        ..Target::default()
    };
    for parameter in query.split('&').filter(|parameter| !parameter.is_empty()) {
        let (name, value) = parameter.split_once('=').ok_or(BAD_PARAMETER)?;
        *match name {
            "sentinel_username" => &mut target.sentinel_login.username,
            "sentinel_password" => &mut target.sentinel_login.password,
            "client_cert" => &mut target.client_cert,
            "client_key" => &mut target.client_key,
            _ => return Err(BAD_PARAMETER),
        } = decode(value)?;
    }
    match target.topology {
        Topology::Standalone if target.hosts.len() > 1 => {
            Err("several hosts need redis+sentinel:// or redis+cluster://")
        }
        Topology::Cluster if target.db != 0 => Err("a cluster has only database 0"),
        _ if target.client_cert.is_some() != target.client_key.is_some() => {
            Err("client_cert and client_key go together")
        }
        _ => Ok(target),
    }
}

fn decode(text: &str) -> Result<Option<String>, &'static str> {
    let decoded = percent_decode_str(text).decode_utf8().map_err(|_| "write each % as %25")?;
    Ok((!decoded.is_empty()).then(|| decoded.into_owned()))
}

fn address(text: &str, default_port: u16) -> Result<Address, &'static str> {
    let text = text.trim();
    let (host, port) = match text.rsplit_once(':').filter(|_| !text.ends_with(']')) {
        Some((host, port)) => (host, port.parse().ok().filter(|&port| port != 0)),
        None => (text, Some(default_port)),
    };
    let port = port.ok_or("a port must be a number from 1 to 65535")?;
    let ipv6 = host.strip_prefix('[').and_then(|host| host.strip_suffix(']'));
    let ipv6 = ipv6.filter(|host| host.parse::<std::net::Ipv6Addr>().is_ok());
    let in_name = |letter: char| letter.is_ascii_alphanumeric() || "-._".contains(letter);
    let name = (!host.is_empty() && host.chars().all(in_name)).then_some(host);
    Ok(Address { host: ipv6.or(name).ok_or("a host is missing or malformed")?.into(), port })
}

impl fmt::Display for Address {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { host, port } = self;
        let (open, close) = if host.contains(':') { ("[", "]") } else { ("", "") };
        write!(formatter, "{open}{host}{close}:{port}")
    }
}

impl fmt::Debug for Login {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Login(..)")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn describe(url: &str) -> String {
        let Target { topology, hosts, tls, db, login, sentinel_login, .. } = parse(url).unwrap();
        let hosts: Vec<_> = hosts.iter().map(Address::to_string).collect();
        let secrets = [login.username, login.password, sentinel_login.password];
        let secrets = secrets.map(Option::unwrap_or_default).join("|");
        format!("{topology:?} {} {tls} {db} {secrets}", hosts.join(","))
    }

    #[test]
    fn urls_are_read_as_people_write_them() {
        for (url, expected) in [
            ("redis://cache", "Standalone cache:6379 false 0 ||"),
            (" REDISS://[::1]:7000/3/\n", "Standalone [::1]:7000 true 3 ||"),
            ("valkey://secret@[::1]", "Standalone [::1]:6379 false 0 |secret|"),
            ("redis://ada:p%40ss%2F@h", "Standalone h:6379 false 0 ada|p@ss/|"),
            ("redis://:a@b/c?d#e:f+%@h/1", "Standalone h:6379 false 1 |a@b/c?d#e:f+%|"),
            ("rediss+cluster://:pw@a:1,b", "Cluster a:1,b:6379 true 0 |pw|"),
            (
                "redis+sentinel://:pw@a,b:2/main/4?sentinel_password=s@t",
                r#"Sentinel { master: "main" } a:26379,b:2 false 4 |pw|s@t"#,
            ),
        ] {
            assert_eq!(describe(url), expected);
        }
    }

    #[test]
    fn a_malformed_url_is_told_why() {
        for (url, cause) in [
            ("cache:6379", "must start with"),
            ("http://cache", "must start with"),
            ("redis+ring://cache", "must start with"),
            ("redis://", "host"),
            ("redis://:secret@", "host"),
            ("redis://ada:secret", "port"),
            ("redis://cache:70000", "port"),
            ("redis://cache/main", "number"),
            ("redis://cache/0/1", "number"),
            ("redis://cache?timeout=5", "may follow"),
            ("redis://:%ff@cache", "%25"),
            ("redis://a,b", "several hosts"),
            ("redis+sentinel://a,b", "master's name"),
            ("redis+cluster://a/1", "database 0"),
            ("rediss://a?client_cert=x.pem", "together"),
        ] {
            assert!(parse(url).unwrap_err().contains(cause), "{url}");
        }
    }
}
