//! Patterns, and how a `let` takes its value apart.

use syn::{Member, Pat, parse_quote};

use super::{Expr, Op, Variable, VariableId};

#[derive(Clone)]
pub struct Pattern {
    pub syntax: Box<Pat>,
    /// What it binds, in the order of the source.
    pub variables: Vec<VariableId>,
}

/// An operand of a `let`, and the variables that take it or its parts.
pub struct Binding<'a> {
    pub value: &'a Expr,
    pub takers: Vec<(VariableId, Part)>,
}

#[derive(Clone)]
pub enum Part {
    Whole,
    Field(Member),
    Element(usize),
}

fn bare(pattern: &Pat) -> &Pat {
    match pattern {
        Pat::Type(typed) => bare(&typed.pat),
        Pat::Paren(inner) => bare(&inner.pat),
        other => other,
    }
}

fn is_name(pattern: &Pat) -> bool {
    matches!(bare(pattern), Pat::Ident(name) if name.by_ref.is_none() && name.subpat.is_none())
}

impl Pattern {
    pub fn of(id: VariableId, Variable { name, is_mutable, .. }: &Variable) -> Self {
        let mutable = is_mutable.then(<syn::Token![mut]>::default);
        Self { syntax: Box::new(parse_quote!(#mutable #name)), variables: vec![id] }
    }

    /// The one variable that takes the whole value.
    pub fn name(&self) -> Option<VariableId> {
        self.variables.first().copied().filter(|_| is_name(&self.syntax))
    }

    /// `None` if the pattern does more than name the value, its parts, or those of a tuple's members.
    pub fn bindings<'a>(&self, value: &'a Expr) -> Option<Vec<Binding<'a>>> {
        let mut bindings = Vec::new();
        bind(&self.syntax, value, &mut self.variables.iter().copied(), &mut bindings)?;
        Some(bindings)
    }
}

fn bind<'a>(
    pattern: &Pat,
    value: &'a Expr,
    variables: &mut impl Iterator<Item = VariableId>,
    bindings: &mut Vec<Binding<'a>>,
) -> Option<()> {
    let parts: Vec<(&Pat, Part)> = match (bare(pattern), value.bare()) {
        (Pat::Tuple(names), Expr { op: Op::Tuple, operands, .. })
            if names.elems.len() == operands.len() =>
        {
            let mut members = names.elems.iter().zip(operands);
            return members.try_for_each(|(name, member)| bind(name, member, variables, bindings));
        }
        (Pat::Tuple(names), _) => names
            .elems
            .iter()
            .enumerate()
            .map(|(at, name)| (name, Part::Field(at.into())))
            .collect(),
        (Pat::Slice(names), _) => {
            names.elems.iter().enumerate().map(|(at, name)| (name, Part::Element(at))).collect()
        }
        (whole, _) => vec![(whole, Part::Whole)],
    };
    let mut takers = Vec::new();
    for (name, part) in parts.into_iter().filter(|(name, _)| !matches!(name, Pat::Wild(_))) {
        takers.push((variables.next().filter(|_| is_name(name))?, part));
    }
    bindings.push(Binding { value, takers });
    Some(())
}
