//! Which operations need the group to meet, and which cannot run for a whole strip at once.

use proc_macro2::Span;
use syn::{Error, Item, UnOp};

use crate::kernel::builtins::Builtin;
use crate::kernel::builtins::pure::{Pure, Wide};
use crate::kernel::ir::{Expr, Form, Kind, Op, Opaque, Role, Variable};

/// How a body calls its helpers. The macro cannot see whether they have syncs, so it writes both.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Helpers {
    /// The group calls each once.
    AsSyncs,
    /// Each strip calls them, as functions of its lanes.
    AsCalls,
}

impl Helpers {
    pub fn is_sync(self, expr: &Expr) -> bool {
        matches!(expr.op, Op::Sync(_) | Op::Local)
            || self == Self::AsSyncs && matches!(expr.op, Op::Helper(_))
    }

    pub fn has_sync(self, expr: &Expr) -> bool {
        expr.contains(|part| self.is_sync(part))
    }
}

/// Code that must run item by item, and what to write instead.
#[derive(Clone)]
pub struct Obstacle {
    pub span: Span,
    pub what: String,
    pub advice: String,
}

impl Obstacle {
    pub fn new(span: Span, what: impl Into<String>, advice: impl Into<String>) -> Self {
        Self { span, what: what.into(), advice: advice.into() }
    }

    pub fn to_error(&self) -> Error {
        Error::new(self.span, format!("{} runs item by item; {}", self.what, self.advice))
    }
}

/// The first obstacle in simplified code.
pub fn obstacle(expr: &Expr, variables: &[Variable], helpers: Helpers) -> Option<Obstacle> {
    Search { variables, helpers }.statement(expr).err()
}

/// An item that cannot be declared a second time, as the code for strips would.
pub fn unrepeatable(items: &[Item], is_outermost: bool) -> Option<Obstacle> {
    let is_repeatable = |item: &&Item| match item {
        Item::Const(_) | Item::Use(_) | Item::Type(_) => true,
        Item::Fn(_) | Item::Struct(_) | Item::Enum(_) | Item::Static(_) => {
            is_outermost
                && !["impl", "no_mangle", "export_name"]
                    .iter()
                    .any(|word| crate::tokens::mentions(item, word))
        }
        _ => false,
    };
    let item = items.iter().find(|item| !is_repeatable(item))?;
    Some(Obstacle::new(
        syn::spanned::Spanned::span(item),
        "a kernel that declares this item",
        "declare it outside",
    ))
}

struct Search<'a> {
    variables: &'a [Variable],
    helpers: Helpers,
}

type Found = Result<(), Obstacle>;

fn refuse(expr: &Expr, what: &str, advice: &str) -> Found {
    Err(Obstacle::new(expr.span, what, advice))
}

impl Search<'_> {
    fn role(&self, expr: &Expr) -> Option<Role> {
        expr.variable().map(|variable| self.variables[variable].role)
    }

    fn values(&self, values: &[Expr]) -> Found {
        values.iter().try_for_each(|value| self.value(value))
    }

    /// Takes an expression whose value is dropped, or goes straight to a variable.
    fn statement(&self, expr: &Expr) -> Found {
        let operands = &expr.operands[..];
        match &expr.op {
            _ if expr.has_cfg() => refuse(expr, "code under `cfg`", "use `if cfg!(..)`"),
            Op::Stretch | Op::Leave(_) | Op::Choose(..) => Ok(()),
            Op::Exit(exit) if exit.label.is_some() && operands.is_empty() => Ok(()),
            Op::Exit(_) => refuse(expr, "a `break` with a value", "assign to a variable first"),
            Op::Paren | Op::Block(_) | Op::Loop(_) | Op::Set(_) => {
                operands.iter().try_for_each(|it| self.statement(it))
            }
            Op::If => self
                .value(&operands[0])
                .and_then(|()| operands[1..].iter().try_for_each(|it| self.statement(it))),
            Op::Let(pattern) => match operands {
                [] if pattern.name().is_some() => Ok(()),
                [value] if pattern.bindings(value).is_some() => self.value(value),
                _ => refuse(expr, "this pattern", "bind a name, or a flat tuple or array of names"),
            },
            Op::Assign(_) => self.value(&operands[1]).and_then(|()| self.written(&operands[0])),
            _ => self.value(expr),
        }
    }

    fn value(&self, expr: &Expr) -> Found {
        let operands = &expr.operands[..];
        match &expr.op {
            _ if expr.has_cfg() => self.statement(expr),
            Op::Block(_) | Op::If => self.statement(expr),
            Op::Variable(..) if self.role(expr).is_some_and(Role::is_own) => {
                refuse(expr, "a use of the reference itself", "read and write through it")
            }
            Op::Constant(_) | Op::Variable(..) => Ok(()),
            Op::Field(_) | Op::Index(_) | Op::Swizzle(..) | Op::Unary(UnOp::Deref(_)) => {
                self.place(expr)
            }
            Op::Paren
            | Op::Unary(_)
            | Op::Binary(_)
            | Op::Cast(_)
            | Op::Tuple
            | Op::Array
            | Op::Repeat(_)
            | Op::Handle
            | Op::Query(_)
            | Op::Adapt(_)
            | Op::Count(_)
            | Op::Matches(_)
            | Op::Opaque(Opaque { form: Form::Struct, .. }) => self.values(operands),
            Op::Borrow(_, false) => match operands[0].bare() {
                Expr { op: Op::Index(Kind::Slice), operands, .. } => {
                    let index = operands[1].bare();
                    self.value(&operands[0])?;
                    if index.is_range() { self.values(&index.operands) } else { self.value(index) }
                }
                _ => refuse(expr, "a borrow", "pass the value"),
            },
            Op::Helper(_) if self.helpers == Helpers::AsCalls => self.values(operands),
            Op::Call(_) | Op::Method(..) => self.call(expr),
            Op::Borrow(..) => refuse(expr, "a borrow", "pass the value, and assign the result"),
            Op::For(..) | Op::Start(_) | Op::Next(_) => refuse(
                expr,
                "a loop over this iterator",
                "loop over a range or a slice; `enumerate`, `rev` and `step_by` may follow, in that order",
            ),
            Op::Match | Op::Test(_) => {
                refuse(expr, "a pattern that takes a value apart", "match on integers, or use `if`")
            }
            Op::Opaque(Opaque { form: Form::Macro(_) | Form::UnknownMacro, .. }) => {
                refuse(expr, "this macro", "write its code out")
            }
            _ => refuse(
                expr,
                "this expression",
                "write it as statements on numbers, or as a `#[kernel(helper)]`",
            ),
        }
    }

    fn call(&self, call: &Expr) -> Found {
        match (&call.op, Pure::called_by(call), Builtin::called_by(call)) {
            (_, Some(Pure { wide: Wide::Length, .. }), _)
                if self.role(&call.operands[0]).is_some_and(Role::is_own) =>
            {
                Ok(())
            }
            (_, Some(_), _) => self.values(&call.operands),
            (Op::Method(name, _), ..) => refuse(
                call,
                &format!("the method `{name}`"),
                "write a `#[kernel(helper)]` function",
            ),
            (_, _, Some(Builtin::Atomic { .. })) => refuse(
                &call.operands[0],
                "an atomic that can order items",
                "only a relaxed one such as `atomic_add`, with its result unused, cannot",
            ),
            (_, _, Some(_)) => self.values(&call.operands),
            _ => refuse(
                &call.operands[0],
                "a call of an ordinary function",
                "mark it `#[kernel(helper)]`, and list it in `uses(..)`",
            ),
        }
    }

    fn place(&self, place: &Expr) -> Found {
        let Some((base, index)) = place.operands.split_first().filter(|_| place.is_projection())
        else {
            return self.value(place);
        };
        if let Some(range) = index.iter().find(|index| index.is_range()) {
            return refuse(range, "a part of an array", "index its elements");
        }
        match (&place.op, self.role(base)) {
            (
                Op::Unary(_) | Op::Field(_) | Op::Swizzle(..) | Op::Index(_),
                Some(Role::OwnElement),
            )
            | (Op::Index(_), Some(Role::OwnChunk)) => {}
            _ => self.place(base)?,
        }
        self.values(index)
    }

    fn written(&self, place: &Expr) -> Found {
        let mut part = place;
        let mut is_memory = false;
        while part.is_projection() {
            is_memory |= matches!(part.op, Op::Index(Kind::Memory));
            let goes_through_pointer = matches!(part.op, Op::Unary(_))
                && self.role(&part.operands[0]) != Some(Role::OwnElement);
            if goes_through_pointer || matches!(part.op, Op::Index(Kind::MaybeMemory)) {
                return refuse(
                    part,
                    "a write through this value",
                    "write to a variable, or to memory by its own name",
                );
            }
            part = &part.operands[0];
        }
        if is_memory && matches!(place.op, Op::Swizzle(..)) {
            return refuse(place, "a swizzled write to memory", "assign each field");
        }
        if !is_memory && part.variable().is_none() {
            return refuse(place, "a write to this place", "write to a variable, or to memory");
        }
        self.place(place)
    }
}
