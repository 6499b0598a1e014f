//! A stretch: code that the live items of a strip run one after another, as the reference does.

use std::collections::BTreeSet;

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::region::{Strips, value_name};
use super::types::Typed;
use crate::kernel::analysis::liveness::{changed_by, inputs_of};
use crate::kernel::analysis::shapes::Shape;
use crate::kernel::back::cpu::inline_if_optimised;
use crate::kernel::back::cpu::items::{self, ItemCode};
use crate::kernel::back::rust::Printer;
use crate::kernel::builtins::Builtin;
use crate::kernel::builtins::pure::Pure;
use crate::kernel::hidden_name;
use crate::kernel::ir::{Count, Expr, Form, Op, Opaque, VariableId};

/// The library has a form of `late` for each number of arguments up to this.
const MOST_ARGUMENTS: usize = 12;

/// The name of the array in which a stretch finds each lane's value of a variable.
fn block_name(variable: VariableId) -> Ident {
    hidden_name("lanes", variable)
}

impl Strips<'_> {
    /// `ends_block` says that nothing follows it before its variables go out of scope.
    pub fn stretch(&mut self, stretch: &Expr, ends_block: bool) -> TokenStream {
        let (runtime, program, statements) = (self.runtime, self.program, &stretch.operands[..]);
        let inputs = inputs_of(statements);
        stretch.walk(&mut |expr| {
            if let Op::Count(Count::Advance { .. } | Count::Fits { .. }) = expr.op {
                self.require(&expr.operands[0], "Integer");
            }
        });
        // One that has no value yet is read as zeros.
        for &variable in inputs.iter().filter(|&&it| program.variables[it].is_deferred) {
            self.types.require(
                Typed::Variable(variable),
                "Plain",
                program.variables[variable].name.span(),
            );
        }
        let outputs = self.outputs_of(stretch, &inputs, ends_block);
        let (mut before, mut after) = (TokenStream::new(), TokenStream::new());
        for &variable in inputs.union(&outputs).filter(|&&it| !program.variables[it].role.is_own())
        {
            let (name, block, class) =
                (value_name(variable), block_name(variable), self.class_of_variable(variable));
            let is_input = inputs.contains(&variable);
            before.extend(match self.shapes.of_variable(variable) {
                Shape::Uniform => continue,
                _ if is_input => hidden!(let mut #block = __strips::Block::of(__on, #name);),
                _ => hidden!(let mut #block = __strips::Block::zeroed(#class);),
            });
            if outputs.contains(&variable) {
                let declare = (!is_input && !self.has_slot(variable)).then(|| hidden!(let mut));
                after
                    .extend(hidden!(#declare #name = __strips::Block::into_varying(#block, __on);));
            }
        }
        let load = |id: VariableId| {
            let (variable, name, block) = (&program.variables[id], value_name(id), block_name(id));
            match self.shapes.of_variable(id) {
                _ if variable.role.is_own() => items::load(runtime, id, variable),
                Shape::Uniform => hidden!(__strips::get(#name)),
                _ => hidden!(__strips::get(__strips::Block::lane(&#block, __lane))),
            }
        };
        // Only dead code ties the types, since the value may borrow from the stretch until a rule says otherwise.
        let save = |id: VariableId| {
            let (witness, name, block) = (
                self.types.wanted(Typed::Variable(id)),
                &program.variables[id].name,
                block_name(id),
            );
            let witness = witness.into_iter();
            let link =
                hidden!(#(if false { #runtime::never(); __strips::tap_place(#witness, &#name); })*);
            let write = outputs
                .contains(&id)
                .then(|| hidden!(#link __strips::Block::write(&mut #block, __lane, &#name);));
            write.unwrap_or_default()
        };
        let code =
            ItemCode { runtime, program, load: &load, save: &save, level: Default::default() };
        let dialect = |printer: &Printer<'_>, expr: &Expr| {
            code.dialect(printer, expr).or_else(|| late_call(printer, expr, &code))
        };
        let (body, inline, mask) = (
            code.block(statements, &Printer::new(runtime, &dialect)),
            inline_if_optimised(),
            self.mask(),
        );
        let leaves = stretch.contains(|part| matches!(part.op, Op::Leave(_)));
        let (parks, exit) =
            (self.parks && leaves, leaves.then(|| self.remove_lanes(&hidden!(__left), 0)));
        let check = leaves.then(|| self.skip_if_empty());
        hidden! {
            #before
            let __left = __strips::Strip::each_item::<#parks, _>(__strip, __on, #mask, #inline |__item, __lane| #runtime::Flow(#body));
            #after #exit #check
        }
    }

    /// The variables that later code needs from a stretch. It requires that they can outlive it.
    fn outputs_of(
        &mut self,
        stretch: &Expr,
        inputs: &BTreeSet<VariableId>,
        ends_block: bool,
    ) -> BTreeSet<VariableId> {
        let (variables, statements) = (&self.program.variables, &stretch.operands);
        let changed = &changed_by(statements, variables) & inputs;
        let mut outputs = changed.clone();
        for statement in statements.iter().filter(|statement| matches!(statement.op, Op::Let(_))) {
            outputs.extend(statement.declared());
            // The reference drops these after the code that follows.
            for &variable in statement.declared().iter().filter(|_| !ends_block) {
                self.types.require(
                    Typed::Variable(variable),
                    "NoDrop",
                    variables[variable].name.span(),
                );
            }
        }
        stretch.walk(&mut |expr| {
            if let Op::Choose(_, _, bound) = &expr.op {
                outputs.extend(bound);
            }
        });
        outputs.retain(|&it| {
            !variables[it].role.is_own()
                && (self.has_slot(it)
                    || self.liveness.last_use[it] > stretch.end()
                    || self.loop_depth > 0 && changed.contains(&it))
        });
        // The reference has shown that a variable with a slot borrows from no other.
        for &variable in outputs.iter().filter(|&&it| !self.liveness.is_kept[it]) {
            let rule = if variables[variable].is_element { "Lanes" } else { "Plain" };
            self.types.require(Typed::Variable(variable), rule, variables[variable].name.span());
        }
        outputs
    }
}

/// Calls a function of the user's through one place, for all its calls and instruction sets. LLVM
/// inlines a function with one caller whatever its size, and so compiles it for the set at hand.
fn late_call(printer: &Printer<'_>, call: &Expr, code: &ItemCode<'_>) -> Option<TokenStream> {
    // An `unsafe` block may call intrinsics, which are not all values.
    if let Op::Opaque(Opaque { form: Form::Other, template, .. }) = &call.op
        && crate::tokens::mentions(template, "unsafe")
    {
        return Some(
            Printer::new(printer.runtime, &|printer, expr| code.dialect(printer, expr))
                .plainly(call),
        );
    }
    let (function, arguments) =
        call.operands.split_first().filter(|_| matches!(call.op, Op::Call(_)))?;
    let is_function =
        !function.path()?.segments.last()?.ident.to_string().starts_with(char::is_uppercase);
    let has_closure = arguments.iter().any(|it| {
        it.contains(|part| matches!(part.op, Op::Opaque(Opaque { form: Form::Other, .. })))
    });
    if !is_function
        || has_closure
        || arguments.len() > MOST_ARGUMENTS
        || Pure::called_by(call).is_some()
        || Builtin::called_by(call).is_some()
    {
        return None;
    }
    let (function, blanks, arguments) =
        (printer.print(function), arguments.iter().map(|_| quote!(_)), printer.all(arguments));
    Some(
        hidden!(@call.span => (__strips::callee::<_, fn(#(#blanks),*) -> _>(#function).__late())(#(#arguments),*)),
    )
}
