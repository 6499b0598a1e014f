//! Real uses, with tokens dropped, repeated and swapped for those of others.

use std::panic::{AssertUnwindSafe, catch_unwind};

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};

use super::{Use, corpus, has_error, on_compiler_stack, parse, token_count};

struct Mangler {
    state: u64,
    /// Every token of the corpus, at every depth.
    pool: Vec<TokenTree>,
}

fn gather(tokens: TokenStream, pool: &mut Vec<TokenTree>) {
    for token in tokens {
        if let TokenTree::Group(group) = &token {
            gather(group.stream(), pool);
        }
        pool.push(token);
    }
}

fn is_alike(a: &TokenTree, b: &TokenTree) -> bool {
    match (a, b) {
        (TokenTree::Group(a), TokenTree::Group(b)) => a.delimiter() == b.delimiter(),
        _ => std::mem::discriminant(a) == std::mem::discriminant(b),
    }
}

impl Mangler {
    fn below(&mut self, limit: usize) -> usize {
        self.state = self.state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.state >> 33) as usize % limit.max(1)
    }

    fn any_token(&mut self) -> TokenTree {
        let index = self.below(self.pool.len());
        self.pool[index].clone()
    }

    /// Makes one change, at the token with this number in reading order.
    fn change(&mut self, tokens: TokenStream, mut position: usize) -> TokenStream {
        let mut tokens = Vec::from_iter(tokens);
        for index in 0..tokens.len() {
            let size = token_count(tokens[index].clone().into());
            match &tokens[index] {
                _ if position >= size => position -= size,
                TokenTree::Group(group) if position > 0 => {
                    tokens[index] =
                        Group::new(group.delimiter(), self.change(group.stream(), position - 1))
                            .into();
                    break;
                }
                _ => {
                    self.change_at(&mut tokens, index);
                    break;
                }
            }
        }
        tokens.into_iter().collect()
    }

    fn change_at(&mut self, tokens: &mut Vec<TokenTree>, index: usize) {
        let end = (index + 1 + self.below(4)).min(tokens.len());
        let run: TokenStream = tokens[index..end].iter().cloned().collect();
        let replacement: TokenStream = match self.below(10) {
            0 | 1 => TokenStream::new(),
            2 => [run.clone(), run].into_iter().collect(),
            3 => [self.any_token().into(), run].into_iter().collect(),
            4 => TokenTree::from(Group::new(
                [Delimiter::Brace, Delimiter::Parenthesis][self.below(2)],
                run,
            ))
            .into(),
            _ => loop {
                let other = self.any_token();
                if is_alike(&other, &tokens[index]) {
                    return tokens[index] = other;
                }
            },
        };
        tokens.splice(index..end, replacement);
    }

    /// The compiler gives a macro only an item that parses, so others are tried again.
    fn mangle(&mut self, original: &Use) -> Use {
        loop {
            let mut mangled = original.clone();
            for _ in 0..=self.below(3) {
                let tokens =
                    if self.below(6) == 0 { &mut mangled.options } else { &mut mangled.input };
                let position = self.below(token_count(tokens.clone()));
                *tokens = self.change(tokens.clone(), position);
            }
            if mangled.is_function_like() || syn::parse2::<syn::Item>(mangled.input.clone()).is_ok()
            {
                return mangled;
            }
        }
    }
}

/// `GENTYPE_SWEEP` makes it a hundred times as long.
#[test]
fn mangled_input_gives_an_error_or_code() {
    on_compiler_stack(|| {
        let uses = corpus::uses();
        assert!(uses.len() > 300, "only {} uses were found", uses.len());
        let mut mangler = Mangler { state: 1, pool: Vec::new() };
        for Use { options, input, .. } in &uses {
            gather(quote::quote!(#options #input), &mut mangler.pool);
        }
        let rounds = if std::env::var_os("GENTYPE_SWEEP").is_some() { 100 } else { 1 };
        let (mut faults, mut accepted) = (Vec::new(), 0);
        for original in uses.iter().cycle().take(rounds * uses.len()) {
            let mangled = mangler.mangle(original);
            let fault = match catch_unwind(AssertUnwindSafe(|| mangled.expand())) {
                Err(_) => Some("a panic".to_owned()),
                // This one only repeats what it is given, for the compiler to judge.
                Ok(code) if has_error(&code) || mangled.name == "for_each_type" => None,
                Ok(code) => {
                    accepted += 1;
                    parse(code).err().map(|error| error.to_string())
                }
            };
            let Use { name, options, input } = mangled;
            faults.extend(fault.map(|fault| format!("{fault}: #[{name}({options})] {input}")));
        }
        assert!(faults.is_empty(), "{}", faults.join("\n\n"));
        assert!(
            accepted > rounds * uses.len() / 4,
            "too few get past the first checks: {accepted}"
        );
    });
}
