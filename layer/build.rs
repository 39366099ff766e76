//! Keeps the library mapped after the loader closes it: a program that leaves its device behind
//! also leaves the layer's threads running. On Windows `src/library.rs` does this.

fn main() {
    let system = std::env::var("CARGO_CFG_TARGET_OS").unwrap_or_default();
    if system == "linux" || system == "android" {
        println!("cargo::rustc-link-arg-cdylib=-Wl,-z,nodelete");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
