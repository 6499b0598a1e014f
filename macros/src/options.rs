//! The comma-separated option lists that all the macros take.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{Error, Path, Result, Token, parenthesized, token};

/// The path by which generated code reaches the library.
///
/// The default is a relative `gentype`. That finds the crate, or else the hidden name that the
/// prelude exports, so a renamed or re-exported crate usually needs no option.
#[derive(Clone, Default)]
pub struct Root(pub Option<Path>);

impl ToTokens for Root {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        match &self.0 {
            Some(path) => path.to_tokens(tokens),
            None => tokens.extend(quote!(gentype)),
        }
    }
}

/// One option: its name has been read, its value has not.
pub struct Entry<'a> {
    pub name: Ident,
    input: ParseStream<'a>,
}

impl Entry<'_> {
    /// Reads `= value`. The example goes into the error.
    pub fn value<T: Parse>(&self, example: &str) -> Result<T> {
        let misuse = || self.error(format!("write `{} = {example}`", self.name));
        self.input.parse::<Token![=]>().map_err(|_| misuse())?;
        self.input.parse().map_err(|_| misuse())
    }

    /// Reads `(a, b, ..)` with at least one item. The example goes into the error.
    pub fn list<T: Parse>(&self, example: &str) -> Result<Vec<T>> {
        let misuse = || self.error(format!("write a list, such as `{}({example})`", self.name));
        if !self.input.peek(token::Paren) {
            return Err(misuse());
        }
        let content;
        parenthesized!(content in self.input);
        let items = Punctuated::<T, Token![,]>::parse_terminated(&content)?;
        if items.is_empty() { Err(misuse()) } else { Ok(items.into_iter().collect()) }
    }

    pub fn root(&self) -> Result<Root> {
        Ok(Root(Some(self.value("path::to::gentype")?)))
    }

    pub fn unknown(&self, expected: &str) -> Error {
        self.error(format!("unknown option `{}`; expected {expected}", self.name))
    }

    pub fn error(&self, message: String) -> Error {
        Error::new(self.name.span(), message)
    }
}

/// Hands each option to `read`, which must consume its value. Repeats are refused.
pub fn parse(tokens: TokenStream, mut read: impl FnMut(&Entry<'_>) -> Result<()>) -> Result<()> {
    let parser = |input: ParseStream<'_>| {
        let mut seen = Vec::new();
        while !input.is_empty() {
            let name = Ident::parse_any(input)
                .map_err(|error| Error::new(error.span(), "expected the name of an option"))?;
            let entry = Entry { name, input };
            if seen.contains(&entry.name) {
                return Err(entry.error(format!("`{}` is given twice; keep one", entry.name)));
            }
            read(&entry)?;
            if !input.is_empty() {
                let message = format!("the option `{}` ends before this; expected `,`", entry.name);
                input.parse::<Token![,]>().map_err(|error| Error::new(error.span(), message))?;
            }
            seen.push(entry.name);
        }
        Ok(())
    };
    parser.parse2(tokens)
}

/// The text as a name, if it is one. Other text never reaches the lexer, which reports by itself.
pub fn identifier(text: &str) -> Option<Ident> {
    let is_word = text.chars().all(|letter| letter == '_' || letter.is_alphanumeric());
    (is_word && !text.starts_with(char::is_numeric)).then(|| syn::parse_str(text).ok())?
}

/// Joins items as prose: "a, b and c".
pub fn prose(items: &[String], last_joint: &str) -> String {
    match items {
        [] => String::new(),
        [only] => only.clone(),
        [rest @ .., last] => format!("{} {last_joint} {last}", rest.join(", ")),
    }
}
