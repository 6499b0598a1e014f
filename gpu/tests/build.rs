//! Compiles the tests' kernels.

use gentype_gpu_build::Build;

fn main() {
    gentype_gpu_build::ptx("kernels");
    let digests = Build::new("digests");
    if cfg!(feature = "every-width") { digests.feature("every-width") } else { digests }.finish();
}
