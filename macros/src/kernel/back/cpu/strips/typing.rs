//! The reference as dead code, with a tap on each value whose type the strips need.
//!
//! rustc checks the types of code that cannot be reached, but not its moves and borrows. So a tap
//! may take any value or place, and ties no lifetime to the witness.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::types::{Typed, Types};
use crate::kernel::back::cpu::group::{Placement, Regions, Slot};
use crate::kernel::back::cpu::items::{ItemCode, Items};
use crate::kernel::back::rust::Printer;
use crate::kernel::ir::{Expr, Op, VariableId};

pub struct Typing<'a> {
    pub items: Items<'a>,
    pub types: &'a Types,
}

impl Typing<'_> {
    fn tap_variables(&self, variables: &[VariableId]) -> TokenStream {
        let tap = |&id: &VariableId| {
            let (witness, name) =
                (self.types.wanted(Typed::Variable(id))?, &self.items.program.variables[id].name);
            Some(hidden!(; __strips::tap_place(#witness, &#name)))
        };
        variables.iter().filter_map(tap).collect()
    }

    fn dialect(
        &self,
        code: &ItemCode<'_>,
        printer: &Printer<'_>,
        expr: &Expr,
    ) -> Option<TokenStream> {
        let plainly = || code.dialect(printer, expr).unwrap_or_else(|| printer.plainly(expr));
        let untapped = match &expr.op {
            Op::Stretch => return Some(self.stretch(code, expr)),
            Op::Let(pattern) => {
                return Some(
                    [plainly(), self.tap_variables(&pattern.variables)].into_iter().collect(),
                );
            }
            Op::Index(_) => printer.whole_indexing(expr),
            Op::Assign(op) => {
                let op = op.map_or_else(|| quote!(=), |op| op.to_token_stream());
                let (place, value) =
                    (printer.print(&expr.operands[0]), printer.print(&expr.operands[1]));
                hidden!((*&mut #place) #op #value)
            }
            _ => plainly(),
        };
        let Some(witness) = self.types.wanted(Typed::Operation(expr.id)) else {
            return Some(untapped);
        };
        Some(match expr.op {
            // It may have no size.
            Op::Index(_) | Op::Unary(syn::UnOp::Deref(_)) => {
                hidden!((*__strips::tap_place(#witness, &#untapped)))
            }
            // These pass on the type that is expected of them, to which their operands may coerce.
            Op::If | Op::Block(_) | Op::Tuple | Op::Array | Op::Repeat(_) | Op::Adapt(_) => {
                hidden!(__strips::tap(#witness, #untapped))
            }
            // The others must be tapped before any coercion.
            _ => hidden!(((__strips::tap(#witness, #untapped),).0)),
        })
    }

    /// The statements of a stretch, without braces, since later code may use their variables.
    fn stretch(&self, code: &ItemCode<'_>, stretch: &Expr) -> TokenStream {
        let dialect = |printer: &Printer<'_>, expr: &Expr| code.dialect(printer, expr);
        let printer = Printer::new(self.items.runtime, &dialect);
        let mut statements = stretch.operands.iter().map(|statement| {
            let declared =
                if matches!(statement.op, Op::Let(_)) { statement.declared() } else { &[] };
            let (saves, taps) = (
                TokenStream::from_iter(declared.iter().copied().map(code.save)),
                self.tap_variables(declared),
            );
            let (statement, saves) =
                (printer.print(statement), (!saves.is_empty()).then(|| quote!(; { #saves })));
            quote!(#statement #taps #saves)
        });
        let first = statements.next();
        quote!(#first #(; #statements)*)
    }
}

impl Regions for Typing<'_> {
    fn slot(&mut self, variable: VariableId) -> Slot {
        match self.items.slot(variable) {
            Slot::Private(_) => Slot::Private(self.shared(variable)),
            other => other,
        }
    }

    fn region(&mut self, statements: &[Expr], _: Placement) -> TokenStream {
        let runtime = self.items.runtime;
        let body = self.items.with_code(|code| {
            code.block(
                statements,
                &Printer::new(runtime, &|printer, expr| self.dialect(code, printer, expr)),
            )
        });
        hidden!({ let __item: #runtime::Item<'_> = __strips::any(); let _ = #body; })
    }

    fn shared(&mut self, variable: VariableId) -> TokenStream {
        self.types.tap_slot(variable, &self.items.program.variables[variable])
    }
}
