//! A GPU needs the lengths of local arrays before the kernel does anything. This finds the `let`s
//! that they come from, to evaluate those first.
//!
//! A value is *early* if it is the same for every item of a launch, and can be had at any time.

use std::collections::{BTreeSet, HashMap};

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::{Error, Pat, Result};

use crate::kernel::analysis::liveness::inputs_of;
use crate::kernel::back::rust::Printer;
use crate::kernel::builtins::{Answer, Query};
use crate::kernel::ir::{Expr, Form, Kind, Op, Part, Role, Variable, VariableId};

/// The early variables of the outermost block so far.
pub struct Earlier<'a> {
    variables: &'a [Variable],
    /// For each, the number of its `let`.
    numbers: HashMap<VariableId, usize>,
    /// Each of those, with the ones that it reads.
    lets: Vec<(TokenStream, BTreeSet<usize>)>,
}

impl<'a> Earlier<'a> {
    pub fn new(variables: &'a [Variable]) -> Self {
        Self { variables, numbers: HashMap::new(), lets: Vec::new() }
    }

    /// The early `let`s that a value reads, or else the place of what keeps it from being early.
    fn inputs(&self, value: &Expr) -> std::result::Result<BTreeSet<usize>, Span> {
        let inputs = inputs_of(std::slice::from_ref(value));
        let is_late = |id: &VariableId| {
            let Variable { role, kind, .. } = self.variables[*id];
            inputs.contains(id)
                && !self.numbers.contains_key(id)
                && (role != Role::Shared || kind == Kind::Memory)
        };
        let late = value.find(&|part| match &part.op {
            Op::Sync(_) | Op::Helper(_) | Op::Local | Op::Exit(_) => true,
            Op::Query(_) => Query::asked_by(part).is_some_and(|query| query.answer != Answer::Size),
            Op::Opaque(opaque)
                if opaque.form == Form::Other
                    && crate::tokens::mentions(&opaque.template, "unsafe") =>
            {
                true
            }
            _ => part.named().iter().any(is_late),
        });
        late.map_or_else(
            || Ok(inputs.iter().filter_map(|id| self.numbers.get(id).copied()).collect()),
            |late| Err(late.span),
        )
    }

    pub fn is_early(&self, value: &Expr) -> bool {
        self.inputs(value).is_ok()
    }

    pub fn note(&mut self, statement: &Expr, printer: &Printer<'_>) {
        let (Op::Let(pattern), [value]) = (&statement.op, &statement.operands[..]) else { return };
        if self.add(&pattern.variables, value, printer.print(statement)) {
            return;
        }
        // Of a tuple, some members may be early. Apart, one must not hide a name that another reads.
        let name = |id: &VariableId| &self.variables[*id].name;
        let inputs = inputs_of(std::slice::from_ref(value));
        let hides =
            pattern.variables.iter().any(|own| inputs.iter().any(|read| name(own) == name(read)));
        for binding in pattern
            .bindings(value)
            .filter(|_| matches!(*pattern.syntax, Pat::Tuple(_)) && !hides)
            .into_iter()
            .flatten()
        {
            if let [(variable, Part::Whole)] = binding.takers[..] {
                let (name, value) = (&self.variables[variable].name, printer.print(binding.value));
                self.add(&[variable], binding.value, quote!(let #name = #value));
            }
        }
    }

    /// Takes in a `let`, and says whether it is early.
    fn add(&mut self, declared: &[VariableId], value: &Expr, statement: TokenStream) -> bool {
        let is_fixed = declared.iter().all(|&variable| !self.variables[variable].is_mutable);
        let Some(inputs) = self.inputs(value).ok().filter(|_| is_fixed) else { return false };
        self.numbers.extend(declared.iter().map(|&variable| (variable, self.lets.len())));
        self.lets.push((statement, inputs));
        true
    }

    /// An expression for a length that needs only the parameters.
    pub fn hoisted(&self, length: &Expr, printer: &Printer<'_>) -> Result<TokenStream> {
        let mut pending = self.inputs(length).map_err(|at| {
            let message = "a GPU must know this length before the kernel starts; compute it from \
                           constants, parameters and sizes, through variables that are not `mut`";
            Error::new(at, message)
        })?;
        let mut lets = Vec::new();
        while let Some(number) = pending.pop_last() {
            let (statement, inputs) = &self.lets[number];
            lets.push(statement);
            pending.extend(inputs);
        }
        lets.reverse();
        let length = printer.print(length);
        Ok(quote!({ #(#lets;)* #length }))
    }
}
