//! A table's WebSocket that comes back by itself, and checks the order of what it receives.

use std::future::poll_fn;
use std::marker::PhantomData;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use compact_str::CompactString;
use futures_util::future::LocalBoxFuture;
use futures_util::{FutureExt, SinkExt, StreamExt};
use hyper::header::{HeaderValue, SEC_WEBSOCKET_PROTOCOL};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use tokio::time::{Instant, Sleep, sleep, sleep_until, timeout};
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Error, Message as Frame};
use tokio_tungstenite::{WebSocketStream, client_async_with_config};

use super::endpoint::Stream;
use super::wire::{Class, Format, Message, Seq};
use super::{Answer, Client, backoff};
use crate::results::{Fault, Measure};

/// The default of 128 KiB is cleared on every read, and would be 2 GiB for 15,000 sockets.
const READ_BYTES: usize = 2_048;
const DIAL_WITHIN: Duration = Duration::from_secs(5);
/// A live server speaks at least every 15 s.
const SILENCE: Duration = Duration::from_secs(16);

/// Who connects, and to which table.
pub struct Visitor {
    pub code: CompactString,
    pub token: Option<String>,
    pub slow: bool,
}

pub struct Link<Legal> {
    client: Rc<Client>,
    visitor: Rc<Visitor>,
    state: State,
    /// The latest event seen; `None` until this connection's snapshot.
    seq: Option<Seq>,
    /// Counts the connections that have ended.
    generation: usize,
    first_turn: usize,
    /// Since the last snapshot.
    failures: u32,
    wanted_since: Instant,
    silence: Pin<Box<Sleep>>,
    heard: bool,
    unflushed: bool,
    cut: Option<Pin<Box<Sleep>>>,
    legal: PhantomData<Legal>,
}

type Socket = Box<WebSocketStream<Stream>>;

enum State {
    Dialling(LocalBoxFuture<'static, Option<Socket>>),
    Open(Socket),
}

impl<Legal: DeserializeOwned> Link<Legal> {
    pub fn new(client: Rc<Client>, visitor: Visitor) -> Self {
        let (visitor, first_turn) = (Rc::new(visitor), client.site.next_turn());
        Self {
            state: State::Dialling(dial(client.clone(), visitor.clone(), first_turn, 0)),
            client,
            visitor,
            seq: None,
            generation: 0,
            first_turn,
            failures: 0,
            wanted_since: Instant::now(),
            silence: Box::pin(sleep(SILENCE)),
            heard: false,
            unflushed: false,
            cut: None,
            legal: PhantomData,
        }
    }

    pub fn seq(&self) -> Option<Seq> {
        self.seq
    }

    pub fn generation(&self) -> usize {
        self.generation
    }

    /// Goes out on the next poll. It is lost with its connection, which [`Link::generation`] shows.
    pub fn send(&mut self, message: &impl Serialize) {
        if let State::Open(socket) = &mut self.state {
            self.unflushed = true;
            if socket.start_send_unpin(self.client.site.format.encode(message)).is_err() {
                self.lose();
            }
        }
    }

    /// Has the socket dropped at that time, as a network would, and opened again.
    pub fn cut_at(&mut self, time: Option<Instant>) {
        self.cut = time.map(|time| Box::pin(sleep_until(time)));
    }

    /// Connects afresh, to the next gateway.
    pub fn reconnect(&mut self) {
        self.leave();
        self.generation += 1;
        let turn = self.first_turn.wrapping_add(self.generation);
        let dialling = dial(self.client.clone(), self.visitor.clone(), turn, self.failures);
        (self.state, self.unflushed) = (State::Dialling(dialling), false);
        self.failures += 1;
    }

    pub async fn next(&mut self) -> Message<Legal> {
        poll_fn(|context| self.poll_next(context)).await
    }

    /// The next snapshot, event or reply.
    pub fn poll_next(&mut self, context: &mut Context<'_>) -> Poll<Message<Legal>> {
        if self.cut.as_mut().is_some_and(|cut| cut.poll_unpin(context).is_ready()) {
            self.cut = None;
            self.reconnect();
        }
        loop {
            let Some(frame) = ready!(self.poll_frame(context)) else {
                self.lose();
                continue;
            };
            self.heard = true;
            if frame.is_text() || frame.is_binary() {
                match self.client.site.format.decode(&frame) {
                    Ok(message) if self.admit(&message) => return Poll::Ready(message),
                    Ok(_) => {}
                    Err(why) => self.fail(Fault::Malformed, format!("unreadable frame: {why}")),
                }
            }
        }
    }

    /// `None` when the connection is over.
    fn poll_frame(&mut self, context: &mut Context<'_>) -> Poll<Option<Frame>> {
        let socket = loop {
            match &mut self.state {
                State::Open(socket) => break socket,
                State::Dialling(dialling) => {
                    let Some(socket) = ready!(dialling.poll_unpin(context)) else {
                        return Poll::Ready(None);
                    };
                    (self.state, self.heard) = (State::Open(socket), false);
                    self.silence.as_mut().reset(Instant::now() + SILENCE);
                }
            }
        };
        if self.unflushed {
            self.unflushed = socket.poll_flush_unpin(context).is_pending();
        }
        if let Poll::Ready(next) = socket.poll_next_unpin(context) {
            return Poll::Ready(next.and_then(Result::ok).filter(|frame| !frame.is_close()));
        }
        // A flag and a slow timer cost less than a timer that each frame sets.
        while self.silence.poll_unpin(context).is_ready() {
            if !std::mem::take(&mut self.heard) {
                return Poll::Ready(None);
            }
            self.silence.as_mut().reset(Instant::now() + SILENCE);
        }
        Poll::Pending
    }

    /// Checks a message, and says whether it is of use to the owner.
    fn admit(&mut self, message: &Message<Legal>) -> bool {
        let seq = message.seq;
        match (message.class, self.seq) {
            (Class::Snapshot, seen) => {
                let Some(view) = &message.view else {
                    self.fail(Fault::Malformed, "a snapshot has no view".into());
                    return false;
                };
                if seen.is_none() {
                    self.client.record(Measure::Join, self.wanted_since);
                    self.client.sockets.update(|open| open + 1);
                }
                (self.seq, self.failures) = (Some(view.seq), 0);
                return true;
            }
            (Class::Event, Some(seen)) if seq.checked_sub(seen) == Some(1) => {
                self.seq = Some(seq);
                self.client.counts().frames += 1;
                return true;
            }
            (Class::Event, Some(seen)) => {
                let fault = if seq > seen { Fault::Gap } else { Fault::Order };
                self.fail(fault, format!("event {seq} followed event {seen}"));
            }
            (Class::Event, None) => {
                self.fail(Fault::Order, format!("event {seq} came before the snapshot"));
            }
            (Class::Heartbeat, Some(seen)) if seq > seen => {
                self.fail(Fault::Gap, format!("a heartbeat at {seq} followed event {seen}"));
            }
            (Class::Error, _) if message.code == "rate_limited" => {
                self.client.rate_limited(&message.message);
                return message.id.is_some();
            }
            (Class::Error, _) if message.id.is_none() && message.code != "unavailable" => {
                self.fail(Fault::Refused, format!("a socket was refused: {}", message.message));
            }
            _ => return message.id.is_some(),
        }
        false
    }

    fn fail(&mut self, fault: Fault, what: String) {
        self.client.fault(fault, &self.visitor.code, what);
        self.reconnect();
    }

    fn lose(&mut self) {
        self.client.counts().reconnects += u64::from(self.seq.is_some());
        self.reconnect();
    }
}

impl<Legal> Link<Legal> {
    fn leave(&mut self) {
        if self.seq.take().is_some() {
            self.client.sockets.update(|open| open - 1);
            self.wanted_since = Instant::now();
        }
    }
}

impl<Legal> Drop for Link<Legal> {
    fn drop(&mut self) {
        self.leave();
    }
}

fn dial(
    client: Rc<Client>,
    visitor: Rc<Visitor>,
    turn: usize,
    failures: u32,
) -> LocalBoxFuture<'static, Option<Socket>> {
    Box::pin(async move {
        if failures > 0 {
            sleep(backoff(failures)).await;
        }
        let error = match timeout(DIAL_WITHIN, greet(&client, &visitor, turn)).await.ok()? {
            Ok(socket) => return Some(socket),
            Err(error) => error,
        };
        client.note_failure(&error);
        if let Ok(Error::Http(response)) = error.downcast() {
            let status = response.status().as_u16();
            let answer = Answer { status, body: response.into_body().unwrap_or_default().into() };
            match status {
                429 => client.rate_limited(&answer.to_string()),
                500.. => {}
                _ => client.fault(Fault::Refused, &visitor.code, format!("no socket: {answer}")),
            }
        }
        None
    })
}

async fn greet(client: &Client, visitor: &Visitor, turn: usize) -> anyhow::Result<Socket> {
    let (gateway, format) = (client.site.gateway(turn), client.site.format);
    let endpoint = &gateway.endpoint;
    let route = endpoint.route(&format!("/tables/{}/ws", visitor.code));
    let mut request = format!("ws://{}{route}", endpoint.authority).into_client_request()?;
    if format == Format::Msgpack {
        let protocol = HeaderValue::from_static("boardroom.v1.msgpack");
        request.headers_mut().insert(SEC_WEBSOCKET_PROTOCOL, protocol);
    }
    let stream = endpoint.connect(gateway.tls.as_ref(), visitor.slow).await?;
    let config = WebSocketConfig::default().read_buffer_size(READ_BYTES);
    let (mut socket, _) = client_async_with_config(request, stream, Some(config)).await?;
    socket.send(format.encode(&json!({"type": "hello", "token": visitor.token}))).await?;
    Ok(Box::new(socket))
}
