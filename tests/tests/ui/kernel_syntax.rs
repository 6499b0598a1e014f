use gentype::prelude::*;

#[kernel(fast)]
fn unknown_option() {}

#[kernel(local_size(1, 1, 1, 1))]
fn four_dimensions() {}

#[kernel(helper, local_size(4))]
fn sized_helper() {}

#[kernel]
fn bodiless();

#[kernel]
unsafe fn qualified() {}

#[kernel]
fn returning() -> u32 { 1 }

#[kernel]
fn method(&self) {}

#[kernel]
fn pattern((a, b): (u8, u8)) {}

#[kernel]
fn passed_local(tile: Local<u8>) {}

#[kernel(helper)]
fn borrowing_helper(x: &mut u8) {}

#[kernel]
fn repointed(mut x: &mut u8) {}

#[kernel]
fn in_let_else() { let 0 = get_local_id(0) else { barrier(CLK_LOCAL_MEM_FENCE); return }; }

#[kernel]
fn under_cfg() { #[allow(unused)] #[cfg(test)] barrier(CLK_LOCAL_MEM_FENCE); }

#[kernel]
fn in_guard() { match 1 { 1 if work_group_all(true) => {} _ => {} } }

#[kernel]
fn in_closure() { let _ = || work_group_all(true); }

#[kernel]
fn in_chain() { if let Some(x) = Some(true) && work_group_all(x) {} }

#[kernel]
fn missing_argument() { work_group_broadcast(1); }

#[kernel]
fn listed_local() { let tile = local![1, 2]; }

#[kernel]
fn nested_local() { if true { let tile = local![0; 2]; } }

#[kernel]
fn sliced(out: Global<u8>) { let _ = out[1..]; }

#[kernel]
fn borrowed_element() { let tile = local![0; 2]; let _ = &mut tile[0]; }

#[kernel]
fn pattern_macro() { let names!() = 1; }

#[kernel]
fn set_later() { let x; barrier(CLK_LOCAL_MEM_FENCE); x = 1; }

#[kernel]
fn conditional_variable() { #[cfg(test)] let x = 1; }

#[kernel]
fn question() { Some(1)?; }

#[kernel]
fn inner_macro() { macro_rules! nothing { () => {} } }

#[derive(Clone, Copy, Element)]
enum Choice { Only }

#[derive(Clone, Copy, Element)]
#[element]
struct BareAttribute(u8);

#[kernel]
fn missing_axis() { get_global_id(); }

fn main() {
    let _ = unknown_option::launch(NdRange::new([1]));
    let _ = local![0; 2];
}
