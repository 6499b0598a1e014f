//! Whatever they are given, the macros answer with an error or with code that parses.

mod corpus;
mod hygiene;
mod large;
mod mangled;

use proc_macro2::{TokenStream, TokenTree};
use syn::parse::Parser;

use crate::fragments::parenthesize;
use crate::{derive, dispatch, element, family, for_each_type, kernel, overload, swizzle, wrap};

/// One use of a macro.
#[derive(Clone)]
struct Use {
    name: String,
    options: TokenStream,
    input: TokenStream,
}

impl Use {
    fn is_function_like(&self) -> bool {
        matches!(&*self.name, "swizzle" | "for_each_type")
    }

    fn expand(&self) -> TokenStream {
        let (options, input) = (self.options.clone(), parenthesize(self.input.clone()));
        let outcome = match &*self.name {
            "overload" => Ok(overload::expand_or_stub(options, input)),
            "wrap" => Ok(family::expand_or_stub(wrap::expand, options, input)),
            "dispatch" => Ok(dispatch::expand_or_keep(options, input)),
            "kernel" => Ok(kernel::expand_or_stub(options, input)),
            "Element" => element::expand(input),
            "Gentype" => derive::expand(input),
            "swizzle" => swizzle::expand(input),
            "for_each_type" => for_each_type::expand(input),
            other => panic!("`{other}` is no macro"),
        };
        outcome.unwrap_or_else(syn::Error::into_compile_error)
    }
}

fn has_error(code: &TokenStream) -> bool {
    crate::tokens::mentions(code, "compile_error")
}

fn parse(code: TokenStream) -> syn::Result<()> {
    syn::Block::parse_within.parse2(code).map(drop)
}

fn token_count(code: TokenStream) -> usize {
    let count = |token| {
        if let TokenTree::Group(group) = token { 1 + token_count(group.stream()) } else { 1 }
    };
    code.into_iter().map(count).sum()
}

/// Runs `test` on a stack of the size that the compiler gives a macro.
fn on_compiler_stack(test: fn()) {
    let thread = std::thread::Builder::new().stack_size(8 << 20).spawn(test).unwrap();
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
}
