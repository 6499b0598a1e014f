//! How each value differs among the lanes of a strip, and where control flow diverges.
//!
//! Shapes only ever grow, so the walk is repeated until it changes none.

use std::collections::{HashMap, HashSet};

use syn::{BinOp, Type};

use super::liveness::{Liveness, changed_by, inputs_of};
use crate::kernel::builtins::pure::{Pure, Wide};
use crate::kernel::builtins::syncs::{self, Use};
use crate::kernel::builtins::{Answer, Query};
use crate::kernel::front::kind_of;
use crate::kernel::ir::steps::{Program, Scope, Step, Sync};
use crate::kernel::ir::{Adapter, Count, Expr, Kind, Label, Op, Part, RETURN, Role, VariableId};

/// What the live lanes of a value have in common.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Shape {
    /// One value, which all the active items of the group share.
    Uniform,
    /// One value for each row of the strip.
    Row,
    /// An integer that goes up by one from each lane of a row to the next.
    Consecutive,
    Varying,
}

impl Shape {
    /// The shape of a variable that takes values of both.
    fn join(self, other: Self) -> Self {
        if self == other { self } else { self.mix(other) }
    }

    /// The shape of any function of both.
    fn mix(self, other: Self) -> Self {
        match (self, other) {
            (Self::Uniform, Self::Uniform) => Self::Uniform,
            _ if self.is_scalar() && other.is_scalar() => Self::Row,
            _ => Self::Varying,
        }
    }

    pub fn is_scalar(self) -> bool {
        matches!(self, Self::Uniform | Self::Row)
    }

    /// The shape of the result of an operator.
    pub fn under(self, op: &BinOp, right: Self) -> Self {
        match (self, op, right) {
            (
                Self::Consecutive,
                BinOp::Add(_) | BinOp::Sub(_) | BinOp::AddAssign(_) | BinOp::SubAssign(_),
                offset,
            )
            | (offset, BinOp::Add(_), Self::Consecutive)
                if offset.is_scalar() =>
            {
                Self::Consecutive
            }
            _ => self.mix(right),
        }
    }
}

/// A formula is repeated in each region that needs it, so it must not grow without limit.
const LONGEST_FORMULA: usize = 48;

#[derive(Default)]
pub struct Shapes<'a> {
    expressions: HashMap<usize, Shape>,
    variables: HashMap<VariableId, Shape>,
    /// For each label that only some lanes go to, the id after which some may be gone.
    divergent: HashMap<Label, usize>,
    /// The assignments that must leave alone the lanes which do not run them.
    blends: HashSet<usize>,
    /// The variables that keep their shape across a sync by being computed again, with the length of each.
    formulas: HashMap<VariableId, (&'a Expr, usize)>,
}

impl<'a> Shapes<'a> {
    pub fn of(&self, expr: &Expr) -> Shape {
        self.expressions.get(&expr.id).copied().unwrap_or(Shape::Varying)
    }

    pub fn of_variable(&self, variable: VariableId) -> Shape {
        self.variables.get(&variable).copied().unwrap_or(Shape::Uniform)
    }

    pub fn is_divergent(&self, label: Label) -> bool {
        self.divergent.contains_key(&label)
    }

    /// Whether all the items would do just the same in this code.
    pub fn is_uniform(&self, code: &Expr) -> bool {
        !code.contains(|expr| {
            self.of(expr) != Shape::Uniform
                || expr
                    .declared()
                    .iter()
                    .chain(expr.named())
                    .any(|&it| self.of_variable(it) != Shape::Uniform)
                || matches!(expr.op, Op::Stretch)
                || matches!(expr.op, Op::Leave(label) if self.is_divergent(label))
        })
    }

    pub fn blends(&self, assignment: &Expr) -> bool {
        self.blends.contains(&assignment.id)
    }

    pub fn formula(&self, variable: VariableId) -> Option<&'a Expr> {
        self.formulas.get(&variable).map(|&(formula, _)| formula)
    }
}

pub fn shapes<'a>(program: &'a Program, liveness: &Liveness) -> Shapes<'a> {
    let mut has_inner_items = false;
    program.body.walk_code(&mut |expr| {
        has_inner_items |= matches!(&expr.op, Op::Block(block) if !block.items.is_empty())
    });
    let mut walk = Walk {
        program,
        liveness,
        shapes: Shapes::default(),
        controls: vec![Control { start: 0, end: usize::MAX - 1, cause: Cause::Block(RETURN) }],
        depths: HashMap::new(),
        has_inner_items,
        latest: 0,
        may_have_left: false,
        has_grown: true,
    };
    for (id, variable) in program.variables.iter().enumerate() {
        // A helper is compiled for buffers that all its callers' items share.
        if variable.role.is_own()
            || variable.role == Role::Argument && variable.kind == Kind::Other
            || program.result == Some(id)
        {
            walk.grow(id, Shape::Varying);
        }
    }
    while std::mem::take(&mut walk.has_grown) {
        walk.latest = 0;
        walk.scope(&program.body);
    }
    walk.shapes
}

/// Something that decides whether, or how often, the code inside it runs.
struct Control {
    /// The ids of an operation just before it, and of the last one inside it.
    start: usize,
    end: usize,
    cause: Cause,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Cause {
    Condition(Shape),
    Block(Label),
    Loop(Label),
    /// The body of a loop, which `continue` leaves.
    Turn(Label),
}

struct Walk<'a, 'l> {
    program: &'a Program,
    liveness: &'l Liveness,
    shapes: Shapes<'a>,
    controls: Vec<Control>,
    /// How many controls each variable's declaration is inside.
    depths: HashMap<VariableId, usize>,
    /// If so, the name of a constant may mean something else in another region.
    has_inner_items: bool,
    /// The id of the operation that the walk has come to.
    latest: usize,
    /// Whether some strips may leave the region at hand before the statement at hand ends.
    may_have_left: bool,
    has_grown: bool,
}

impl<'a> Walk<'a, '_> {
    fn grow(&mut self, variable: VariableId, shape: Shape) {
        let old = self.shapes.variables.get(&variable).copied();
        let new = old.map_or(shape, |old| old.join(shape));
        self.has_grown |= old != Some(new);
        self.shapes.variables.insert(variable, new);
    }

    fn inside<R>(&mut self, end: usize, cause: Cause, walk: impl FnOnce(&mut Self) -> R) -> R {
        self.controls.push(Control { start: self.latest, end, cause });
        let result = walk(self);
        self.controls.pop();
        result
    }

    fn in_loop(&mut self, end: usize, label: Label, body: impl FnOnce(&mut Self)) {
        self.inside(end, Cause::Loop(label), |this| this.inside(end, Cause::Turn(label + 1), body));
    }

    /// Whether some lanes that have entered the control may miss the operation with this id.
    fn diverges(&self, control: &Control, id: usize) -> bool {
        match control.cause {
            Cause::Condition(shape) => shape != Shape::Uniform,
            Cause::Loop(label) => self.shapes.is_divergent(label),
            Cause::Block(label) | Cause::Turn(label) => {
                self.shapes.divergent.get(&label).is_some_and(|&first| first < id)
            }
        }
    }

    /// The controls that an exit to the label leaves on its way, innermost first.
    fn left_for(&self, label: Label) -> impl Iterator<Item = &Control> {
        let is_target = move |control: &Control| matches!(control.cause, Cause::Block(own) | Cause::Loop(own) | Cause::Turn(own) if own == label);
        self.controls.iter().rev().take_while(move |control| !is_target(control))
    }

    fn exit(&mut self, id: usize, label: Label) {
        if self.left_for(label).any(|control| self.diverges(control, id)) {
            self.diverge(id, label);
        }
    }

    fn diverge(&mut self, id: usize, label: Label) {
        // The lanes that leave a loop miss all of its later turns, and not only what follows the exit.
        let loops = self.left_for(label).filter(|control| matches!(control.cause, Cause::Loop(_)));
        let id = loops.last().map_or(id, |outermost| outermost.start);
        if self.shapes.divergent.get(&label).is_none_or(|&first| id < first) {
            self.shapes.divergent.insert(label, id);
            self.has_grown = true;
        }
    }

    fn declare(&mut self, variable: VariableId) {
        self.depths.insert(variable, self.controls.len());
    }

    /// The lanes that miss an assignment matter only if they can go on to read the variable.
    fn assign(&mut self, assignment: &Expr, variable: VariableId, shape: Shape) {
        let controls = &self.controls[self.depths.get(&variable).copied().unwrap_or(0)..];
        let (mut is_in_loop, mut blends) = (false, false);
        for control in controls {
            blends |= self.diverges(control, assignment.end() + 1)
                && (is_in_loop || self.liveness.last_use[variable] > control.end);
            is_in_loop |= matches!(control.cause, Cause::Loop(_));
        }
        if blends {
            self.shapes.blends.insert(assignment.id);
        }
        // In a slot for the whole group, a strip that leaves early would undo this.
        let may_be_undone = self.may_have_left
            && self.liveness.is_kept[variable]
            && matches!(assignment.op, Op::Assign(_));
        self.define(variable, if blends || may_be_undone { Shape::Varying } else { shape });
    }

    /// A slot has one value for the group or one for each item, and so loses any shape between.
    fn define(&mut self, variable: VariableId, shape: Shape) {
        let is_lost = self.liveness.is_kept[variable]
            && shape != Shape::Uniform
            && self.shapes.formula(variable).is_none();
        self.grow(variable, if is_lost { Shape::Varying } else { shape });
    }

    /// The length of an expression that gives the same value wherever it is evaluated.
    fn formula_length(&self, expr: &Expr) -> Option<usize> {
        let own = match expr.op {
            Op::Variable(variable, _) if self.program.variables[variable].may_change() => None,
            Op::Variable(variable, _) if self.shapes.of_variable(variable) == Shape::Uniform => {
                Some(1)
            }
            Op::Variable(variable, _) => {
                self.shapes.formulas.get(&variable).map(|&(_, length)| length)
            }
            Op::Constant(_) => (!self.has_inner_items || expr.path().is_none()).then_some(1),
            Op::Paren
            | Op::Unary(_)
            | Op::Cast(_)
            | Op::Query(_)
            | Op::Field(_)
            | Op::Method(..)
            | Op::Call(Kind::Other) => Some(1),
            Op::Binary(_) => (!expr.is_short_circuit()).then_some(1),
            _ => None,
        };
        expr.operands
            .iter()
            .try_fold(own?, |sum, operand| Some(sum + self.formula_length(operand)?))
    }

    fn scope(&mut self, scope: &'a Scope) {
        for step in &scope.steps {
            match step {
                Step::Region(statements) => self.region(statements),
                Step::Declare(variable) => self.declare(*variable),
                Step::Sync(sync) => self.sync(sync),
                Step::Branch { choice, arms, .. } => {
                    let cause = Cause::Condition(self.shapes.of_variable(*choice));
                    arms.iter().for_each(|arm| self.inner_scope(arm, Some(cause)));
                }
                Step::Block { label, body } => self.inner_scope(body, label.map(Cause::Block)),
                Step::Loop { label, body } => {
                    self.in_loop(body.end(), *label, |this| this.inner_scope(body, None))
                }
            }
        }
    }

    fn region(&mut self, statements: &'a [Expr]) {
        self.may_have_left = false;
        for statement in statements {
            self.may_have_left |= statement.contains(
                |part| matches!(part.op, Op::Leave(label) if self.shapes.is_divergent(label)),
            );
            self.expr(statement);
        }
    }

    fn inner_scope(&mut self, scope: &'a Scope, cause: Option<Cause>) {
        self.has_grown |=
            !scope.items.is_empty() && !std::mem::replace(&mut self.has_inner_items, true);
        self.inside(scope.end(), cause.unwrap_or(Cause::Condition(Shape::Uniform)), |this| {
            this.scope(scope)
        });
    }

    fn sync(&mut self, Sync { op, arguments, result, .. }: &Sync) {
        match op {
            Op::Sync(name) => {
                let builtin =
                    syncs::Sync::named(&name.to_string()).expect("the front end has found it");
                let of_each = builtin
                    .passed()
                    .zip(arguments)
                    .filter(|(parameter, _)| parameter.usage == Use::Each);
                of_each.for_each(|(_, &argument)| self.grow(argument, Shape::Varying));
            }
            Op::Helper(_) => result.iter().for_each(|&result| self.grow(result, Shape::Varying)),
            _ => {}
        }
    }

    fn expr(&mut self, expr: &'a Expr) -> Shape {
        self.latest = expr.id;
        let shape = if matches!(expr.op, Op::Stretch) {
            self.stretch(expr)
        } else {
            self.statement(expr).unwrap_or_else(|| self.value(expr))
        };
        self.shapes.expressions.insert(expr.id, shape);
        shape
    }

    /// `None` if the operation neither controls nor assigns.
    fn statement(&mut self, expr: &'a Expr) -> Option<Shape> {
        let operands = &expr.operands[..];
        match &expr.op {
            Op::Block(block) => {
                let cause = block
                    .target
                    .as_ref()
                    .map_or(Cause::Condition(Shape::Uniform), |it| Cause::Block(it.label));
                let last = self.inside(expr.end(), cause, |this| {
                    operands.iter().fold(None, |_, it| Some(this.expr(it)))
                });
                return Some(last.filter(|_| block.has_tail).unwrap_or(Shape::Uniform));
            }
            _ if matches!(expr.op, Op::If) || expr.is_short_circuit() => {
                let condition = self.expr(&operands[0]);
                let arms = operands[1..].iter().map(|arm| {
                    self.inside(arm.end(), Cause::Condition(condition), |this| this.expr(arm))
                });
                let value = arms.reduce(Shape::join)?;
                return Some(if condition == Shape::Uniform { value } else { Shape::Varying });
            }
            Op::Loop(target) => {
                self.in_loop(expr.end(), target.label, |this| _ = this.expr(&operands[0]))
            }
            Op::Exit(exit) => self.exit(expr.id, exit.label?),
            Op::Leave(label) => self.exit(expr.id, *label),
            Op::Let(_) => self.declaration(expr),
            Op::Choose(choice, ..) => self.assign(expr, *choice, Shape::Uniform),
            Op::Set(variable) => {
                let value = self.expr(&operands[0]);
                self.assign(expr, *variable, value);
            }
            Op::Assign(op) => {
                let (value, place) = (self.expr(&operands[1]), self.expr(&operands[0]));
                if let Some(variable) = changed_variable(&operands[0]) {
                    let shape = match op {
                        _ if matches!(operands[0].op, Op::Swizzle(..)) => Shape::Varying,
                        _ if operands[0].variable().is_none() => place.mix(value),
                        Some(op) => place.under(op, value),
                        None => value,
                    };
                    // A part of a row's value is not worth a way of its own.
                    let is_part = operands[0].variable().is_none() && shape != Shape::Uniform;
                    self.assign(expr, variable, if is_part { Shape::Varying } else { shape });
                }
            }
            _ => return None,
        }
        Some(Shape::Uniform)
    }

    fn declaration(&mut self, statement: &'a Expr) {
        statement.declared().iter().for_each(|&variable| self.declare(variable));
        let (Op::Let(pattern), [value]) = (&statement.op, &statement.operands[..]) else { return };
        self.expr(value);
        for binding in pattern.bindings(value).into_iter().flatten() {
            let shape = self.shapes.of(binding.value);
            for (variable, part) in binding.takers {
                let is_whole = matches!(part, Part::Whole);
                let is_worth_it = matches!(shape, Shape::Row | Shape::Consecutive)
                    && !self.program.variables[variable].may_change();
                match self
                    .formula_length(binding.value)
                    .filter(|&length| is_whole && is_worth_it && length <= LONGEST_FORMULA)
                {
                    Some(length) => self.shapes.formulas.insert(variable, (binding.value, length)),
                    None => self.shapes.formulas.remove(&variable),
                };
                self.define(
                    variable,
                    if is_whole || shape == Shape::Uniform { shape } else { Shape::Varying },
                );
            }
        }
    }

    /// Each item of a stretch may give any variable any value, and take any exit.
    fn stretch(&mut self, stretch: &Expr) -> Shape {
        let changed =
            &changed_by(&stretch.operands, &self.program.variables) & &inputs_of(&stretch.operands);
        changed.into_iter().for_each(|variable| self.grow(variable, Shape::Varying));
        stretch.walk(&mut |expr| {
            for &variable in expr.declared() {
                self.declare(variable);
                self.grow(variable, Shape::Varying);
            }
            match expr.op {
                Op::Set(variable) | Op::Choose(variable, ..) => self.grow(variable, Shape::Varying),
                Op::Leave(label) => self.diverge(expr.id, label),
                _ => {}
            }
        });
        Shape::Uniform
    }

    fn value(&mut self, expr: &'a Expr) -> Shape {
        let operands = Vec::from_iter(expr.operands.iter().map(|operand| self.expr(operand)));
        let mixed = operands.iter().fold(Shape::Uniform, |all, &operand| all.mix(operand));
        match (&expr.op, &operands[..]) {
            (Op::Variable(variable, _), _) => self.shapes.of_variable(*variable),
            (Op::Paren | Op::Adapt(Adapter::Check(_)), &[only]) => only,
            (Op::Binary(op), &[left, right]) => left.under(op, right),
            (Op::Cast(ty), [Shape::Consecutive]) if is_integer(ty) => Shape::Consecutive,
            (Op::Count(Count::Advance { .. }), [Shape::Consecutive, step]) if step.is_scalar() => {
                Shape::Consecutive
            }
            // Memory may change between one strip and the next.
            (Op::Index(kind) | Op::Call(kind), _) if kind.may_be_memory() => mixed.mix(Shape::Row),
            (Op::Query(_), _) if mixed == Shape::Uniform => query(expr),
            (Op::Query(_), _) => Shape::Varying,
            (Op::Method(..), [Shape::Varying]) if self.is_fixed_length(expr) => Shape::Uniform,
            (Op::Helper(_), _) => Shape::Varying,
            _ => mixed,
        }
    }

    /// Whether this asks for the length of an array or of an item's chunk.
    fn is_fixed_length(&self, call: &Expr) -> bool {
        matches!(Pure::called_by(call), Some(Pure { wide: Wide::Length, .. }))
            && kind_of(&call.operands[0], &self.program.variables) == Kind::Other
    }
}

/// The variable that an assignment to this place changes, unless the place is in memory.
pub fn changed_variable(place: &Expr) -> Option<VariableId> {
    match place.op {
        Op::Index(Kind::Memory) => None,
        _ if place.is_projection() => changed_variable(&place.operands[0]),
        _ => place.variable(),
    }
}

fn query(expr: &Expr) -> Shape {
    let axis = expr.operands.first().map(|axis| match &axis.bare().op {
        Op::Constant(tokens) => {
            syn::parse2::<syn::LitInt>(tokens.clone()).and_then(|it| it.base10_parse::<u8>()).ok()
        }
        _ => None,
    });
    match (Query::asked_by(expr).map(|query| query.answer), axis) {
        (Some(Answer::Size | Answer::GroupId), _) => Shape::Uniform,
        (Some(Answer::ItemId), None | Some(Some(0))) => Shape::Consecutive,
        (Some(Answer::ItemId), Some(Some(_))) => Shape::Row,
        _ => Shape::Varying,
    }
}

fn is_integer(ty: &Type) -> bool {
    let name = quote::quote!(#ty).to_string();
    ["8", "16", "32", "64", "size"].contains(&name.trim_start_matches(['i', 'u']))
}
