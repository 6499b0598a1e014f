//! A body as its group runs it: regions, the syncs between them, and the control flow around those.

use proc_macro2::Span;
use syn::Item;

use super::{Expr, Label, Op, Variable, VariableId};

#[derive(Clone)]
pub struct Program {
    pub variables: Vec<Variable>,
    pub result: Option<VariableId>,
    pub label_count: Label,
    /// How many numbers `Op::Start` has used.
    pub iterator_count: usize,
    /// How many numbers `Adapter::ToBit` has used.
    pub predicate_count: usize,
    pub body: Scope,
}

#[derive(Clone, Default)]
pub struct Scope {
    pub items: Vec<Item>,
    pub steps: Vec<Step>,
}

#[derive(Clone)]
pub enum Step {
    /// Statements with no sync, which each active item runs.
    Region(Vec<Expr>),
    /// Starts the scope of a temporary that later steps set.
    Declare(VariableId),
    Sync(Sync),
    /// Each item runs the arm that it has chosen. The arms have consecutive labels, and their end the next.
    Branch {
        choice: VariableId,
        first_label: Label,
        arms: Vec<Scope>,
    },
    Block {
        label: Option<Label>,
        body: Scope,
    },
    Loop {
        label: Label,
        body: Scope,
    },
}

/// A call that the group makes once for all its items.
#[derive(Clone)]
pub struct Sync {
    pub span: Span,
    /// `Op::Sync`, `Op::Local` or `Op::Helper`.
    pub op: Op,
    pub arguments: Vec<VariableId>,
    /// It is the first argument if the call works in place.
    pub result: Option<VariableId>,
}

impl Scope {
    /// Visits each step, and then those inside it.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Step)) {
        for step in &self.steps {
            visit(step);
            match step {
                Step::Branch { arms, .. } => arms.iter().for_each(|arm| arm.walk(visit)),
                Step::Block { body, .. } | Step::Loop { body, .. } => body.walk(visit),
                _ => {}
            }
        }
    }

    /// Visits each operation of each region.
    pub fn walk_code<'a>(&'a self, visit: &mut impl FnMut(&'a Expr)) {
        self.walk(&mut |step| {
            if let Step::Region(statements) = step {
                statements.iter().for_each(|statement| statement.walk(visit));
            }
        });
    }

    pub fn each_region_mut(&mut self, visit: &mut impl FnMut(&mut Vec<Expr>)) {
        for step in &mut self.steps {
            match step {
                Step::Region(statements) => visit(statements),
                Step::Branch { arms, .. } => {
                    arms.iter_mut().for_each(|arm| arm.each_region_mut(visit))
                }
                Step::Block { body, .. } | Step::Loop { body, .. } => body.each_region_mut(visit),
                _ => {}
            }
        }
    }

    /// The id of its last operation.
    pub fn end(&self) -> usize {
        let last = self.steps.iter().rev().find_map(|step| match step {
            Step::Region(statements) => statements.last().map(Expr::end),
            Step::Branch { arms, .. } => arms.iter().map(Self::end).max(),
            Step::Block { body, .. } | Step::Loop { body, .. } => {
                Some(body.end()).filter(|&end| end > 0)
            }
            _ => None,
        });
        last.unwrap_or(0)
    }
}

impl Program {
    /// Numbers the operations from one, in the order of the source. Returns the first unused id.
    pub fn number(&mut self) -> usize {
        fn number(expr: &mut Expr, next: &mut usize) {
            expr.id = *next;
            *next += 1;
            expr.operands.iter_mut().for_each(|operand| number(operand, next));
        }
        let mut next = 1;
        self.body.each_region_mut(&mut |statements| {
            statements.iter_mut().for_each(|statement| number(statement, &mut next));
        });
        next
    }
}
