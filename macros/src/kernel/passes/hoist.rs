//! Takes the syncs out of an expression, keeping the order in which its parts are evaluated.
//!
//! ```text
//! x = f(a) + reduce(b);      let t0 = f(a); set t1 = b;   t2 = reduce(t1);   x = t0 + t2;
//! ```

use proc_macro2::Span;
use quote::quote;
use syn::{BinOp, UnOp};

use super::split::Splitter;
use crate::kernel::analysis::liveness::changed_by;
use crate::kernel::builtins::syncs::{self, Outcome};
use crate::kernel::front::kind_of;
use crate::kernel::ir::steps::{Step, Sync};
use crate::kernel::ir::{
    Adapter, Block, Expr, Form, Kind, Op, Opaque, Role, VariableId, generated,
};

impl Splitter {
    /// Makes steps of the expression's syncs, and leaves in it what remains to be done after them.
    pub fn hoist(&mut self, expr: &mut Expr) {
        if !self.has_sync(expr) || self.error.is_some() {
            return;
        }
        if expr.is_short_circuit() && self.has_sync(&expr.operands[1]) {
            if expr.contains(|part| matches!(part.op, Op::Test(_))) {
                return self.refuse(
                    expr.span,
                    "a chain of `let`s cannot go on to a barrier or collective; nest the `if`s",
                );
            }
            *expr = short_circuit_as_if(expr.take());
        }
        self.guard_assertion(expr);
        if expr.is_construct() {
            let result = self.declare(expr.span);
            self.construct(expr.take(), Some(result));
            return *expr = self.function.read(result);
        }
        if let Op::Opaque(Opaque { form: Form::Other, .. }) = expr.op {
            let message = "a barrier or collective cannot be in a closure, or in an `unsafe`, `async` or \
                           `const` block; move it out, or into a `#[kernel(helper)]` function";
            return self.refuse(expr.span, message);
        }
        let mut operands = Vec::from_iter(&mut expr.operands);
        // The place is found after the value is computed.
        if matches!(expr.op, Op::Assign(_)) {
            operands.reverse();
        }
        self.hoist_in_order(operands);
        if self.helpers.is_sync(expr) {
            *expr = self.sync(expr.take());
        }
    }

    fn hoist_in_order(&mut self, operands: Vec<&mut Expr>) {
        let Some(last) = operands.iter().rposition(|operand| self.has_sync(operand)) else {
            return;
        };
        let variables = &self.function.variables;
        let changing = operands[..=last]
            .iter()
            .rposition(|it| !changed_by(std::slice::from_ref(it), variables).is_empty());
        for (index, operand) in operands.into_iter().enumerate().take(last + 1) {
            self.hoist(operand);
            if index < last
                && !self.can_wait(operand, changing.is_some_and(|changing| changing > index))
            {
                self.evaluate_now(operand);
            }
        }
    }

    /// Leaves a temporary with the operand's value in its place.
    fn evaluate_now(&mut self, operand: &mut Expr) {
        let early =
            self.function.temporary(operand.start(), kind_of(operand, &self.function.variables));
        // The operand's parentheses would draw a warning here.
        let declaration = self.function.declaration(early, operand.take().into_bare());
        self.push(declaration);
        *operand = self.function.read(early);
    }

    /// Whether an operand has the same value, and no other effect, after the later ones have run.
    fn can_wait(&self, operand: &Expr, variables_may_change: bool) -> bool {
        match &operand.op {
            Op::Constant(_) => true,
            Op::Opaque(Opaque { form: Form::Other, template, .. }) => {
                syn::parse2::<syn::ExprClosure>(template.clone()).is_ok()
            }
            Op::Paren | Op::Field(_) | Op::Swizzle(..) => {
                self.can_wait(&operand.operands[0], variables_may_change)
            }
            Op::Borrow(..) => self.can_wait(&operand.operands[0], false),
            Op::Variable(variable, _) => {
                let variable = &self.function.variables[*variable];
                !variables_may_change || !variable.is_mutable && !variable.role.is_own()
            }
            _ => false,
        }
    }

    /// Puts an assertion in an `if` for each reason that it has not to evaluate a sync.
    fn guard_assertion(&mut self, expr: &mut Expr) {
        let (at, Op::Opaque(Opaque { form: Form::Macro(name), .. })) =
            (generated(expr.span), &mut expr.op)
        else {
            return;
        };
        let only_if = |condition, call| Expr::new(at, Op::If, [condition, Expr::block(at, [call])]);
        if let Some(rest) = name.strip_prefix("debug_") {
            *name = rest.to_owned();
            return *expr =
                only_if(Expr::constant(at, quote!(::core::cfg!(debug_assertions))), expr.take());
        }
        let (count, relation) = match name.as_str() {
            "assert" => (1, None),
            "assert_eq" => (2, Some(BinOp::Eq(Default::default()))),
            "assert_ne" => (2, Some(BinOp::Ne(Default::default()))),
            _ => return,
        };
        if !expr.operands.iter().skip(count).any(|argument| self.helpers.has_sync(argument)) {
            return;
        }
        // Once the `if` lets it run, it is sure to fail.
        *name = "panic".to_owned();
        for operand in &mut expr.operands[..count] {
            self.hoist(operand);
            self.evaluate_now(operand);
        }
        let holds =
            Expr::new(at, relation.map_or(Op::Paren, Op::Binary), expr.operands[..count].to_vec());
        let fails = Expr::new(
            at,
            Op::Unary(UnOp::Not(Default::default())),
            [Expr::new(at, Op::Paren, [holds])],
        );
        *expr = only_if(fails, expr.take());
    }

    /// Evaluates an argument for each item.
    fn argument(&mut self, value: Expr) -> VariableId {
        let variable = self.declare(value.start());
        let statement = self.set(variable, value);
        self.push(statement);
        variable
    }

    fn shared(&mut self, at: Span, kind: Kind) -> VariableId {
        let variable = self.function.temporary(at, kind);
        self.function.variables[variable].role = Role::Shared;
        variable
    }

    /// Makes a step of a sync whose operands have none, and returns an expression for its result.
    fn sync(&mut self, Expr { span, op, operands, .. }: Expr) -> Expr {
        let mut predicate = None;
        let (arguments, result) = match &op {
            Op::Sync(name) => {
                let builtin =
                    syncs::Sync::named(&name.to_string()).expect("the front end has found it");
                predicate = builtin.gives_predicate().then_some(self.predicate_count);
                let arguments = self.builtin_arguments(&builtin, operands);
                self.predicate_count += usize::from(builtin.takes_predicate());
                let result = match builtin.outcome {
                    Outcome::Nothing => None,
                    Outcome::Uniform => Some(self.shared(span, Kind::Other)),
                    Outcome::InPlace => arguments.first().copied(),
                };
                (arguments, result)
            }
            Op::Local => {
                let checked = operands.into_iter().zip(["element", "size"]);
                let arguments = checked
                    .map(|(it, check)| self.argument(it.through(Adapter::Check(check))))
                    .collect();
                (arguments, Some(self.shared(span, Kind::Memory)))
            }
            _ => (
                operands.into_iter().map(|it| self.argument(it)).collect(),
                Some(self.declare(span)),
            ),
        };
        let is_local = matches!(op, Op::Local);
        self.step(Step::Sync(Sync { span, op, arguments, result }));
        let Some(value) = result.map(|result| self.function.read(result)) else {
            return Expr::unit(span);
        };
        match predicate {
            Some(predicate) => Expr::new(span, Op::Adapt(Adapter::FromBit(predicate)), [value]),
            None if is_local => value,
            // As the user's own expression, an unused `Event` or a wrong type is reported there.
            None => Expr::new(span, Op::Adapt(Adapter::Check("any_value")), [value]),
        }
    }

    fn builtin_arguments(&mut self, builtin: &syncs::Sync, values: Vec<Expr>) -> Vec<VariableId> {
        let mut arguments = Vec::new();
        for (parameter, value) in builtin.parameters.iter().zip(values) {
            let adapter = parameter.adapter(self.predicate_count);
            if parameter.is_passed() {
                arguments.push(self.argument(value.through(adapter)));
            } else {
                self.push(value.through(adapter));
            }
        }
        arguments
    }
}

/// `a && b` as `if a { b } else { false }`, and `a || b` likewise.
fn short_circuit_as_if(Expr { span, op, mut operands, .. }: Expr) -> Expr {
    let at = generated(span);
    let giving =
        |value| Expr::new(at, Op::Block(Block { has_tail: true, ..Block::default() }), [value]);
    let is_or = matches!(op, Op::Binary(BinOp::Or(_)));
    let mut arms = [giving(operands.remove(1)), giving(Expr::constant(at, quote!(#is_or)))];
    if is_or {
        arms.reverse();
    }
    Expr::new(at, Op::If, [Expr::new(at, Op::Paren, operands)].into_iter().chain(arms))
}
