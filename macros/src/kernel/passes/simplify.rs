//! Rewrites code that will run in strips into fewer kinds of operation.
//!
//! | From | To |
//! |---|---|
//! | `while`, `for` | `loop` |
//! | `match` | a chain of `if`s |
//! | `assert!(c, ..)` | `if c {} else { assert!(c, ..) }` |
//! | `memory.load(i)`, `memory.store(i, v)` | indexing |
//! | a panic, a `vstore`, an atomic that commutes | a stretch of its own, which orders nothing else |

use quote::quote;
use syn::{BinOp, Pat};

use super::counters;
use crate::kernel::analysis::effects::{Helpers, obstacle};
use crate::kernel::builtins::Builtin;
use crate::kernel::front::kind_of;
use crate::kernel::ir::{
    Block, Exit, Expr, Form, Function, Kind, Label, Op, Opaque, Pattern, generated,
};

pub struct Simplifier<'a> {
    pub function: &'a mut Function,
    pub helpers: Helpers,
}

impl Simplifier<'_> {
    pub fn statement(&mut self, statement: &mut Expr) {
        if matches!(Builtin::called_by(statement), Some(Builtin::Atomic { commutes: true, .. })) {
            self.isolate(statement);
        }
        self.expression(statement);
    }

    fn expression(&mut self, expr: &mut Expr) {
        if expr.has_cfg() {
            return;
        }
        match &expr.op {
            Op::While(_) => *expr = while_as_loop(expr.take()),
            Op::For(..) => counters::count(expr, self.function),
            Op::Match => self.match_as_ifs(expr),
            Op::Method(..) => self.access_as_index(expr),
            Op::Opaque(_) if expr.is_panic() && !has_exit(expr) => *expr = stretch(expr.take()),
            Op::Opaque(_) => self.assertion_as_if(expr),
            Op::Call(_) => match Builtin::called_by(expr) {
                Some(Builtin::VectorAccess(access)) if access.stores => self.isolate(expr),
                Some(Builtin::Prefetch) => self.isolate(expr),
                _ => {}
            },
            _ => {}
        }
        let statements = match &expr.op {
            Op::Stretch | Op::Opaque(_) => return,
            Op::Block(block) => expr.operands.len() - usize::from(block.has_tail),
            _ => 0,
        };
        let (statements, values) = expr.operands.split_at_mut(statements);
        statements.iter_mut().for_each(|statement| self.statement(statement));
        values.iter_mut().for_each(|value| self.expression(value));
    }

    pub fn only_compute(&mut self, values: &[Expr]) -> bool {
        values.iter().all(|value| {
            let mut value = value.clone();
            self.expression(&mut value);
            !value.contains(|part| {
                matches!(
                    part.op,
                    Op::Assign(_) | Op::Exit(_) | Op::Leave(_) | Op::Helper(_) | Op::Stretch
                )
            }) && obstacle(&value, &self.function.variables, self.helpers).is_none()
        })
    }

    /// Makes a stretch of a call that only accesses memory.
    fn isolate(&mut self, call: &mut Expr) {
        if self.only_compute(&call.operands[1..]) {
            *call = stretch(call.take());
        }
    }

    fn access_as_index(&self, call: &mut Expr) {
        let Op::Method(name, _) = &call.op else { return };
        let stores = match call.operands.len() {
            2 if name == "load" => false,
            // An assignment finds its place last, so the value must not change the index.
            3 if name == "store"
                && !call.contains(|part| matches!(part.op, Op::Assign(_) | Op::Helper(_))) =>
            {
                true
            }
            _ => return,
        };
        if kind_of(&call.operands[0], &self.function.variables) == Kind::Memory {
            let value = call.operands.split_off(2);
            call.op = Op::Index(Kind::Memory);
            if stores {
                *call =
                    Expr::new(call.span, Op::Assign(None), [call.take()].into_iter().chain(value));
            }
        }
    }

    fn assertion_as_if(&mut self, call: &mut Expr) {
        let Op::Opaque(Opaque { form: Form::Macro(name), .. }) = &call.op else { return };
        let (at, is_debug) = (generated(call.span), name.starts_with("debug_"));
        let (count, op) = match name.trim_start_matches("debug_") {
            "assert" => (1, Op::Paren),
            "assert_eq" => (2, Op::Binary(BinOp::Eq(Default::default()))),
            "assert_ne" => (2, Op::Binary(BinOp::Ne(Default::default()))),
            _ => return,
        };
        let Some(tested) =
            call.operands.get(..count).filter(|it| !has_exit(call) && self.only_compute(it))
        else {
            return;
        };
        let holds = Expr::new(
            at,
            op,
            tested.iter().map(|operand| Expr::new(at, Op::Paren, [operand.clone()])),
        );
        *call = Expr::new(
            at,
            Op::If,
            [holds, Expr::block(at, []), Expr::block(at, [stretch(call.take())])],
        );
        if is_debug {
            let is_on = Expr::constant(at, quote!(::core::cfg!(debug_assertions)));
            *call = Expr::new(at, Op::If, [is_on, Expr::block(at, [call.take()])]);
        }
    }

    /// Takes a `match` whose patterns bind nothing, or else the whole value.
    fn match_as_ifs(&mut self, matching: &mut Expr) {
        let is_simple = |arm: &Expr| matches!(&arm.op, Op::Arm(pattern) if !arm.has_cfg() && (pattern.variables.is_empty() || pattern.name().is_some()));
        if matching.operands.len() < 2 || !matching.operands[1..].iter().all(is_simple) {
            return;
        }
        let (at, mut arms) = (generated(matching.span), matching.operands.split_off(1));
        let value = self.function.temporary(at, Kind::Other);
        let giving = |statements| {
            Expr::new(at, Op::Block(Block { has_tail: true, ..Block::default() }), statements)
        };
        let mut chain = None;
        while let Some(Expr { op: Op::Arm(pattern), mut operands, .. }) = arms.pop() {
            let binding = pattern
                .name()
                .map(|_| Expr::new(at, Op::Let(pattern.clone()), [self.function.read(value)]));
            let bound = |code| giving(Vec::from_iter(binding.clone().into_iter().chain([code])));
            let body = bound(operands.pop().expect("an arm has a body"));
            let guard = operands.pop().map(|guard| Expr::new(at, Op::Paren, [bound(guard)]));
            let tests = fits(&pattern)
                .map(|op| Expr::new(at, op, [self.function.read(value)]))
                .into_iter()
                .chain(guard);
            let test = tests.reduce(|first, second| {
                Expr::new(at, Op::Binary(BinOp::And(Default::default())), [first, second])
            });
            chain = Some(match (test, chain) {
                (Some(test), Some(rest)) => Expr::new(at, Op::If, [test, body, rest]),
                // What no earlier arm has matched, the last must.
                _ => body,
            });
        }
        let declaration = self.function.declaration(value, matching.operands.remove(0).into_bare());
        *matching = Expr::new(
            at,
            Op::Paren,
            [giving(Vec::from_iter([declaration].into_iter().chain(chain)))],
        );
    }
}

/// The test of a pattern, unless every value fits it.
fn fits(pattern: &Pattern) -> Option<Op> {
    (pattern.variables.is_empty() && !matches!(*pattern.syntax, Pat::Wild(_)))
        .then(|| Op::Matches(pattern.syntax.clone()))
}

fn has_exit(expr: &Expr) -> bool {
    expr.contains(|part| matches!(part.op, Op::Exit(_) | Op::Leave(_)))
}

fn stretch(statement: Expr) -> Expr {
    Expr::new(generated(statement.span), Op::Stretch, [statement])
}

fn exit(at: proc_macro2::Span, label: Label) -> Expr {
    Expr::block(
        at,
        [Expr::new(at, Op::Exit(Exit { tokens: quote!(break), label: Some(label) }), [])],
    )
}

/// `if condition {} else { break }`
pub fn unless(condition: Expr, label: Label) -> Expr {
    let at = generated(condition.start());
    Expr::new(at, Op::If, [condition, Expr::block(at, []), exit(at, label)])
}

pub fn while_as_loop(Expr { span, attributes, op, mut operands, .. }: Expr) -> Expr {
    let Op::While(target) = op else { unreachable!("the callers have seen a `while`") };
    let (at, body, condition) = (generated(span), operands.remove(1), operands.remove(0));
    let turn = if condition.contains(|part| matches!(part.op, Op::Test(_))) {
        vec![Expr::new(at, Op::If, [condition, body, exit(at, target.label)])]
    } else {
        vec![unless(condition, target.label), body]
    };
    Expr { attributes, ..Expr::new(at, Op::Loop(target), [Expr::block(at, turn)]) }
}
