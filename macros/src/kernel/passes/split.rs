//! Splits a body into regions at its syncs. A branch or a loop with a sync inside becomes a step.
//!
//! ```text
//! a; if c { b; barrier(); d }      region { a; if c { choose 0 } else { choose 1 } }
//!                                  branch { region { b }; barrier; region { d } } { }
//! ```

use std::collections::HashMap;
use std::mem::{replace, take};

use proc_macro2::Span;
use quote::quote;
use syn::{Error, Result, parse_quote};

use super::simplify::while_as_loop;
use crate::kernel::analysis::effects::Helpers;
use crate::kernel::front::kind_of;
use crate::kernel::ir::steps::{Program, Scope, Step};
use crate::kernel::ir::{
    Exit, Expr, Form, Function, Kind, Label, Op, Opaque, Pattern, RETURN, Target, VariableId,
    generated,
};

pub fn split(mut function: Function, helpers: Helpers) -> Result<Program> {
    let (body, result) = (function.body.take(), function.result);
    let mut splitter = Splitter {
        function,
        helpers,
        scope: Scope::default(),
        region: Vec::new(),
        labels: HashMap::from([(RETURN, result)]),
        iterator_count: 0,
        predicate_count: 0,
        error: None,
    };
    let body = splitter.nested(|this| this.statements(body, result));
    let Splitter { function, iterator_count, predicate_count, error, .. } = splitter;
    let Function { variables, label_count, .. } = function;
    error.map_or(
        Ok(Program { variables, result, label_count, iterator_count, predicate_count, body }),
        Err,
    )
}

pub(super) struct Splitter {
    pub function: Function,
    pub helpers: Helpers,
    /// The steps of the innermost scope so far.
    scope: Scope,
    /// The statements since the last of those.
    region: Vec<Expr>,
    /// The labels of the steps around, each with the variable that takes the value of an exit.
    labels: HashMap<Label, Option<VariableId>>,
    iterator_count: usize,
    pub predicate_count: usize,
    pub error: Option<Error>,
}

impl Splitter {
    pub fn refuse(&mut self, span: Span, message: &str) {
        self.error.get_or_insert_with(|| Error::new(span, message));
    }

    pub fn has_sync(&self, expr: &Expr) -> bool {
        self.helpers.has_sync(expr)
    }

    /// Adds a statement that has no sync to the region.
    pub fn push(&mut self, mut statement: Expr) {
        self.redirect_exits(&mut statement);
        self.region.push(statement);
    }

    fn end_region(&mut self) {
        if !self.region.is_empty() {
            self.scope.steps.push(Step::Region(take(&mut self.region)));
        }
    }

    /// Ends the region with a step.
    pub fn step(&mut self, step: Step) {
        self.end_region();
        self.scope.steps.push(step);
    }

    /// A temporary that steps from here on can set.
    pub fn declare(&mut self, at: Span) -> VariableId {
        let variable = self.function.temporary(at, Kind::Other);
        self.scope.steps.push(Step::Declare(variable));
        variable
    }

    pub fn set(&mut self, variable: VariableId, value: Expr) -> Expr {
        if kind_of(&value, &self.function.variables).may_be_memory() {
            self.function.variables[variable].kind = Kind::MaybeMemory;
        }
        Expr::new(generated(value.start()), Op::Set(variable), [value])
    }

    /// Turns each exit that goes to a step's label into one from the region.
    fn redirect_exits(&mut self, expr: &mut Expr) {
        expr.operands.iter_mut().for_each(|operand| self.redirect_exits(operand));
        let Op::Exit(Exit { label: Some(label), .. }) = expr.op else { return };
        let Some(&result) = self.labels.get(&label) else { return };
        let (at, value) = (expr.span, expr.operands.pop());
        let first = match result {
            Some(result) => Some(self.set(result, value.unwrap_or_else(|| Expr::unit(at)))),
            None => value,
        };
        let leave = Expr::new(generated(at), Op::Leave(label), []);
        let whole = match first {
            Some(first) => Expr::block(at, [first, leave]),
            None => leave,
        };
        *expr = Expr { attributes: take(&mut expr.attributes), ..whole };
    }

    fn nested(&mut self, inside: impl FnOnce(&mut Self)) -> Scope {
        self.end_region();
        let outer = take(&mut self.scope);
        inside(self);
        self.end_region();
        replace(&mut self.scope, outer)
    }

    /// Splits the statements of a block, with its value going to `result`.
    fn statements(
        &mut self,
        Expr { span, op, operands: mut statements, .. }: Expr,
        result: Option<VariableId>,
    ) {
        let Op::Block(block) = op else { unreachable!("the front end makes a block of each body") };
        self.scope.items.extend(block.items);
        let tail = if block.has_tail { statements.pop() } else { None };
        let tail = tail.or_else(|| match statements.last() {
            // The result needs a type, which this leaves open.
            Some(last) if diverges(last) => result.map(|_| unreachable_at(span)),
            _ => result.map(|_| Expr::unit(span)),
        });
        statements.into_iter().for_each(|statement| self.expression(statement, None));
        tail.into_iter().for_each(|tail| self.expression(tail, result));
    }

    /// Splits a statement, or an expression whose value goes to `result`.
    pub fn expression(&mut self, mut expr: Expr, result: Option<VariableId>) {
        if self.has_sync(&expr) {
            if expr.has_cfg() {
                let message = "`cfg` cannot remove a barrier or collective; use `if cfg!(..)`";
                self.refuse(expr.attributes[0].pound_token.span, message);
            }
            if expr.is_construct() {
                return self.construct(expr, result);
            }
            match (&expr.op, &expr.operands[..]) {
                (Op::Let(_), [_, otherwise]) if self.has_sync(otherwise) => {
                    return self.refuse(
                        otherwise.span,
                        "this `else` cannot hold a barrier or collective; use a `match`",
                    );
                }
                (Op::Let(_), _) => self.hoist(&mut expr.operands[0]),
                _ => self.hoist(&mut expr),
            }
            // All that is left of a barrier.
            if result.is_none() && matches!(expr.op, Op::Tuple) && expr.operands.is_empty() {
                return;
            }
        }
        let statement = match result {
            Some(result) => self.set(result, expr),
            None => expr,
        };
        self.push(statement);
    }

    /// Splits a block, a branch or a loop.
    pub fn construct(&mut self, mut expr: Expr, result: Option<VariableId>) {
        let (at, is_unit) = (expr.span, matches!(expr.op, Op::While(_) | Op::For(..)));
        match expr.op.clone() {
            Op::If | Op::Match => self.branch(expr, result),
            Op::Block(block) => {
                let label = block.target.map(|target| target.label);
                self.labels.extend(label.map(|label| (label, result)));
                let body = self.nested(|this| this.statements(expr, result));
                self.step(Step::Block { label, body });
            }
            Op::Loop(Target { label, .. }) => {
                self.labels.extend([(label, result), (label + 1, None)]);
                let body = self.nested(|this| this.statements(expr.operands.remove(0), None));
                self.step(Step::Loop { label, body });
            }
            Op::While(_) => self.construct(while_as_loop(expr), None),
            Op::For(target, pattern) => self.iteration(at, target, pattern, expr.operands),
            _ => unreachable!("this is no construct"),
        }
        if is_unit && result.is_some() {
            self.expression(Expr::unit(at), result);
        }
    }

    /// A `for` as a `loop` that asks an iterator for each value.
    fn iteration(&mut self, at: Span, target: Target, pattern: Pattern, mut operands: Vec<Expr>) {
        let (body, mut values) = (operands.remove(1), operands.remove(0));
        let (iterator, at) = (self.iterator_count, generated(at));
        self.iterator_count += 1;
        self.hoist(&mut values);
        self.push(Expr::new(generated(values.start()), Op::Start(iterator), [values]));
        let Pattern { syntax, variables } = pattern;
        let some = Pattern {
            syntax: Box::new(parse_quote!(::core::option::Option::Some(#syntax))),
            variables,
        };
        let none = Pattern {
            syntax: Box::new(parse_quote!(::core::option::Option::None)),
            variables: Vec::new(),
        };
        let end =
            Expr::new(at, Op::Exit(Exit { tokens: quote!(break), label: Some(target.label) }), []);
        let turn = [
            Expr::new(at, Op::Next(iterator), []),
            Expr::new(at, Op::Arm(some), [body]),
            Expr::new(at, Op::Arm(none), [end]),
        ];
        self.construct(
            Expr::new(at, Op::Loop(target), [Expr::block(at, [Expr::new(at, Op::Match, turn)])]),
            None,
        );
    }

    /// Ends the region with a copy of the `if` or `match` that only chooses, and then runs its arms.
    fn branch(&mut self, mut choosing: Expr, result: Option<VariableId>) {
        self.hoist(&mut choosing.operands[0]);
        let (at, is_if) = (choosing.span, matches!(choosing.op, Op::If));
        if is_if && choosing.operands.len() == 2 {
            choosing.operands.push(Expr::block(at, []));
        }
        let (choice, mut arms) = (self.declare(at), Vec::new());
        let (test, rest) = choosing.operands.split_at_mut(1);
        for (number, arm) in (0..).zip(rest) {
            let mut bound = Vec::new();
            let body = if is_if {
                if number == 0 {
                    bound_by_condition(&test[0], &mut bound);
                }
                arm
            } else {
                if let [guard, _] = &arm.operands[..] {
                    bound_by_condition(guard, &mut bound);
                    if self.has_sync(guard) {
                        self.refuse(arm.span, "a guard cannot hold a barrier or collective; call it before the `match`");
                    }
                }
                bound.extend(arm.declared());
                arm.operands.last_mut().expect("an arm has a body")
            };
            let choose = Expr::new(generated(at), Op::Choose(choice, number, bound), []);
            arms.push(replace(body, Expr::block(at, [choose])));
        }
        self.push(choosing);
        let first_label = self.function.labels(arms.len() as Label + 1);
        let arms = arms.into_iter().map(|arm| self.nested(|this| this.arm(arm, result))).collect();
        self.step(Step::Branch { choice, first_label, arms });
    }

    /// An arm with no sync stays one piece of ordinary code.
    fn arm(&mut self, body: Expr, result: Option<VariableId>) {
        match &body.op {
            Op::Block(block) if block.target.is_none() && self.has_sync(&body) => {
                self.statements(body, result)
            }
            Op::Block(_) if body.operands.is_empty() && result.is_none() => {}
            _ => self.expression(body, result),
        }
    }
}

fn bound_by_condition(condition: &Expr, bound: &mut Vec<VariableId>) {
    bound.extend(condition.declared());
    if condition.is_short_circuit() {
        condition.operands.iter().for_each(|operand| bound_by_condition(operand, bound));
    }
}

/// Whether a block that ends in this statement can do without a value.
fn diverges(statement: &Expr) -> bool {
    !statement.has_cfg() && (matches!(statement.op, Op::Exit(_)) || statement.is_panic())
}

fn unreachable_at(at: Span) -> Expr {
    let (form, template) = (Form::Macro("unreachable".to_owned()), quote!(::core::unreachable!()));
    Expr::new(generated(at), Op::Opaque(Opaque::new(form, template)), [])
}
