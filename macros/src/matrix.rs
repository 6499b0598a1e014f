//! `types(..)` and `widths(..)`: which types a macro covers.

use proc_macro2::{Ident, Span};
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::{Error, LitInt, Result, Token, parenthesized, token};

use crate::options::{Entry, prose};
use crate::table::{ELEMS, Elem, Ty, VECTOR_WIDTHS, Width};

/// An element type or a named set, as written.
pub struct ElemSet {
    pub name: Ident,
    pub members: Vec<Elem>,
}

impl ElemSet {
    pub fn resolve(name: Ident) -> Result<Self> {
        let text = name.to_string();
        match Elem::set(&text) {
            Some(members) => Ok(Self { name, members }),
            None => Err(Error::new(name.span(), unknown_type(&text))),
        }
    }
}

impl Parse for ElemSet {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        if !input.peek(syn::Ident) {
            return Err(input.error(format!("expected {TYPE_NAMES}")));
        }
        Self::resolve(input.parse()?)
    }
}

const TYPE_NAMES: &str = "`i8` to `i64`, `u8` to `u64`, `f16`, `f32`, `f64`, or one of the sets \
                          `all`, `floats`, `integers`, `signed` and `unsigned`";

fn unknown_type(name: &str) -> String {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    let hint = match ELEMS.iter().find(|elem| elem.stem.eq_ignore_ascii_case(stem)) {
        Some(elem) if stem == name => format!("write `{}`", elem.rust),
        Some(elem) => format!("write `{}`, and add `widths({})`", elem.rust, &name[stem.len()..]),
        None => format!("write {TYPE_NAMES}"),
    };
    format!("`{name}` is not an element type; {hint}")
}

pub fn parse_width(literal: &LitInt) -> Result<u8> {
    match literal.base10_parse() {
        Ok(lanes) if lanes == 1 || VECTOR_WIDTHS.contains(&lanes) => Ok(lanes),
        _ => Err(Error::new(literal.span(), "no such width; write 1, 2, 3, 4, 8 or 16")),
    }
}

/// A number, `scalar` or `vector`.
struct WidthSet(Vec<u8>);

impl Parse for WidthSet {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        if input.peek(LitInt) {
            return Ok(Self(vec![parse_width(&input.parse()?)?]));
        }
        let span = input.span();
        match input.parse::<Ident>() {
            Ok(word) if word == "scalar" => Ok(Self(vec![1])),
            Ok(word) if word == "vector" => Ok(Self(VECTOR_WIDTHS.to_vec())),
            _ => Err(Error::new(
                span,
                "expected a width, `scalar`, `vector`, or a type with its own widths, such as \
                 `f64(2, 4)`",
            )),
        }
    }
}

enum WidthRule {
    Shared(WidthSet),
    PerType(ElemSet, Vec<u8>),
}

impl Parse for WidthRule {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        if !input.peek2(token::Paren) {
            return input.parse().map(Self::Shared);
        }
        let set: ElemSet = input.parse()?;
        let content;
        parenthesized!(content in input);
        let widths = Punctuated::<WidthSet, Token![,]>::parse_terminated(&content)?;
        if widths.is_empty() {
            let message = format!("list at least one width, such as `{}(2, 4)`", set.name);
            return Err(Error::new(set.name.span(), message));
        }
        Ok(Self::PerType(set, widths.into_iter().flat_map(|set| set.0).collect()))
    }
}

/// The two options, as written.
#[derive(Default)]
pub struct MatrixOptions {
    pub types: Vec<ElemSet>,
    widths: Vec<WidthRule>,
}

impl MatrixOptions {
    pub fn read_types(&mut self, entry: &Entry<'_>) -> Result<()> {
        entry.list("f32, f64").map(|types| self.types = types)
    }

    pub fn read_widths(&mut self, entry: &Entry<'_>) -> Result<()> {
        entry.list("1, 2, 4").map(|widths| self.widths = widths)
    }

    /// Checks the options. `missing` is the error for an empty list of types.
    pub fn build(&self, missing: &str) -> Result<Matrix> {
        let mut rows: Vec<Row> = Vec::new();
        for set in &self.types {
            for &elem in &set.members {
                if rows.iter().any(|row| row.elem == elem) {
                    let message = format!("`{}` is listed twice; keep one", elem.rust);
                    return Err(Error::new(set.name.span(), message));
                }
                rows.push(Row { elem, widths: self.widths_of(elem) });
            }
        }
        if rows.is_empty() {
            return Err(Error::new(Span::call_site(), missing));
        }
        for rule in &self.widths {
            if let WidthRule::PerType(set, widths) = rule
                && set.members.iter().any(|elem| elem.is_lone_integer())
                && widths != &[1]
            {
                let message =
                    format!("`{}` has no vectors; it is always listed at width 1", set.name);
                return Err(Error::new(set.name.span(), message));
            }
            if let WidthRule::PerType(set, _) = rule
                && !rows.iter().any(|row| set.members.contains(&row.elem))
            {
                let message = format!("`{}` is not among the listed types; add it there", set.name);
                return Err(Error::new(set.name.span(), message));
            }
        }
        Ok(Matrix { rows })
    }

    fn widths_of(&self, elem: Elem) -> Vec<u8> {
        if !elem.has_vectors() {
            return vec![1];
        }
        let (mut shared, mut own) = (Vec::new(), Vec::new());
        for rule in &self.widths {
            match rule {
                WidthRule::Shared(set) => shared.extend(&set.0),
                WidthRule::PerType(set, widths) if set.members.contains(&elem) => {
                    own.extend(widths);
                }
                WidthRule::PerType(..) => {}
            }
        }
        let chosen: Vec<u8> = if own.is_empty() { shared } else { own };
        let every_width = [1].into_iter().chain(VECTOR_WIDTHS);
        every_width.filter(|lanes| chosen.is_empty() || chosen.contains(lanes)).collect()
    }
}

#[derive(Clone)]
pub struct Row {
    pub elem: Elem,
    pub widths: Vec<u8>,
}

/// Element types, each with its widths.
#[derive(Clone)]
pub struct Matrix {
    pub rows: Vec<Row>,
}

impl Matrix {
    pub fn contains(&self, elem: Elem) -> bool {
        self.rows.iter().any(|row| row.elem == elem)
    }

    /// Whether the library's traits hold for all its types.
    pub fn has_only_lanes(&self) -> bool {
        self.rows.iter().all(|row| row.elem.has_vectors())
    }

    /// Every type. With `merge_vectors`, a full set of vector widths comes as one generic type.
    pub fn types(&self, merge_vectors: bool) -> Vec<Ty> {
        let mut types = Vec::new();
        for &Row { elem, ref widths } in &self.rows {
            let merged = merge_vectors && widths.ends_with(&VECTOR_WIDTHS);
            let fixed = widths.iter().filter(|&&lanes| !merged || lanes == 1);
            types.extend(fixed.map(|&lanes| Ty { elem, width: Width::Fixed(lanes) }));
            if merged {
                types.push(Ty { elem, width: Width::AnyVector });
            }
        }
        types
    }

    /// The types in words, for documentation and error messages.
    pub fn describe(&self) -> String {
        let describe_group = |rows: &[Row]| {
            let names: Vec<_> = rows.iter().map(|row| format!("`{}`", row.elem.rust)).collect();
            let widths: Vec<_> = rows[0].widths.iter().map(u8::to_string).collect();
            let names = prose(&names, "or");
            match rows[0].widths[..] {
                [1] => format!("a scalar {names}"),
                _ => format!("{names} at width {}", prose(&widths, "or")),
            }
        };
        let groups = self.rows.chunk_by(|a, b| a.widths == b.widths);
        groups.map(describe_group).collect::<Vec<_>>().join("; or ")
    }
}
