//! The options of `#[kernel]`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::parse::{Parse, ParseStream};
use syn::{AngleBracketedGenericArguments, Expr, Path, Result, Token};

use crate::options::{self, Root};

#[derive(Default)]
pub struct Options {
    pub root: Root,
    pub local_size: Option<Vec<Expr>>,
    pub is_helper: bool,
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

    pub fn parse(&mut self, tokens: TokenStream) -> Result<()> {
        options::parse(tokens, |entry| {
            match entry.name.to_string().as_str() {
                "crate" => self.root = entry.root()?,
                "helper" => self.is_helper = true,
                "uses" => self.helpers = entry.list("my_helper")?,
                "local_size" => self.local_size = Some(entry.list("16, 16")?),
                "instances" => self.instances = entry.list("<f32>, <f64>")?,
                _ => {
                    return Err(
                        entry.unknown("`local_size`, `uses`, `helper`, `instances` or `crate`")
                    );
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
