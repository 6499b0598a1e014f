//! Compiles our side of each row.

fn main() {
    gentype_gpu_build::ptx("kernels");
    gentype_gpu_build::ptx("ports");
}
