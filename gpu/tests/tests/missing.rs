//! What a user is told when the driver, the card or the toolchain is missing, and how builds go.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use gentype_gpu::Gpu;
use gentype_gpu_build::{Build, Error};

const KERNELS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/kernels");

/// With its cards hidden, a machine that has a driver gives the second error.
#[test]
fn no_driver_or_no_card_is_an_error() {
    if std::env::var_os("CUDA_VISIBLE_DEVICES").is_none_or(|cards| !cards.is_empty()) {
        let mut again = Command::new(std::env::current_exe().unwrap());
        let output = again.arg("no_driver").env("CUDA_VISIBLE_DEVICES", "").output().unwrap();
        let text = String::from_utf8_lossy(&output.stdout);
        return assert!(text.contains("ok. 1 passed"), "{text}");
    }
    let has_driver = Path::new("/dev/nvidiactl").exists();
    let (error, text) =
        (Gpu::new().unwrap_err(), if has_driver { "finds no GPU" } else { "was not found" });
    assert!(error.to_string().contains(text), "{error}");
}

fn folder(name: &str, files: &[(&str, &str)]) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    for (path, text) in files {
        let path = folder.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

#[test]
fn a_missing_toolchain_or_component_says_what_to_install() {
    let failure = |toolchain: PathBuf| {
        Build::new(KERNELS).toolchain(toolchain).write_to("unused").unwrap_err()
    };
    let absent = failure("nightly-1999-01-01".into());
    assert!(matches!(absent, Error::NoToolchain { .. }));
    assert!(absent.to_string().contains("rustup toolchain install nightly --component rust-src"));
    let incomplete = failure(folder("toolchain", &[("bin/cargo", "")]));
    assert!(incomplete.to_string().contains("rustup component add rust-src"), "{incomplete}");
    assert!(matches!(Build::new("absent").write_to("unused"), Err(Error::NoCrate { .. })));
}

/// rustc splits some of its arguments at commas.
const OUT: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/one, two");

const MANIFEST: &str = concat!(
    "[workspace]\n[package]\nname = 'user'\nedition = '2024'\n[features]\nwide = []\n[dependencies]\ngentype.path = '",
    env!("CARGO_MANIFEST_DIR"),
    "/../../core'\n"
);

#[test]
fn a_crate_that_cannot_run_on_a_gpu_says_why() {
    let head = "#![no_std]\nuse gentype::prelude::*;\n";
    for (head, source, expected) in [
        ("", "pub fn nothing() {}", "must be `#![no_std]`"),
        (head, "#[kernel] pub fn k<T: Element>(_x: &mut T) {}", "needs `instances(..)`"),
        (head, "#[kernel] pub fn k(_table: &[f32; 2048]) {}", "pass a large one as a buffer"),
        (head, "#[kernel] pub fn k(_letter: char) {}", "cannot be passed to a GPU"),
        (
            head,
            "#[kernel] pub fn k(n: &mut usize) { let _tile = local![0u8; *n]; }",
            "a GPU must know this length before the kernel starts",
        ),
        (
            head,
            "unsafe extern \"C\" { safe fn rand() -> i32; } #[kernel] pub fn k(x: &mut i32) { *x = rand(); }",
            "that a GPU does not have: rand",
        ),
    ] {
        let user =
            folder("user", &[("Cargo.toml", MANIFEST), ("src/lib.rs", &format!("{head}{source}"))]);
        let error = Build::new(&user).write_to(OUT).unwrap_err().to_string();
        assert!(error.contains(expected), "{source}: {error}");
    }
}

#[test]
fn two_crates_of_one_name_keep_their_own_code() {
    let twins = ["11111111", "22222222"].map(|constant| {
        let source =
            format!("#![no_std] #[gentype::kernel] pub fn k(x: &mut u32) {{ *x = {constant}; }}");
        (folder(constant, &[("Cargo.toml", MANIFEST), ("src/lib.rs", &source)]), constant)
    });
    for (user, constant) in twins {
        let ptx = Build::new(user).write_to(OUT).unwrap();
        assert!(fs::read_to_string(ptx).unwrap().contains(constant));
    }
}

#[test]
fn going_back_to_a_configuration_gives_its_code_again() {
    let source = "#![no_std] use gentype::prelude::*;
        #[kernel] pub fn k(x: &mut u32) { *x = if cfg!(feature = \"wide\") { 64646464 } else { 32323232 }; }";
    let user = folder("switched", &[("Cargo.toml", MANIFEST), ("src/lib.rs", source)]);
    let (narrow, wide) = (Build::new(&user), Build::new(&user).feature("wide"));
    for (build, constant) in [(&narrow, "32323232"), (&wide, "64646464"), (&narrow, "32323232")] {
        let ptx = build.write_to(OUT).unwrap();
        assert!(fs::read_to_string(ptx).unwrap().contains(constant));
    }
}
