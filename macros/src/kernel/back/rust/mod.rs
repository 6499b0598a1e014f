//! Prints the IR as the Rust of one item. But for memory and the built-ins, it is what the user wrote.

mod memory;

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};

use crate::kernel::builtins::Builtin;
use crate::kernel::hidden_name;
use crate::kernel::ir::{Adapter, Count, Expr, Form, Kind, Op, Opaque, Target};
use crate::tokens::{locate, regroup};

/// What a back end prints in its own way. It is asked first about each operation.
pub type Dialect<'a> = dyn Fn(&Printer<'_>, &Expr) -> Option<TokenStream> + 'a;

#[derive(Clone, Copy)]
pub struct Printer<'a> {
    /// The path of the library's module for generated code.
    pub runtime: &'a TokenStream,
    pub dialect: &'a Dialect<'a>,
    /// Whether a slice's index is checked in a way that can tell a GPU's host the numbers.
    pub reports_bounds: bool,
}

impl<'a> Printer<'a> {
    pub fn new(runtime: &'a TokenStream, dialect: &'a Dialect<'a>) -> Self {
        Self { runtime, dialect, reports_bounds: false }
    }

    pub fn print(&self, expr: &Expr) -> TokenStream {
        let (attributes, code) =
            (&expr.attributes, (self.dialect)(self, expr).unwrap_or_else(|| self.plainly(expr)));
        quote!(#(#attributes)* #code)
    }

    pub fn all(&self, exprs: &[Expr]) -> Vec<TokenStream> {
        exprs.iter().map(|expr| self.print(expr)).collect()
    }

    /// Prints an operation without asking the dialect, which still gets its operands.
    pub fn plainly(&self, expr: &Expr) -> TokenStream {
        let (at, runtime) = (expr.span, locate(self.runtime.clone(), expr.span));
        let (operand, all) =
            (|index: usize| self.print(&expr.operands[index]), || self.all(&expr.operands));
        match &expr.op {
            Op::Constant(tokens) => tokens.clone(),
            Op::Variable(_, name) => name.to_token_stream(),
            Op::Paren => {
                let inner = operand(0);
                quote_spanned!(at=> (#inner))
            }
            Op::Unary(op) => [op.to_token_stream(), operand(0)].into_iter().collect(),
            Op::Binary(op) => [operand(0), op.to_token_stream(), operand(1)].into_iter().collect(),
            Op::Cast(ty) => [operand(0), quote_spanned!(at=> as #ty)].into_iter().collect(),
            Op::Index(_) => self.indexing(expr),
            Op::Field(member) => [operand(0), quote_spanned!(at=> .#member)].into_iter().collect(),
            Op::Swizzle(path, lanes) => {
                let base = operand(0);
                quote_spanned!(at=> #path!(#base.#lanes))
            }
            Op::Handle => self.handle(expr),
            Op::Borrow(tokens, true) => {
                [tokens.clone(), self.written(&expr.operands[0])].into_iter().collect()
            }
            Op::Borrow(tokens, false) => [tokens.clone(), operand(0)].into_iter().collect(),
            Op::Tuple => {
                let members = all();
                quote_spanned!(at=> (#(#members,)*))
            }
            Op::Array => {
                let members = all();
                quote_spanned!(at=> [#(#members),*])
            }
            Op::Repeat(length) => {
                let value = operand(0);
                quote_spanned!(at=> [#value; #length])
            }
            Op::Range(limits, has_start) => {
                let mut parts = all();
                parts.insert(usize::from(*has_start), limits.to_token_stream());
                parts.into_iter().collect()
            }
            Op::Call(kind) => match Builtin::called_by(expr) {
                Some(Builtin::VectorAccess(access)) if *kind == Kind::Memory => {
                    self.vector_access(expr, access)
                }
                _ => {
                    let (function, arguments) = (operand(0), self.all(&expr.operands[1..]));
                    quote_spanned!(at=> #function(#(#arguments),*))
                }
            },
            Op::Method(name, turbofish) => {
                let (receiver, arguments) = (operand(0), self.all(&expr.operands[1..]));
                quote_spanned!(at=> #receiver.#name #turbofish (#(#arguments),*))
            }
            Op::Query(name) => {
                let axis = all();
                hidden!(@at => <#runtime::Item<'_>>::#name(__item, #(#axis)*))
            }
            Op::Assign(op) => self.assignment(expr, op.as_ref()),
            Op::Opaque(opaque) => fill(opaque.template.clone(), &all()),
            Op::Adapt(adapter) => adapted(&runtime, at, adapter, &operand(0)),
            Op::Count(count) => {
                let (operands, function) = (all(), counting(*count));
                hidden!(@at => #runtime::strips::count::#function(#(#operands),*))
            }
            Op::Matches(pattern) => {
                let value = operand(0);
                hidden!(@at => (match #value { #pattern => true, _ => false }))
            }
            _ => self.control_flow(expr),
        }
    }

    fn control_flow(&self, expr: &Expr) -> TokenStream {
        let at = expr.span;
        let name =
            |target: &Target| target.name.as_ref().map(|name| quote_spanned!(name.span()=> #name:));
        if let Op::Block(block) = &expr.op {
            let (name, code) = (block.target.as_ref().and_then(name), self.contents(expr));
            return quote_spanned!(at=> #name { #code });
        }
        match (&expr.op, &self.all(&expr.operands)[..]) {
            (Op::Let(pattern), operands) => {
                let (pattern, value, otherwise) =
                    (&pattern.syntax, operands.iter().take(1), operands.iter().skip(1));
                quote_spanned!(at=> let #pattern #(= #value)* #(else #otherwise)*)
            }
            (Op::Test(pattern), [value]) => {
                let pattern = &pattern.syntax;
                quote_spanned!(at=> let #pattern = #value)
            }
            (Op::If, [condition, then, otherwise @ ..]) => {
                quote_spanned!(at=> if #condition #then #(else #otherwise)*)
            }
            (Op::Match, [value, arms @ ..]) => quote_spanned!(at=> match #value { #(#arms)* }),
            (Op::Arm(pattern), [guard @ .., body]) => {
                let pattern = &pattern.syntax;
                quote_spanned!(at=> #pattern #(if #guard)* => #body,)
            }
            (Op::Loop(target), [body]) => {
                let name = name(target);
                quote_spanned!(at=> #name loop #body)
            }
            (Op::While(target), [condition, body]) => {
                let name = name(target);
                quote_spanned!(at=> #name while #condition #body)
            }
            (Op::For(target, pattern), [values, body]) => {
                let (name, pattern) = (name(target), &pattern.syntax);
                quote_spanned!(at=> #name for #pattern in #values #body)
            }
            (Op::Exit(exit), value) => {
                let tokens = &exit.tokens;
                quote!(#tokens #(#value)*)
            }
            _ => unreachable!("each back end prints the other operations itself"),
        }
    }

    /// What is between a block's braces.
    pub fn contents(&self, block: &Expr) -> TokenStream {
        let (items, statements, tail) = block.parts_of_block();
        let (statements, tail) =
            (statements.iter().map(|it| self.statement(it)), tail.map(|it| self.print(it)));
        quote!(#(#items)* #(#statements)* #tail)
    }

    pub fn statement(&self, statement: &Expr) -> TokenStream {
        let code = self.print(statement);
        quote_spanned!(crate::tokens::generated_at(statement.span)=> #code;)
    }

    /// A statement of a region. As an expression, an unknown macro cannot declare a variable that would go unseen.
    pub fn outermost(&self, statement: &Expr) -> TokenStream {
        match &statement.op {
            Op::Opaque(Opaque { form: Form::UnknownMacro, template, .. }) => {
                let attributes = &statement.attributes;
                hidden!(#(#attributes)* let _ = #template;)
            }
            _ => self.statement(statement),
        }
    }
}

/// The variable that remembers the type of a logical collective's predicate.
pub fn predicate_type(number: usize) -> Ident {
    hidden_name("truth", number)
}

pub fn adapted(
    runtime: &TokenStream,
    at: proc_macro2::Span,
    adapter: &Adapter,
    value: &TokenStream,
) -> TokenStream {
    let truth = |number| locate(predicate_type(number).into_token_stream(), at);
    match *adapter {
        Adapter::Check(function) | Adapter::Convert(function) => {
            let function = Ident::new(function, at);
            // With the user's span at both ends, lints take it for the user's own expression.
            quote_spanned!(at=> ::core::convert::identity(#runtime::#function(#value)))
        }
        Adapter::Note(function) => {
            let (function, item) = (Ident::new(function, at), hidden!(@at => __item));
            quote_spanned!(at=> #runtime::#function(#item, #value))
        }
        Adapter::ToBit(number) => {
            let truth = truth(number);
            hidden!(@at => #runtime::Truth::bit(&#truth, #value))
        }
        // In a tuple, so that a wrong type is blamed on the result and not on these arguments.
        Adapter::FromBit(number) => {
            let truth = truth(number);
            hidden!(@at => (#runtime::Truth::answer(&#truth, #value),).0)
        }
    }
}

/// The name of the library's function for a counter's operation.
pub fn counting(count: Count) -> TokenStream {
    match count {
        Count::Step => quote!(step),
        Count::Advance { is_down } => quote!(advance::<#is_down, _>),
        Count::Fits { is_inclusive } => quote!(fits::<#is_inclusive, _>),
    }
}

/// Puts the operands in a template's holes.
fn fill(template: TokenStream, operands: &[TokenStream]) -> TokenStream {
    let fill_token = |token| match &token {
        TokenTree::Group(group) => regroup(group, fill(group.stream(), operands)).into(),
        TokenTree::Ident(name) => {
            let number =
                name.to_string().strip_prefix("__operand").and_then(|it| it.parse::<usize>().ok());
            number.and_then(|number| operands.get(number).cloned()).unwrap_or_else(|| token.into())
        }
        _ => TokenStream::from(token),
    };
    if operands.is_empty() { template } else { template.into_iter().map(fill_token).collect() }
}
