//! The types that the strips need rustc to find, and the rules that those must meet.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};

use crate::kernel::back::cpu::group::slot_name;
use crate::kernel::hidden_name;
use crate::kernel::ir::{Expr, Op, Role, Variable, VariableId};
use crate::tokens::locate;

/// Something that has a type. For a `&mut` parameter, it is that of an element of the buffer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Typed {
    Operation(usize),
    Variable(VariableId),
}

impl Typed {
    pub fn of(expr: &Expr) -> Self {
        match expr.bare() {
            Expr { op: Op::Variable(variable, _), .. } => Self::Variable(*variable),
            other => Self::Operation(other.id),
        }
    }

    fn name(self, prefix: &str) -> Ident {
        match self {
            Self::Operation(id) => hidden_name(prefix, id),
            Self::Variable(id) => hidden_name(&format!("{prefix}_of"), id),
        }
    }
}

/// A witness is a `PhantomData` that is declared first, and gets its type in the dead code.
#[derive(Default)]
pub struct Types {
    /// Whether a rule that fails is a compile error.
    is_strict: bool,
    tapped: BTreeSet<Typed>,
    classified: BTreeSet<Typed>,
    /// The library's rules that a class must meet, each with a place to blame.
    rules: BTreeMap<(Typed, &'static str), Span>,
    /// The other questions, by their text, each with the name of its answer.
    answers: BTreeMap<String, Ident>,
    probes: TokenStream,
    conditions: Vec<TokenStream>,
}

impl Types {
    pub fn new(is_strict: bool) -> Self {
        Self { is_strict, ..Self::default() }
    }

    /// The name of a `PhantomData` of the type.
    pub fn witness(&mut self, typed: Typed) -> Ident {
        self.tapped.insert(typed);
        typed.name("type")
    }

    /// The witness, if anything has asked for it.
    pub fn wanted(&self, typed: Typed) -> Option<Ident> {
        self.tapped.contains(&typed).then(|| typed.name("type"))
    }

    /// The name of a `PhantomData` of the type's class.
    pub fn class(&mut self, typed: Typed) -> Ident {
        self.witness(typed);
        self.classified.insert(typed);
        typed.name("class")
    }

    /// The same, for a class that must meet the library's rule of this name.
    pub fn require(&mut self, typed: Typed, rule: &'static str, at: Span) -> Ident {
        self.rules.entry((typed, rule)).or_insert(at);
        self.class(typed)
    }

    /// The name of the answer that an expression gives in the dead code, and whether it is new.
    fn ask(&mut self, probe: TokenStream) -> (Ident, bool) {
        let count = self.answers.len();
        let name = self
            .answers
            .entry(probe.to_string())
            .or_insert_with(|| hidden_name("answer", count))
            .clone();
        let is_new = self.answers.len() > count;
        self.probes.extend(is_new.then(|| answer(&name, &probe)));
        (name, is_new)
    }

    /// Makes a condition of a probe that answers `Yes` or `No`. `demand` is the library's function that refuses a `No`.
    pub fn prove(&mut self, probe: TokenStream, demand: &str, at: Span) {
        let (answer, is_new) = self.ask(probe);
        if is_new {
            self.condition(answer.into_token_stream(), demand, at);
        }
    }

    pub fn condition(&mut self, verdict: TokenStream, demand: &str, at: Span) {
        let demand = Ident::new(demand, Span::call_site());
        self.conditions.push(if self.is_strict {
            locate(hidden!(__strips::demand::#demand(#verdict)), at)
        } else {
            verdict
        });
    }

    /// Requires the type to be in the library's family of this name.
    pub fn require_family(&mut self, typed: Typed, family: &str, at: Span) {
        let (witness, family) = (self.witness(typed), Ident::new(family, Span::call_site()));
        self.prove(
            hidden!(__strips::is::<__strips::family::#family, _>(#witness).__answer()),
            "of_library",
            at,
        );
    }

    /// Requires that a value reaches its place with no coercion.
    pub fn require_same(&mut self, place: Typed, value: Typed, at: Span) {
        if place != value {
            let (place, value) = (self.witness(place), self.witness(value));
            self.prove(hidden!(__strips::same(#place, #value).__answer()), "no_coercion", at);
        }
    }

    /// Requires that a field of the type is a part of it, and not behind a pointer.
    pub fn require_direct(&mut self, typed: Typed, at: Span) {
        let witness = self.witness(typed);
        self.prove(hidden!(__strips::fields_of(#witness).__answer()), "no_pointer", at);
    }

    /// Requires that Rust reaches a field of the type with no `Deref` of the user's.
    pub fn require_no_deref(&mut self, typed: Typed, at: Span) {
        let witness = self.witness(typed);
        self.prove(hidden!(__strips::path_through(#witness).__answer()), "no_deref", at);
    }

    /// The name of a `PhantomData` that tells how to index the type, which must meet a rule.
    pub fn container(&mut self, typed: Typed, rule: &str, at: Span) -> Ident {
        let (witness, rule) = (self.witness(typed), Ident::new(rule, Span::call_site()));
        let container = self.ask(hidden!(__strips::indexed(#witness).__container())).0;
        self.prove(hidden!(__strips::rule::#rule::of(#container)), "container", at);
        container
    }

    /// The statement that gives a variable's witness the type of what is in its slot.
    pub fn tap_slot(&self, id: VariableId, variable: &Variable) -> TokenStream {
        let (Some(witness), slot) = (self.wanted(Typed::Variable(id)), slot_name(id)) else {
            return TokenStream::new();
        };
        match variable.role {
            Role::Shared => hidden!(__strips::tap_place(#witness, &#slot);),
            Role::Private => hidden!(__strips::tap_slot(#witness, &#slot);),
            Role::Argument => hidden!(__strips::tap_argument(#witness, &#slot);),
            Role::OwnElement | Role::OwnChunk => hidden!(__strips::tap_buffer(#witness, &#slot);),
        }
    }

    /// The declarations, the probes that follow the dead code, and the verdict.
    pub fn finish(mut self) -> (TokenStream, TokenStream, TokenStream) {
        for ((typed, rule), at) in std::mem::take(&mut self.rules) {
            let demand = match rule {
                "Value" | "Lanes" => "copy",
                "NoDrop" => "nothing",
                _ => "numbers",
            };
            let (class, rule) = (typed.name("class"), Ident::new(rule, Span::call_site()));
            self.condition(hidden!(__strips::rule::#rule(#class)), demand, at);
        }
        let witnesses = self.tapped.iter().map(|typed| typed.name("type"));
        let classes = self.classified.iter().map(|typed| {
            let (witness, class) = (typed.name("type"), typed.name("class"));
            answer(&class, &hidden!(__strips::classify(#witness).__class()))
        });
        let (probes, verdict) = (self.probes, all_of(&self.conditions));
        // Some rules can be decided only for each instance of the function.
        let verdict =
            if self.is_strict { hidden!(__strips::demand::in_the_end(#verdict)) } else { verdict };
        (
            hidden!(#(let #witnesses = ::core::marker::PhantomData;)*),
            quote!(#(#classes)* #probes),
            verdict,
        )
    }
}

/// Declares an answer where it is found, since rustc looks at every open type after each expression.
fn answer(name: &Ident, probe: &TokenStream) -> TokenStream {
    hidden!(let #name = if false { __strips::never(); #probe } else { ::core::marker::PhantomData };)
}

/// A balanced tree of pairs, since rustc limits how deeply types nest.
fn all_of(conditions: &[TokenStream]) -> TokenStream {
    match conditions {
        [] => quote!(()),
        [only] => only.clone(),
        _ => {
            let (left, right) = conditions.split_at(conditions.len() / 2);
            let (left, right) = (all_of(left), all_of(right));
            quote!((#left, #right))
        }
    }
}
