//! Finds the part of each region that must run item by item, and simplifies the rest.
//!
//! That is everything from the first obstacle to the last, so that effects which the compiler
//! cannot see keep the order that they have in the reference. A loop is in it whole or not at all.
//!
//! ```text
//! a; if c { b; f(); d; g(); e }      a; if c { b; stretch { f(); d; g() }; e }
//! ```

use super::simplify::Simplifier;
use crate::kernel::analysis::effects::{Helpers, Obstacle, obstacle};
use crate::kernel::ir::steps::Program;
use crate::kernel::ir::{Expr, Form, Function, Op, Opaque, generated};

/// Returns the obstacle of each statement that has one.
pub fn mark(program: &mut Program, helpers: Helpers) -> Vec<Obstacle> {
    let mut function = Function {
        variables: std::mem::take(&mut program.variables),
        result: program.result,
        label_count: program.label_count,
        body: Expr::unit(proc_macro2::Span::call_site()),
    };
    let mut marker = Marker {
        simplifier: Simplifier { function: &mut function, helpers },
        obstacles: Vec::new(),
    };
    program.body.each_region_mut(&mut |statements| {
        marker.mark(statements);
        statements.iter_mut().for_each(|statement| marker.simplifier.statement(statement));
    });
    let obstacles = marker.obstacles;
    program.variables = function.variables;
    obstacles
}

struct Marker<'a> {
    simplifier: Simplifier<'a>,
    obstacles: Vec<Obstacle>,
}

impl Marker<'_> {
    /// What would remain an obstacle if the statement were simplified.
    fn obstacle(&mut self, statement: &Expr) -> Option<Obstacle> {
        let mut simplified = statement.clone();
        self.simplifier.statement(&mut simplified);
        obstacle(&simplified, &self.simplifier.function.variables, self.simplifier.helpers)
    }

    fn mark(&mut self, statements: &mut Vec<Expr>) {
        let blocked = Vec::from_iter(
            (0..statements.len()).filter_map(|at| Some((at, self.obstacle(&statements[at])?))),
        );
        let (Some(&(first, _)), Some(&(mut last, _))) = (blocked.first(), blocked.last()) else {
            return;
        };
        if first == last && self.mark_inside(&mut statements[first]) {
            return;
        }
        if statements[first..=last].iter().any(reaches_end_of_block) {
            last = statements.len() - 1;
        }
        self.obstacles.extend(blocked.into_iter().map(|(_, obstacle)| obstacle));
        let at = generated(statements[first].span);
        let mut inside = Vec::from_iter(statements.drain(first..=last));
        let loads = self.simplifier.take_loads(&mut inside[0]);
        let store =
            if let [only] = &mut inside[..] { self.simplifier.take_store(only) } else { None };
        let stretch = Expr::new(at, Op::Stretch, inside);
        statements.splice(first..first, loads.into_iter().chain([stretch]).chain(store));
    }

    /// Marks a stretch within the statement, if one of its blocks has all the obstacles.
    fn mark_inside(&mut self, statement: &mut Expr) -> bool {
        match &mut statement.op {
            _ if !statement.attributes.is_empty() => false,
            Op::Block(block) if block.target.is_none() && block.items.is_empty() => {
                // Its value is not used.
                block.has_tail = false;
                self.mark(&mut statement.operands);
                true
            }
            Op::If => {
                let blocked = Vec::from_iter(
                    (0..statement.operands.len())
                        .filter(|&at| self.obstacle(&statement.operands[at]).is_some()),
                );
                matches!(blocked[..], [arm @ (1 | 2)] if self.mark_inside(&mut statement.operands[arm]))
            }
            _ => false,
        }
    }
}

/// Whether a statement may leave something behind that has no name: a variable that a macro has
/// declared, or a temporary that a `let` keeps alive.
fn reaches_end_of_block(statement: &Expr) -> bool {
    fn extends_temporary(value: &Expr) -> bool {
        match value.op {
            Op::Borrow(..)
            | Op::Opaque(Opaque { form: Form::UnknownMacro | Form::Macro(_), .. }) => true,
            Op::Method(..) | Op::Binary(_) => false,
            Op::Call(_) if value.operands[0].path().is_none_or(|path| !is_constructor(&path)) => {
                false
            }
            _ => value.operands.iter().any(extends_temporary),
        }
    }
    fn is_constructor(path: &syn::Path) -> bool {
        path.segments
            .last()
            .is_some_and(|last| last.ident.to_string().starts_with(char::is_uppercase))
    }
    match &statement.op {
        Op::Opaque(opaque) => opaque.form == Form::UnknownMacro,
        Op::Let(pattern) => {
            crate::tokens::mentions(&pattern.syntax, "ref")
                || statement.operands.iter().any(extends_temporary)
        }
        _ => false,
    }
}
