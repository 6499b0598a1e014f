//! The back end that runs a region for one item after another.
//!
//! It is the reference: it assumes nothing of any value, and rustc checks moves and borrows on it,
//! in the user's own terms. A stretch among strips is printed in the same way.

use std::cell::Cell;

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};

use super::group::{Placement, Regions, Slot, iterators_name, label_value, slot_name};
use super::inline_if_optimised;
use crate::kernel::analysis::liveness::{Liveness, changed_by, inputs_of};
use crate::kernel::back::helper_path;
use crate::kernel::back::rust::Printer;
use crate::kernel::hidden_label;
use crate::kernel::ir::steps::Program;
use crate::kernel::ir::{Expr, Op, Role, Variable, VariableId};
use crate::tokens::locate;

/// The code of one item, and where its variables live around it.
pub struct ItemCode<'a> {
    pub runtime: &'a TokenStream,
    pub program: &'a Program,
    /// An expression for the value that a variable from outside has.
    pub load: &'a dyn Fn(VariableId) -> TokenStream,
    /// The statements, if any, that save a variable for later code.
    pub save: &'a dyn Fn(VariableId) -> TokenStream,
    /// The innermost labelled block around the statement that is being printed.
    pub level: Cell<usize>,
}

impl ItemCode<'_> {
    /// A block whose value is the label that the item leaves for, or else zero.
    pub fn block(&self, statements: &[Expr], printer: &Printer<'_>) -> TokenStream {
        let variables = &self.program.variables;
        let inputs = inputs_of(statements);
        // A mutable variable is saved when the code is left, by whichever exit. To be still in
        // scope and not hidden then, it has the rest of the code as a labelled block of its own.
        let changed = &changed_by(statements, variables) & &inputs;
        let mut levels =
            vec![(TokenStream::new(), TokenStream::from_iter(changed.into_iter().map(self.save)))];
        for statement in statements {
            self.level.set(levels.len() - 1);
            let declared =
                statement.declared().iter().filter(|_| matches!(statement.op, Op::Let(_)));
            let (mutable, fixed): (Vec<_>, Vec<_>) =
                declared.partition(|&&variable| variables[variable].may_change());
            levels[self.level.get()].0.extend(
                [printer.outermost(statement)].into_iter().chain(fixed.into_iter().map(self.save)),
            );
            let saves = TokenStream::from_iter(mutable.into_iter().map(self.save));
            levels.extend((!saves.is_empty()).then(|| (TokenStream::new(), saves)));
        }
        let code =
            levels.into_iter().enumerate().rfold(hidden!(0), |rest, (level, (code, saves))| {
                let label = hidden_label("level", level);
                hidden!(let __flow: ::core::primitive::u32 = #label: { #code #rest }; #saves __flow)
            });
        let loads = inputs.into_iter().map(|id| {
            let (variable, value) = (&variables[id], (self.load)(id));
            let (mutability, name) = (variable.may_change().then(|| hidden!(mut)), &variable.name);
            hidden!(#[allow(unused_variables)] let #mutability #name = #value;)
        });
        hidden!({ #(#loads)* #code })
    }

    /// Prints the operations that splitting has added.
    pub fn dialect(&self, printer: &Printer<'_>, expr: &Expr) -> Option<TokenStream> {
        let (at, runtime) = (expr.span, locate(self.runtime.clone(), expr.span));
        let iterators = |number| locate(iterators_name(number).into_token_stream(), at);
        Some(match &expr.op {
            Op::Set(variable) => {
                let (value, set) = (
                    printer.print(&expr.operands[0]),
                    set(self.runtime, self.program, *variable, &hidden!(@at => __value), at),
                );
                hidden!(@at => match #value { __value => #set })
            }
            Op::Choose(choice, number, bound) => {
                let (saves, set) = (
                    bound.iter().copied().map(self.save),
                    set(self.runtime, self.program, *choice, &quote!(#number), at),
                );
                hidden!({ #(#saves)* #set })
            }
            Op::Leave(label) => {
                let (level, label) = (hidden_label("level", self.level.get()), label_value(*label));
                hidden!({ break #level #label })
            }
            Op::Start(number) => {
                let (iterators, values) = (iterators(*number), printer.print(&expr.operands[0]));
                hidden!(@at => <#runtime::Iterators<_>>::start(&mut #iterators, __item, #values))
            }
            Op::Next(number) => {
                let iterators = iterators(*number);
                hidden!(#runtime::Iterators::next(&mut #iterators, __item))
            }
            _ => return scalar_helper_call(printer, expr),
        })
    }
}

/// A call of a helper that has no sync, for one item.
pub fn scalar_helper_call(printer: &Printer<'_>, call: &Expr) -> Option<TokenStream> {
    let Op::Helper(path) = &call.op else { return None };
    let ((path, generics), arguments) = (helper_path(path), printer.all(&call.operands));
    Some(hidden!(@call.span => #path::__scalar #generics (__item, #(#arguments),*)))
}

/// The call that puts the item's value in a slot.
fn set(
    runtime: &TokenStream,
    program: &Program,
    variable: VariableId,
    value: &TokenStream,
    at: Span,
) -> TokenStream {
    let (runtime, slot) = (locate(runtime.clone(), at), slot_name(variable));
    // The slot of a helper's result is a reference already.
    let borrow = (program.result != Some(variable)).then(|| hidden!(&mut));
    hidden!(@at => #runtime::Private::set(#borrow #slot, __item, #value))
}

/// An expression for the item's value of a variable that has a slot.
pub fn load(runtime: &TokenStream, id: VariableId, variable: &Variable) -> TokenStream {
    let slot = slot_name(id);
    match variable.role {
        Role::Shared => slot.into_token_stream(),
        Role::Private => hidden!(unsafe { #runtime::Private::get(&#slot, __item) }),
        Role::Argument => hidden!(unsafe { #runtime::Argument::get(&#slot, __item) }),
        Role::OwnElement => hidden!(unsafe { #runtime::Chunks::element(&#slot, &__item) }),
        Role::OwnChunk => hidden!(unsafe { #runtime::Chunks::item_chunk(&#slot, &__item) }),
    }
}

pub struct Items<'a> {
    pub runtime: &'a TokenStream,
    pub program: &'a Program,
    pub liveness: &'a Liveness,
}

impl Items<'_> {
    /// Calls `print` with the code of an item whose variables live in slots.
    pub fn with_code<R>(&self, print: impl FnOnce(&ItemCode<'_>) -> R) -> R {
        let Self { runtime, program, liveness } = *self;
        let save = |id: VariableId| {
            let name = &program.variables[id].name;
            let set = liveness.is_kept[id]
                .then(|| set(runtime, program, id, &name.to_token_stream(), name.span()));
            set.map(|set| hidden!(#set;)).unwrap_or_default()
        };
        print(&ItemCode {
            runtime,
            program,
            load: &|id| load(runtime, id, &program.variables[id]),
            save: &save,
            level: Cell::new(0),
        })
    }
}

impl Regions for Items<'_> {
    fn slot(&mut self, variable: VariableId) -> Slot {
        if self.liveness.is_kept[variable] { Slot::Private(TokenStream::new()) } else { Slot::None }
    }

    fn region(
        &mut self,
        statements: &[Expr],
        Placement { parks, is_inline }: Placement,
    ) -> TokenStream {
        let (runtime, inline) = (self.runtime, inline_if_optimised());
        let body = self.with_code(|code| {
            code.block(
                statements,
                &Printer::new(runtime, &|printer, expr| {
                    code.dialect(printer, expr).or_else(|| printer.narrowed_read(expr))
                }),
            )
        });
        let each = hidden!(#runtime::Group::each_item::<#parks>(__group, #inline |__item| #runtime::Flow(#body)););
        if is_inline { each } else { hidden!(#runtime::apart(#inline || { #each });) }
    }
}
