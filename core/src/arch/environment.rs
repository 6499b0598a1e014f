//! Applies `GENTYPE_ISA` before `main`.
//!
//! It cannot wait for the first query of the instruction set, which is declared to read no memory.

use core::fmt::Arguments;
use std::io::Write;

use super::{Isa, target};

const VARIABLE: &str = "GENTYPE_ISA";

// The loader calls each pointer in these sections once, with arguments that a C function may
// ignore. The first is that of every Unix that uses ELF. On any other system this is an unused static. Each `detect.rs` refers to it, or a C
// linker would leave it behind in a static library.
#[used]
#[cfg_attr(
    all(
        unix,
        not(any(
            target_vendor = "apple",
            target_os = "aix",
            target_os = "cygwin",
            target_family = "wasm"
        ))
    ),
    unsafe(link_section = ".init_array")
)]
#[cfg_attr(target_vendor = "apple", unsafe(link_section = "__DATA,__mod_init_func,mod_init_funcs"))]
#[cfg_attr(windows, unsafe(link_section = ".CRT$XCU"))]
pub(super) static AT_START: extern "C" fn() = apply;

extern "C" fn apply() {
    let Some(value) = std::env::var_os(VARIABLE).filter(|value| !value.is_empty()) else { return };
    let value = value.to_string_lossy();
    // There is no caller to tell, and a library should not end the program.
    let warn = |problem: Arguments<'_>| drop(writeln!(std::io::stderr(), "gentype: {problem}"));
    match value.trim().parse::<Isa>() {
        Err(error) => warn(format_args!("ignoring {VARIABLE}={value}: {error}")),
        // A limit that rules out nothing leaves the program free to set its own.
        Ok(limit) if limit.includes(target::best()) => {}
        Ok(limit) if !target::best().includes(limit) => {
            warn(format_args!("ignoring {VARIABLE}={value}: it is for another architecture"));
        }
        Ok(limit) => {
            if let Err(error) = Isa::cap(limit) {
                warn(format_args!("{VARIABLE}={value}: {error}, so that is in use"));
            }
        }
    }
}
