//! Builds `native/` for this very processor, and links it.

use std::env;
use std::process::Command;

fn main() {
    let target = format!("{}/native", env::var("OUT_DIR").expect("cargo sets it"));
    let status = Command::new(env::var("CARGO").expect("cargo sets it"))
        .args([
            "build",
            "--release",
            "--manifest-path",
            "native/Cargo.toml",
            "--target-dir",
            &target,
        ])
        .env("CARGO_ENCODED_RUSTFLAGS", "-Ctarget-cpu=native")
        .env_remove("RUSTC_WORKSPACE_WRAPPER")
        .status()
        .expect("cargo starts");
    assert!(status.success(), "the native peers did not build");
    println!("cargo::rerun-if-changed=native/src");
    println!("cargo::rerun-if-changed=native/Cargo.toml");
    println!("cargo::rustc-link-search=native={target}/release");
    println!("cargo::rustc-link-lib=dylib=native_peers");
    println!("cargo::rustc-link-arg=-Wl,-rpath,{target}/release");
}
