//! Writes the random kernels that `tests/kernels/generated.rs` checks, and those of `races/barriers.rs`.
//!
//! `GENTYPE_KERNELS=seed,count` chooses others than the usual ones.

#[path = "build/barriers.rs"]
mod barriers;
#[path = "build/generator.rs"]
mod generator;

use std::fmt::Write;
use std::{env, fs, path::Path};

const PARAMETERS: &str = "input: &[u32], n: u32, out: &mut u32";

/// A debug build runs every kernel item by item, and one in this many in strips too, which are slow to build.
const IN_STRIPS_UNOPTIMISED: u64 = 16;

/// The sizes of groups. The last two have three sub-groups, and in the last those end within rows.
/// Their number is odd, so that each is tried with and without `local_size`.
const GROUPS: [&[usize]; 5] = [&[6], &[4, 3], &[4, 3, 2], &[70], &[11, 7]];

/// Helpers that a whole group or a whole sub-group must call, one whose barrier no item reaches, and
/// one with no sync.
const HELPERS: [&str; 4] = [
    "fn total_unless(skip: bool, x: u32) -> u32 { if skip { return x; } work_group_reduce_add(x) ^ x }",
    "fn sub_total_unless(skip: bool, x: u32) -> u32 { if skip { return 9; } sub_group_reduce_add(x) }",
    "fn odd_part(mut x: u32) -> u32 {
        while x != 0 { if x % 2 == 1 { return x; } if get_local_id(0) > 999 { barrier(FENCE); } x /= 2; }
        7
    }",
    "fn steps(from: u32, to: u32) -> u32 {
        let mut x = from % 32;
        for turn in 0..to % 8 { if x == turn { return turn; } x = (x * 5 + 1) % 32; }
        x
    }",
];

fn main() {
    println!("cargo::rerun-if-env-changed=GENTYPE_KERNELS");
    let choice = env::var("GENTYPE_KERNELS").unwrap_or_else(|_| "2,30".to_owned());
    let (seed, count): (u64, u64) = choice
        .split_once(',')
        .and_then(|(seed, count)| seed.parse().ok().zip(count.parse().ok()))
        .expect("GENTYPE_KERNELS is `seed,count`");

    let helpers =
        |attribute: &str| HELPERS.map(|helper| format!("{attribute} {helper}\n")).concat();
    let (mut strips, mut items) =
        (helpers("#[kernel(helper, __strips)]"), helpers("#[kernel(helper, __items)]"));
    let (mut threads, mut cases) = (helpers("#[track_caller]"), String::new());
    let is_optimised = env::var_os("CARGO_CFG_DEBUG_ASSERTIONS").is_none();
    for index in 0..count {
        let local = GROUPS[index as usize % GROUPS.len()];
        let body = generator::body(seed << 32 | index, local);
        let sizes = format!("{local:?}").replace(['[', ']'], "");
        let size = if index % 2 == 0 { format!("local_size({sizes}), ") } else { String::new() };
        let plain: String = body.split(['«', '»']).step_by(2).collect();
        let (name, traced) = (format!("kernel{index}"), body.replace(['«', '»'], ""));
        let kernel = |back_end: &str| {
            format!(
                "#[kernel({back_end}, {size}uses(total_unless, sub_total_unless, odd_part, steps))]
                 pub fn {name}({PARAMETERS}, shared: Global<u32>) {{\n{plain}}}\n"
            )
        };
        let mut launches = format!("items::{name}::launch");
        items += &kernel("__items");
        if is_optimised || index % IN_STRIPS_UNOPTIMISED == 0 {
            strips += &kernel("__strips");
            let _ = write!(launches, ", strips::{name}::launch, items::{name}::check");
        }
        let _ =
            writeln!(threads, "pub fn {name}({PARAMETERS}, mut shared: Shared<'_>) {{\n{traced}}}");
        let _ = writeln!(
            cases,
            "Case {{ launches: &[{launches}], on_a_thread: threads::{name}, local: &{local:?}, source: {plain:?} }},"
        );
    }
    let imports = "use gentype::prelude::*; use super::unseen;";
    let [strips, items] = [strips, items]
        .map(|code| code.replace("FENCE", "CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE"));
    let text = format!(
        "fn unseen(x: u32) -> u32 {{ x ^ 5 }}
         mod strips {{ {imports}\n{strips}}}
         mod items {{ {imports}\n{items}}}
         mod threads {{ use crate::executor::*; use super::unseen;\n{threads}}}
         pub const CASES: &[Case] = &[\n{cases}];"
    );
    let folder = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    for (name, text) in [("kernels.rs", text), ("barriers.rs", barriers::copies())] {
        fs::write(Path::new(&folder).join(name), text).expect("OUT_DIR can be written");
    }
}
