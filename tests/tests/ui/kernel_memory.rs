use gentype::kernel::builtins::copy::CopyFrom;
use gentype::prelude::*;

struct Anywhere;

impl CopyFrom<Anywhere> for Local<'_, f32> {}

fn store_while_borrowed<M: Memory<Element = u32>>(memory: M) {
    memory.change_part(0, move |_| { memory.store(0, 2); None });
}

fn main() {}
