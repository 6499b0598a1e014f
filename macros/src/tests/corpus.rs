//! The uses of the macros in the project's own tests.

use std::fs;
use std::path::Path;

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::visit_mut::{self, VisitMut};
use syn::{Attribute, Item, Macro, Meta};

use super::Use;
use crate::function::Function;
use crate::tokens::mentions;

pub fn uses() -> Vec<Use> {
    let mut finder = Finder(Vec::new());
    for folder in ["kernels", "macros", "ui"] {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/tests").join(folder);
        let mut files =
            Vec::from_iter(fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()));
        files.sort();
        for path in
            files.iter().filter(|path| path.extension().is_some_and(|extension| extension == "rs"))
        {
            if let Ok(mut file) = syn::parse_file(&fs::read_to_string(path).unwrap()) {
                finder.visit_file_mut(&mut file);
            }
        }
    }
    finder.0
}

struct Finder(Vec<Use>);

impl Finder {
    fn function(&mut self, tokens: TokenStream) {
        let Ok(Function { mut attrs, vis, sig, body }) = syn::parse2(tokens) else { return };
        let name = |attribute: &Attribute| attribute.path().to_token_stream().to_string();
        let is_ours = |attribute: &Attribute| {
            ["overload", "wrap", "dispatch", "kernel"].contains(&&*name(attribute))
        };
        let Some(index) = attrs.iter().position(is_ours) else { return };
        let ours = attrs.remove(index);
        let options = if let Meta::List(list) = &ours.meta {
            list.tokens.clone()
        } else {
            TokenStream::new()
        };
        let body = body.map_or(quote::quote!(;), ToTokens::into_token_stream);
        self.0.push(Use {
            name: name(&ours),
            options,
            input: quote::quote!(#(#attrs)* #vis #sig #body),
        });
    }

    fn without_options(&mut self, name: &str, input: TokenStream) {
        self.0.push(Use { name: name.to_owned(), options: TokenStream::new(), input });
    }
}

impl VisitMut for Finder {
    fn visit_item_mut(&mut self, item: &mut Item) {
        match item {
            Item::Fn(_) | Item::Verbatim(_) => self.function(item.to_token_stream()),
            Item::Impl(block) => {
                if let Some(index) =
                    block.attrs.iter().position(|it| it.path().is_ident("overload"))
                    && let Meta::List(list) = block.attrs.remove(index).meta
                {
                    self.0.push(Use {
                        name: "overload".to_owned(),
                        options: list.tokens,
                        input: block.to_token_stream(),
                    });
                }
            }
            Item::Struct(_) | Item::Enum(_) => {
                for name in ["Element", "Gentype"].into_iter().filter(|name| mentions(&*item, name))
                {
                    self.without_options(name, item.to_token_stream());
                }
            }
            _ => {}
        }
        visit_mut::visit_item_mut(self, item);
    }

    fn visit_macro_mut(&mut self, call: &mut Macro) {
        for name in ["swizzle", "for_each_type"].into_iter().filter(|name| call.path.is_ident(name))
        {
            self.without_options(name, call.tokens.clone());
        }
    }
}
