//! Atomics and collectives, for which our side is a kernel too.

use gentype::kernel::LaunchError;
use gentype::prelude::*;
use gentype_proof::call::{Row, Signature, Values};
use gentype_tests::check::Value;
use gentype_tests::format::{Format, Raw};
use gentype_tests::reference::intrinsics::nearest;

use crate::case::{Case, seeded, type_name};

/// Takes the operands `a` and `b`, a cell for each item, and room for three results each.
type Launch<T> = fn(NdRange<1>, &[T], &[T], &mut [T], &mut [T]) -> Result<(), LaunchError>;

fn launched<T: Raw + Value + 'static>(name: &str, group: usize, launch: Launch<T>) -> Case {
    let ours = move |rows: &[Row]| {
        let [a, b] = [0, 1].map(|at| Vec::from_iter(rows.iter().map(|row| T::from_raw(row[at]))));
        let (range, mut results) = (NdRange::new([rows.len()]).local([group]), a.repeat(3));
        launch(range, &a, &b, &mut a.clone(), &mut results).expect("the launch is valid");
        results.chunks(3).map(|it| [it[0].to_raw(), it[1].to_raw(), it[2].to_raw(), 0]).collect()
    };
    let signature = Signature { operands: <(T, T)>::TYPES, results: <(T, T, T)>::TYPES };
    Case { group: Some(group), ..Case::new(name, signature, Box::new(ours)) }
}

/// The results are what an item's own cell held, what it then holds, and what a cell holds once
/// the whole group has been at it. `call` has `CELL` for the place.
fn atomic(case: Case, is_legacy: bool, call: &str) -> Case {
    let ty = type_name(case.signature.operands[0]);
    let cell = if is_legacy { format!("volatile {ty}") } else { format!("volatile atomic_{ty}") };
    let own = call.replace("CELL", &format!("(global {cell} *)&s_buffer[i]"));
    let shared = call.replace("CELL", &format!("(local {cell} *)&shared"));
    let is_wide = case.signature.operands[0].format.bits() == 64;
    let case = if is_wide { case.needing("cl_khr_int64_extended_atomics") } else { case };
    case.body(format!(
        "local {ty} shared; s_buffer[i] = a; r = {own}; s = s_buffer[i];
         if (get_local_id(0) == 0) shared = a;
         barrier(CLK_LOCAL_MEM_FENCE); {shared}; barrier(CLK_LOCAL_MEM_FENCE); t = shared;"
    ))
}

/// Operations whose total effect is the same in any order.
macro_rules! commuting {
    ($cases:ident, $T:ty, $is_legacy:literal: $($name:ident($($b:ident)?))+) => {$({
        #[kernel]
        fn each(first: &[$T], second: &[$T], cells: Global<$T>, results: &mut [$T]) {
            let shared = local![0 as $T; 1];
            let i = get_global_id(0);
            let (a, _b) = (first[i], second[i]);
            $(let $b = _b;)?
            results[0] = $name(&cells[i] $(, $b)?);
            results[1] = cells[i];
            if get_local_id(0) == 0 {
                shared[0] = a;
            }
            barrier(CLK_LOCAL_MEM_FENCE);
            $name(&shared[0] $(, $b)?);
            barrier(CLK_LOCAL_MEM_FENCE);
            results[2] = shared[0];
        }
        let call = concat!(stringify!($name), "(CELL", $(", ", stringify!($b),)? ")");
        $cases.push(atomic(launched(stringify!($name), 16, each::launch), $is_legacy, call));
    })+};
}

/// A kernel whose items work out their three results from `$a`, `$b` and a `$cell` that holds `$a`.
macro_rules! item_case {
    ($name:expr, $group:expr, $T:ty, |$a:ident, $b:ident, $cell:ident| $results:expr) => {{
        #[kernel]
        fn each(first: &[$T], second: &[$T], cells: Global<$T>, results: &mut [$T]) {
            let ($a, $b) = (first[get_global_id(0)], second[get_global_id(0)]);
            let $cell = cells.at(get_global_id(0));
            let three: [$T; 3] = $results;
            results.copy_from_slice(&three);
        }
        launched($name, $group, each::launch)
    }};
}

pub fn atomics() -> Vec<Case> {
    let mut cases = Vec::new();
    for_each_type! {
        types(i32, u32, i64, u64), widths(scalar);
        commuting!(cases, Gen, false: atomic_fetch_add(b) atomic_fetch_sub(b) atomic_fetch_min(b)
            atomic_fetch_max(b) atomic_fetch_and(b) atomic_fetch_or(b) atomic_fetch_xor(b));
    }
    for_each_type! {
        types(i32, u32), widths(scalar);
        commuting!(cases, Gen, true: atomic_add(b) atomic_sub(b) atomic_min(b) atomic_max(b)
            atomic_and(b) atomic_or(b) atomic_xor(b) atomic_inc() atomic_dec());
        let case = item_case!("atomic_cmpxchg", 16, Gen, |a, b, cell| {
            [atomic_cmpxchg(cell, b, !a), atomic_xchg(cell, b), cell.load(0)]
        });
        cases.push(case.body(
            "r = atomic_cmpxchg(&a_buffer[i], b, ~a); s = atomic_xchg(&a_buffer[i], b); t = a_buffer[i];",
        ));
    }
    for_each_type! {
        types(i32, u32, i64, u64, f32, f64), widths(scalar);
        let case = item_case!("atomic_compare_exchange_strong", 16, Gen, |a, b, cell| {
            let mut expected = b;
            let is_swapped = atomic_compare_exchange_strong(cell, &mut expected, Gen::ONE);
            let old = atomic_exchange(cell, if is_swapped { a } else { b });
            [expected, old, atomic_load(cell)]
        });
        cases.push(case.needing("cl_khr_int64_extended_atomics").body(
            "global atomic_$name *cell = (global atomic_$name *)&a_buffer[i];
             r = b; bool is_swapped = atomic_compare_exchange_strong(cell, &r, ($name)1);
             s = atomic_exchange(cell, is_swapped ? a : b); t = atomic_load(cell);",
        ));
    }
    cases
}

/// The order of a sum of floats is open, so they are small whole numbers, whose sums are exact.
/// Signed sums must not overflow. A NaN or a pair of zeros in a minimum is open too.
fn summable(signature: Signature) -> Vec<Row> {
    seeded(signature, |_, format, random| match format {
        Format::Float(_) => nearest(format, f64::from(random.offset(20))),
        Format::Signed(_) => format.wrap(format.integer(random.value(format)) >> 7),
        Format::Unsigned(_) => random.value(format),
    })
}

fn collective(case: Case, calls: [&str; 3]) -> Case {
    let is_sub_group = case.name.starts_with("sub_group");
    let [r, s, t] = calls;
    case.inputs(summable).body(format!("r = {r}; s = {s}; t = {t};")).needing(match is_sub_group {
        true => "__opencl_c_subgroups",
        false => "__opencl_c_work_group_collective_functions",
    })
}

/// A reduction and its two scans, in groups of this size.
macro_rules! folds {
    ($cases:ident, $T:ty, $group:literal: $($reduce:ident $inclusive:ident $exclusive:ident,)+) => {$({
        let case = item_case!(stringify!($reduce), $group, $T, |a, _b, _cell| {
            [$reduce(a), $inclusive(a), $exclusive(a)]
        });
        let calls = [stringify!($reduce(a)), stringify!($inclusive(a)), stringify!($exclusive(a))];
        $cases.push(collective(case, calls));
    })+};
}

/// A broadcast, and the two votes.
macro_rules! votes {
    ($cases:ident, $T:ty, $group:literal: $broadcast:ident $all:ident $any:ident) => {
        let case = item_case!(stringify!($broadcast), $group, $T, |a, b, _cell| {
            let (all, any) = ($all(a != <$T>::literal(7)), $any(a == b));
            [$broadcast(a, 21usize), <$T>::literal(i32::from(all)), <$T>::literal(i32::from(any))]
        });
        let calls = [
            stringify!($broadcast(a, 21)),
            stringify!($all(a != 7) != 0),
            stringify!($any(a == b) != 0),
        ];
        $cases.push(collective(case, calls));
    };
}

/// Sub-groups are compared in groups of 32, which both runtimes can make a single sub-group.
pub fn collectives() -> Vec<Case> {
    let mut cases = Vec::new();
    for_each_type! {
        types(i32, u32, i64, u64, floats), widths(scalar);
        folds!(cases, Gen, 80:
            work_group_reduce_add work_group_scan_inclusive_add work_group_scan_exclusive_add,
            work_group_reduce_min work_group_scan_inclusive_min work_group_scan_exclusive_min,
            work_group_reduce_max work_group_scan_inclusive_max work_group_scan_exclusive_max,
        );
        folds!(cases, Gen, 32:
            sub_group_reduce_add sub_group_scan_inclusive_add sub_group_scan_exclusive_add,
            sub_group_reduce_min sub_group_scan_inclusive_min sub_group_scan_exclusive_min,
            sub_group_reduce_max sub_group_scan_inclusive_max sub_group_scan_exclusive_max,
        );
        votes!(cases, Gen, 80: work_group_broadcast work_group_all work_group_any);
        votes!(cases, Gen, 32: sub_group_broadcast sub_group_all sub_group_any);
    }
    cases
}
