//! Compiles the same kernels that the CPU's examples run.

fn main() {
    gentype_gpu_build::ptx("../../examples/kernels");
}
