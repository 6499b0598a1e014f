//! The options of `#[kernel]`.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::parse::{Parse, ParseStream};
use syn::{AngleBracketedGenericArguments, Expr, Path, Result, Token};

use crate::options::{self, Root};

#[derive(Default)]
pub struct Options {
    pub root: Root,
    pub local_size: Option<Vec<Expr>>,
    pub is_helper: bool,
    pub is_vectorised: bool,
    /// For the library's own tests: whether every build runs strips, or else none.
    pub forces_strips: Option<bool>,
    pub helpers: Vec<Path>,
    pub instances: Vec<Instance>,
}

/// The arguments of a generic kernel, as in `<f32, 4>`.
pub struct Instance(pub AngleBracketedGenericArguments);

impl Parse for Instance {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        if !input.peek(Token![<]) {
            return Err(input
                .error("write each instance in angle brackets, as in `instances(<f32>, <f64>)`"));
        }
        input.parse().map(Self)
    }
}

impl Options {
    /// The path of the library's module for generated code.
    pub fn runtime(&self) -> TokenStream {
        let root = &self.root;
        quote!(#root::__private::kernel)
    }

    /// Whether `uses(..)` names a helper of this name.
    pub fn uses(&self, name: &Ident) -> bool {
        self.helpers.iter().any(|path| path.segments.last().is_some_and(|last| last.ident == *name))
    }

    pub fn parse(&mut self, tokens: TokenStream) -> Result<()> {
        options::parse(tokens, |entry| {
            match entry.name.to_string().as_str() {
                "crate" => self.root = entry.root()?,
                "helper" => self.is_helper = true,
                "vectorised" => self.is_vectorised = true,
                "__strips" => self.forces_strips = Some(true),
                "__items" => self.forces_strips = Some(false),
                "uses" => self.helpers = entry.list("my_helper")?,
                "local_size" => self.local_size = Some(entry.list("16, 16")?),
                "instances" => self.instances = entry.list("<f32>, <f64>")?,
                _ => {
                    return Err(entry.unknown(
                        "`local_size`, `uses`, `helper`, `vectorised`, `instances` or `crate`",
                    ));
                }
            }
            match &self.local_size {
                Some(sizes) if sizes.len() > 3 => {
                    Err(entry.error("a group has at most three dimensions".to_owned()))
                }
                Some(_) if self.is_helper => Err(entry
                    .error("a helper runs in its caller's group; remove `local_size`".to_owned())),
                _ if self.is_helper && !self.instances.is_empty() => Err(entry.error(
                    "a helper has the instances that its callers need; remove `instances`"
                        .to_owned(),
                )),
                _ => Ok(()),
            }
        })
    }
}
