//! Functions from the IR to the IR.

mod accesses;
mod counters;
mod gathers;
mod hoist;
mod simplify;
mod split;
mod stretches;

use syn::Result;

use super::analysis::effects::{Helpers, Obstacle};
use super::analysis::liveness::liveness;
use super::ir::Function;
use super::ir::steps::Program;

/// The program that runs item by item.
pub fn for_items(function: &Function) -> Result<Program> {
    let mut program = split::split(function.clone(), Helpers::AsSyncs)?;
    program.number();
    Ok(program)
}

/// The program that runs in strips, and the reason for each stretch that it must have.
pub fn for_strips(
    function: &Function,
    helpers: Helpers,
    may_add_stretches: bool,
) -> Result<(Program, Vec<Obstacle>)> {
    let mut function = function.clone();
    counters::around_syncs(&mut function, helpers);
    let mut program = split::split(function, helpers)?;
    let obstacles = stretches::mark(&mut program, helpers);
    program.number();
    if may_add_stretches {
        let liveness = liveness(&program)?;
        gathers::isolate(&mut program, &liveness);
        program.number();
    }
    Ok((program, obstacles))
}
