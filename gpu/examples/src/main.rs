//! Runs the prefix sum, the compaction, the product and the equaliser on a GPU and on the CPU, and compares the bits.
//! An argument sets the side of the matrices, and with it the length of the sum.

mod launches;

use std::error::Error;
use std::process::ExitCode;
use std::time::Duration;

use gentype_examples::kernels::{self, compact, equalise, prefix_sum, product};
use gentype_examples::picture::Picture;
use gentype_gpu::{Gpu, include_ptx};

fn main() -> ExitCode {
    gentype_examples::exit("gpu", run().map_err(|error| error.to_string()))
}

fn run() -> Result<(), Box<dyn Error>> {
    let n = kernels::size(&Vec::from_iter(std::env::args_os().skip(1)), 1000, 4096)?;
    let gpu = Gpu::new()?;
    let module = gpu.load(include_ptx!("kernels"))?;
    let mut before = Duration::ZERO;
    let mut report = |name: &str, is_same: bool| {
        let time = module.busy_time() - std::mem::replace(&mut before, module.busy_time());
        if is_same {
            println!("{name}: {time:.2?} on the {}, with the CPU's bits", gpu.name());
        }
        is_same.then_some(()).ok_or(format!("{name} differs from the CPU's"))
    };

    let noise = |index: usize| (index as u32).wrapping_mul(2_654_435_761);
    let mut values = Vec::from_iter((0..10 * n * n + 1).map(noise));
    let mut on_card = gpu.upload(&values)?;
    launches::prefix_sum(&module, &mut on_card)?;
    prefix_sum::prefix_sum(&mut values)?;
    report("prefix sum", gpu.download(&on_card)? == values)?;
    report(
        "compaction",
        launches::compact(&module, &values, 1 << 30)? == compact::compact(&values, 1 << 30)?,
    )?;

    // Nearly every sum is rounded, so that any other order would show.
    let matrix =
        |first| Vec::from_iter((first..first + n * n).map(|at| noise(at) as f32 / 3e9 - 0.7));
    let (a, b) = (matrix(0), matrix(n * n));
    let bits = |product: Vec<f32>| product.into_iter().map(f32::to_bits);
    report(
        "product",
        bits(launches::product(&module, n, &a, &b)?).eq(bits(product::product(n, &a, &b)?)),
    )?;

    let picture = Picture::draw();
    let (planes, [width, height]) =
        (picture.color_planes(), [picture.width, picture.height].map(|size| size as usize));
    let on_card = launches::equalise(&module, &planes, [width, height])?;
    Ok(report("equalise", on_card == equalise::equalise(&planes, width, height)?)?)
}

#[test]
fn the_kernels_use_shared_memory_shuffles_and_fused_products() {
    let instructions = [
        "ld.shared",
        "st.shared",
        "barrier.sync",
        "shfl.sync.up",
        "vote.sync.ballot",
        "atom.shared",
        "fma.rn.f32",
        "cvt.rni",
    ];
    for instruction in instructions {
        assert!(include_ptx!("kernels").contains(instruction), "{instruction}");
    }
}
