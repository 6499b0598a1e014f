//! The function that an attribute is on.

use syn::parse::{Parse, ParseStream};
use syn::{Attribute, Block, Error, Result, Token, Visibility};

/// A function with or without a body.
pub struct Function {
    pub attrs: Vec<Attribute>,
    pub vis: Visibility,
    pub sig: syn::Signature,
    pub body: Option<Block>,
}

impl Parse for Function {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let mut attrs = input.call(Attribute::parse_outer)?;
        let vis = input.parse()?;
        let start = input.span();
        let sig = input.parse().map_err(|_| {
            Error::new(start, "this attribute goes on a function; move it to a `fn` item")
        })?;
        if input.parse::<Option<Token![;]>>()?.is_some() {
            return Ok(Self { attrs, vis, sig, body: None });
        }
        let content;
        let brace_token = syn::braced!(content in input);
        for mut inner in content.call(Attribute::parse_inner)? {
            inner.style = syn::AttrStyle::Outer;
            attrs.push(inner);
        }
        let body = Block { brace_token, stmts: content.call(Block::parse_within)? };
        Ok(Self { attrs, vis, sig, body: Some(body) })
    }
}

pub fn name_of(attribute: &Attribute) -> String {
    attribute.path().segments.last().map(|last| last.ident.to_string()).unwrap_or_default()
}
