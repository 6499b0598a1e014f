//! What callers see of a family: its trait and its free function.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::{GenericParam, LitStr, Result, Type};

use super::Family;
use super::layout::Layout;
use super::signature::{Signature, project_lane_arrays};
use crate::instance::Choice;
use crate::options::prose;
use crate::related::{GEN, substitute_generic};
use crate::table::{BOOL, Elem, VECTOR_WIDTHS};
use crate::tokens::spell;
use crate::tokens::{generated_at, locate};

fn ident(name: &str) -> Ident {
    Ident::new(name, Span::call_site())
}

impl Family {
    /// The whole expansion around the overloads' impls.
    pub fn expand(&self, overloads: &TokenStream) -> Result<TokenStream> {
        let (root, everywhere) = (&self.root, &self.attributes.everywhere);
        let (public_trait, function) = (self.public_trait()?, self.free_function()?);
        let stand_ins = self.takes_stand_ins.then(|| self.stand_ins()).transpose()?;
        let allow = super::attributes::allow_for_some_types();
        Ok(quote! {
            #(#everywhere)* #public_trait
            #(#everywhere)* #function
            #(#everywhere)*
            #allow
            const _: () = {
                use #root::__private::in_bodies::*;
                #stand_ins
                #overloads
            };
        })
    }

    fn public_trait(&self) -> Result<TokenStream> {
        let Self { root, visibility, trait_name, signature, .. } = self;
        let name = signature.name.unraw();
        let supertrait = if self.takes_stand_ins {
            quote!(#root::Gentype)
        } else if !self.matrix.has_only_lanes() {
            quote!(::core::marker::Copy)
        } else {
            quote!(#root::Primitive)
        };
        let mut params = Vec::new();
        let mut message = format!("`{name}` does not take `{{Self}}`");
        for choice in &signature.choices {
            let (choice_name, default) =
                (&choice.name, self.spell_generic(&choice.options[0], "Self")?);
            params.push(quote!(#choice_name = #default));
            message += &format!(" with `{{{choice_name}}}`");
        }
        let notes = [
            Some(format!("`{name}` takes {}", self.accepted())),
            self.note.as_ref().map(LitStr::value),
            self.bound_for_vectors(),
        ];
        let notes =
            notes.into_iter().flatten().map(|note| note.replace('{', "{{").replace('}', "}}"));
        let doc = format!(
            "The types that [`{name}()`] takes, as a bound for generic code. Only its macro implements it."
        );
        let (hidden, method) = (&self.attributes.hidden, self.method_signature()?);
        let diagnostic = self.diagnostic(&quote! {
            on_unimplemented(message = #message, label = "no overload matches", #(note = #notes),*)
        });
        Ok(quote! {
            #[doc = #doc]
            #hidden
            #diagnostic
            #visibility trait #trait_name<#(#params),*>: #supertrait {
                #[doc(hidden)]
                #method;
            }
        })
    }

    /// rustc suggests a bound for a type parameter, but not for a vector of one.
    fn bound_for_vectors(&self) -> Option<String> {
        let covers = |set| {
            let is_whole = |elem| {
                self.matrix
                    .rows
                    .iter()
                    .any(|row| row.elem == elem && row.widths.len() > VECTOR_WIDTHS.len())
            };
            Elem::set(set).into_iter().flatten().all(is_whole)
        };
        let families = [("all", "GenNumber"), ("floats", "GenFloat"), ("integers", "GenInteger")];
        let (_, family) = families.into_iter().find(|(set, _)| covers(set))?;
        let is_built_in = std::env::var("CARGO_CRATE_NAME").is_ok_and(|name| name == "gentype");
        let bound = if is_built_in { family.to_owned() } else { self.trait_name.to_string() };
        Some(format!(
            "for a vector of a generic `T`, add a bound such as `where Vector<T, 16>: {bound}<Elem = T>`"
        ))
    }

    pub fn diagnostic(&self, attribute: &TokenStream) -> Option<TokenStream> {
        (!self.plain_errors).then(|| quote!(#[diagnostic::#attribute]))
    }

    /// The accepted types, in words.
    fn accepted(&self) -> String {
        let mut text = self.matrix.describe();
        for choice in &self.signature.choices {
            let users = self.signature.params.iter().filter(|param| param.has_type(choice));
            let mut users: Vec<_> = users.map(|param| format!("`{}`", param.name)).collect();
            if users.is_empty() {
                users.push(format!("`{}`", choice.name));
            }
            let options: Vec<_> =
                choice.options.iter().map(|ty| format!("`{}`", spell(ty))).collect();
            text += &format!(", with {} as {}", prose(&users, "and"), prose(&options, "or"));
        }
        text
    }

    fn free_function(&self) -> Result<TokenStream> {
        let Self { root, visibility, trait_name, attributes, signature, .. } = self;
        let Signature { name, unsafety, generics, .. } = signature;
        let (mut inputs, mut arguments) = (Vec::new(), Vec::new());
        for (index, param) in signature.params.iter().enumerate() {
            let (param_name, ty) = (generated(&param.name), self.spell_generic(&param.ty, GEN)?);
            let follows_lead = signature.lead.is_some_and(|lead| lead != index)
                && !self.matrix.contains(BOOL)
                && matches!(&param.layout, Layout::Path(path) if path.has_lanes_of_gen());
            if follows_lead {
                inputs.push(quote!(#param_name: impl #root::Arg<#ty>));
                arguments.push(quote!(#root::Arg::<#ty>::into_arg(#param_name)));
            } else {
                inputs.push(quote!(#param_name: #ty));
                arguments.push(quote!(#param_name));
            }
        }
        let choices = signature.choice_names();
        let lifetimes = generics.lifetimes();
        let others = generics.params.iter().filter(|p| !matches!(p, GenericParam::Lifetime(_)));
        let others = substitute_generic(&quote!(#(#others),*), &ident(GEN), root)?;
        let where_clause = substitute_generic(&generics.where_clause, &ident(GEN), root)?;
        let (output, turbofish) = (self.output(GEN)?, signature.turbofish());
        let method_name = self.method_name();
        let call = self.call(quote! {
            <Gen as #trait_name<#(#choices),*>>::#method_name #turbofish (#(#arguments),*)
        });
        let super::Attributes { interface, hidden, track_caller, .. } = attributes;
        // Without the user's own docs, `missing_docs` should still speak.
        let documented = interface.iter().any(|attribute| attribute.path().is_ident("doc"));
        let types = documented.then(|| format!(" **Types:** {}.", self.accepted()));
        let types = types.map(|types| quote!(#[doc = ""] #[doc = #types]));
        // Errors about the function or its bound then point at the user's name for it.
        let at_name = |tokens| locate(tokens, name.span());
        let (keyword, bound) =
            (at_name(quote!(fn)), at_name(quote!(Gen: #trait_name<#(#choices),*>)));
        Ok(quote! {
            #(#interface)* #types #hidden #track_caller
            #[inline(always)]
            #visibility #unsafety #keyword #name
                <#(#lifetimes,)* #bound, #(#choices,)* #others>
                (#(#inputs),*) #output #where_clause
            {
                #call
            }
        })
    }

    /// The private trait of the overloads, and the blanket impl that lets derived structs reach it.
    fn stand_ins(&self) -> Result<TokenStream> {
        let Self { root, trait_name, signature, .. } = self;
        let by_value = |function: TokenStream| {
            move |layout: &Layout, value: TokenStream| {
                Some(if layout.is_gen() { quote!(#function(#value)) } else { value })
            }
        };
        let into_vector = by_value(quote!(<Self as #root::Gentype>::into_vector));
        let from_vector = by_value(quote!(<Self as #root::Gentype>::from_vector));
        let operand = quote!(#root::__private::Operand<Gen>);
        let (mut declared, mut passed) = (Vec::new(), Vec::new());
        for choice @ Choice { name, .. } in &signature.choices {
            let converts = signature.is_operand(choice);
            declared.push(if converts { quote!(#name: #operand) } else { quote!(#name) });
            passed.push(if converts { quote!(<#name as #operand>::Plain) } else { quote!(#name) });
        }
        let arguments = signature.params.iter().map(|param| {
            let name = generated(&param.name);
            let choice = signature.choices.iter().find(|choice| param.has_type(choice));
            match &param.layout {
                _ if choice.is_some_and(|choice| signature.is_operand(choice)) => {
                    Some(quote!(<_ as #operand>::into_plain(#name)))
                }
                Layout::Borrow { path, mutable, .. } if path.steps.is_empty() => {
                    Some(if *mutable {
                        quote!(&mut #root::__private::Lent::new(#name).vector)
                    } else {
                        quote!(&<Self as #root::Gentype>::into_vector(*#name))
                    })
                }
                layout => layout.convert(quote!(#name), &into_vector),
            }
        });
        let (overloads, choices) = (self.implemented_trait(), signature.choice_names());
        let turbofish = signature.turbofish();
        let method_name = self.method_name();
        let call = self.call(quote! {
            <<Self as #root::Gentype>::Vector as #overloads<#(#passed),*>>::#method_name #turbofish (#(#arguments),*)
        });
        let result = Layout::of(&signature.output_type()).convert(call, &from_vector);
        let (method, track_caller) = (self.method_signature()?, &self.attributes.track_caller);
        let do_not_recommend = self.diagnostic(&quote!(do_not_recommend));
        Ok(quote! {
            pub trait #overloads<#(#choices),*>: #root::Primitive {
                #method;
            }

            #do_not_recommend
            impl<Gen: #root::Gentype, #(#declared),*> #trait_name<#(#choices),*> for Gen
            where
                <Gen as #root::Gentype>::Vector: #overloads<#(#passed),*>,
            {
                #[inline(always)]
                #track_caller
                #method { #result }
            }
        })
    }

    /// The trait's one method, with `Self` for `Gen`.
    fn method_signature(&self) -> Result<TokenStream> {
        let Signature { unsafety, generics, params, .. } = &self.signature;
        let names = params.iter().map(|param| generated(&param.name));
        let types = params.iter().map(|param| self.spell_generic(&param.ty, "Self"));
        let (types, output) = (types.collect::<Result<Vec<_>>>()?, self.output("Self")?);
        let where_clause = substitute_generic(&generics.where_clause, &ident("Self"), &self.root)?;
        let generics = substitute_generic(generics, &ident("Self"), &self.root)?;
        let name = self.method_name();
        Ok(quote!(#unsafety fn #name #generics (#(#names: #types),*) #output #where_clause))
    }

    fn output(&self, base: &str) -> Result<TokenStream> {
        match &self.signature.output {
            syn::ReturnType::Default => Ok(TokenStream::new()),
            syn::ReturnType::Type(_, ty) => self.spell_generic(ty, base).map(|ty| quote!(-> #ty)),
        }
    }

    fn spell_generic(&self, ty: &Type, base: &str) -> Result<TokenStream> {
        let (root, mut ty) = (&self.root, ty.clone());
        project_lane_arrays(&mut ty, &quote!(<<Gen as #root::Gentype>::Shape as #root::Shape>));
        substitute_generic(&ty, &ident(base), root)
    }

    /// A call to another layer of the same function, whose safety contract is the caller's own.
    pub fn call(&self, call: impl ToTokens) -> TokenStream {
        match self.signature.unsafety {
            Some(_) => quote!(unsafe { #call }),
            None => call.to_token_stream(),
        }
    }
}

/// The same name for lints to pass over, since they already see the user's own.
fn generated(name: &Ident) -> Ident {
    let mut name = name.clone();
    name.set_span(generated_at(name.span()));
    name
}
