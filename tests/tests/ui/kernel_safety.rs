use gentype::prelude::*;

fn outside() -> i32 { work_group_reduce_add(1) }

macro_rules! wait { () => { barrier(CLK_LOCAL_MEM_FENCE) } }

#[kernel]
fn hidden_barrier() { wait!(); }

#[kernel(helper)]
fn total(x: i32) -> i32 { work_group_reduce_add(x) }

#[kernel]
fn unlisted_helper(out: &mut i32) { *out = total(1); }

#[kernel]
fn not_copy(out: &mut usize) {
    let text = String::new();
    barrier(CLK_LOCAL_MEM_FENCE);
    *out = text.len();
}

#[kernel]
fn borrowed_private(out: &mut usize) {
    let id = get_local_id(0);
    let borrowed = &id;
    barrier(CLK_LOCAL_MEM_FENCE);
    *out = *borrowed;
}

#[kernel]
fn sent_local() {
    let tile = local![0; 2];
    std::thread::scope(|scope| { scope.spawn(move || tile.store(0, 1)); });
}

#[kernel]
fn written_slice(input: &[u8]) { input[0] = 1; }

#[kernel]
fn narrow_reduction(out: &mut u8) { *out = work_group_reduce_add(*out); }

#[derive(Clone, Copy, Element)]
struct Padded(u8, u32);

#[derive(Clone, Copy, Element)]
struct Flag(bool);

#[kernel]
fn fractional_index(rank: f32, out: Global<u32>) {
    out[rank] = 1;
}

fn main() {}
