//! Copies each kernel of the examples and the benchmarks that has a barrier: once whole, and once without each barrier.

use std::fmt::Write;
use std::{fs, path::Path};

const FOLDERS: [&str; 3] =
    ["../examples/kernels/src", "../benches/src/bin/kernels", "../benches/src/bin/ports/kernels"];

/// The source of the copies. For each kernel, a macro `file_kernel!(m)` makes an array of `m!(copy)`.
pub fn copies() -> String {
    let mut files = Vec::new();
    for folder in FOLDERS {
        println!("cargo::rerun-if-changed={folder}");
        files.extend(
            fs::read_dir(folder)
                .expect("the folder exists")
                .map(|entry| entry.expect("it can be listed").path()),
        );
    }
    files.sort();
    files
        .iter()
        .filter(|file| file.extension().is_some_and(|it| it == "rs"))
        .map(|file| copies_in(file))
        .collect()
}

fn copies_in(file: &Path) -> String {
    let text = fs::read_to_string(file).expect("it can be read").replace('\r', "");
    // rustfmt closes a function in the first column.
    let from = |start: usize| text[start..].split_inclusive("\n}\n").next().unwrap_or_default();
    let constants = text.lines().filter(|line| {
        line.trim_start_matches("pub ").starts_with("const ") && line.ends_with(';')
    });
    let functions = text.match_indices("\n#[inline(always)]").map(|(start, _)| from(start));
    let (shared, mut code): (String, _) = (constants.chain(functions).collect(), String::new());
    for kernel in text.match_indices("\n#[kernel").map(|(start, _)| from(start)) {
        let kernel = kernel.replace("\nfn ", "\npub fn ");
        let barriers = Vec::from_iter(kernel.match_indices(" barrier(").map(|(at, _)| Some(at)));
        if barriers.is_empty() {
            continue;
        }
        let name = kernel
            .split("pub fn ")
            .nth(1)
            .and_then(|rest| rest.split('(').next())
            .expect("it has a name");
        let (own, mut uses) = (
            format!("{}_{name}", file.file_stem().expect("it is a file").display()),
            String::new(),
        );
        for (number, barrier) in [None].into_iter().chain(barriers).enumerate() {
            let copy = barrier
                .map_or(kernel.clone(), |at| format!("{} // {}", &kernel[..at], &kernel[at..]));
            let _ = writeln!(
                code,
                "pub mod {own}{number} {{ use gentype::prelude::*; {shared} {copy} }}"
            );
            let _ = write!(uses, "$each!(copies::{own}{number}::{name}), ");
        }
        let _ = writeln!(
            code,
            "macro_rules! {own} {{ ($each:ident) => {{ [{uses}] }} }} pub(super) use {own};"
        );
    }
    code
}
