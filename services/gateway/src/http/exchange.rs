//! Reading requests and writing answers, so that every refusal has the same form.

use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::extract::{FromRequest, FromRequestParts, Query, RawPathParams, Request};
use axum::http::request::Parts;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use boardroom_protocol::{Digest, ErrorCode, Grant, Refusal, TableCode, View};
use bytes::{Bytes, BytesMut};
use compact_str::CompactString;
use http_body_util::BodyExt;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::time::timeout;

use crate::Gateway;
use crate::encoding::{Format, error_reply};
use crate::limits::{Client, MESSAGE_BYTES, REQUEST_WITHIN};

/// A body that is too large is read on for this long, since a client that is cut off while it
/// writes does not get to read why.
const DISCARD_FOR: Duration = Duration::from_millis(500);

pub(super) type Answered<T> = Result<T, Refused>;

pub(super) struct Refused {
    pub id: Option<CompactString>,
    pub refusal: Refusal,
}

impl From<Refusal> for Refused {
    fn from(refusal: Refusal) -> Self {
        Self { id: None, refusal }
    }
}

impl IntoResponse for Refused {
    fn into_response(self) -> Response {
        let (code, retry_after_ms) = (self.refusal.code, self.refusal.retry_after_ms);
        let status = StatusCode::from_u16(code.http_status()).expect("each code has a real status");
        let mut response = (status, Json(error_reply(self.id, self.refusal))).into_response();
        if let Some(wait) = retry_after_ms {
            response.headers_mut().insert(header::RETRY_AFTER, wait.div_ceil(1_000).into());
        }
        if status == StatusCode::UNAUTHORIZED {
            response
                .headers_mut()
                .insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
        }
        response
    }
}

/// A JSON body. It is read whatever its declared type, as `curl -d` declares another.
pub(super) struct Json<T>(pub T);

impl<T: Serialize> IntoResponse for Json<T> {
    fn into_response(self) -> Response {
        json_response(json_bytes(&self.0))
    }
}

pub(super) fn json_bytes(value: &impl Serialize) -> Bytes {
    serde_json::to_vec(value).expect("wire types encode into memory").into()
}

pub(super) fn json_response(body: impl Into<Body>) -> Response {
    ([(header::CONTENT_TYPE, HeaderValue::from_static("application/json"))], body.into())
        .into_response()
}

impl<T: DeserializeOwned, S: Sync> FromRequest<S> for Json<T> {
    type Rejection = Refused;

    async fn from_request(request: Request, _: &S) -> Answered<Self> {
        let body = read_body(request.into_body(), MESSAGE_BYTES, REQUEST_WITHIN).await?;
        Ok(Self(Format::Json.read(&body)?))
    }
}

pub(super) async fn read_body(
    mut body: Body,
    limit: usize,
    within: Duration,
) -> Result<Bytes, Refusal> {
    let reading = async {
        let mut bytes = BytesMut::new();
        while let Some(frame) = body.frame().await {
            let frame = frame.or_else(|why| ErrorCode::BadRequest.because(why.to_string()))?;
            bytes.extend_from_slice(frame.data_ref().map_or(&[], |data| data));
            if bytes.len() > limit {
                drop(bytes);
                let _ =
                    timeout(DISCARD_FOR, async { while let Some(Ok(_)) = body.frame().await {} })
                        .await;
                return ErrorCode::TooLarge
                    .because(format!("this request's body has at most {limit} bytes"));
            }
        }
        Ok(bytes.freeze())
    };
    let slow =
        |_| ErrorCode::BadRequest.because(format!("the body did not arrive within {within:?}"));
    timeout(within, reading).await.unwrap_or_else(slow)
}

/// The query string.
pub(super) struct Params<T>(pub T);

impl<T: DeserializeOwned, S: Sync> FromRequestParts<S> for Params<T> {
    type Rejection = Refused;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Answered<Self> {
        // An empty parameter, as in `?game=&status=`, is one that was left out.
        let given = parts.uri.query().unwrap_or_default().split('&');
        let given: Vec<_> = given
            .filter(|pair| pair.split_once('=').is_some_and(|(_, value)| !value.is_empty()))
            .collect();
        let parsed =
            Query::try_from_uri(&format!("/?{}", given.join("&")).parse().unwrap_or_default());
        Ok(Self(parsed.or_else(|why| ErrorCode::BadRequest.because(why.body_text()))?.0))
    }
}

/// Who is asking. Extracting it counts the request against the client's rate.
pub(super) struct Caller {
    pub gateway: Arc<Gateway>,
    pub client: Client,
}

impl Caller {
    /// Counts nothing.
    pub fn of(parts: &Parts, gateway: &Arc<Gateway>) -> Self {
        let client = *parts.extensions.get().expect("every request is given its client");
        Self { gateway: gateway.clone(), client }
    }

    /// Counts a refusal that tells of a wrong code, token or key.
    pub fn guessed<T>(&self, outcome: Result<T, Refusal>) -> Result<T, Refusal> {
        if let Err(refusal) = &outcome {
            self.gateway.limits.after_guess(self.client.address, refusal.code)?;
        }
        outcome
    }

    /// For a request whose token goes unchecked, so that presenting one buys no guess.
    pub fn before_anonymous_guess(&self) -> Result<(), Refusal> {
        self.gateway.limits.before_guess(Client { token: None, ..self.client })
    }

    pub fn token(&self) -> Result<Digest, Refusal> {
        let missing = "this needs a token, in the header `Authorization: Bearer TOKEN`";
        self.client.token.ok_or_else(|| Refusal::new(ErrorCode::BadToken, missing))
    }
}

impl FromRequestParts<Arc<Gateway>> for Caller {
    type Rejection = Refused;

    async fn from_request_parts(parts: &mut Parts, gateway: &Arc<Gateway>) -> Answered<Self> {
        let caller = Self::of(parts, gateway);
        gateway.limits.count_request(caller.client)?;
        Ok(caller)
    }
}

/// What a path names: a table and, on some routes, the number of a seat or a round.
#[derive(Clone, Copy)]
pub(super) struct Target {
    pub code: TableCode,
    pub number: u32,
}

impl<S: Send + Sync> FromRequestParts<S> for Target {
    type Rejection = Refused;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Answered<Self> {
        let params = RawPathParams::from_request_parts(parts, state).await;
        let params = params.map_err(|_| Refusal::no_such_table())?;
        let mut values = params.iter().map(|(_, value)| value);
        let code = values.next().unwrap_or_default().parse::<TableCode>();
        let code = code.or_else(|why| ErrorCode::NotFound.because(why.to_string()))?;
        let number = values.next().map_or(Ok(0), str::parse);
        let number =
            number.or_else(|_| ErrorCode::NotFound.because("seats and rounds go by number"))?;
        Ok(Self { code, number })
    }
}

/// The name by which a spectator asks to be admitted.
#[derive(serde::Deserialize)]
pub(super) struct Named {
    pub name: Option<String>,
}

/// A caller who wants to read a table, by token or by its audience.
pub(super) struct Reader {
    pub caller: Caller,
    pub code: TableCode,
    pub number: u32,
    name: Option<Digest>,
}

impl Reader {
    /// Admits the reader, and looks at the gateway's copy of the view.
    pub async fn admit<T>(&self, read: impl Fn(&View, Grant) -> T) -> Result<T, Refusal> {
        self.judge(|view, grant| Ok(read(view, grant))).await
    }

    /// As [`Reader::admit`]. A refusal stands only once the copy is confirmed to be current.
    pub async fn judge<T>(
        &self,
        read: impl Fn(&View, Grant) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let Caller { gateway, client } = &self.caller;
        gateway.limits.before_guess(*client)?;
        let admitted =
            async { gateway.hubs.open(self.code).await?.read(client.token, self.name, read).await };
        self.caller.guessed(admitted.await)
    }
}

impl FromRequestParts<Arc<Gateway>> for Reader {
    type Rejection = Refused;

    async fn from_request_parts(parts: &mut Parts, gateway: &Arc<Gateway>) -> Answered<Self> {
        let caller = Caller::from_request_parts(parts, gateway).await?;
        let Target { code, number } = Target::from_request_parts(parts, gateway).await?;
        let Params(Named { name }) = Params::from_request_parts(parts, gateway).await?;
        Ok(Self { caller, code, number, name: name.as_deref().map(Digest::of_name) })
    }
}
