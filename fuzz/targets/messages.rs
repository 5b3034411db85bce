//! All that a client can send, as JSON and as MessagePack. What a gateway reads, it must be able to
//! pass on to a room unchanged.

#![no_main]

use std::fmt::Debug;

use boardroom_protocol::http::{OpenTable, Reclaim, Study, TakeSeat};
use boardroom_protocol::{ClientMessage, Command, plain_text};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// The gateway's limit.
const NESTING: usize = 128;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check_each_type(bytes);
    if let Some(packed) = boardroom_fuzz::packed(bytes) {
        check_each_type(&packed);
    }
    if let Some(ClientMessage::Chat { text, .. }) = read(bytes) {
        let plain = plain_text(&text);
        assert!(!plain.contains(char::is_control));
        assert_eq!(plain_text(&plain), plain);
    }
});

fn check_each_type(bytes: &[u8]) {
    // A gateway reads a message into its type directly, or by way of a value to name a fault.
    let object = read(bytes);
    check::<Command>(bytes, object.as_ref());
    check::<ClientMessage>(bytes, object.as_ref());
    check::<OpenTable>(bytes, object.as_ref());
    check::<TakeSeat>(bytes, object.as_ref());
    check::<Reclaim>(bytes, object.as_ref());
    check::<Study>(bytes, object.as_ref());
}

fn check<T: Serialize + DeserializeOwned + PartialEq + Debug>(
    bytes: &[u8],
    object: Option<&Value>,
) {
    let from_object = object.and_then(|object| T::deserialize(object).ok());
    for message in [read(bytes), from_object].into_iter().flatten() {
        let passed_on = rmp_serde::to_vec_named(&message).unwrap();
        assert_eq!(rmp_serde::from_slice::<T>(&passed_on).unwrap(), message);
    }
}

fn read<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    match bytes.trim_ascii_start().first()? {
        b'{' => serde_json::from_slice(bytes).ok(),
        0x80..=0x8f | 0xde | 0xdf => {
            let mut reader = rmp_serde::Deserializer::from_read_ref(bytes);
            reader.set_max_depth(NESTING);
            T::deserialize(&mut reader).ok()
        }
        _ => None,
    }
}
