//! Where variables are used: which outlive their region, and which a piece of code needs or changes.

use std::collections::BTreeSet;

use syn::{Error, Result};

use crate::kernel::ir::steps::{Program, Step};
use crate::kernel::ir::{Expr, Form, Kind, Op, Role, Variable, VariableId};

pub struct Liveness {
    /// Whether a later step uses the variable, so that it needs a slot.
    pub is_kept: Vec<bool>,
    /// The id of the last operation that names each.
    pub last_use: Vec<usize>,
}

pub fn liveness(program: &Program) -> Result<Liveness> {
    let count = program.variables.len();
    let mut facts = Liveness { is_kept: vec![false; count], last_use: vec![0; count] };
    program.body.walk(&mut |step| match step {
        Step::Region(statements) => {
            for variable in inputs_of(statements) {
                facts.is_kept[variable] = program.variables[variable].role == Role::Private;
            }
        }
        Step::Declare(variable) => {
            (facts.is_kept[*variable], facts.last_use[*variable]) = (true, usize::MAX)
        }
        _ => {}
    });
    program.body.walk_code(&mut |expr| {
        expr.named()
            .iter()
            .for_each(|&variable| facts.last_use[variable] = facts.last_use[variable].max(expr.id));
    });
    program.result.into_iter().for_each(|result| facts.last_use[result] = usize::MAX);
    match program
        .variables
        .iter()
        .zip(&facts.is_kept)
        .find(|(variable, is_kept)| **is_kept && variable.is_deferred)
    {
        Some((variable, _)) => Err(Error::new(
            variable.name.span(),
            "this variable is used after a barrier or collective, so give it a value here",
        )),
        None => Ok(facts),
    }
}

/// The variables from outside whose values the statements use.
pub fn inputs_of(statements: &[Expr]) -> BTreeSet<VariableId> {
    let (mut named, mut declared) = (BTreeSet::new(), BTreeSet::new());
    for statement in statements {
        statement.walk(&mut |expr| {
            declared.extend(expr.declared().iter().copied());
            if !matches!(expr.op, Op::Set(_) | Op::Choose(..)) {
                named.extend(expr.named().iter().copied());
            }
        });
    }
    &named - &declared
}

/// The variables that the statements may change, or write through if they are `&mut` parameters.
pub fn changed_by(statements: &[Expr], variables: &[Variable]) -> BTreeSet<VariableId> {
    let mut changed = BTreeSet::new();
    statements
        .iter()
        .for_each(|statement| gather_changes(statement, false, variables, &mut changed));
    changed
        .retain(|&variable| variables[variable].may_change() || variables[variable].role.is_own());
    changed
}

/// `is_lent` says whether what is around the expression could take it by `&mut`.
fn gather_changes(
    expr: &Expr,
    is_lent: bool,
    variables: &[Variable],
    changed: &mut BTreeSet<VariableId>,
) {
    let by_reference = |pattern: &Expr| match &pattern.op {
        Op::Let(pattern) | Op::Test(pattern) | Op::Arm(pattern) => {
            crate::tokens::mentions(&pattern.syntax, "ref")
        }
        _ => false,
    };
    // How many of the operands, from the first, are lent.
    let lent = match &expr.op {
        Op::Variable(variable, _) if is_lent => return changed.extend([variable]),
        Op::Opaque(opaque) if opaque.form == Form::UnknownMacro => {
            return changed.extend(&opaque.mentions);
        }
        // A store to memory leaves its handle alone.
        Op::Index(Kind::Memory) => 0,
        Op::Method(name, _) if name == "len" || name == "is_empty" => 0,
        _ if expr.is_projection() => usize::from(is_lent),
        Op::Assign(_) | Op::Borrow(_, true) | Op::Method(..) => 1,
        // As the left side of an assignment, a call or a struct lends its members.
        Op::Call(_) | Op::Tuple | Op::Array | Op::Opaque(_) if is_lent => usize::MAX,
        Op::Call(_) => 1,
        Op::Opaque(opaque) => {
            usize::from(matches!(&opaque.form, Form::Macro(name) if name.starts_with("write")))
        }
        Op::Match => usize::from(expr.operands.iter().any(by_reference)),
        _ => usize::from(by_reference(expr)),
    };
    for (index, operand) in expr.operands.iter().enumerate() {
        let is_reborrowed = !expr.is_projection()
            && operand.variable().is_some_and(|it| variables[it].role.is_own());
        gather_changes(operand, index < lent || is_reborrowed, variables, changed);
    }
}
