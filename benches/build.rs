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
    let status = Command::new("cc")
        .args(["-O2", "-march=native", "-shared", "-fPIC", "native/src/math.c", "-o"])
        .args([&format!("{target}/release/libc_peers.so"), "-lsleef", "-lmvec", "-lm"])
        .status()
        .expect("a C compiler starts");
    assert!(status.success(), "the C peers did not build; they need SLEEF and glibc 2.35");
    println!("cargo::rerun-if-changed=native/src");
    println!("cargo::rerun-if-changed=native/Cargo.toml");
    println!("cargo::rustc-link-search=native={target}/release");
    println!("cargo::rustc-link-lib=dylib=native_peers");
    println!("cargo::rustc-link-lib=dylib=c_peers");
    println!("cargo::rustc-link-arg=-Wl,-rpath,{target}/release");
}
