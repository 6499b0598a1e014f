//! Finds a toolchain that can build `core` for a GPU.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, iter};

use crate::Error;

pub const VARIABLE: &str = "GENTYPE_GPU_TOOLCHAIN";

const LIBRARY_PATH: &str = if cfg!(windows) { "PATH" } else { "LD_LIBRARY_PATH" };

/// What Cargo tells a build script about the host's build, and that would mislead another.
const INHERITED: [&str; 9] = [
    "CARGO_BUILD_BUILD_DIR",
    "CARGO_BUILD_TARGET",
    "CARGO_ENCODED_RUSTFLAGS",
    "CARGO_TARGET_DIR",
    "RUSTC",
    "RUSTC_WORKSPACE_WRAPPER",
    "RUSTC_WRAPPER",
    "RUSTFLAGS",
    "RUSTUP_TOOLCHAIN",
];

pub struct Toolchain {
    folder: PathBuf,
}

impl Toolchain {
    /// `given` is a folder, or a name that rustup knows.
    pub fn find(given: Option<&Path>) -> Result<Self, Error> {
        let given = given.unwrap_or("nightly".as_ref());
        let toolchain = given.display().to_string();
        let folder = if given.components().count() > 1 {
            given.canonicalize().ok()
        } else {
            ask_rustup(given)
        };
        match folder.map(|folder| Self { folder }).filter(|found| found.program("cargo").is_file())
        {
            None => Err(Error::NoToolchain { toolchain }),
            Some(found) if found.folder.join("lib/rustlib/src/rust/library/core").is_dir() => {
                Ok(found)
            }
            Some(_) => Err(Error::NoRustSource { toolchain }),
        }
    }

    pub fn program(&self, name: &str) -> PathBuf {
        self.folder.join("bin").join(format!("{name}{EXE_SUFFIX}"))
    }

    pub fn cargo(&self) -> Command {
        let mut cargo = Command::new(self.program("cargo"));
        // `CARGO_FEATURE_*` and `CARGO_CFG_*` would reach the build scripts of the kernels' crates.
        let describes_host = |name: &str| {
            INHERITED.contains(&name)
                || name.starts_with("CARGO_FEATURE_")
                || name.starts_with("CARGO_CFG_")
        };
        for (name, _) in
            env::vars_os().filter(|(name, _)| name.to_str().is_some_and(describes_host))
        {
            cargo.env_remove(name);
        }
        // Cargo has put its own compiler's libraries first, and another of that version would take them.
        let libraries = env::var_os(LIBRARY_PATH).unwrap_or_default();
        let libraries = iter::once(self.folder.join("lib")).chain(env::split_paths(&libraries));
        cargo.envs(env::join_paths(libraries).map(|path| (LIBRARY_PATH, path)));
        // A stable toolchain that the user has named may use the unstable features too.
        cargo.env("RUSTC", self.program("rustc")).env("RUSTC_BOOTSTRAP", "1");
        cargo
    }
}

fn ask_rustup(name: &Path) -> Option<PathBuf> {
    let mut rustup = Command::new("rustup");
    rustup
        .env("RUSTUP_AUTO_INSTALL", "0")
        .arg("run")
        .arg(name)
        .args(["rustc", "--print", "sysroot"]);
    let output = rustup.output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8(output.stdout).ok()?.trim_end().into())
}
