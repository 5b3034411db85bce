fn main() {
    // A release build embeds the client, and must notice files that are new as well as changed.
    // Other builds read it from disk.
    let embeds = std::env::var_os("CARGO_CFG_DEBUG_ASSERTIONS").is_none();
    println!("cargo::rerun-if-changed={}", if embeds { "web" } else { "build.rs" });
}
