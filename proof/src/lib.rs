//! What the programs share: the list of math functions, and MPFR's verdict on their results.

#[path = "../../tests/tests/math/arguments.rs"]
pub mod arguments;
#[path = "../../tests/tests/math/call.rs"]
pub mod call;
#[path = "../../tests/tests/math/contract.rs"]
pub mod contract;
pub mod doubles;
mod functions;
pub mod oracle;
