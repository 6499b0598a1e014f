//! The example programs. Each file in `examples/` only starts one of them, so that tests can too.

pub mod dual;
pub mod enclose;
pub mod kepler;
pub mod kernels;
pub mod picture;
pub mod tonemap;

use std::process::ExitCode;

/// Turns a program's outcome into its exit status, with any error on one line.
pub fn exit(program: &str, outcome: Result<(), String>) -> ExitCode {
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("{program}: {}", message.trim_end().replace('\n', " "));
            ExitCode::FAILURE
        }
    }
}
