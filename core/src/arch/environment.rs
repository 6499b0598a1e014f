//! Applies `GENTYPE_ISA` before `main`.
//!
//! It cannot wait for the first query of the instruction set, which is declared to read no memory.

use std::io::Write;

use super::{Isa, target};

const VARIABLE: &str = "GENTYPE_ISA";

// The loader calls each pointer in these sections once, with arguments that a C function may
// ignore. On any other system this is an unused static.
#[used]
#[cfg_attr(
    any(target_os = "linux", target_os = "android", target_os = "freebsd"),
    unsafe(link_section = ".init_array")
)]
#[cfg_attr(target_vendor = "apple", unsafe(link_section = "__DATA,__mod_init_func,mod_init_funcs"))]
#[cfg_attr(windows, unsafe(link_section = ".CRT$XCU"))]
static AT_START: extern "C" fn() = apply;

extern "C" fn apply() {
    let Some(value) = std::env::var_os(VARIABLE).filter(|value| !value.is_empty()) else { return };
    let value = value.to_string_lossy();
    let warn = |problem: &dyn core::fmt::Display| {
        // There is no caller to tell, and a library should not end the program.
        let _ = writeln!(std::io::stderr(), "gentype: ignoring {VARIABLE}={value}: {problem}");
    };
    // A limit that rules out nothing leaves the program free to set its own.
    let cap = |limit: Isa| if limit.includes(target::best()) { Ok(()) } else { Isa::cap(limit) };
    match value.trim().parse().map(cap) {
        Ok(Ok(())) => {}
        Ok(Err(error)) => warn(&error),
        Err(error) => warn(&error),
    }
}
