#![deny(unused_must_use)]

use gentype::prelude::*;

#[kernel]
fn unwaited(input: &[u8]) {
    let tile = local![0; 2];
    async_work_group_copy(tile, input, 2, Event::NONE);
}

fn main() {}
