//! Moves the loads of a stretch's first statement, and its last store, out to where they run in strips.
//!
//! Each check of an index is an exit from the stretch's loop over the lanes. With none left, LLVM can
//! vectorise the functions that it inlines there. A load moves ahead of a call only if it is from a
//! slice, which nothing can change. Then only its panic can come earlier.
//!
//! ```text
//! stretch { out[i] = f(xs[i]) }      let a = xs[i]; stretch { let b = f(a) }; out[i] = b
//! ```

use syn::{BinOp, UnOp};

use super::simplify::Simplifier;
use crate::kernel::ir::{Expr, Kind, Op};

#[derive(Default)]
struct Loads {
    declarations: Vec<Expr>,
    /// Whether code that may write memory comes before the next load.
    follow_a_call: bool,
}

impl Simplifier<'_> {
    /// Takes the loads that a statement is sure to make, and returns their declarations.
    pub fn take_loads(&mut self, statement: &mut Expr) -> Vec<Expr> {
        let is_simple = |part: &Expr| {
            matches!(part.op, Op::Variable(..) | Op::Field(_) | Op::Unary(_) | Op::Paren)
        };
        let mut loads = Loads::default();
        match (&statement.op, &mut statement.operands[..]) {
            _ if !statement.attributes.is_empty() => false,
            // rustc looks at such a place first, and it may settle the type of an index.
            (Op::Assign(None), [place, _])
                if !is_in(place, Kind::Memory) && place.contains(|part| !is_simple(part)) =>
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
        loads.declarations
    }

    /// Takes an expression that is used by value. Returns whether later loads may move ahead of what remains.
    fn gather_loads(&mut self, value: &mut Expr, loads: &mut Loads) -> bool {
        if !value.attributes.is_empty() {
            return false;
        }
        let is_load = is_in(value, Kind::Slice) || is_in(value, Kind::Memory);
        if is_load && self.only_compute(std::slice::from_ref(value)) {
            if loads.follow_a_call && !is_unchanging(value) {
                return false;
            }
            let loaded = self.function.temporary(value.start(), Kind::Other);
            loads.declarations.push(self.function.declaration(loaded, value.take()));
            *value = self.function.read(loaded);
            return true;
        }
        let (may_call, operands) = match value.op {
            // Any other variable may be getting its type here, which a later index then needs.
            Op::Variable(variable, _) => {
                let variable = &self.function.variables[variable];
                // A call can change a slice that it is lent.
                return variable.is_parameter
                    && !variable.role.is_own()
                    && variable.kind != Kind::Slice;
            }
            Op::Constant(_) | Op::Paren | Op::Cast(_) | Op::Query(_) => (false, 0..),
            Op::Call(_) if value.operands[0].path().is_some() => (true, 1..),
            Op::Unary(UnOp::Neg(_))
            | Op::Binary(BinOp::Add(_) | BinOp::Sub(_) | BinOp::Mul(_) | BinOp::Div(_)) => {
                (true, 0..)
            }
            _ => return false,
        };
        let goes_on =
            value.operands[operands].iter_mut().all(|operand| self.gather_loads(operand, loads));
        loads.follow_a_call |= may_call;
        goes_on
    }

    /// Turns a store of a computed value into a declaration, and returns the store of that variable.
    pub fn take_store(&mut self, statement: &mut Expr) -> Option<Expr> {
        let (Op::Assign(None), [place, value]) = (&statement.op, &mut statement.operands[..])
        else {
            return None;
        };
        let can_wait = statement.attributes.is_empty()
            && is_in(place, Kind::Memory)
            && self.only_compute(std::slice::from_ref(place))
            && matches!(
                value.bare().op,
                Op::Call(_) | Op::Method(..) | Op::Binary(_) | Op::Cast(_)
            );
        if !can_wait {
            return None;
        }
        let result = self.function.temporary(value.start(), Kind::Other);
        self.function.variables[result].is_element = true;
        let value = std::mem::replace(value, self.function.read(result));
        let declaration = self.function.declaration(result, value.into_bare());
        Some(std::mem::replace(statement, declaration))
    }
}

/// Whether it is an element of a buffer of this kind, or a field of one.
fn is_in(place: &Expr, buffer: Kind) -> bool {
    match place.op {
        Op::Field(_) => is_in(&place.operands[0], buffer),
        Op::Index(kind) => kind == buffer,
        _ => false,
    }
}

/// Whether no call that is given only values can change what a load gives.
fn is_unchanging(load: &Expr) -> bool {
    !load.contains(|part| match &part.op {
        Op::Index(kind) => *kind != Kind::Slice,
        Op::Field(_) => !part.operands[0].is_projection(),
        Op::Call(_) | Op::Method(..) | Op::Unary(UnOp::Deref(_)) => true,
        _ => false,
    })
}
