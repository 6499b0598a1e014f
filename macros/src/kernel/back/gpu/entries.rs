//! The functions around a body on a GPU, and the description that the host checks them by.

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::spanned::Spanned;
use syn::{Error, GenericArgument, GenericParam, Result, Type};

use super::Lowered;
use crate::kernel::entry::Kernel;
use crate::kernel::hidden_name;
use crate::kernel::ir::{Expr, Function, Op};
use crate::kernel::options::Instance;
use crate::kernel::params::{Param, Passing, bare};
use crate::tokens::{fingerprint, mentions};

impl Kernel<'_> {
    /// The parameters that an instance gives values to.
    pub(super) fn generic_params(&self) -> impl Iterator<Item = &GenericParam> {
        let params = self.function.sig.generics.params.iter();
        params.filter(|param| !matches!(param, GenericParam::Lifetime(_)))
    }

    /// Each instance, with an expression for the name of its entry.
    pub(super) fn instances(&self) -> Result<Vec<(Vec<GenericArgument>, TokenStream)>> {
        let (sig, wanted) = (&self.function.sig, self.generic_params().count());
        let mut instances = Vec::new();
        for Instance(listed) in &self.options.instances {
            if listed.args.len() != wanted || wanted == 0 {
                let message = format!("`{}` has {wanted} type and constant parameters", sig.ident);
                return Err(Error::new_spanned(listed, message));
            }
            instances.push(listed.args.iter().cloned().collect());
        }
        if wanted == 0 {
            instances.push(Vec::new());
        }
        let (body, required) = (&self.function.body, self.required_size());
        let source = fingerprint(quote!(#sig #body #required), 0);
        let name =
            sig.ident.to_string().replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
        let named = |arguments: Vec<GenericArgument>| {
            let hash = format!("_{:08x}", fingerprint(quote!(#(#arguments,)*), source) >> 32);
            let symbol =
                quote!(::core::concat!(#name, "_", ::core::line!(), "_", ::core::column!(), #hash));
            (arguments, symbol)
        };
        Ok(instances.into_iter().map(named).collect())
    }

    /// The items of a build for the GPU.
    pub fn on_gpu(&self, function: &Function) -> Result<TokenStream> {
        let Lowered { body, lengths } = super::lower(&self.options.runtime(), function)?;
        let (local_memory, dimensions) = (self.local_memory(&lengths), dimensions(function));
        let (runtime, vis, sig) = (&self.options.runtime(), &self.function.vis, &self.function.sig);
        let (name, generics, output) = (&sig.ident, &sig.generics, &sig.output);
        let where_clause = &generics.where_clause;
        let others =
            self.function.attrs.iter().filter(|attribute| !attribute.path().is_ident("inline"));
        let params = self.params.iter().map(|Param { name, ty, .. }| quote!(#name: #ty));
        let instances = if self.options.is_helper { Vec::new() } else { self.instances()? };
        let entries = instances
            .iter()
            .map(|(arguments, symbol)| self.entry(arguments, symbol, &local_memory, dimensions));
        let takes_turns = super::turns::are_needed(function).unwrap_or_else(|| quote!(false));
        Ok(hidden! {
            impl #name {
                #(#others)*
                #[doc(hidden)]
                #[inline(always)]
                #[allow(unused, clippy::too_many_arguments)]
                #vis fn __lowered #generics (#(#params,)* __group: #runtime::Group<'_>) #output #where_clause {
                    #body
                }

                #[doc(hidden)]
                #[allow(unused)]
                #vis const fn __takes_turns(__depth: ::core::primitive::u32) -> ::core::primitive::bool {
                    #takes_turns
                }
            }
            #(#entries)*
        })
    }

    /// An expression for what local arrays of these lengths depend on. It may name too much.
    fn local_memory(&self, lengths: &[TokenStream]) -> TokenStream {
        let is_read = |name: &str| lengths.iter().any(|length| mentions(length, name));
        let read = Vec::from_iter(
            self.params.iter().enumerate().filter(|(_, param)| is_read(&param.name.to_string())),
        );
        let parameters = read.iter().fold(0u64, |bits, &(index, _)| bits | 1 << index.min(63));
        let values = read.iter().filter(|(_, param)| param.buffer().is_none());
        let types = values.map(|(_, param)| param.copied_type().1);
        let (runtime, count, sizes) =
            (self.options.runtime(), lengths.len() as u32, u16::from(is_read("__item")));
        quote!({
            use #runtime::device::NoElement as _;
            #runtime::device::LocalMemory {
                array_count: #count,
                reads_sizes: #sizes,
                reads_padding: (false #(|| #runtime::device::Parameter::<#types>::__HAS_PADDING)*) as _,
                parameters_read: #parameters,
            }
        })
    }

    /// Items that give the generic parameters an instance's values.
    pub(super) fn aliases(&self, arguments: &[GenericArgument]) -> TokenStream {
        let aliases = self.generic_params().zip(arguments).map(|(param, value)| match param {
            GenericParam::Const(syn::ConstParam { ident, ty, .. }) => {
                quote!(const #ident: #ty = #value;)
            }
            GenericParam::Type(syn::TypeParam { ident, .. }) => quote!(type #ident = #value;),
            GenericParam::Lifetime(_) => quote!(),
        });
        aliases.collect()
    }

    /// One entry takes any launch, and a faster one takes those that the library calls usual.
    fn entry(
        &self,
        arguments: &[GenericArgument],
        symbol: &TokenStream,
        local_memory: &TokenStream,
        dimensions: usize,
    ) -> TokenStream {
        let (runtime, kernel, required) =
            (self.options.runtime(), &self.function.sig.ident, self.required_size());
        let (mut inputs, mut passed, mut word_counts) = (Vec::new(), Vec::new(), Vec::new());
        for (index, param) in self.params.iter().enumerate() {
            let [first, size] = ["first", "size"].map(|part| hidden_name(part, index));
            let at = param.ty.span();
            if let Some(Buffer { unpacker, .. }) = param.buffer() {
                word_counts.push(quote!(2));
                inputs.push(hidden!(#first: *mut (), #size: __Length));
                let unpack = crate::tokens::locate(quote!(#runtime::#unpacker), at);
                passed.push(
                    hidden!(@at => #unpack(<*mut ()>::cast(#first), __length(#size), __item)),
                );
            } else {
                let (borrow, ty) = param.copied_type();
                let unpack = crate::tokens::locate(quote!(#runtime::value), at);
                let words = quote!(#runtime::device::words(::core::mem::size_of::<#ty>()));
                inputs.push(hidden!(#first: [::core::primitive::u64; #words]));
                word_counts.push(words);
                passed.push(hidden!(@at => #borrow #unpack::<#ty, _>(#first)));
            }
        }
        let entry = |suffix: &str, is_usual: bool| {
            let (length_type, widen) = if is_usual {
                (quote!(u32), quote!(#runtime::usual_length))
            } else {
                (quote!(usize), quote!(::core::convert::identity))
            };
            hidden! {
                const _: () = {
                    type __Length = ::core::primitive::#length_type;
                    use #widen as __length;
                    #[unsafe(export_name = ::core::concat!(#symbol, #suffix))]
                    unsafe extern "ptx-kernel" fn __entry(__plan: #runtime::Plan, #(#inputs),*) {
                        let __required = #required;
                        unsafe {
                            let ::core::option::Option::Some(__thread) =
                                #runtime::Thread::new(&__plan, __required, #dimensions, #is_usual) else { return };
                            let __group = #runtime::Thread::group(&__thread);
                            let __item = #runtime::Group::item(__group);
                            #kernel::__lowered::<#(#arguments),*>(#(#passed,)* __group);
                        }
                    }
                };
            }
        };
        let entries = [entry("", false), entry("_usual", true)];
        let (aliases, signature) = (self.aliases(arguments), self.signature(arguments));
        hidden! {
            #[allow(unused, improper_ctypes_definitions, clippy::too_many_arguments)]
            const _: () = {
                #aliases
                #(#entries)*
                #[unsafe(export_name = ::core::concat!(#symbol, "_description"))]
                static __DESCRIPTION: #runtime::device::Description =
                    #runtime::device::Description { signature: #signature, dimensions: #dimensions, local_memory: #local_memory };
                #runtime::device::check_parameter_words(0 #(+ #word_counts)*);
            };
        }
    }

    /// An expression for a hash of the parameters' layouts, among an instance's aliases.
    pub(super) fn signature(&self, arguments: &[GenericArgument]) -> TokenStream {
        let (runtime, required) = (self.options.runtime(), self.required_size());
        let types = self.params.iter().map(|param| match param.buffer() {
            Some(buffer) => buffer.element,
            None => param.copied_type().1,
        });
        // No entry compiles with `impl Trait`, but a kernel that stays on the CPU may have it.
        let (associated, aliased): (Vec<_>, Vec<_>) = types
            .filter(|ty| !mentions(ty, "impl"))
            .partition(|ty| self.has_associated_type(ty.to_token_stream()));
        let parameter = quote!(#runtime::device::Parameter);
        let generics = &self.function.sig.generics;
        let where_clause = &generics.where_clause;
        let within_bounds = (!associated.is_empty()).then(|| {
            quote!({
                #[allow(clippy::extra_unused_lifetimes, clippy::extra_unused_type_parameters)]
                const fn __layouts #generics () -> ::core::primitive::u64 #where_clause {
                    #runtime::device::layout::<()>(&[#(#parameter::<#associated>::__LAYOUT),*])
                }
                __layouts::<#(#arguments),*>()
            })
        });
        quote!({
            #[allow(unused_imports)]
            use #runtime::device::NoElement as _;
            #runtime::device::signature(&[#(#parameter::<#aliased>::__LAYOUT,)* #within_bounds], #required)
        })
    }

    /// Whether a type has a `T::Associated`, which means nothing where `T` is only an alias.
    fn has_associated_type(&self, ty: TokenStream) -> bool {
        let generics = &self.function.sig.generics;
        let tokens = Vec::from_iter(ty);
        tokens.iter().enumerate().any(|(at, token)| match (token, tokens.get(at + 1)) {
            (TokenTree::Group(group), _) => self.has_associated_type(group.stream()),
            (TokenTree::Ident(name), Some(TokenTree::Punct(next))) if next.as_char() == ':' => {
                generics.type_params().any(|param| param.ident == *name)
            }
            _ => false,
        })
    }
}

/// One more than the highest axis that the kernel names. A wrong guess costs only speed.
fn dimensions(function: &Function) -> usize {
    let asks_about = |axis: &str| {
        function.body.contains(|part| {
            let is_axis = |part: &Expr| matches!(&part.op, Op::Constant(tokens) if tokens.to_string() == axis);
            matches!(part.op, Op::Query(_)) && part.contains(is_axis)
        })
    };
    ["0", "1", "2"].into_iter().rposition(asks_about).unwrap_or(0) + 1
}

pub(super) struct Buffer<'a> {
    /// The function that takes it on the GPU.
    unpacker: Ident,
    /// The variant of `Share` that the host passes it with.
    pub share: Ident,
    pub element: &'a Type,
}

impl Param {
    pub(super) fn buffer(&self) -> Option<Buffer<'_>> {
        let (unpacker, share, element) = match (&self.passing, bare(&self.ty)) {
            (Passing::Global(element), _) => ("global", "Whole", element),
            (Passing::Element(element), _) => ("elements", "Element", element),
            (Passing::ItemChunk(element), _) => ("item_chunks", "ItemChunk", element),
            (Passing::GroupChunk(element), _) => ("group_chunks", "GroupChunk", element),
            (Passing::Shared, Type::Reference(reference)) => match bare(&reference.elem) {
                Type::Slice(slice) => ("shared", "Whole", &*slice.elem),
                _ => return None,
            },
            (Passing::Shared, _) => return None,
        };
        let [unpacker, share] = [unpacker, share].map(|name| Ident::new(name, Span::call_site()));
        Some(Buffer { unpacker, share, element })
    }

    /// For any other parameter, the `&` if it is a reference, and the type whose bytes are passed.
    pub(super) fn copied_type(&self) -> (Option<TokenStream>, &Type) {
        match bare(&self.ty) {
            Type::Reference(reference) => {
                (Some(reference.and_token.to_token_stream()), &reference.elem)
            }
            other => (None, other),
        }
    }
}
