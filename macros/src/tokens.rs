//! Searching, replacing and placing tokens.

use proc_macro2::{Delimiter, Group, Spacing, Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::{Result, Type};

/// Given the tokens from a name onward, returns a replacement and how many tokens it replaces.
type Replacer<'a> = dyn FnMut(&[TokenTree]) -> Result<(TokenStream, usize)> + 'a;

/// Replaces each `name` that starts a path.
pub fn replace_name(
    tokens: TokenStream,
    name: &str,
    replace: &mut Replacer<'_>,
) -> Result<TokenStream> {
    let tokens: Vec<_> = tokens.into_iter().collect();
    let mut output = TokenStream::new();
    let mut index = 0;
    while let Some(token) = tokens.get(index) {
        let mut length = 1;
        match token {
            TokenTree::Group(group) => {
                let inside = replace_name(group.stream(), name, replace)?;
                output.extend([regroup(group, inside)]);
            }
            TokenTree::Ident(ident) if ident == name && !ends_with_colons(&tokens[..index]) => {
                let replacement;
                (replacement, length) = replace(&tokens[index..])?;
                output.extend(replacement);
            }
            _ => output.extend([token.clone()]),
        }
        index += length;
    }
    Ok(output)
}

pub fn mentions(tokens: &impl ToTokens, name: &str) -> bool {
    tokens.to_token_stream().into_iter().any(|token| match token {
        TokenTree::Ident(ident) => ident.unraw() == name.trim_start_matches("r#"),
        TokenTree::Group(group) => mentions(&group.stream(), name),
        _ => false,
    })
}

/// A span where errors point at the user's code, while lints see generated code.
pub fn generated_at(span: Span) -> Span {
    Span::call_site().located_at(span)
}

/// Moves tokens to `span` without changing how their names resolve.
pub fn locate(tokens: TokenStream, span: Span) -> TokenStream {
    let relocate = |mut token: TokenTree| {
        if let TokenTree::Group(group) = &token {
            token = regroup(group, locate(group.stream(), span));
        }
        token.set_span(token.span().located_at(span));
        token
    };
    tokens.into_iter().map(relocate).collect()
}

pub fn regroup(original: &Group, inside: TokenStream) -> TokenTree {
    let mut group = Group::new(original.delimiter(), inside);
    group.set_span(original.span());
    group.into()
}

/// The tokens, less the invisible groups that `macro_rules!` puts around a type.
pub fn flatten(tokens: TokenStream) -> Vec<TokenTree> {
    let open = |token| match token {
        TokenTree::Group(group) if group.delimiter() == proc_macro2::Delimiter::None => {
            flatten(group.stream())
        }
        other => vec![other],
    };
    tokens.into_iter().flat_map(open).collect()
}

fn is_colons(first: &TokenTree, second: &TokenTree) -> bool {
    matches!((first, second), (TokenTree::Punct(a), TokenTree::Punct(b))
        if a.as_char() == ':' && a.spacing() == Spacing::Joint && b.as_char() == ':')
}

/// What follows a leading `::`; empty if there is none.
pub fn after_colons(tokens: &[TokenTree]) -> &[TokenTree] {
    match tokens {
        [first, second, rest @ ..] if is_colons(first, second) => rest,
        _ => &[],
    }
}

pub fn ends_with_colons(tokens: &[TokenTree]) -> bool {
    matches!(tokens, [.., first, second] if is_colons(first, second))
}

/// A type as a person would write it.
pub fn spell(ty: &Type) -> String {
    let joined = ty.to_token_stream().to_string().replace(" :: ", "::").replace("& ", "&");
    joined.replace(" < ", "<").replace("::< ", "::<").replace(" >", ">").replace(" ,", ",")
}

/// A hash that ties the host's copy of some code to the GPU's. It must not depend on the compiler's
/// version, as the text of a token stream and the standard hasher do.
pub fn fingerprint(tokens: TokenStream, mut hash: u64) -> u64 {
    for token in tokens {
        let text = match token {
            TokenTree::Group(group) => {
                hash = fingerprint(group.stream(), hash);
                if group.delimiter() == Delimiter::None { String::new() } else { ")".to_owned() }
            }
            other => other.to_string(),
        };
        hash = text
            .bytes()
            .fold(hash, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3));
    }
    hash
}
