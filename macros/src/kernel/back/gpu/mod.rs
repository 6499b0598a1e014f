//! The back end for a GPU. Each item is a thread, so a sync is just a call, and nothing is split.

mod entries;
mod launch;
mod lengths;
mod turns;

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::Result;

use self::lengths::Earlier;
use super::rust::{Printer, adapted, predicate_type};
use super::{helper_path, sync_call};
use crate::kernel::analysis::helpers::DEEPEST_HELPER;
use crate::kernel::builtins::syncs::{Outcome, Sync};
use crate::kernel::hidden_name;
use crate::kernel::ir::{Adapter, Expr, Function, Op};
use crate::tokens::locate;

struct Lowered {
    /// The statements of a function that has the kernel's parameters and `__group`.
    body: TokenStream,
    /// An expression for the length of each local array, which needs only the parameters.
    lengths: Vec<TokenStream>,
}

fn lower(runtime: &TokenStream, function: &Function) -> Result<Lowered> {
    let mut thread =
        Thread { runtime, arrays: Vec::new(), counted: Vec::new(), meetings: Vec::new() };
    let turns = turns::are_needed(function).map(|are_needed| {
        turns::in_order(&function.body, &mut thread.meetings);
        hidden!(let __turns = #runtime::Turns::new(__group, const { let __depth = #DEEPEST_HELPER; #are_needed });)
    });
    thread.survey(&function.body, false);
    let dialect = |printer: &Printer<'_>, expr: &Expr| thread.sync(printer, expr);
    let printer = Printer { reports_bounds: true, ..Printer::new(runtime, &dialect) };
    let (mut earlier, mut layout) = (Earlier::new(&function.variables), TokenStream::new());
    let mut lengths = Vec::new();
    for statement in &function.body.operands {
        let arrays = thread.arrays.iter().enumerate();
        for (number, array) in
            arrays.filter(|(_, array)| statement.contains(|part| std::ptr::eq(part, **array)))
        {
            let (length, is_uniform) = (
                earlier.hoisted(&array.operands[1], &printer)?,
                earlier.is_early(&array.operands[0]),
            );
            let name = hidden_name("array", number);
            layout.extend(
                hidden!(let #name = #runtime::Layout::add(&mut __layout, #length, #is_uniform);),
            );
            lengths.push(length);
        }
        earlier.note(statement, &printer);
    }
    if !layout.is_empty() {
        layout = hidden! {
            let mut __layout = <#runtime::Layout as ::core::default::Default>::default();
            #layout
            #runtime::Layout::claim(__layout, __group);
        };
    }
    // The lengths may name the body's own constants, so they share its block.
    let code = printer.contents(&function.body);
    let body = hidden!(use #runtime::in_kernels::*; let __item = #runtime::Group::item(__group); #layout #turns #code);
    Ok(Lowered { body, lengths })
}

struct Thread<'a> {
    runtime: &'a TokenStream,
    /// Each `local!`.
    arrays: Vec<&'a Expr>,
    /// The syncs in a loop with no evident end. These count who comes, so that none waits for ever
    /// for a thread that has faulted.
    counted: Vec<&'a Expr>,
    /// Where the threads take turns, if they may need to.
    meetings: Vec<&'a Expr>,
}

/// Whether the loop is over a range with an end, in either direction and by any step.
fn is_finite(looping: &Expr) -> bool {
    let mut values = looping.operands[0].bare();
    while matches!(&values.op, Op::Method(name, _) if name == "rev" || name == "step_by") {
        values = values.operands[0].bare();
    }
    matches!((&looping.op, &values.op), (Op::For(..), Op::Range(_, has_start)) if values.operands.len() > usize::from(*has_start))
}

impl<'a> Thread<'a> {
    fn survey(&mut self, expr: &'a Expr, may_be_endless: bool) {
        match expr.op {
            Op::Local => self.arrays.push(expr),
            Op::Sync(_) | Op::Helper(_) if may_be_endless => self.counted.push(expr),
            _ => {}
        }
        let is_endless =
            matches!(expr.op, Op::Loop(_) | Op::While(_) | Op::For(..)) && !is_finite(expr);
        expr.operands.iter().for_each(|operand| self.survey(operand, may_be_endless || is_endless));
    }

    fn sync(&self, printer: &Printer<'_>, expr: &Expr) -> Option<TokenStream> {
        let (at, runtime) = (expr.span, locate(self.runtime.clone(), expr.span));
        let position_in = |all: &[&Expr]| all.iter().position(|other| std::ptr::eq(*other, expr));
        let turn = position_in(&self.meetings).map(|position| position as u32);
        let group = || {
            let group = turn
                .map_or(hidden!(__group), |turn| hidden!(#runtime::Turns::take(&__turns, #turn)));
            match position_in(&self.counted) {
                Some(_) => hidden!(#runtime::Group::counted(#group)),
                None => group,
            }
        };
        Some(match &expr.op {
            Op::Sync(name) => self.builtin(name, &group(), printer.all(&expr.operands))?,
            Op::Helper(path) => {
                let ((path, generics), group, arguments) =
                    (helper_path(path), group(), printer.all(&expr.operands));
                hidden!(@at => #path::__lowered #generics (#(#arguments,)* #group))
            }
            Op::Local => {
                let (name, value) = (
                    hidden_name("array", position_in(&self.arrays)?),
                    printer.print(&expr.operands[0]),
                );
                let group = group();
                hidden!(@at => (match (#value,) { (__value,) => unsafe { #runtime::Array::declare(#name, #group, __value) } }))
            }
            Op::Block(_) if turn.is_some() => {
                let (turn, body) = (group(), printer.plainly(expr));
                hidden!({ #turn; #body })
            }
            _ => return None,
        })
    }

    fn builtin(
        &self,
        name: &Ident,
        group: &TokenStream,
        values: Vec<TokenStream>,
    ) -> Option<TokenStream> {
        let (runtime, at, sync) = (self.runtime, name.span(), Sync::named(&name.to_string())?);
        // A copy borrows the group, as it must on a CPU.
        let mut arguments = vec![if sync.is_copy() { quote!(&#group) } else { group.clone() }];
        let (mut names, mut checked) = (Vec::new(), Vec::new());
        for (index, (parameter, value)) in sync.parameters.iter().zip(values).enumerate() {
            checked.push(adapted(runtime, at, &parameter.adapter(0), &value));
            names.push(hidden_name("argument", index));
            arguments.extend(parameter.is_passed().then(|| names[index].to_token_stream()));
        }
        let mut call = sync_call(runtime, at, &sync, &arguments);
        if let ([flags, scope], Outcome::Nothing) = (&names[..], sync.outcome) {
            let among = if sync.method == "barrier" { quote!(WorkGroup) } else { quote!(SubGroup) };
            call = hidden!(#runtime::Group::fenced(#runtime::MemoryScope::#among, #flags, #scope, #[inline(always)] || #call));
        }
        let work = hidden!(match (#(#checked,)*) { (#(#names,)*) => #call });
        if !sync.takes_predicate() {
            return Some(hidden!((#work)));
        }
        let truth = predicate_type(0);
        let answer = if sync.gives_predicate() {
            adapted(runtime, at, &Adapter::FromBit(0), &work)
        } else {
            work
        };
        Some(hidden!(({ let #truth = #runtime::Truth::new(); #answer })))
    }
}
