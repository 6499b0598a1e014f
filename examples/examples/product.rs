//! Multiplies two matrices in tiles, and checks the result. The code is in `src/kernels`.

fn main() -> std::process::ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let outcome = gentype_examples::kernels::product::run(&arguments, &mut std::io::stdout());
    gentype_examples::exit("product", outcome)
}
