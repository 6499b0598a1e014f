//! Solves Kepler's equation with dual numbers. The code is in `src/dual.rs` and `src/kepler`.

fn main() -> std::process::ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let outcome = gentype_examples::kepler::run(&arguments, &mut std::io::stdout());
    gentype_examples::exit("kepler", outcome)
}
