//! Moves the first loads and the last store of a stretch out of it, where they run in strips.
//!
//! Each check of an index is an exit from the stretch's loop over the lanes. With none left, LLVM can
//! vectorise the functions that it inlines there. Each item does everything in the same order as before.
//!
//! ```text
//! stretch { out[i] = f(xs[i]) }      let a = xs[i]; stretch { let b = f(a) }; out[i] = b
//! ```

use syn::{BinOp, UnOp};

use super::simplify::Simplifier;
use crate::kernel::ir::{Expr, Kind, Op};

impl Simplifier<'_> {
    /// Takes the loads that a statement starts with, and returns their declarations.
    pub fn take_loads(&mut self, statement: &mut Expr) -> Vec<Expr> {
        let mut loads = Vec::new();
        match (&statement.op, &mut statement.operands[..]) {
            _ if !statement.attributes.is_empty() => false,
            // rustc looks at such a place first, and it may settle the type of an index.
            (Op::Assign(None), [place, _])
                if !is_in(place, &[Kind::Memory])
                    && place.contains(|part| {
                        !matches!(
                            part.op,
                            Op::Variable(..) | Op::Field(_) | Op::Unary(_) | Op::Paren
                        )
                    }) =>
            {
                false
            }
            (Op::Let(_) | Op::Set(_), [value]) | (Op::Assign(None), [_, value]) => {
                // A pattern may bind a part of a place without loading it.
                !value.bare().is_projection() && self.gather_loads(value, &mut loads)
            }
            (Op::Call(_), _) => self.gather_loads(statement, &mut loads),
            _ => false,
        };
        loads
    }

    /// Takes a value that is used by value. Returns whether later loads may move ahead of what remains.
    fn gather_loads(&mut self, value: &mut Expr, loads: &mut Vec<Expr>) -> bool {
        if !value.attributes.is_empty() {
            return false;
        }
        if is_in(value, &[Kind::Slice, Kind::Memory])
            && self.only_compute(std::slice::from_ref(value))
        {
            let loaded = self.function.temporary(value.start(), Kind::Other);
            loads.push(self.function.declaration(loaded, value.take()));
            *value = self.function.read(loaded);
            return true;
        }
        let is_inert = match value.op {
            // Any other variable may be getting its type here, which a later index then needs.
            Op::Variable(variable, _) => self.function.variables[variable].is_parameter,
            Op::Constant(_) | Op::Paren | Op::Cast(_) | Op::Query(_) => true,
            Op::Call(_)
            | Op::Unary(UnOp::Neg(_))
            | Op::Binary(BinOp::Add(_) | BinOp::Sub(_) | BinOp::Mul(_) | BinOp::Div(_)) => false,
            _ => return false,
        };
        let has_callee = matches!(value.op, Op::Call(_));
        if has_callee && value.operands[0].path().is_none() {
            return false;
        }
        let operands = &mut value.operands[usize::from(has_callee)..];
        operands.iter_mut().all(|operand| self.gather_loads(operand, loads)) && is_inert
    }

    /// Turns a store of a call's result into a declaration, and returns the store of that variable.
    pub fn take_store(&mut self, statement: &mut Expr) -> Option<Expr> {
        let (Op::Assign(None), [place, call]) = (&statement.op, &mut statement.operands[..]) else {
            return None;
        };
        let can_wait = statement.attributes.is_empty()
            && is_in(place, &[Kind::Memory])
            && self.only_compute(std::slice::from_ref(place))
            && matches!(call.op, Op::Call(_))
            && call.operands[0].path().is_some()
            && self.only_compute(&call.operands[1..]);
        if !can_wait {
            return None;
        }
        let result = self.function.temporary(call.start(), Kind::Other);
        self.function.variables[result].is_element = true;
        let call = std::mem::replace(call, self.function.read(result));
        let declaration = self.function.declaration(result, call);
        Some(std::mem::replace(statement, declaration))
    }
}

/// Whether it is an element of a buffer of one of these kinds, or a field of one.
fn is_in(place: &Expr, kinds: &[Kind]) -> bool {
    match place.op {
        Op::Field(_) => is_in(&place.operands[0], kinds),
        Op::Index(kind) => kinds.contains(&kind),
        _ => false,
    }
}
