//! What can go wrong in a build.

use std::path::PathBuf;
use std::{fmt, io};

use crate::toolchain::VARIABLE;

/// Why a crate of kernels was not compiled.
#[derive(Debug)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's text explains its fields")]
pub enum Error {
    /// The folder has no `Cargo.toml`.
    NoCrate { folder: PathBuf },
    /// The toolchain with this name or folder is not installed.
    NoToolchain { toolchain: String },
    /// The toolchain lacks the source of the standard library.
    NoRustSource { toolchain: String },
    /// The crate does not compile for a GPU, and this is what Cargo wrote.
    Compilation { folder: PathBuf, messages: String },
    /// The kernels call functions that a GPU does not have.
    MissingFunctions { names: Vec<String> },
    /// The crate has no kernel, or only generic ones with no `instances`.
    NoKernels { folder: PathBuf },
    /// A build script has compiled two crates whose folders have one name, and so to this one file.
    SameName { path: PathBuf },
    /// `OUT_DIR` is not set.
    NotInBuildScript,
    /// A file could not be read or written, or a program could not be run.
    Io { path: PathBuf, error: io::Error },
}

impl Error {
    pub(crate) fn at(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Self {
        |error| Self::Io { path: path.into(), error }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoCrate { folder } => {
                write!(
                    f,
                    "there is no Cargo.toml in `{}`; give the kernel crate's folder",
                    folder.display()
                )
            }
            Self::NoToolchain { toolchain } => write!(
                f,
                "GPU kernels need the Rust toolchain `{toolchain}`, which was not found\n\
                 run `rustup toolchain install nightly --component rust-src`, or name another in {VARIABLE}"
            ),
            Self::NoRustSource { toolchain } => write!(
                f,
                "GPU kernels need the component `rust-src`, which the toolchain `{toolchain}` lacks\n\
                 run `rustup component add rust-src --toolchain {toolchain}`"
            ),
            Self::Compilation { folder, messages } => {
                writeln!(f, "the kernels in `{}` do not compile for a GPU", folder.display())?;
                if messages.contains("can't find crate for `std`") {
                    writeln!(f, "that crate and its dependencies must be `#![no_std]`")?;
                }
                f.write_str(messages.trim_end())
            }
            Self::MissingFunctions { names } => {
                write!(
                    f,
                    "the kernels need functions that a GPU does not have: {}",
                    names.join(", ")
                )?;
                f.write_str("\nthese come from `extern` blocks, from comparing slices, or from arithmetic on 128 bits")
            }
            Self::NoKernels { folder } => write!(
                f,
                "the crate in `{}` has no `#[kernel]`; a generic one needs `instances(..)`",
                folder.display()
            ),
            Self::SameName { path } => {
                write!(f, "{} is written twice; rename one of the folders", path.display())
            }
            Self::NotInBuildScript => {
                f.write_str("OUT_DIR is not set; call this from a build script")
            }
            Self::Io { path, error } => write!(f, "{}: {error}", path.display()),
        }
    }
}

impl std::error::Error for Error {}
