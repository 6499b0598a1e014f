//! `slices`: functions of whole slices, on a type that has the overload's name.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Error, GenericParam, Result, Type};

use crate::dispatch::dispatcher;
use crate::family::layout::Layout;
use crate::family::{Family, Param};
use crate::matrix::Row;
use crate::options::prose;
use crate::related::{GEN, GenPath, Step, replace_paths, substitute_generic};
use crate::table::{BOOL, Ty, Width};
use crate::tokens::{generated_at, locate, mentions};

#[derive(Clone, Copy, Debug)]
enum Method {
    Map,
    Update,
    Sum,
    Count,
    Position,
}

struct Slices<'a> {
    family: &'a Family,
    /// The trait of the elements, which names the vector that a loop over them takes at a time.
    bound: Ident,
    first: &'a Param,
    later: &'a [Param],
    result: Type,
}

/// The path of a type that has a number for each lane of `Gen`.
fn lanes_of(ty: &Type) -> Option<GenPath> {
    GenPath::of(ty).filter(GenPath::has_lanes_of_gen)
}

fn is_mask(ty: &Type) -> bool {
    GenPath::of(ty).is_some_and(|path| matches!(path.steps[..], [Step::Mask]))
}

fn local(name: &str) -> Ident {
    Ident::new(name, Span::mixed_site())
}

/// `(a, (b, ()))`
fn list(items: impl DoubleEndedIterator<Item = TokenStream>) -> TokenStream {
    items.rfold(quote!(()), |rest, item| quote!((#item, #rest)))
}

pub fn expand(family: &Family, option: &Ident) -> Result<TokenStream> {
    let slices = Slices::new(family, option)?;
    let Slices { bound, result, .. } = &slices;
    let Family { root, visibility, trait_name, .. } = family;
    let (name, text) = (&family.signature.name, family.signature.name.unraw());
    let rows = &family.matrix.rows;
    let impls = rows.iter().map(|row| {
        let (elem, step) = (Ty::scalar(row.elem).path(root), slices.step(row, option)?.path(root));
        Ok(quote!(impl #bound for #elem { type Step = #step; }))
    });
    let impls = impls.collect::<Result<Vec<_>>>()?;
    let methods: &[Method] = match result {
        _ if is_mask(result) => &[Method::Count, Method::Position],
        _ if Layout::of(result).is_gen() => &[Method::Map, Method::Update, Method::Sum],
        _ => &[Method::Map, Method::Sum],
    };
    let methods =
        methods.iter().map(|&method| slices.method(method)).collect::<Result<TokenStream>>()?;

    let names: Vec<_> = rows.iter().map(|row| format!("`{}`", row.elem.rust)).collect();
    let message = format!("`{text}` does not take slices of `{{Self}}`");
    let note = format!("`{text}` takes slices of {}", prose(&names, "or"));
    let diagnostic = family.diagnostic(&quote!(on_unimplemented(message = #message, note = #note)));
    let type_doc = format!("[`{text}()`] on whole slices.");
    let bound_doc = format!(
        "The elements of the slices that [`enum@{text}`] takes, as a bound for generic code."
    );
    let (everywhere, hidden) = (&family.attributes.everywhere, &family.attributes.hidden);
    Ok(quote! {
        #(#everywhere)* #hidden #diagnostic
        #[doc = #bound_doc]
        #visibility trait #bound: #root::Scalar {
            #[doc(hidden)]
            type Step: #trait_name + #root::Primitive<Elem = Self>;
        }

        #(#everywhere)* #hidden
        #[doc = #type_doc]
        #[allow(non_camel_case_types, dead_code, clippy::empty_enums)]
        #visibility enum #name {}

        #(#everywhere)*
        #[allow(dead_code, deprecated, clippy::too_many_arguments)]
        const _: () = {
            #(#impls)*
            impl #name { #methods }
        };
    })
}

impl<'a> Slices<'a> {
    fn new(family: &'a Family, option: &Ident) -> Result<Self> {
        let signature = &family.signature;
        let refuse = |at: &dyn ToTokens, message: &str| Err(Error::new_spanned(at, message));
        if let Some(keyword) = signature.unsafety {
            return refuse(&keyword, "`slices` cannot call an `unsafe fn`; remove one of the two");
        }
        if let Some(choice) = signature.choices.first() {
            let message = "with `slices`, write `Gen` here: it takes a slice or one scalar";
            return refuse(&choice.options[0], message);
        }
        if family.matrix.contains(BOOL) {
            return refuse(option, "`slices` takes numbers; remove `bool` from the types");
        }
        let [first, later @ ..] = &signature.params[..] else {
            return refuse(option, "`slices` needs a first parameter of type `Gen`");
        };
        if !first.layout.is_gen() || signature.lead != Some(0) {
            let message = "with `slices`, the first parameter is a `Gen`, and decides the type";
            return refuse(&first.ty, message);
        }
        for Param { ty, .. } in later {
            if lanes_of(ty).is_none() && !has_no_lanes(ty) {
                let message = "`slices` cannot pass this; use `Gen`, `Gen::Signed`, `Gen::Unsigned`, \
                               `Gen::With<T>`, or a type that is the same at every width";
                return refuse(ty, message);
            }
        }
        let result = signature.output_type();
        if lanes_of(&result).is_none() && !is_mask(&result) {
            let message = "`slices` needs one result for each lane; return `Gen`, `Gen::Signed`, \
                           `Gen::Unsigned`, `Gen::With<T>` or `Gen::Mask`";
            let has_tokens = matches!(signature.output, syn::ReturnType::Type(..));
            return refuse(if has_tokens { &result } else { &signature.name }, message);
        }
        let (params, predicates) = (&signature.generics.params, &signature.generics.where_clause);
        let bounds = params.iter().map(ToTokens::to_token_stream);
        let predicates = predicates.iter().flat_map(|clause| &clause.predicates);
        let mut bounds = bounds.chain(predicates.map(ToTokens::to_token_stream));
        if let Some(bound) = bounds.find(|bound| mentions(bound, GEN)) {
            let message =
                "with `slices`, no bound can mention `Gen`, since the loop chooses its width";
            return refuse(&bound, message);
        }
        let span = generated_at(signature.name.span());
        let bound = format_ident!("{}Slices", family.trait_name, span = span);
        Ok(Self { family, bound, first, later, result })
    }

    /// The widest listed vector whose operands each fit 64 bytes. No vector of bytes fills a register, so
    /// those run as scalars, in a loop that LLVM vectorises at the register's full width.
    fn step(&self, row: &Row, option: &Ident) -> Result<Ty> {
        let types = self.later.iter().map(|param| &param.ty).chain([&self.result]);
        let mut widest = row.elem.bytes;
        for path in types.filter_map(lanes_of) {
            widest = widest.max(path.resolve(Ty::scalar(row.elem))?.elem.bytes);
        }
        let preferred = match widest {
            1 => [1, 16, 8, 4, 2],
            8 => [8, 4, 16, 2, 1],
            _ => [16, 8, 4, 2, 1],
        };
        let lanes = preferred.into_iter().find(|lanes| row.widths.contains(lanes));
        let message = "`slices` cannot use width 3; list another width too";
        let lanes = lanes.ok_or_else(|| Error::new(option.span(), message))?;
        Ok(Ty { elem: row.elem, width: Width::Fixed(lanes) })
    }

    /// A type of the signature as the caller sees it, where `Gen` is the element.
    fn outer(&self, ty: &Type) -> Result<TokenStream> {
        substitute_generic(ty, &Ident::new(GEN, Span::call_site()), &self.family.root)
    }

    /// The same inside the loop, where `Gen` is the vector.
    fn inner(&self, ty: &Type) -> Result<TokenStream> {
        let bound = &self.bound;
        substitute_generic(ty, &quote!(<Gen as #bound>::Step), &self.family.root)
    }

    /// The later parameters that are a slice or one scalar. The others go whole to each call.
    fn streamed(&self) -> impl DoubleEndedIterator<Item = &Param> {
        self.later.iter().filter(|param| lanes_of(&param.ty).is_some())
    }

    /// The closure that the library's loop calls with a list of vectors.
    fn body(&self) -> Result<TokenStream> {
        let params: Vec<_> = [self.first].into_iter().chain(self.streamed()).collect();
        let pattern = list(params.iter().map(|param| argument(param).into_token_stream()));
        let types = params.iter().map(|param| self.inner(&param.ty)).collect::<Result<Vec<_>>>()?;
        let (types, call) = (list(types.into_iter()), self.call()?);
        Ok(quote!(#[inline(always)] move |#pattern: #types| #call))
    }

    fn call(&self) -> Result<TokenStream> {
        let Family { root, trait_name, signature, .. } = self.family;
        let (step, method) = (self.inner(&self.first.ty)?, self.family.method_name());
        let turbofish = signature.turbofish();
        let arguments = signature.params.iter().map(|param| {
            let name = argument(param);
            let copy = locate(
                quote!(#root::__private::slices::copy_for_each_call(&#name)),
                param.ty.span(),
            );
            if lanes_of(&param.ty).is_some() { quote!(#name) } else { copy }
        });
        Ok(quote!(<#step as #trait_name>::#method #turbofish (#(#arguments),*)))
    }

    fn method(&self, method: Method) -> Result<TokenStream> {
        let Family { root, visibility, signature, attributes, .. } = self.family;
        let (slices, size) = (quote!(#root::__private::slices), quote!(::core::primitive::usize));
        let (first, name, bound) = (argument(self.first), signature.name.unraw(), &self.bound);
        let (result, step, body) =
            (self.outer(&self.result)?, self.inner(&self.first.ty)?, self.body()?);
        let (out, zipped) = (local("__out"), local("__inputs"));

        let mut later = Vec::new();
        for param in self.later {
            let (name, ty) = (argument(param), self.outer(&param.ty)?);
            later.push(match lanes_of(&param.ty) {
                Some(_) => quote!(#name: impl #root::slice::SliceOrScalar<#ty>),
                None => quote!(#name: #ty),
            });
        }
        let streamed = self.streamed().map(argument);
        let rest =
            list(streamed.map(|name| quote!(#root::slice::SliceOrScalar::into_input(#name))));
        let read_only = quote!(#first: &[Gen], #(#later),*);
        let all = quote!(#slices::Zipped::new((#first, #rest)));
        let (doc, inputs, output, checked, written, work) = match method {
            Method::Map => (
                format!(
                    "Sets each element of the last slice to [`{name}()`] of the inputs' elements."
                ),
                quote!(#first: &[Gen], #(#later,)* #out: &mut [#result]),
                quote!(),
                quote!(#slices::Zipped::beside((#first, #rest), #out)),
                Some(&out),
                quote!(#slices::map(#zipped, #out, #body)),
            ),
            Method::Update => (
                format!(
                    "Replaces each element of the first slice by [`{name}()`] of the inputs' elements."
                ),
                quote!(#first: &mut [Gen], #(#later),*),
                quote!(),
                quote!(#slices::Zipped::beside(#rest, #first)),
                Some(&first),
                quote!(#slices::update(#zipped, #first, #body)),
            ),
            Method::Sum => (
                format!(
                    "The sum of [`{name}()`] of the inputs' elements, added as by `slice::sum`."
                ),
                read_only,
                quote!(-> #result),
                all,
                None,
                quote!(#root::builtins::convert::convert(#slices::sum(#zipped, #body))),
            ),
            Method::Count => (
                format!("For how many elements [`{name}()`] holds."),
                read_only,
                quote!(-> #size),
                all,
                None,
                quote!(#slices::count::<#step, _, _>(#zipped, #body)),
            ),
            Method::Position => (
                format!("The index of the first element for which [`{name}()`] holds."),
                read_only,
                quote!(-> ::core::option::Option<#size>),
                all,
                None,
                quote!(#slices::position::<#step, _, _>(#zipped, #body)),
            ),
        };
        let method = format_ident!("{}", format!("{method:?}").to_lowercase());
        let dispatcher = dispatcher(root, 1 + usize::from(written.is_some()));
        let (written, must_use) =
            (Vec::from_iter(written), written.is_none().then(|| quote!(#[must_use])));
        let deprecated =
            attributes.interface.iter().filter(|attribute| attribute.path().is_ident("deprecated"));
        let (lifetimes, where_clause) =
            (signature.generics.lifetimes(), &signature.generics.where_clause);
        let others = signature
            .generics
            .params
            .iter()
            .filter(|param| !matches!(param, GenericParam::Lifetime(_)));
        // An error about the bound then points at the user's name for the function.
        let bound = locate(quote!(Gen: #bound), name.span());
        Ok(quote! {
            #[doc = #doc]
            ///
            /// # Panics
            ///
            /// If the slices differ in length. Nothing is written then.
            #must_use #(#deprecated)*
            #[inline]
            #[track_caller]
            #visibility fn #method<#(#lifetimes,)* #bound, #(#others),*>(#inputs) #output #where_clause {
                #dispatcher
                __dispatch(#checked, #(#written,)* #[inline(always)] move |#zipped, #(#written),*| #work)
            }
        })
    }
}

/// The parameter, under a name for lints to pass over.
fn argument(param: &Param) -> Ident {
    let mut name = param.name.clone();
    name.set_span(Span::mixed_site().located_at(name.span()));
    name
}

/// Whether the type is the same at every width, as `[Gen::Elem; 3]` is.
fn has_no_lanes(ty: &Type) -> bool {
    let mut has_lanes = false;
    let scanned = replace_paths(ty.to_token_stream(), &mut |path| {
        has_lanes |=
            path.member.is_some() || !path.steps.iter().any(|step| matches!(step, Step::Elem));
        Ok(TokenStream::new())
    });
    scanned.is_ok() && !has_lanes
}
