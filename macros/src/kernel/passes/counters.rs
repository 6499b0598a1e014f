//! Turns a `for` over a range or a slice into a `loop` with a counter, whose shape can be followed.
//!
//! ```text
//! for p in (a..b).step_by(s) { body }     let mut i = a; let mut more = i < b;
//!                                         loop { if more {} else { break }
//!                                                let p = i; more = fits(i, b, s); i += s; body }
//! ```

use proc_macro2::Span;
use quote::quote;
use syn::{BinOp, Pat, RangeLimits};

use super::simplify::unless;
use crate::kernel::analysis::effects::Helpers;
use crate::kernel::front::kind_of;
use crate::kernel::ir::{Adapter, Count, Expr, Function, Kind, Op, Pattern, VariableId, generated};

/// Rewrites the loops that have a sync inside. The others wait until the stretches are known.
pub fn around_syncs(function: &mut Function, helpers: Helpers) {
    fn visit(expr: &mut Expr, function: &mut Function, helpers: Helpers) {
        if helpers.has_sync(expr) {
            expr.operands.iter_mut().for_each(|operand| visit(operand, function, helpers));
            count(expr, function);
        }
    }
    let mut body = function.body.take();
    visit(&mut body, function, helpers);
    function.body = body;
}

/// What a `for` walks.
struct Walk {
    low: Expr,
    high: Expr,
    is_inclusive: bool,
    is_down: bool,
    step: Option<Expr>,
    /// The slice whose indices these are.
    slice: Option<Expr>,
    /// Whether each of its elements comes with its index.
    is_numbered: bool,
}

/// Takes a call of this method off the end of a chain, and returns its arguments.
fn peel<'a>(values: &mut &'a Expr, method: &str, count: usize) -> Option<&'a [Expr]> {
    let Expr { op: Op::Method(name, _), operands, .. } = values.bare() else { return None };
    (name == method && operands.len() == count + 1).then(|| {
        *values = &operands[0];
        &operands[1..]
    })
}

fn walk(mut values: &Expr, function: &Function) -> Option<Walk> {
    let step = peel(&mut values, "step_by", 1).map(|arguments| arguments[0].clone());
    let is_down = peel(&mut values, "rev", 0).is_some();
    let is_numbered = peel(&mut values, "enumerate", 0).is_some();
    let (low, high, is_inclusive, slice) = match values.bare() {
        Expr { op: Op::Range(limits, true), operands, .. }
            if operands.len() == 2 && !is_numbered =>
        {
            (
                operands[0].clone(),
                operands[1].clone(),
                matches!(limits, RangeLimits::Closed(_)),
                None,
            )
        }
        _ => {
            peel(&mut values, "iter", 0);
            values.variable().filter(|&it| !function.variables[it].may_change())?;
            let at = generated(values.span);
            let length = Expr::new(at, Op::Adapt(Adapter::Convert("length")), [values.clone()]);
            let slice =
                (kind_of(values, &function.variables) == Kind::Slice).then(|| values.clone())?;
            (Expr::constant(at, quote!(0usize)), length, false, Some(slice))
        }
    };
    Some(Walk { low, high, is_inclusive, is_down, step, slice, is_numbered })
}

/// The statements before the loop, and those that start each turn.
struct Builder<'a> {
    function: &'a mut Function,
    at: Span,
    before: Vec<Expr>,
    turn: Vec<Expr>,
}

impl Builder<'_> {
    fn variable(&mut self, value: Expr, is_mutable: bool) -> VariableId {
        let variable = self.function.temporary(value.start(), Kind::Other);
        self.function.variables[variable].is_mutable = is_mutable;
        self.before.push(self.function.declaration(variable, value.into_bare()));
        variable
    }

    fn op<const N: usize>(&self, op: Op, operands: [VariableId; N]) -> Expr {
        Expr::new(self.at, op, operands.map(|variable| self.function.read(variable)))
    }

    fn assignment(&self, variable: VariableId, value: Expr) -> Expr {
        Expr::new(self.at, Op::Assign(None), [self.function.read(variable), value])
    }

    /// The `let` of the loop's own pattern.
    fn take_value(
        &mut self,
        mut pattern: Pattern,
        counter: VariableId,
        slice: Option<Expr>,
        is_numbered: bool,
    ) {
        let mut value = self.function.read(counter);
        if let Some(slice) = slice {
            value = Expr::new(self.at, Op::Index(Kind::Slice), [slice, value]);
            let of_element = match &mut *pattern.syntax {
                whole if !is_numbered => Some(whole),
                Pat::Tuple(pair) if pair.elems.len() == 2 => pair.elems.last_mut(),
                _ => None,
            };
            match of_element.map(|it| (it.clone(), it)) {
                Some((Pat::Reference(reference), whole)) => *whole = *reference.pat,
                _ => value = Expr::new(self.at, Op::Borrow(quote!(&), false), [value]),
            }
        }
        if is_numbered {
            value = Expr::new(self.at, Op::Tuple, [self.function.read(counter), value]);
        }
        self.turn.push(Expr::new(self.at, Op::Let(pattern), [value]));
    }
}

/// Rewrites the expression if it is such a loop.
pub fn count(looping: &mut Expr, function: &mut Function) {
    let Op::For(target, pattern) = looping.op.clone() else { return };
    let Some(Walk { low, high, is_inclusive, is_down, step, slice, is_numbered }) =
        walk(&looping.operands[0], function)
    else {
        return;
    };
    let at = generated(looping.span);
    let mut build = Builder { function, at, before: Vec::new(), turn: Vec::new() };
    let (low, high) = (build.variable(low, !is_down), build.variable(high, is_down));
    let (counter, is_simple) = (if is_down { high } else { low }, step.is_none() && !is_inclusive);
    let one = build.variable(Expr::constant(at, quote!(1usize)), false);
    let step = step.map_or(one, |step| {
        build.variable(Expr::new(generated(step.start()), Op::Count(Count::Step), [step]), false)
    });
    let advance = |build: &Builder<'_>, by| {
        build.assignment(counter, build.op(Op::Count(Count::Advance { is_down }), [counter, by]))
    };
    let relation =
        if is_inclusive { BinOp::Le(Default::default()) } else { BinOp::Lt(Default::default()) };
    let starts = build.op(Op::Binary(relation), [low, high]);
    if is_simple {
        build.turn.push(unless(starts, target.label));
        build.turn.extend(is_down.then(|| advance(&build, one)));
        build.take_value(pattern, counter, slice, is_numbered);
        build.turn.extend((!is_down).then(|| advance(&build, one)));
    } else {
        let more = build.variable(starts, true);
        build.before.extend((is_down && !is_inclusive).then(|| advance(&build, one)));
        build.turn.push(unless(build.function.read(more), target.label));
        build.take_value(pattern, counter, slice, is_numbered);
        let fits = build.op(
            Op::Count(Count::Fits { is_inclusive: is_inclusive || is_down }),
            [low, high, step],
        );
        build.turn.extend([build.assignment(more, fits), advance(&build, step)]);
    }
    let Builder { mut before, mut turn, .. } = build;
    turn.push(looping.operands.remove(1));
    before.push(Expr::new(at, Op::Loop(target), [Expr::block(at, turn)]));
    *looping =
        Expr { attributes: std::mem::take(&mut looping.attributes), ..Expr::block(at, before) };
}
