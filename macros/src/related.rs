//! Finds `Gen` and its related types (`Gen::Elem`, `Gen::With<i32>`, ...) and spells them out.
//!
//! This works on tokens rather than on a syntax tree, so it reaches into macro calls too.

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::{Error, Result};

use crate::options::Root;
use crate::table::{BOOL, Class, Elem, Ty, Width};
use crate::tokens::{after_colons, flatten, generated_at, locate, replace_name};

pub const GEN: &str = "Gen";

pub enum Step {
    Elem,
    Signed,
    Unsigned,
    Mask,
    With(TokenStream),
}

/// `Gen` followed by any number of steps to a related type.
pub struct GenPath {
    pub span: Span,
    pub steps: Vec<Step>,
    /// The function or constant that comes after the type, as in `Gen::splat`.
    pub member: Option<Ident>,
}

impl GenPath {
    /// The path, if the tokens are exactly one type that starts with `Gen`.
    pub fn of(tokens: &impl ToTokens) -> Option<Self> {
        let tokens = flatten(tokens.to_token_stream());
        if !matches!(tokens.first(), Some(TokenTree::Ident(name)) if name == GEN) {
            return None;
        }
        let (path, length) = Self::read(&tokens).ok()?;
        (length == tokens.len() && path.member.is_none()).then_some(path)
    }

    /// Reads the path whose `Gen` is the first token, and says how many tokens it takes.
    fn read(tokens: &[TokenTree]) -> Result<(Self, usize)> {
        let mut path = Self { span: tokens[0].span(), steps: Vec::new(), member: None };
        let mut length = 1;
        while let Some(TokenTree::Ident(name)) = after_colons(&tokens[length..]).first() {
            length += 3;
            let text = name.to_string();
            path.steps.push(match text.as_str() {
                "Elem" => Step::Elem,
                "Signed" => Step::Signed,
                "Unsigned" => Step::Unsigned,
                "Mask" => Step::Mask,
                "With" => {
                    let (argument, taken) = angle_argument(&tokens[length..]).ok_or_else(|| {
                        Error::new(name.span(), "name the element type, as in `Gen::With<i32>`")
                    })?;
                    length += taken;
                    Step::With(argument)
                }
                _ if text.starts_with(char::is_uppercase) && text.contains(char::is_lowercase) => {
                    let message = format!(
                        "`Gen` has no related type `{name}`; write `Elem`, `Signed`, `Unsigned`, \
                         `Mask` or `With<T>`"
                    );
                    return Err(Error::new(name.span(), message));
                }
                _ => {
                    path.member = Some(name.clone());
                    break;
                }
            });
        }
        Ok((path, length))
    }

    /// Whether the type has as many lanes as `Gen` and holds numbers at every width.
    pub fn has_lanes_of_gen(&self) -> bool {
        !self.steps.iter().any(|step| matches!(step, Step::Elem | Step::Mask))
    }

    /// The type that the path names when `Gen` is `ty`.
    pub fn resolve(&self, ty: Ty) -> Result<Ty> {
        self.steps.iter().try_fold(ty, |current, step| {
            if current.elem == BOOL {
                let message = format!(
                    "this is `bool` when `Gen` is `{ty}`, and `bool` has no related types; \
                     set that case apart with `match Gen`"
                );
                return Err(Error::new(self.span, message));
            }
            Ok(match step {
                Step::Elem => Ty::scalar(current.elem),
                Step::Signed => current.twin(Class::Signed),
                Step::Unsigned => current.twin(Class::Unsigned),
                Step::Mask => current.mask(),
                Step::With(argument) => match resolve_type(argument, ty) {
                    Some(Ty { elem, width: Width::SCALAR }) if elem.has_vectors() => {
                        current.with(elem)
                    }
                    _ => {
                        let message = "`With` takes an element type, such as `i32` or `f16`";
                        return Err(Error::new_spanned(argument, message));
                    }
                },
            })
        })
    }
}

/// The scalar or vector that a written type names when `Gen` is `ty`, if the table knows it.
pub fn resolve_type(written: &impl ToTokens, ty: Ty) -> Option<Ty> {
    match GenPath::of(written) {
        Some(path) => path.resolve(ty).ok(),
        None => Elem::listed(&written.to_token_stream().to_string()).map(Ty::scalar),
    }
}

/// Spells `Gen` as one concrete type.
pub struct Concrete<'a> {
    pub root: &'a Root,
    pub ty: Ty,
    /// A generic alias through which every type passes; see `overload::gate`.
    pub gate: Option<&'a Ident>,
}

impl Concrete<'_> {
    pub fn substitute(&self, tokens: &impl ToTokens) -> Result<TokenStream> {
        replace_paths(tokens.to_token_stream(), &mut |path| {
            let ty = path.resolve(self.ty)?;
            let mut spelled = ty.path(self.root);
            if let Some(gate) = self.gate {
                spelled = quote!(#gate::<#spelled>);
            }
            let spelled = locate(spelled, path.span);
            Ok(match &path.member {
                // Array lengths accept a const parameter, but not a constant that depends on one.
                Some(member) if member == "LANES" && ty.width == Width::AnyVector => {
                    locate(ty.width.to_token_stream(), member.span())
                }
                Some(member) if member == "LANES" && ty.elem.is_lone_integer() => {
                    quote_spanned!(generated_at(path.span)=> 1usize)
                }
                // Spelled in full, since `for_each_type!` cannot bring the trait into scope.
                Some(member) if member == "LANES" => {
                    let root = locate(self.root.to_token_stream(), path.span);
                    quote_spanned!(generated_at(path.span)=> <#spelled as #root::Gentype>::#member)
                }
                Some(member) => quote_spanned!(generated_at(path.span)=> <#spelled>::#member),
                None => spelled,
            })
        })
    }
}

/// Spells `Gen` as the generic type `base`, and its related types as projections.
pub fn substitute_generic(
    tokens: &impl ToTokens,
    base: &impl ToTokens,
    root: &Root,
) -> Result<TokenStream> {
    replace_paths(tokens.to_token_stream(), &mut |path| {
        if let Some(member) = &path.member {
            let message = format!(
                "Rust cannot compute with `{member}` in a generic signature; only a whole array \
                 length may depend on `Gen`, as in `[Gen::Elem; Gen::LANES]`"
            );
            return Err(Error::new(member.span(), message));
        }
        let mut spelled = base.to_token_stream();
        for (index, step) in path.steps.iter().enumerate() {
            // The short form reads better in rustdoc, but only a type parameter allows it.
            let short = index == 0 && spelled.to_string() == GEN;
            let owner = if short { spelled.clone() } else { quote!(<#spelled as #root::Gentype>) };
            spelled = match step {
                Step::Elem => quote!(#owner::Elem),
                Step::Signed => quote!(#owner::Signed),
                Step::Unsigned => quote!(#owner::Unsigned),
                Step::Mask => quote!(#owner::Mask),
                Step::With(argument) => {
                    let elem = match Elem::named(&argument.to_string()) {
                        Some(elem) => Ty::scalar(elem).path(root),
                        None => substitute_generic(argument, base, root)?,
                    };
                    quote!(#root::With<#spelled, #elem>)
                }
            };
        }
        Ok(locate(spelled, path.span))
    })
}

pub fn replace_paths(
    tokens: TokenStream,
    spell: &mut dyn FnMut(GenPath) -> Result<TokenStream>,
) -> Result<TokenStream> {
    replace_name(tokens, GEN, &mut |rest| {
        let (path, length) = GenPath::read(rest)?;
        Ok((spell(path)?, length))
    })
}

/// Reads `<..>` or `::<..>`, giving what is inside and the number of tokens taken.
fn angle_argument(tokens: &[TokenTree]) -> Option<(TokenStream, usize)> {
    let start = if after_colons(tokens).is_empty() { 0 } else { 2 };
    let mut depth = 0;
    for (index, token) in tokens.iter().enumerate().skip(start) {
        match token {
            TokenTree::Punct(punct) if punct.as_char() == '<' => depth += 1,
            _ if depth == 0 => return None,
            TokenTree::Punct(punct) if punct.as_char() == '>' => depth -= 1,
            _ => {}
        }
        if depth == 0 {
            let inside = &tokens[start + 1..index];
            return (!inside.is_empty()).then(|| (inside.iter().cloned().collect(), index + 1));
        }
    }
    None
}
