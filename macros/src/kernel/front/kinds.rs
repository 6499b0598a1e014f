//! Tells from spelling which values are slices or memory, since indexing memory must be rewritten.

use crate::kernel::builtins::Builtin;
use crate::kernel::ir::{Expr, Kind, Op, Variable};

pub fn kind_of(expr: &Expr, variables: &[Variable]) -> Kind {
    match evident_kind(expr, variables) {
        Kind::Other if passes_on_memory(expr, variables) => Kind::MaybeMemory,
        kind => kind,
    }
}

fn evident_kind(expr: &Expr, variables: &[Variable]) -> Kind {
    let expr = expr.bare();
    let is_memory = |handle| evident_kind(handle, variables) == Kind::Memory;
    match (&expr.op, &expr.operands[..]) {
        (Op::Variable(variable, _), _) => variables[*variable].kind,
        (Op::Local, _) => Kind::Memory,
        (Op::Handle, [handle, _]) if is_memory(handle) => Kind::Memory,
        (Op::Method(name, _), [handle, _]) if name == "at" && is_memory(handle) => Kind::Memory,
        (Op::Borrow(..), [place]) => match place.bare() {
            Expr { op: Op::Index(Kind::Slice), operands, .. } if operands[1].is_range() => {
                Kind::Slice
            }
            _ => Kind::Other,
        },
        _ => Kind::Other,
    }
}

/// Whether the expression names memory other than to access it.
fn passes_on_memory(expr: &Expr, variables: &[Variable]) -> bool {
    match &expr.op {
        Op::Variable(variable, _) => variables[*variable].kind.may_be_memory(),
        Op::Local => true,
        Op::Index(Kind::Memory) | Op::Sync(_) | Op::Helper(_) => false,
        Op::Index(_) => passes_on_memory(&expr.operands[0], variables),
        Op::Method(name, _) if name == "len" || name == "is_empty" || name == "load" => false,
        Op::Call(_) if Builtin::called_by(expr).is_some_and(|builtin| builtin.takes_memory()) => {
            false
        }
        _ => expr.operands.iter().any(|operand| passes_on_memory(operand, variables)),
    }
}
