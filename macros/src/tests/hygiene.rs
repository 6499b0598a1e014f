//! A trait or a macro that the user has in scope must not catch a call in generated code.

use std::collections::BTreeSet;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use super::{Use, corpus, has_error, on_compiler_stack};
use crate::tokens::{after_colons, ends_with_colons};

/// The calls that need Rust's search for a method, to borrow or dereference the receiver or to
/// choose by its type. Each must be safe, and have a name that nobody uses by accident.
const SEARCHED: &[&str] = &[
    ".__answer",
    ".__at",
    ".__change_part",
    ".__class",
    ".__container",
    ".__conversion",
    ".__gather",
    ".__lanes",
    ".__late",
    ".__load",
    ".__load_part",
    ".__negate",
    ".__scatter",
    ".__store",
    ".__vload",
    ".__vstore",
    // It is declared just before it is used.
    "f16_literal!",
];

/// Collects `.method` for each call with method syntax, and `name!` for each macro without a path.
fn gather_calls(tokens: TokenStream, calls: &mut BTreeSet<String>) {
    let tokens = Vec::from_iter(tokens);
    let is =
        |token: &TokenTree, symbol| matches!(token, TokenTree::Punct(it) if it.as_char() == symbol);
    for (index, token) in tokens.iter().enumerate() {
        let (before, after) = (&tokens[..index], &tokens[index + 1..]);
        match token {
            TokenTree::Group(group) => gather_calls(group.stream(), calls),
            TokenTree::Ident(name) => {
                let dots = before.iter().rev().take_while(|token| is(token, '.')).count();
                let has_arguments = matches!(after, [TokenTree::Group(it), ..] if it.delimiter() == Delimiter::Parenthesis);
                if dots == 1 && (has_arguments || !after_colons(after).is_empty()) {
                    calls.insert(format!(".{name}"));
                }
                let is_macro = matches!(after, [bang, TokenTree::Group(_), ..] if is(bang, '!'));
                let is_keyword = || crate::options::identifier(&name.to_string()).is_none();
                if is_macro && !ends_with_colons(before) && !is_keyword() {
                    calls.insert(format!("{name}!"));
                }
            }
            _ => {}
        }
    }
}

#[test]
fn generated_calls_have_paths() {
    on_compiler_stack(|| {
        // `#[overload]` passes on such a type, which nobody writes.
        let dispatched_vector = Use {
            name: "dispatch".to_owned(),
            options: TokenStream::new(),
            input: "fn f(x: gentype::Vector::<f32, 16>) {}".parse().unwrap(),
        };
        let mut added = BTreeSet::new();
        for used in corpus::uses().into_iter().chain([dispatched_vector]) {
            let (mut written, mut generated) = (BTreeSet::new(), BTreeSet::new());
            gather_calls(used.expand(), &mut generated);
            gather_calls(used.options, &mut written);
            gather_calls(used.input, &mut written);
            added.extend(generated.difference(&written).cloned());
        }
        assert_eq!(Vec::from_iter(added), SEARCHED);
    });
}

/// A GPU refuses a length that reads memory, and `kernel` is also a part of the generated paths.
#[test]
fn a_part_of_a_path_is_not_taken_for_a_variable() {
    let input = "fn blur(kernel: Global<f32>) { let tile = local![0.0; get_local_size(0)]; }";
    let used = Use {
        name: "kernel".to_owned(),
        options: TokenStream::new(),
        input: input.parse().unwrap(),
    };
    assert!(!has_error(&used.expand()));
}
