//! Has Cargo build a crate as one module of PTX.

use std::path::{Path, PathBuf};
use std::{fs, io};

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

/// Each index that is checked gives a loop another exit, and LLVM would then not unroll it. A card
/// hides the time of its loads only if several are in flight. This is applied twice, for four turns.
const UNROLL: [&str; 4] = [
    "-Cllvm-args=-unroll-runtime",
    "-Cllvm-args=-unroll-runtime-multi-exit",
    "-Cllvm-args=-unroll-max-count=2",
    "-Cllvm-args=-unroll-partial-threshold=200",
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

    // Builds share the target folder. Each clears the last one's results, and Cargo links in its own.
    let lock = target.join("lock");
    let _turn = fs::File::create(&lock)
        .and_then(|file| file.lock().map(|()| file))
        .map_err(Error::at(&lock))?;
    let built = target.join(TARGET).join("ptx");
    for result in [files(&built, "a"), files(&built, "d")].concat() {
        fs::remove_file(&result).map_err(Error::at(result))?;
    }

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
        // No path can be given here, since rustc would split it at a comma.
        cargo.args(["--", "--emit=asm"]).args(UNROLL).args(if forces_library {
            &FORCE_LIBRARY[..]
        } else {
            &[]
        });
        // Cargo would take two workspaces' crates of one name for the same crate.
        cargo.arg(format!("-Cmetadata={}", name.display()));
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

    let assembly = assembly(&built)?;
    let text = fs::read_to_string(&assembly).map_err(Error::at(&assembly))?;
    check(&text, folder)?;
    fs::write(&ptx, text).map_err(Error::at(&ptx))?;
    let mut sources = sources(&built)?;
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

/// The files with this extension in a folder, which need not exist.
fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    paths.filter(|path| path.extension().is_some_and(|own| own == extension)).collect()
}

/// The PTX of the library in this folder. `deps` has a library and its PTX for each configuration.
fn assembly(built: &Path) -> Result<PathBuf, Error> {
    let missing = || Error::at(built)(io::Error::other("Cargo has left no PTX here"));
    let library = files(built, "a").pop().ok_or_else(missing)?;
    let library = fs::read(&library).map_err(Error::at(&library))?;
    let is_its_source = |assembly: &PathBuf| {
        let name = assembly.file_stem().unwrap_or_default().to_string_lossy();
        fs::read(assembly.with_file_name(format!("lib{name}.a"))).is_ok_and(|own| own == library)
    };
    files(&built.join("deps"), "s").into_iter().find(is_its_source).ok_or_else(missing)
}

/// The files that Cargo lists as the inputs of what it has built in this folder.
fn sources(built: &Path) -> Result<Vec<PathBuf>, Error> {
    let mut sources = Vec::new();
    for list in files(built, "d") {
        // A rule of Make's, in which a space within a path has a backslash before it.
        let rule = fs::read_to_string(&list).map_err(Error::at(list))?.replace("\\ ", "\0");
        sources.extend(rule.split_whitespace().skip(1).map(|path| path.replace('\0', " ").into()));
    }
    Ok(sources)
}
