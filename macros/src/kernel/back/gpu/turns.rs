//! Where the threads of a warp meet, so that they find the same active items as a CPU does.
//!
//! Each sync and each loop around one has a position, and the threads at the least go first.

use proc_macro2::TokenStream;

use crate::kernel::analysis::effects::Helpers;
use crate::kernel::analysis::helpers::{Called, called};
use crate::kernel::builtins::syncs::Sync;
use crate::kernel::ir::{Expr, Function, Op};

/// An expression for whether the function or a helper of its has a non-uniform sync. It is `None`
/// if none evidently has. Recursion exhausts `__depth`, and then counts as having one.
pub fn are_needed(function: &Function) -> Option<TokenStream> {
    let is_non_uniform = |part: &Expr| matches!(&part.op, Op::Sync(name) if Sync::named(&name.to_string()).is_some_and(|sync| sync.is_non_uniform));
    let Called { paths, imports, may_be_out_of_reach } = called(function);
    if function.body.contains(is_non_uniform) || may_be_out_of_reach && !paths.is_empty() {
        return Some(hidden!(true));
    }
    (!paths.is_empty())
        .then(|| hidden!({ #(#imports)* __depth == 0 #(|| #paths::__takes_turns(__depth - 1))* }))
}

/// Gathers the syncs and the bodies of loops, in the order of their positions.
pub fn in_order<'a>(expr: &'a Expr, meetings: &mut Vec<&'a Expr>) {
    let mut operands = Vec::from_iter(&expr.operands);
    // A place is found after its value, and a condition is tested again after the body.
    if matches!(expr.op, Op::Assign(_) | Op::While(_)) {
        operands.reverse();
    }
    operands.into_iter().for_each(|operand| in_order(operand, meetings));
    match expr.op {
        // A thread that starts the next turn waits for those that are still in this one.
        Op::Loop(_) | Op::While(_) | Op::For(..) if Helpers::AsSyncs.has_sync(expr) => {
            meetings.extend(expr.operands.last())
        }
        _ if Helpers::AsSyncs.is_sync(expr) => meetings.push(expr),
        _ => {}
    }
}
