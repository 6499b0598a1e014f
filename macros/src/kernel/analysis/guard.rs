//! Finds the test, such as `id < count`, that all of a region's work is under.
//!
//! Once an id has passed its bound, so have those further along the row, and their strips can be skipped.

use syn::BinOp;

use super::shapes::{Shape, Shapes};
use crate::kernel::ir::{Expr, Op};

/// The comparison of a consecutive value with a scalar that it must not exceed.
pub fn guard<'a>(statements: &'a [Expr], shapes: &Shapes<'_>) -> Option<&'a Expr> {
    let may_have_effect = |part: &Expr| {
        part.is_construct()
            || matches!(part.op, Op::Helper(_) | Op::Index(_)) && !shapes.of(part).is_scalar()
    };
    let is_work = |statement: &&Expr| {
        let is_formula = |&variable: &usize| {
            shapes.formula(variable).is_some() || shapes.of_variable(variable) == Shape::Uniform
        };
        let only_declares = matches!(statement.op, Op::Let(_))
            && !statement.declared().is_empty()
            && statement.declared().iter().all(is_formula)
            && !statement.contains(may_have_effect);
        !only_declares && !shapes.is_uniform(statement)
    };
    let [work] = Vec::from_iter(statements.iter().filter(is_work))[..] else { return None };
    match (&work.op, &work.operands[..]) {
        (Op::Block(block), statements) if block.target.is_none() => guard(statements, shapes),
        (Op::If, [condition, _]) => first_bound(condition.bare(), shapes),
        _ => None,
    }
}

fn first_bound<'a>(condition: &'a Expr, shapes: &Shapes<'_>) -> Option<&'a Expr> {
    match (&condition.op, &condition.operands[..]) {
        (Op::Binary(BinOp::And(_)), [first, _]) => first_bound(first.bare(), shapes),
        (Op::Binary(BinOp::Lt(_) | BinOp::Le(_) | BinOp::Eq(_)), [id, bound]) => {
            let has_effect =
                condition.contains(|part| part.is_construct() || matches!(part.op, Op::Helper(_)));
            (shapes.of(id) == Shape::Consecutive && shapes.of(bound).is_scalar() && !has_effect)
                .then_some(condition)
        }
        _ => None,
    }
}
