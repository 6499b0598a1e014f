//! Keeps the small values of an array, and checks the result. The code is in `src/kernels`.

fn main() -> std::process::ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let outcome = gentype_examples::kernels::compact::run(&arguments, &mut std::io::stdout());
    gentype_examples::exit("compact", outcome)
}
