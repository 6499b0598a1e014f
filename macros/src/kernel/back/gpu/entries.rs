//! The functions around a body on a GPU, and `launch_on` for the host.

use proc_macro2::{Delimiter, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::spanned::Spanned;
use syn::{Error, GenericArgument, GenericParam, Result, Type, parse_quote};

use crate::kernel::entry::Kernel;
use crate::kernel::hidden_name;
use crate::kernel::ir::Function;
use crate::kernel::options::Instance;
use crate::kernel::params::{Param, Passing, bare};

/// Tells apart kernels of one name, and ties the host's copy of one to the GPU's. It must not depend
/// on the compiler's version, as the text of a token stream and the standard hasher do.
fn fingerprint(tokens: TokenStream, mut hash: u64) -> u64 {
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

impl Kernel<'_> {
    /// The parameters that an instance gives values to.
    fn generic_params(&self) -> impl Iterator<Item = &GenericParam> {
        let params = self.function.sig.generics.params.iter();
        params.filter(|param| !matches!(param, GenericParam::Lifetime(_)))
    }

    /// Each instance, with an expression for the name of its entry.
    fn instances(&self) -> Result<Vec<(Vec<GenericArgument>, TokenStream)>> {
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
        let lowered = super::body(&self.options.runtime(), function)?;
        let (runtime, vis, sig) = (&self.options.runtime(), &self.function.vis, &self.function.sig);
        let (name, generics, output) = (&sig.ident, &sig.generics, &sig.output);
        let where_clause = &generics.where_clause;
        let others =
            self.function.attrs.iter().filter(|attribute| !attribute.path().is_ident("inline"));
        let params = self.params.iter().map(|Param { name, ty, .. }| quote!(#name: #ty));
        let instances = if self.options.is_helper { Vec::new() } else { self.instances()? };
        let entries = instances.iter().map(|(arguments, symbol)| self.entry(arguments, symbol));
        let takes_turns = super::turns::are_needed(function).unwrap_or_else(|| quote!(false));
        Ok(hidden! {
            impl #name {
                #(#others)*
                #[doc(hidden)]
                #[inline(always)]
                #[allow(unused, clippy::too_many_arguments)]
                #vis fn __lowered #generics (#(#params,)* __group: #runtime::Group<'_>) #output #where_clause {
                    #lowered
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

    /// One entry takes any launch, and a faster one takes those that the library calls usual.
    fn entry(&self, arguments: &[GenericArgument], symbol: &TokenStream) -> TokenStream {
        let (runtime, kernel, required) =
            (self.options.runtime(), &self.function.sig.ident, self.required_size());
        let aliases = self.generic_params().zip(arguments).map(|(param, value)| match param {
            GenericParam::Const(syn::ConstParam { ident, ty, .. }) => {
                quote!(const #ident: #ty = #value;)
            }
            GenericParam::Type(syn::TypeParam { ident, .. }) => quote!(type #ident = #value;),
            GenericParam::Lifetime(_) => quote!(),
        });
        let (mut inputs, mut passed) = (Vec::new(), Vec::new());
        for (index, param) in self.params.iter().enumerate() {
            let [first, size] = ["first", "size"].map(|part| hidden_name(part, index));
            let at = param.ty.span();
            if let Some((method, _)) = param.buffer() {
                inputs.push(hidden!(#first: *mut (), #size: ::core::primitive::usize));
                let unpack = crate::tokens::locate(quote!(#runtime::#method), at);
                passed.push(hidden!(@at => #unpack(<*mut ()>::cast(#first), #size, __item)));
            } else {
                let (borrow, ty) = param.copied_type();
                let unpack = crate::tokens::locate(quote!(#runtime::value), at);
                inputs.push(
                    hidden!(#first: [::core::primitive::u64; #runtime::device::words::<#ty>()]),
                );
                passed.push(hidden!(@at => #borrow #unpack::<#ty, _>(#first)));
            }
        }
        let entry = |suffix: &str, is_usual: bool| {
            hidden! {
                const _: () = {
                    #[unsafe(export_name = ::core::concat!(#symbol, #suffix))]
                    unsafe extern "ptx-kernel" fn __entry(__plan: #runtime::Plan, #(#inputs),*) {
                        let __required = #required;
                        unsafe {
                            let ::core::option::Option::Some(__thread) =
                                #runtime::Thread::new(&__plan, __required, #is_usual) else { return };
                            let __group = #runtime::Thread::group(&__thread);
                            let __item = #runtime::Group::item(__group);
                            #kernel::__lowered::<#(#arguments),*>(#(#passed,)* __group);
                        }
                    }
                };
            }
        };
        let (entries, parameters) = ([entry("", false), entry("_usual", true)], self.parameters());
        hidden! {
            #[allow(unused, improper_ctypes_definitions, clippy::too_many_arguments)]
            const _: () = {
                #(#aliases)*
                #(#entries)*
                #[unsafe(export_name = ::core::concat!(#symbol, "_signature"))]
                static __SIGNATURE: ::core::primitive::u64 = #runtime::device::signature(#parameters, #required);
            };
        }
    }

    /// An expression for the layouts of the parameters.
    fn parameters(&self) -> TokenStream {
        let runtime = self.options.runtime();
        let layouts =
            self.params.iter().map(|param| match (param.buffer(), param.copied_type().1) {
                (Some((_, element)), _) => {
                    quote!(#runtime::device::Parameter::buffer::<#element>())
                }
                (None, ty) => quote!(#runtime::device::Parameter::value::<#ty>()),
            });
        quote!(&[#(#layouts),*])
    }

    /// The method that runs the kernel on a GPU.
    pub fn launch_on(&self) -> Result<TokenStream> {
        let (root, runtime) = (&self.options.root, self.options.runtime());
        let (vis, sig, required) = (&self.function.vis, &self.function.sig, self.required_size());
        let (kernel, where_clause) = (sig.ident.to_string(), &sig.generics.where_clause);
        let mut generics = sig.generics.clone();
        generics.params.push(parse_quote!(__Device: #root::kernel::Device));
        let (mut inputs, mut passes) = (Vec::new(), Vec::new());
        for param @ Param { name, ty, .. } in self.params {
            let text = name.to_string();
            if let Some((method, element)) = param.buffer() {
                let mutable = (!matches!(param.passing, Passing::Shared)).then(|| quote!(mut));
                inputs.push(quote!(#name: &#mutable __Device::Slice<#element>));
                passes.push(
                    hidden!(#runtime::device::Call::#method::<#element>(&mut __call, #text, #root::kernel::Device::locate(device, #name)?)?;),
                );
            } else {
                let borrow = param.copied_type().0.is_none().then(|| quote!(&));
                inputs.push(quote!(#name: #ty));
                passes.push(hidden!(#runtime::device::Call::value(&mut __call, #borrow #name);));
            }
        }
        let symbol = self.symbol()?;
        Ok(hidden! {
            /// Runs the kernel on a GPU, as `launch` does on the CPU.
            ///
            /// # Errors
            ///
            /// If the range or a buffer is refused, an item faults or panics, or the card fails.
            ///
            /// # Safety
            ///
            /// A GPU does not check these. All the items of a group must reach each barrier,
            /// copy and collective that needs them all, with the arguments that they must agree on. They must not race
            /// on local or `PerGroup` memory, nor with a copy. `check` tests all of that on the CPU,
            /// for the inputs that it is given.
            ///
            /// Any recursion, or call through a pointer, must fit the card's stack. The module must
            /// have been built from the kernel's crate, with the same features.
            #[allow(dead_code, private_interfaces, clippy::missing_safety_doc, clippy::too_many_arguments)]
            #vis unsafe fn launch_on #generics (
                device: &__Device,
                range: impl ::core::convert::Into<#root::kernel::Grid>,
                #(#inputs),*
            ) -> ::core::result::Result<(), __Device::Error> #where_clause {
                let mut __call = #runtime::device::Call::new(#kernel, #symbol, ::core::convert::Into::into(range), #required)?;
                #(#passes)*
                unsafe { #root::kernel::Device::run(device, __call) }
            }
        })
    }

    /// An expression for the names of the entries of the instance at hand, if it has any.
    fn symbol(&self) -> Result<TokenStream> {
        let (runtime, instances) = (self.options.runtime(), self.instances()?);
        let (mut declared, mut names) = (Vec::new(), Vec::new());
        for param in self.generic_params() {
            match param {
                GenericParam::Const(syn::ConstParam { ident, ty, .. }) => {
                    declared.push(quote!(const #ident: #ty));
                    names.push(ident);
                }
                GenericParam::Type(syn::TypeParam { ident, .. }) => {
                    declared.push(quote!(#ident: ?::core::marker::Sized));
                    names.push(ident);
                }
                GenericParam::Lifetime(_) => {}
            }
        }
        let choices = instances.iter().map(|(arguments, symbol)| {
            quote! {
                if #runtime::device::is_instance(__instance::<#(#names),*>, __instance::<#(#arguments),*>) {
                    ::core::option::Option::Some([#symbol, ::core::concat!(#symbol, "_usual"), ::core::concat!(#symbol, "_signature")])
                } else
            }
        });
        Ok(quote!({
            #[allow(clippy::extra_unused_type_parameters)]
            fn __instance<#(#declared),*>() {}
            #(#choices)* { ::core::option::Option::None }
        }))
    }
}

impl Param {
    /// For a buffer, the name of the functions that pass it and take it, and its element.
    fn buffer(&self) -> Option<(Ident, &Type)> {
        let (method, element) = match (&self.passing, bare(&self.ty)) {
            (Passing::Global(element), _) => ("global", element),
            (Passing::Element(element), _) => ("elements", element),
            (Passing::ItemChunk(element), _) => ("item_chunks", element),
            (Passing::GroupChunk(element), _) => ("group_chunks", element),
            (Passing::Shared, Type::Reference(reference)) => match bare(&reference.elem) {
                Type::Slice(slice) => ("shared", &*slice.elem),
                _ => return None,
            },
            (Passing::Shared, _) => return None,
        };
        Some((Ident::new(method, Span::call_site()), element))
    }

    /// For any other parameter, the `&` if it is a reference, and the type whose bytes are passed.
    fn copied_type(&self) -> (Option<TokenStream>, &Type) {
        match bare(&self.ty) {
            Type::Reference(reference) => {
                (Some(reference.and_token.to_token_stream()), &reference.elem)
            }
            other => (None, other),
        }
    }
}
