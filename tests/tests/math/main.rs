//! The math functions that cannot be exact, against a precise reference, on every instruction set.
//!
//! The programs in `proof/` share `arguments`, `call` and `contract`.

mod arguments;
mod call;
mod contract;
mod exact_results;
mod functions;
mod instruction_sets;
mod rounded;
mod subject;
