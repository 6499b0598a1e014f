//! Sums a whole array in place, and checks the result. The code is in `src/kernels`.

fn main() -> std::process::ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let outcome = gentype_examples::kernels::prefix_sum::run(&arguments, &mut std::io::stdout());
    gentype_examples::exit("prefix_sum", outcome)
}
