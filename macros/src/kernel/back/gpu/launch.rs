//! `launch_on`: the host's side of a launch on a GPU.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{GenericParam, Result, parse_quote};

use super::entries::Buffer;
use crate::kernel::entry::Kernel;
use crate::kernel::params::{Param, Passing};

impl Kernel<'_> {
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
            if let Some(Buffer { share, element, .. }) = param.buffer() {
                let mutable = (!matches!(param.passing, Passing::Shared)).then(|| quote!(mut));
                inputs.push(quote!(#name: &#mutable __Device::Slice<#element>));
                passes.push(
                    hidden!(#runtime::device::Call::buffer(&mut __call, #text, #runtime::device::Share::#share, #root::kernel::Device::locate::<#element>(device, #name)?)?;),
                );
            } else {
                let borrow = param.copied_type().0.is_none().then(|| quote!(&));
                inputs.push(quote!(#name: #ty));
                passes.push(hidden!(#runtime::device::Call::value(&mut __call, #borrow #name);));
            }
        }
        let instance = self.instance_at_hand()?;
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
            /// have been built from the kernel's crate, with the same features. Until the kernel ends,
            /// no other queue or stream may write its buffers, or read those that it writes.
            #[allow(dead_code, non_camel_case_types, non_upper_case_globals, private_interfaces, clippy::missing_safety_doc, clippy::too_many_arguments)]
            #vis unsafe fn launch_on #generics (
                device: &__Device,
                range: impl ::core::convert::Into<#root::kernel::Grid>,
                #(#inputs),*
            ) -> ::core::result::Result<(), __Device::Error> #where_clause {
                let mut __call = #runtime::device::Call::new(#kernel, #instance, ::core::convert::Into::into(range), #required)?;
                #(#passes)*
                unsafe { #root::kernel::Device::run(device, __call) }
            }
        })
    }

    /// An expression for the instance at hand, if it is listed.
    fn instance_at_hand(&self) -> Result<TokenStream> {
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
            let (aliases, signature) = (self.aliases(arguments), self.signature(arguments));
            quote! {
                if #runtime::device::is_instance(__instance::<#(#names),*>, __instance::<#(#arguments),*>) {
                    ::core::option::Option::Some(#runtime::device::Instance {
                        general_entry: #symbol,
                        usual_entry: ::core::concat!(#symbol, "_usual"),
                        description: ::core::concat!(#symbol, "_description"),
                        signature: const { #aliases #signature },
                    })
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
