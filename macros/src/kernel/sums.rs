//! Finds the loops that are faster if all items take each turn together.
//!
//! LLVM vectorises only an innermost loop, and not one that sums floats. With a cut in each turn,
//! the innermost loop is the one over the items.

use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr};

use super::builtins::name_of;
use super::resolve::assigns;
use crate::body::unwrapped;

/// The starts of the names of built-ins that cost far more than keeping a variable in a slot.
const COSTLY: [&str; 13] = [
    "acos", "asin", "atan", "cbrt", "cosh", "erf", "exp", "hypot", "log", "pow", "rsqrt", "sqrt",
    "tanh",
];

#[derive(Default)]
struct Survey {
    is_costly: bool,
    changes_variable: bool,
    /// It has a loop of its own, or writes elements, which LLVM may do as vectors already.
    is_unsuitable: bool,
}

/// Whether a loop with this body gathers the results of costly functions in variables.
pub fn is_costly_sum(body: &mut Block) -> bool {
    let mut survey = Survey::default();
    survey.visit_block_mut(body);
    survey.is_costly && survey.changes_variable && !survey.is_unsuitable
}

impl Survey {
    fn write(&mut self, place: &Expr) {
        match unwrapped(place) {
            Expr::Path(_) => self.changes_variable = true,
            Expr::Unary(pointee) => self.write(&pointee.expr),
            Expr::Field(field) => self.write(&field.base),
            _ => self.is_unsuitable = true,
        }
    }
}

impl VisitMut for Survey {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        match &*expr {
            Expr::ForLoop(_) | Expr::While(_) | Expr::Loop(_) => return self.is_unsuitable = true,
            Expr::Assign(assignment) => self.write(&assignment.left),
            Expr::Binary(binary) if assigns(&binary.op) => self.write(&binary.left),
            Expr::Call(call) => {
                let name = name_of(call).map(ToString::to_string).unwrap_or_default();
                let name = name.trim_start_matches("half_").trim_start_matches("native_");
                self.is_costly |= crate::body::is_numeric_builtin(name)
                    && COSTLY.iter().any(|start| name.starts_with(start));
            }
            _ => {}
        }
        visit_mut::visit_expr_mut(self, expr);
    }
}
