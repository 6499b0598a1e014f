//! Prints a program with its shapes, for the snapshots in `kernel/snapshots` and for reading.

use std::fmt::{Display, Formatter, Result};

use quote::ToTokens;

use super::steps::{Program, Scope, Step};
use super::{Adapter, Expr, Op, VariableId};
use crate::kernel::analysis::shapes::Shapes;

/// A variable is its name and number, and is followed by its shape where it is declared.
pub struct Listing<'a>(pub &'a Program, pub &'a Shapes<'a>);

impl Display for Listing<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        self.scope(&self.0.body, 0).iter().try_for_each(|line| writeln!(f, "{line}"))
    }
}

fn text(tokens: &impl ToTokens) -> String {
    tokens.to_token_stream().to_string().replace(" :: ", "::")
}

fn indented(depth: usize, line: &str) -> String {
    format!("{}{line}", "    ".repeat(depth))
}

impl Listing<'_> {
    fn name(&self, variable: VariableId) -> String {
        let name = self.0.variables[variable].name.to_string();
        format!("{}%{variable}", if name.starts_with("__") { "" } else { &name })
    }

    fn declared(&self, variables: &[VariableId]) -> String {
        let each =
            variables.iter().map(|&it| format!("{}: {:?}", self.name(it), self.1.of_variable(it)));
        Vec::from_iter(each).join(", ")
    }

    fn scope(&self, scope: &Scope, depth: usize) -> Vec<String> {
        let nested = |head: String, body: &Scope| {
            [vec![indented(depth, &head)], self.scope(body, depth + 1)].concat()
        };
        let lines = scope.steps.iter().flat_map(|step| match step {
            Step::Region(statements) => {
                let lines = statements.iter().flat_map(|it| self.statement(it, depth + 1));
                [indented(depth, "region")].into_iter().chain(lines).collect()
            }
            Step::Declare(variable) => {
                vec![indented(depth, &format!("slot {}", self.declared(&[*variable])))]
            }
            Step::Sync(sync) => {
                let result =
                    sync.result.map(|it| format!("{} = ", self.name(it))).unwrap_or_default();
                let arguments = Vec::from_iter(sync.arguments.iter().map(|&it| self.name(it)));
                vec![indented(
                    depth,
                    &format!("{result}sync {}({})", self.head(&sync.op), arguments.join(", ")),
                )]
            }
            Step::Branch { choice, arms, .. } => {
                let arms = arms.iter().enumerate();
                arms.flat_map(|(number, arm)| {
                    nested(format!("where {} is {number}", self.name(*choice)), arm)
                })
                .collect()
            }
            Step::Block { label, body } => {
                nested(label.map_or("block".into(), |it| format!("block {}", self.label(it))), body)
            }
            Step::Loop { label, body } => nested(format!("loop {}", self.label(*label)), body),
        });
        lines.collect()
    }

    fn label(&self, label: u32) -> String {
        format!("'{label}{}", if self.1.is_divergent(label) { " divergent" } else { "" })
    }

    fn statement(&self, expr: &Expr, depth: usize) -> Vec<String> {
        let inside = |statements: &[Expr], depth| {
            Vec::from_iter(statements.iter().flat_map(|it| self.statement(it, depth)))
        };
        let (head, body) = match (&expr.op, &expr.operands[..]) {
            (Op::Block(block), statements) if block.target.is_none() => {
                return inside(statements, depth);
            }
            (Op::Paren, [inner]) => return self.statement(inner, depth),
            (Op::If, [condition, arms @ ..]) => {
                let otherwise = arms[1..].iter().flat_map(|arm| {
                    [vec![indented(depth, "else")], self.statement(arm, depth + 1)].concat()
                });
                let head = format!("if {}: {:?}", self.value(condition), self.1.of(condition));
                (head, self.statement(&arms[0], depth + 1).into_iter().chain(otherwise).collect())
            }
            (Op::Block(_) | Op::Loop(_) | Op::Stretch, statements) => {
                (self.head(&expr.op), inside(statements, depth + 1))
            }
            _ => (
                self.value(expr) + if self.1.blends(expr) { " under the mask" } else { "" },
                Vec::new(),
            ),
        };
        [vec![indented(depth, &head)], body].concat()
    }

    fn value(&self, expr: &Expr) -> String {
        let (head, operands) =
            (self.head(&expr.op), Vec::from_iter(expr.operands.iter().map(|it| self.value(it))));
        match (&expr.op, &operands[..]) {
            (Op::Paren, [inner]) => inner.clone(),
            (Op::Binary(_), [left, right]) => format!("({left} {head} {right})"),
            (Op::Assign(_), [place, value]) => format!("{place} {head} {value}"),
            (Op::Index(_), [base, index]) => format!("{base}[{index}]"),
            (Op::Field(_), [base]) => format!("{base}.{head}"),
            (Op::Cast(_), [value]) => format!("({value} {head})"),
            (Op::Unary(_) | Op::Borrow(..), [value]) => format!("{head}{value}"),
            (Op::Let(_) | Op::Set(_) | Op::Test(_), [value]) => format!("{head} = {value}"),
            (Op::Call(_), [function, arguments @ ..]) => {
                format!("{function}({})", arguments.join(", "))
            }
            (Op::Query(_) | Op::Helper(_), []) | (_, [_, ..]) => {
                format!("{head}({})", operands.join(", "))
            }
            _ => head,
        }
    }

    fn head(&self, op: &Op) -> String {
        match op {
            Op::Constant(tokens) | Op::Borrow(tokens, _) => text(tokens),
            Op::Variable(variable, _) => self.name(*variable),
            Op::Unary(op) => text(op),
            Op::Binary(op) | Op::Assign(Some(op)) => text(op),
            Op::Assign(None) => "=".into(),
            Op::Cast(ty) => format!("as {}", text(ty)),
            Op::Field(member) => text(member),
            Op::Swizzle(_, name) | Op::Method(name, _) | Op::Query(name) | Op::Sync(name) => {
                text(name)
            }
            Op::Helper(path) => format!("helper {}", text(path)),
            Op::Let(pattern) | Op::Test(pattern) => {
                format!("let {}", self.declared(&pattern.variables))
            }
            Op::Arm(pattern) | Op::For(_, pattern) => format!("each {}", text(&pattern.syntax)),
            Op::Block(block) => block
                .target
                .as_ref()
                .map_or(String::new(), |it| format!("block {}", self.label(it.label))),
            Op::Loop(target) | Op::While(target) => format!("loop {}", self.label(target.label)),
            Op::Exit(exit) => exit.label.map_or("exit".into(), |label| format!("exit to '{label}")),
            Op::Leave(label) => format!("leave for '{label}"),
            Op::Opaque(opaque) => format!("opaque `{}`", text(&opaque.template)),
            Op::Set(variable) => format!("set {}", self.name(*variable)),
            Op::Choose(choice, number, _) => format!("set {} = {number}", self.name(*choice)),
            Op::Adapt(Adapter::Check(name) | Adapter::Convert(name) | Adapter::Note(name)) => {
                (*name).into()
            }
            Op::Adapt(Adapter::ToBit(_)) => "to_bit".into(),
            Op::Adapt(Adapter::FromBit(_)) => "from_bit".into(),
            Op::Start(number) => format!("start {number}"),
            Op::Next(number) => format!("next {number}"),
            Op::Count(count) => format!("{count:?}"),
            Op::Matches(pattern) => format!("is {}", text(pattern)),
            Op::Stretch => "item by item".into(),
            Op::Local => "local".into(),
            Op::Handle => "at".into(),
            Op::Array | Op::Repeat(_) => "array".into(),
            Op::Range(..) => "range".into(),
            Op::If => "if".into(),
            Op::Match => "match".into(),
            Op::Paren | Op::Tuple | Op::Index(_) | Op::Call(_) => String::new(),
        }
    }
}
