//! The intermediate representation: a tree of operations, with names resolved.
//!
//! It holds any Rust. What the compiler has no operation for is [`Opaque`]: the user's tokens, with
//! a hole for each operand. [`steps`] is the form that a body has once it is split at its syncs.

#[cfg(test)]
pub mod display;
mod pattern;
pub mod steps;

use proc_macro2::{Ident, Span, TokenStream};
use syn::{Attribute, BinOp, Item, Lifetime, Member, Path, RangeLimits, Type, UnOp};

pub use self::pattern::{Part, Pattern};
use super::hidden_name;

/// An index into [`Function::variables`].
pub type VariableId = usize;

/// Where items go on after an exit. A loop has two: `break` goes to its own, and `continue` to the next.
pub type Label = u32;

/// The label of the end of the function.
pub const RETURN: Label = 0;

/// A kernel or a helper.
#[derive(Clone)]
pub struct Function {
    /// The parameters come first.
    pub variables: Vec<Variable>,
    /// For a helper, the variable that takes its value.
    pub result: Option<VariableId>,
    pub label_count: Label,
    pub body: Expr,
}

impl Function {
    /// Adds a variable that the user's code cannot name.
    pub fn temporary(&mut self, at: Span, kind: Kind) -> VariableId {
        let mut name = hidden_name("value", self.variables.len());
        name.set_span(name.span().located_at(at));
        self.variables.push(Variable::new(name, kind));
        self.variables.len() - 1
    }

    /// Reserves consecutive labels, and returns the first.
    pub fn labels(&mut self, count: Label) -> Label {
        self.label_count += count;
        self.label_count - count
    }

    pub fn read(&self, variable: VariableId) -> Expr {
        let name = &self.variables[variable].name;
        Expr::new(name.span(), Op::Variable(variable, name.clone()), [])
    }

    /// The `let` of one variable.
    pub fn declaration(&self, variable: VariableId, value: Expr) -> Expr {
        let pattern = Pattern::of(variable, &self.variables[variable]);
        Expr::new(generated(value.span), Op::Let(pattern), [value])
    }
}

/// The span of an operation that the compiler adds, so that lints pass over it.
pub fn generated(at: Span) -> Span {
    Span::mixed_site().located_at(at)
}

#[derive(Clone)]
pub struct Variable {
    pub name: Ident,
    pub kind: Kind,
    pub role: Role,
    pub is_mutable: bool,
    /// Whether its `let` has no value.
    pub is_deferred: bool,
    pub is_parameter: bool,
    /// Whether it is known to be stored in memory, and so to borrow nothing.
    pub is_element: bool,
}

impl Variable {
    pub fn new(name: Ident, kind: Kind) -> Self {
        Self {
            name,
            kind,
            role: Role::Private,
            is_mutable: false,
            is_deferred: false,
            is_parameter: false,
            is_element: false,
        }
    }

    pub fn may_change(&self) -> bool {
        self.is_mutable || self.is_deferred
    }
}

/// Where a variable's value comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// From the item's own code.
    Private,
    /// From the launch or from a sync, which gives all items the same.
    Shared,
    /// From a helper's caller.
    Argument,
    /// It is a `&mut T` parameter.
    OwnElement,
    /// It is a `&mut [T]` parameter.
    OwnChunk,
}

impl Role {
    pub fn is_own(self) -> bool {
        matches!(self, Self::OwnElement | Self::OwnChunk)
    }
}

/// What indexing a value means, as far as its spelling shows.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Kind {
    Other,
    Slice,
    /// A `Global`, `Local` or `PerGroup`.
    Memory,
    /// It was made from memory in some way that does not show its type.
    MaybeMemory,
}

impl Kind {
    pub fn may_be_memory(self) -> bool {
        matches!(self, Self::Memory | Self::MaybeMemory)
    }
}

/// An expression or a statement.
#[derive(Clone)]
pub struct Expr {
    /// Its position in the function, once [`steps::Program::number`] has run.
    pub id: usize,
    /// That of its keyword, operator, name or brackets.
    pub span: Span,
    pub attributes: Vec<Attribute>,
    pub op: Op,
    pub operands: Vec<Expr>,
}

/// An operation. The comments list its operands, with `?` after one that may be absent.
#[derive(Clone)]
pub enum Op {
    /// A literal, or a path that names no variable.
    Constant(TokenStream),
    Variable(VariableId, Ident),
    Paren,
    Unary(UnOp),
    Binary(BinOp),
    Cast(Box<Type>),
    /// Base, index. It has the kind of the base.
    Index(Kind),
    Field(Member),
    /// The macro's path, and the lanes that it names.
    Swizzle(Path, Ident),
    /// Memory, index: `&memory[index]` where a built-in takes it as C's pointer.
    Handle,
    /// `&`, `&mut`, `&raw const` or `&raw mut`, and whether the place may be written.
    Borrow(TokenStream, bool),
    Tuple,
    Array,
    Repeat(TokenStream),
    /// Start?, end?. It says whether there is a start.
    Range(RangeLimits, bool),
    /// Function, arguments. It has the kind of the last argument.
    Call(Kind),
    /// Receiver, arguments. It has any turbofish.
    Method(Ident, TokenStream),
    /// A work-item function.
    Query(Ident),
    /// A barrier, collective or copy.
    Sync(Ident),
    /// Value, length: `local!`.
    Local,
    Helper(Path),
    /// Place, value.
    Assign(Option<BinOp>),
    /// Value?, else?.
    Let(Pattern),
    /// The `let` in a condition.
    Test(Pattern),
    /// Condition, then, else?.
    If,
    /// Value, arms.
    Match,
    /// Guard?, body.
    Arm(Pattern),
    Block(Block),
    Loop(Target),
    /// Condition, body.
    While(Target),
    /// Values, body.
    For(Target, Pattern),
    /// Value?: `break`, `continue` or `return`.
    Exit(Exit),
    Opaque(Opaque),
    /// A function of the library, which checks or converts the argument or result of a built-in.
    Adapt(Adapter),

    // Only the passes make the rest.
    /// Gives a temporary its value, for a later region or a sync.
    Set(VariableId),
    /// Stands for the arm of this number, in the statement that decides a branch around a sync.
    /// It has the variable that takes the number, and those that the arm's pattern binds.
    Choose(VariableId, u32, Vec<VariableId>),
    /// An exit from the region.
    Leave(Label),
    /// Values: starts the iterator of this number, for a loop around a sync.
    Start(usize),
    /// The next value of that iterator.
    Next(usize),
    /// Arithmetic for a loop over a range.
    Count(Count),
    /// Whether a value fits a pattern that binds nothing.
    Matches(Box<syn::Pat>),
    /// Statements that each item of a strip runs by itself, one item after another.
    Stretch,
}

#[derive(Clone, Default)]
pub struct Block {
    pub target: Option<Target>,
    pub items: Vec<Item>,
    /// Whether the last operand is its value.
    pub has_tail: bool,
}

/// A loop or a labelled block.
#[derive(Clone)]
pub struct Target {
    pub label: Label,
    pub name: Option<Lifetime>,
}

#[derive(Clone)]
pub struct Exit {
    /// The keyword, and any name after it.
    pub tokens: TokenStream,
    /// `None` for the `return` of a closure, and for a mistake that rustc will report.
    pub label: Option<Label>,
}

#[derive(Clone)]
pub struct Opaque {
    pub form: Form,
    /// The user's tokens, with [`hole`] for each operand.
    pub template: TokenStream,
    /// The variables that the tokens name.
    pub mentions: Vec<VariableId>,
    /// A closure's parameters.
    pub declares: Vec<VariableId>,
}

impl Opaque {
    pub fn new(form: Form, template: TokenStream) -> Self {
        Self { form, template, mentions: Vec::new(), declares: Vec::new() }
    }
}

#[derive(Clone, PartialEq, Eq)]
pub enum Form {
    /// A struct literal.
    Struct,
    /// A standard macro, whose operands are expressions.
    Macro(String),
    /// Any other macro. It may change what it names, declare variables, or leave a loop.
    UnknownMacro,
    /// A closure, an `unsafe` block, or whatever else decides when its operands run.
    Other,
}

pub fn hole(operand: usize) -> Ident {
    hidden_name("operand", operand)
}

#[derive(Clone)]
pub enum Adapter {
    /// The function of this name, which returns its argument.
    Check(&'static str),
    Convert(&'static str),
    /// The function of this name, which takes the item too, and tells `check` of the argument.
    Note(&'static str),
    /// From a predicate to a bit, with the number of the variable that remembers its type.
    ToBit(usize),
    FromBit(usize),
}

#[derive(Clone, Copy, Debug)]
pub enum Count {
    /// Step: the same, or a panic if it is zero.
    Step,
    /// Counter, step: the sum, or the difference if the loop goes down. It wraps.
    Advance { is_down: bool },
    /// Low, high, step: whether another step fits between them.
    Fits { is_inclusive: bool },
}

impl Expr {
    pub fn new(span: Span, op: Op, operands: impl IntoIterator<Item = Self>) -> Self {
        Self { id: 0, span, attributes: Vec::new(), op, operands: operands.into_iter().collect() }
    }

    pub fn constant(at: Span, tokens: TokenStream) -> Self {
        Self::new(generated(at), Op::Constant(tokens), [])
    }

    /// A block with no value.
    pub fn block(at: Span, statements: impl IntoIterator<Item = Self>) -> Self {
        Self::new(generated(at), Op::Block(Block::default()), statements)
    }

    pub fn unit(at: Span) -> Self {
        Self::new(generated(at), Op::Tuple, [])
    }

    pub fn through(self, adapter: Adapter) -> Self {
        Self::new(generated(self.start()), Op::Adapt(adapter), [self])
    }

    /// Moves the expression out, and leaves `()`.
    pub fn take(&mut self) -> Self {
        std::mem::replace(self, Self::unit(self.span))
    }

    /// What is inside any parentheses.
    pub fn bare(&self) -> &Self {
        if matches!(self.op, Op::Paren) { self.operands[0].bare() } else { self }
    }

    pub fn into_bare(mut self) -> Self {
        if matches!(self.op, Op::Paren) { self.operands.remove(0).into_bare() } else { self }
    }

    pub fn variable(&self) -> Option<VariableId> {
        if let Op::Variable(variable, _) = self.bare().op { Some(variable) } else { None }
    }

    /// The path of a constant or a function.
    pub fn path(&self) -> Option<Path> {
        if let Op::Constant(tokens) = &self.bare().op {
            syn::parse2(tokens.clone()).ok()
        } else {
            None
        }
    }

    /// Whether the operation gives a part of its first operand, or what that refers to.
    pub fn is_projection(&self) -> bool {
        matches!(
            self.op,
            Op::Paren | Op::Field(_) | Op::Index(_) | Op::Swizzle(..) | Op::Unary(UnOp::Deref(_))
        )
    }

    /// What a place is part of.
    pub fn root(&self) -> &Self {
        if self.is_projection() { self.operands[0].root() } else { self }
    }

    /// The span of its first token.
    pub fn start(&self) -> Span {
        match self.op {
            Op::Binary(_)
            | Op::Cast(_)
            | Op::Index(_)
            | Op::Field(_)
            | Op::Call(_)
            | Op::Method(..)
            | Op::Assign(_)
            | Op::Range(_, true) => self.operands[0].start(),
            _ => self.span,
        }
    }

    pub fn is_range(&self) -> bool {
        matches!(self.bare().op, Op::Range(..))
    }

    pub fn is_short_circuit(&self) -> bool {
        matches!(self.op, Op::Binary(BinOp::And(_) | BinOp::Or(_)))
    }

    /// Whether it is a block, a branch or a loop.
    pub fn is_construct(&self) -> bool {
        matches!(
            self.op,
            Op::If | Op::Match | Op::Block(_) | Op::Loop(_) | Op::While(_) | Op::For(..)
        )
    }

    /// The items, the statements and the value of a block.
    pub fn parts_of_block(&self) -> (&[Item], &[Self], Option<&Self>) {
        let Op::Block(block) = &self.op else { unreachable!("this is no block") };
        let (statements, tail) =
            self.operands.split_at(self.operands.len() - usize::from(block.has_tail));
        (&block.items, statements, tail.first())
    }

    pub fn is_panic(&self) -> bool {
        let panics =
            |name: &str| matches!(name, "panic" | "todo" | "unimplemented" | "unreachable");
        matches!(&self.op, Op::Opaque(Opaque { form: Form::Macro(name), .. }) if panics(name))
    }

    pub fn has_cfg(&self) -> bool {
        let is_cfg = |attribute: &Attribute| attribute.path().is_ident("cfg");
        self.attributes.iter().any(is_cfg)
    }

    /// The first part of it, itself included, for which `test` holds.
    pub fn find(&self, test: &impl Fn(&Self) -> bool) -> Option<&Self> {
        if test(self) { Some(self) } else { self.operands.iter().find_map(|it| it.find(test)) }
    }

    pub fn contains(&self, test: impl Fn(&Self) -> bool) -> bool {
        self.find(&test).is_some()
    }

    /// Visits it, and then its operands.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        self.operands.iter().for_each(|operand| operand.walk(visit));
    }

    /// The id of its last part.
    pub fn end(&self) -> usize {
        self.operands.last().map_or(self.id, Self::end)
    }

    /// The variables that its own pattern binds.
    pub fn declared(&self) -> &[VariableId] {
        match &self.op {
            Op::Let(pattern) | Op::Test(pattern) | Op::Arm(pattern) | Op::For(_, pattern) => {
                &pattern.variables
            }
            Op::Opaque(opaque) => &opaque.declares,
            _ => &[],
        }
    }

    /// The variables that the operation itself names, other than to declare them.
    pub fn named(&self) -> &[VariableId] {
        match &self.op {
            Op::Variable(variable, _) | Op::Set(variable) | Op::Choose(variable, ..) => {
                std::slice::from_ref(variable)
            }
            Op::Opaque(opaque) => &opaque.mentions,
            _ => &[],
        }
    }
}
