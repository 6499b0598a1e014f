//! Four classic jobs for kernels. `docs/porting.md` has the OpenCL C of three.

pub mod compact;
pub mod equalise;
pub mod prefix_sum;
pub mod product;

use std::ffi::OsString;

/// A program's one optional argument: a size from 1 to `most`.
pub fn size(arguments: &[OsString], default: usize, most: usize) -> Result<usize, String> {
    let given = match arguments {
        [] => Some(default),
        [size] => size.to_str().and_then(|size| size.parse().ok()),
        _ => None,
    };
    given
        .filter(|size| (1..=most).contains(size))
        .ok_or(format!("give one size from 1 to {most}, or none for {default}"))
}
