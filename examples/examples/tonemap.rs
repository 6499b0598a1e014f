//! Applies a film-like tone curve to a picture. The code is in `src/tonemap`.

fn main() -> std::process::ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let outcome = gentype_examples::tonemap::run(&arguments, &mut std::io::stdout());
    gentype_examples::exit("tonemap", outcome)
}
