//! The operators of a derived struct, which are those of its vector.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};

use super::StandIn;

/// Each operator's trait, and whether only integers have it.
const OPERATORS: [(&str, bool); 10] = [
    ("Add", false),
    ("Sub", false),
    ("Mul", false),
    ("Div", false),
    ("Rem", true),
    ("BitAnd", true),
    ("BitOr", true),
    ("BitXor", true),
    ("Shl", true),
    ("Shr", true),
];

impl StandIn<'_> {
    pub(super) fn operators(&self) -> TokenStream {
        let Self { root, this, .. } = self;
        let lanewise = quote!(#root::__private::lanewise);
        let integer_lanes = quote!(#root::__private::IntegerLanes);
        // The binder turns a bound that is false for this struct into an impl that never applies.
        let integers = quote!(for<'__any> #this: #integer_lanes,);
        let mut items = TokenStream::new();
        for (name, only_integers) in OPERATORS {
            let (bounds, lanewise) = if only_integers {
                (integers.clone(), &integer_lanes)
            } else {
                (quote!(), &lanewise)
            };
            let method = Ident::new(&name.to_lowercase(), Span::call_site());
            let (binary, assigning) = (format_ident!("{name}"), format_ident!("{name}Assign"));
            let assign = format_ident!("{method}_assign");
            let is_shift = matches!(name, "Shl" | "Shr");
            let (right, operand) = if is_shift {
                (quote!(__Right: #root::__private::Counts<#this>), quote!(__right))
            } else {
                let arg = quote!(#root::Arg<#this>);
                (quote!(__Right: #arg), quote!(<__Right as #arg>::into_arg(__right)))
            };
            let implement = |name: &Ident, bounds: &TokenStream| {
                self.implement(&right, &quote!(::core::ops::#name<__Right> for #this), bounds)
            };
            let binary_impl = implement(&binary, &bounds);
            // A missing `Copy` is already reported for the `Gentype` impl.
            let assigning_impl =
                implement(&assigning, &quote!(#bounds for<'__any> #this: ::core::marker::Copy));
            items.extend(quote! {
                #binary_impl {
                    type Output = Self;
                    #[inline(always)]
                    fn #method(self, __right: __Right) -> Self { #lanewise::#method(self, #operand) }
                }
                #assigning_impl {
                    #[inline(always)]
                    fn #assign(&mut self, __right: __Right) { *self = #lanewise::#method(*self, #operand); }
                }
            });
            let counts =
                is_shift.then(|| quote!(for<'__any> #this: #root::__private::Counts<#this>,));
            for (scalar, is_elem) in self.scalar_types() {
                let what = quote!(::core::ops::#binary<#this> for #scalar);
                let header = self.implement(&quote!(), &what, &quote!(#is_elem #bounds #counts));
                items.extend(quote! {
                    #header {
                        type Output = #this;
                        #[inline(always)]
                        fn #method(self, __right: #this) -> #this {
                            #lanewise::#method(#root::__private::ElemOf::<#this>::spread(self), __right)
                        }
                    }
                });
            }
        }
        for (name, lanewise, bounds) in
            [("Neg", &lanewise, quote!()), ("Not", &integer_lanes, integers)]
        {
            let (name, method) =
                (format_ident!("{name}"), format_ident!("{}", name.to_lowercase()));
            let header = self.implement(&quote!(), &quote!(::core::ops::#name for #this), &bounds);
            items.extend(quote! {
                #header {
                    type Output = Self;
                    #[inline(always)]
                    fn #method(self) -> Self { #lanewise::#method(self) }
                }
            });
        }
        for (name, method) in [(quote!(Sum), quote!(sum)), (quote!(Product), quote!(product))] {
            let header =
                self.implement(&quote!(), &quote!(::core::iter::#name for #this), &quote!());
            let of_references = quote!(::core::iter::#name<&'__value #this> for #this);
            let of_references = self.implement(
                &quote!('__value),
                &of_references,
                &quote!(for<'__any> #this: ::core::marker::Copy),
            );
            items.extend(quote! {
                #of_references {
                    #[inline(always)]
                    fn #method<__Values: ::core::iter::Iterator<Item = &'__value Self>>(__values: __Values) -> Self {
                        #lanewise::#method(::core::iter::Iterator::copied(__values))
                    }
                }
                #header {
                    #[inline(always)]
                    fn #method<__Values: ::core::iter::Iterator<Item = Self>>(__values: __Values) -> Self {
                        #lanewise::#method(__values)
                    }
                }
            });
        }
        items
    }
}
