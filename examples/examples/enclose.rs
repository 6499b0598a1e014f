//! Prints bounds on the sum, mean and norm of some numbers. The code is in `src/enclose`.

fn main() -> std::process::ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let outcome = gentype_examples::enclose::run(&arguments, std::io::stdin(), std::io::stdout());
    gentype_examples::exit("enclose", outcome)
}
