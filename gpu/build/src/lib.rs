//! Compiles a crate of [gentype](https://docs.rs/gentype) kernels for an NVIDIA GPU.
//!
//! In the `main` of the `build.rs` of the crate that launches them:
//!
//! ```no_run
//! gentype_gpu_build::ptx("../kernels");
//! ```
//!
//! The kernel crate is `no_std`. `gentype_gpu::include_ptx!("kernels")` then embeds the result.
//!
//! This needs rustup's nightly toolchain with its `rust-src` component, and no CUDA toolkit. To use
//! another toolchain, set `GENTYPE_GPU_TOOLCHAIN` to its rustup name or to its folder.

mod compile;
mod error;
mod toolchain;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::{env, fs};

pub use self::error::Error;

/// Compiles the crate in `folder`, for `include_ptx!` to find under that folder's name.
///
/// It is short for [`Build::new`] and [`Build::finish`].
pub fn ptx(folder: impl AsRef<Path>) {
    Build::new(folder).finish();
}

/// A compilation, with its options.
#[derive(Clone, Debug)]
#[must_use]
pub struct Build {
    folder: PathBuf,
    features: Vec<String>,
    toolchain: Option<PathBuf>,
}

impl Build {
    /// For the crate in `folder`, which is relative to the crate whose build script this is.
    pub fn new(folder: impl AsRef<Path>) -> Self {
        let toolchain = env::var_os(toolchain::VARIABLE).filter(|name| !name.is_empty());
        Self {
            folder: folder.as_ref().to_owned(),
            features: Vec::new(),
            toolchain: toolchain.map(Into::into),
        }
    }

    /// Turns on a feature of the kernel crate. Give it the same ones as the host's copy has.
    pub fn feature(mut self, name: impl Into<String>) -> Self {
        self.features.push(format!("--features={}", name.into()));
        self
    }

    /// Turns off the kernel crate's default features.
    pub fn no_default_features(mut self) -> Self {
        self.features.push("--no-default-features".to_owned());
        self
    }

    /// Uses this toolchain, whatever `GENTYPE_GPU_TOOLCHAIN` says: a rustup name, or a folder.
    pub fn toolchain(mut self, toolchain: impl Into<PathBuf>) -> Self {
        self.toolchain = Some(toolchain.into());
        self
    }

    /// Writes `NAME.ptx` in the folder `out`, and returns its path. `NAME` is the crate's folder's.
    ///
    /// # Errors
    ///
    /// If the toolchain is missing or incomplete, or the crate does not compile for a GPU.
    pub fn write_to(&self, out: impl AsRef<Path>) -> Result<PathBuf, Error> {
        self.compile(out.as_ref()).map(|compiled| compiled.ptx)
    }

    /// Compiles for a build script, and tells Cargo when to do so again. An error fails the build.
    pub fn finish(self) {
        // A crate that launches its own kernels runs its script again in the build for the GPU.
        if env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "nvptx64") {
            return;
        }
        println!("cargo::rerun-if-env-changed={}", toolchain::VARIABLE);
        let out = env::var_os("OUT_DIR").ok_or(Error::NotInBuildScript);
        match out.and_then(|out| self.compile(out.as_ref())).and_then(only_once) {
            Ok(compiled) => {
                for source in compiled.sources {
                    println!("cargo::rerun-if-changed={}", source.display());
                }
            }
            Err(error) => {
                error.to_string().lines().for_each(|line| println!("cargo::error={line}"))
            }
        }
    }

    fn compile(&self, out: &Path) -> Result<compile::Compiled, Error> {
        let folder = fs::canonicalize(&self.folder).ok();
        let folder = folder.filter(|folder| folder.join("Cargo.toml").is_file());
        let folder = folder.ok_or_else(|| Error::NoCrate { folder: self.folder.clone() })?;
        let toolchain = toolchain::Toolchain::find(self.toolchain.as_deref())?;
        compile::compile(&toolchain, &folder, &self.features, out)
    }
}

/// Refuses a second compilation to one file, which would hide the first.
fn only_once(compiled: compile::Compiled) -> Result<compile::Compiled, Error> {
    static WRITTEN: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    let is_new =
        WRITTEN.lock().unwrap_or_else(PoisonError::into_inner).insert(compiled.ptx.clone());
    if is_new { Ok(compiled) } else { Err(Error::SameName { path: compiled.ptx }) }
}
