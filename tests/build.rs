//! Writes the random kernels that `tests/kernels/generated.rs` checks.
//!
//! `GENTYPE_KERNELS=seed,count` chooses others than the usual ones.

#[path = "build/generator.rs"]
mod generator;

use std::fmt::Write;
use std::{env, fs, path::Path};

const PARAMETERS: &str = "input: &[u32], n: u32, out: &mut u32";

/// The sizes of groups. The last two have three sub-groups, and in the last those end within rows.
/// Their number is odd, so that each is tried with and without `local_size`.
const GROUPS: [&[usize]; 5] = [&[6], &[4, 3], &[4, 3, 2], &[70], &[11, 7]];

/// Helpers that a whole group or a whole sub-group must call, and one whose barrier no item reaches.
const HELPERS: [&str; 3] = [
    "fn total_unless(skip: bool, x: u32) -> u32 { if skip { return x; } work_group_reduce_add(x) ^ x }",
    "fn sub_total_unless(skip: bool, x: u32) -> u32 { if skip { return 9; } sub_group_reduce_add(x) }",
    "fn odd_part(mut x: u32) -> u32 {
        while x != 0 { if x % 2 == 1 { return x; } if get_local_id(0) > 999 { barrier(FENCE); } x /= 2; }
        7
    }",
];

fn main() {
    println!("cargo::rerun-if-env-changed=GENTYPE_KERNELS");
    let choice = env::var("GENTYPE_KERNELS").unwrap_or_else(|_| "2,30".to_owned());
    let (seed, count): (u64, u64) = choice
        .split_once(',')
        .and_then(|(seed, count)| seed.parse().ok().zip(count.parse().ok()))
        .expect("GENTYPE_KERNELS is `seed,count`");

    let mut cut = HELPERS.map(|helper| format!("#[kernel(helper)] {helper}\n")).concat();
    let mut uncut = HELPERS.map(|helper| format!("#[track_caller] {helper}\n")).concat();
    let mut cases = String::new();
    for index in 0..count {
        let local = GROUPS[index as usize % GROUPS.len()];
        let body = generator::body(seed << 32 | index, local);
        let sizes = format!("{local:?}").replace(['[', ']'], "");
        let size = if index % 2 == 0 { format!("local_size({sizes}), ") } else { String::new() };
        let plain: String = body.split(['«', '»']).step_by(2).collect();
        let (name, traced) = (format!("kernel{index}"), body.replace(['«', '»'], ""));
        let _ = writeln!(cut, "#[kernel({size}uses(total_unless, sub_total_unless, odd_part))]");
        let _ = writeln!(cut, "pub fn {name}({PARAMETERS}) {{\n{plain}}}");
        let _ = writeln!(uncut, "pub fn {name}({PARAMETERS}) {{\n{traced}}}");
        let _ = writeln!(
            cases,
            "Case {{ cut: cut::{name}::launch, uncut: uncut::{name}, local: &{local:?}, source: {plain:?} }},"
        );
    }
    let text = format!(
        "mod cut {{ use gentype::prelude::*; use CLK_LOCAL_MEM_FENCE as FENCE;\n{cut}}}
         mod uncut {{ use crate::executor::*;\n{uncut}}}
         pub const CASES: &[Case] = &[\n{cases}];"
    );
    let folder = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(Path::new(&folder).join("kernels.rs"), text).expect("OUT_DIR can be written");
}
