//! Has Cargo build a crate as one module of PTX.

use std::ffi::OsString;
use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};

use crate::Error;
use crate::toolchain::Toolchain;

const TARGET: &str = "nvptx64-nvidia-cuda";

/// Flags for every crate. The host's build of the same source answers for the lints.
const FLAGS: [&str; 4] = [
    "-Ctarget-cpu=sm_80",
    "-Ctarget-feature=+ptx78",
    "-Zcrate-attr=feature(abi_ptx)",
    "--cap-lints=warn",
];

/// PTX has no linker, so all the crates must become one unit.
const PROFILE: [&str; 6] = [
    "inherits='release'",
    "lto='fat'",
    "codegen-units=1",
    "panic='abort'",
    "debug=false",
    "incremental=false",
];

/// The library has the panic handler, which rustc overlooks if the library is named only in
/// `use gentype::prelude::*`. Under another name it needs no such help.
const FORCE_LIBRARY: [&str; 2] = ["-Zunstable-options", "--extern=force:gentype"];

pub struct Compiled {
    pub ptx: PathBuf,
    pub sources: Vec<PathBuf>,
}

/// `features` are arguments of Cargo.
pub fn compile(
    toolchain: &Toolchain,
    folder: &Path,
    features: &[String],
    out: &Path,
) -> Result<Compiled, Error> {
    let mut name = folder.file_name().unwrap_or("kernels".as_ref()).to_owned();
    name.push(".ptx");
    let out = std::path::absolute(out).map_err(Error::at(out))?;
    let (ptx, target) = (out.join(&name), out.join("gentype-gpu"));
    fs::create_dir_all(&target).map_err(Error::at(&target))?;

    // Cargo writes nothing for a configuration that it has built before, so each keeps its own file.
    let configuration = BuildHasherDefault::<DefaultHasher>::new().hash_one((
        folder,
        &features,
        toolchain.program("rustc"),
    ));
    let assembly = target.join(format!("{configuration:016x}.s"));
    let build = |forces_library: bool| {
        let mut cargo = toolchain.cargo();
        cargo.current_dir(folder).env("CARGO_ENCODED_RUSTFLAGS", FLAGS.join("\x1f"));
        cargo.args([
            "rustc",
            "--quiet",
            "--lib",
            "--crate-type=staticlib",
            "-Zbuild-std=core",
            "--profile=ptx",
        ]);
        cargo.args(PROFILE.map(|setting| format!("--config=profile.ptx.{setting}")));
        cargo.args(["--target", TARGET, "--target-dir"]).arg(&target);
        cargo.args(features);
        let mut emit = OsString::from("--emit=asm=");
        emit.push(&assembly);
        cargo.arg("--").arg(emit).args(if forces_library { &FORCE_LIBRARY[..] } else { &[] });
        let output = cargo.output().map_err(Error::at(toolchain.program("cargo")))?;
        Ok((!output.status.success()).then(|| String::from_utf8_lossy(&output.stderr).into_owned()))
    };
    let mut failure = build(true)?;
    if failure.as_ref().is_some_and(|messages| messages.contains("can't find crate for `gentype`"))
    {
        failure = build(false)?;
    }
    if let Some(messages) = failure {
        return Err(Error::Compilation { folder: folder.to_owned(), messages });
    }

    let text = fs::read_to_string(&assembly).map_err(Error::at(&assembly))?;
    check(&text, folder)?;
    fs::write(&ptx, text).map_err(Error::at(&ptx))?;
    let mut sources = sources(&target.join(TARGET).join("ptx"))?;
    sources.push(folder.join("Cargo.toml"));
    sources.extend(
        folder.ancestors().map(|above| above.join("Cargo.lock")).find(|lock| lock.is_file()),
    );
    Ok(Compiled { ptx, sources })
}

/// Finds what would otherwise fail only when a program loads the module.
fn check(ptx: &str, folder: &Path) -> Result<(), Error> {
    let undefined = ptx.lines().filter(|line| line.starts_with(".extern .func"));
    let names = undefined.filter_map(|line| line.split_whitespace().last());
    // The driver has these.
    let names = names.filter(|name| !["vprintf", "malloc", "free", "__assertfail"].contains(name));
    let names: Vec<_> = names.map(str::to_owned).collect();
    if !names.is_empty() {
        return Err(Error::MissingFunctions { names });
    }
    if ptx.contains(".entry ") {
        Ok(())
    } else {
        Err(Error::NoKernels { folder: folder.to_owned() })
    }
}

/// The files that Cargo lists as the inputs of what it has built in this folder.
fn sources(built: &Path) -> Result<Vec<PathBuf>, Error> {
    let mut sources = Vec::new();
    for entry in fs::read_dir(built).map_err(Error::at(built))? {
        let list = entry.map_err(Error::at(built))?.path();
        if list.extension().is_some_and(|extension| extension == "d") {
            // A rule of Make's, in which a space within a path has a backslash before it.
            let rule = fs::read_to_string(&list).map_err(Error::at(list))?.replace("\\ ", "\0");
            sources
                .extend(rule.split_whitespace().skip(1).map(|path| path.replace('\0', " ").into()));
        }
    }
    Ok(sources)
}
