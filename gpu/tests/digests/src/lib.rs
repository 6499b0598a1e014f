//! The digest test's own code, inside a kernel.

#![no_std]

use gentype::prelude::*;
use gentype_digest::SUITES;

/// The most functions that a family has.
pub const PARTS: usize = 1024;

/// Each group runs one family of a suite, and gives each of its functions' digests.
#[kernel(local_size(1))]
pub fn parts(suite: usize, digests: &mut [u64; PARTS]) {
    let mut places = digests.iter_mut();
    SUITES[suite].families[get_global_id(0)]
        .each_part(|part| *places.next().unwrap() = part.digest);
}
