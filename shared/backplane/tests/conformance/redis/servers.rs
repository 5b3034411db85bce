//! Real Redis servers on free loopback ports. `TEST_REDIS_SERVER` names another program to run,
//! such as `valkey-server`.

use std::fs;
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use boardroom_backplane::Backplane;
use boardroom_backplane::redis::{Options, connect};
use redis::FromRedisValue;
use tempfile::{TempDir, tempdir};
use tokio::time::timeout;

use crate::fixtures::{PATIENCE, eventually};

/// The tests' own way in, whatever passwords a server has.
const ADMIN: &str = "user admin on >admin ~* &* +@all";

pub struct Server {
    pub port: u16,
    sentinel: bool,
    dir: TempDir,
    process: Option<Child>,
}

impl Server {
    /// `config` is lines of a `redis.conf`.
    pub fn prepare(config: &str) -> Self {
        let (port, dir) = (free_port(), tempdir().unwrap());
        let text = format!("port {port}\nbind 127.0.0.1\n{ADMIN}\n{config}\n");
        fs::write(dir.path().join("redis.conf"), text).unwrap();
        Self { port, sentinel: config.contains("sentinel monitor"), dir, process: None }
    }

    pub async fn start(config: &str) -> Self {
        let mut server = Self::prepare(config);
        server.launch().await;
        server
    }

    pub async fn launch(&mut self) {
        let program = std::env::var("TEST_REDIS_SERVER").unwrap_or("redis-server".into());
        let mut command = Command::new(&program);
        command.arg("redis.conf").args(self.sentinel.then_some("--sentinel"));
        let process = command.current_dir(&self.dir).stdout(Stdio::null()).spawn();
        self.process = Some(process.unwrap_or_else(|error| panic!("{program}: {error}")));
        eventually("Redis listens", async || TcpStream::connect(self.address()).is_ok()).await;
    }

    pub fn kill(&mut self) {
        if let Some(mut process) = self.process.take() {
            process.kill().unwrap();
            process.wait().unwrap();
        }
    }

    pub fn address(&self) -> String {
        format!("127.0.0.1:{}", self.port)
    }

    pub fn url(&self) -> String {
        format!("redis://{}", self.address())
    }

    #[track_caller]
    pub fn ask<T: FromRedisValue>(&self, words: &str) -> T {
        let client = redis::Client::open(format!("redis://admin:admin@{}", self.address()));
        let mut connection = client.unwrap().get_connection().unwrap();
        let words: Vec<_> = words.split(' ').collect();
        redis::cmd(words[0]).arg(&words[1..]).query(&mut connection).unwrap()
    }

    pub async fn says(&self, question: &str, phrase: &str) {
        eventually(phrase, async || self.ask::<String>(question).contains(phrase)).await;
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
    }
}

/// From below the kernel's own range, so that no outgoing connection takes it during a restart.
pub fn free_port() -> u16 {
    let mut ports = std::iter::repeat_with(|| rand::random_range(10_000..32_000));
    ports.find(|&port| TcpListener::bind(("127.0.0.1", port)).is_ok()).unwrap()
}

pub fn options(url: &str, prefix: &str) -> Options {
    Options { url: url.into(), prefix: prefix.into(), ca_file: None }
}

pub async fn open(options: Options) -> Backplane {
    timeout(PATIENCE, connect(options)).await.expect("still waiting for Redis").unwrap()
}

/// Three masters.
pub async fn cluster(config: &str) -> Vec<Server> {
    let mut nodes: Vec<Server> = Vec::new();
    for (epoch, slots) in [(1, "0 5000"), (2, "5001 11000"), (3, "11001 16383")] {
        let bus = free_port();
        let node =
            Server::start(&format!("cluster-enabled yes\ncluster-port {bus}\n{config}")).await;
        node.ask::<()>(&format!("CLUSTER SET-CONFIG-EPOCH {epoch}"));
        node.ask::<()>(&format!("CLUSTER ADDSLOTSRANGE {slots}"));
        for other in &nodes {
            other.ask::<()>(&format!("CLUSTER MEET 127.0.0.1 {} {bus}", node.port));
        }
        nodes.push(node);
    }
    for node in &nodes {
        node.says("CLUSTER INFO", "cluster_state:ok").await;
    }
    nodes
}

/// Writes `NAME.pem` and `NAME.key`: a certificate for 127.0.0.1 from `issuer`, or else a CA.
pub fn certify(dir: &Path, name: &str, issuer: Option<&str>) {
    let mut arguments = format!(
        "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN={name} \
         -keyout {name}.key -out {name}.pem"
    );
    if let Some(ca) = issuer {
        arguments += &format!(
            " -CA {ca}.pem -CAkey {ca}.key -addext subjectAltName=IP:127.0.0.1 \
             -addext basicConstraints=CA:FALSE"
        );
    }
    let made =
        Command::new("openssl").args(arguments.split(' ')).current_dir(dir).output().unwrap();
    assert!(made.status.success(), "{}", String::from_utf8_lossy(&made.stderr));
}
