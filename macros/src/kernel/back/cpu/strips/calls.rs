//! Calls of built-ins, methods of numbers, swizzles and helpers.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};
use syn::Path;

use super::region::Strips;
use super::types::Typed;
use crate::kernel::analysis::effects::Obstacle;
use crate::kernel::analysis::shapes::Shape;
use crate::kernel::back::helper_path;
use crate::kernel::builtins::pure::{Item, Overloads, Proof, Pure, Wide};
use crate::kernel::hidden_name;
use crate::kernel::ir::{Expr, Op};

/// The path of something that the library exports for generated code.
fn library(path: &str) -> TokenStream {
    let path: TokenStream = path.parse().expect("the table has only paths");
    quote!(__strips::library::#path)
}

/// The components that a swizzle's letters name, as the library's `Selection`.
pub fn selection(letters: &str) -> TokenStream {
    match letters {
        "lo" | "hi" | "even" | "odd" => {
            let name = Ident::new(letters, Span::call_site());
            quote!(__strips::select::#name)
        }
        _ => {
            let lanes = crate::swizzle::lanes_of(&Ident::new(letters, Span::call_site()), false)
                .unwrap_or_default();
            quote!([#(#lanes),*])
        }
    }
}

impl Strips<'_> {
    pub fn call(&mut self, call: &Expr) -> TokenStream {
        let (pure, is_function) = (Pure::called_by(call), matches!(call.op, Op::Call(_)));
        let operands = &call.operands[usize::from(is_function)..];
        let wide = match (&call.op, pure) {
            (Op::Helper(path), _) => return self.helper_call(call, path),
            (Op::Swizzle(_, letters), _) => {
                self.types.require_family(Typed::of(&operands[0]), "Vectors", call.span);
                Wide::Swizzle(letters.to_string())
            }
            (_, Some(Pure { wide: Wide::Length, .. }))
                if self.shapes.of(call) != self.shapes.of(&operands[0])
                    && self.shapes.of(call) == Shape::Uniform =>
            {
                return self.fixed_length(call);
            }
            (_, Some(Pure { proof, wide })) => {
                match proof {
                    Proof::Function(items) => self.require_item(&call.operands[0], &items),
                    Proof::Receiver(family) => {
                        self.types.require_family(Typed::of(&operands[0]), family, call.span)
                    }
                }
                wide
            }
            _ => unreachable!("any other call is in a stretch"),
        };
        let rule = match wide {
            Wide::Components(_) => "Numbers",
            Wide::Library(_, rule) => rule,
            _ => "Value",
        };
        operands.iter().for_each(|operand| _ = self.require(operand, rule));
        let (class, shape) = (self.class_of(call), self.shapes.of(call));
        if let Wide::Library("join", rule) = wide {
            // Between other types, a conversion may be the user's.
            self.require(call, rule);
        }
        let (function, last) = match wide {
            Wide::Components(overloads) if !shape.is_scalar() => {
                (quote!(by_components), Some(candidates(&overloads)))
            }
            Wide::Library(name, _) if !shape.is_scalar() => {
                let live = name.starts_with("checked_").then(|| self.mask());
                (Ident::new(name, Span::call_site()).into_token_stream(), live)
            }
            Wide::Swizzle(letters) if !shape.is_scalar() => {
                (quote!(swizzle), Some(selection(&letters)))
            }
            other => {
                if let (Wide::None(Some(advice)), true) =
                    (other, self.is_strict && !shape.is_scalar())
                {
                    self.refusals.push(Obstacle::new(call.span, "this method", advice));
                }
                return self.by_scalars(call, &Vec::from_iter(operands));
            }
        };
        let values = self.values(operands);
        hidden!(__strips::wide::#function(__on, #class, (#(#values,)*), #last))
    }

    /// Requires that a function is one of the library's.
    fn require_item(&mut self, function: &Expr, items: &[Item]) {
        let witness = self.types.witness(Typed::of(function));
        let answers = items.iter().map(|Item { path, sample }| {
            let path = library(path);
            // Where the functions differ, nothing else would settle the generic parameters of ours.
            let call = match sample.len().checked_sub(1).map(|count| sample.split_at(count)) {
                None => quote!(),
                Some((_, "=")) => hidden!(__strips::library::sample::takes_its_result(__sample);),
                Some((parameters, result)) => {
                    let ty = |letter: char| if letter == '_' { quote!(_) } else { library(&format!("sample::{}", letter.to_ascii_uppercase())) };
                    let (parameters, result) = (parameters.chars().map(ty), result.chars().map(ty));
                    hidden!(let _: #(#result)* = __sample(#(__strips::any::<#parameters>()),*);)
                }
            };
            hidden!({
                let (__ours, __sample) = (#path, #path);
                #call
                __strips::settle(__strips::same(#witness, __strips::type_of(&__ours)).__answer(), __ours, __sample)
            })
        });
        let either = answers
            .reduce(|first, second| hidden!(__strips::either(#first, #second)))
            .unwrap_or_default();
        self.types.prove(either, "built_in", function.span);
    }

    /// Requires that the helper's buffers are uniform here, since its strips are compiled for that.
    pub fn require_shared_buffers(&mut self, path: &Path, arguments: &[Shape], at: Span) {
        let varying =
            arguments.iter().take(128).enumerate().filter(|(_, shape)| **shape != Shape::Uniform);
        let (path, varying) =
            (helper_path(path).0, varying.map(|(index, _)| 1u128 << index).sum::<u128>());
        self.types.condition(
            hidden!(__strips::when::<{ #path::__SHARED_PARAMETERS & #varying == 0 }>()),
            "shared_buffers",
            at,
        );
    }

    fn helper_call(&mut self, call: &Expr, path: &Path) -> TokenStream {
        let shapes = Vec::from_iter(call.operands.iter().map(|argument| self.shapes.of(argument)));
        self.require_shared_buffers(path, &shapes, call.span);
        let ((path, generics), class, witness) =
            (helper_path(path), self.class_of(call), self.types.witness(Typed::of(call)));
        let (result, mask) = (hidden_name("result", call.id), self.mask());
        let (names, values) = (
            Vec::from_iter(call.operands.iter().map(|it| hidden_name("leaf", it.id))),
            self.values(&call.operands),
        );
        let witnesses = Vec::from_iter(
            call.operands.iter().map(|argument| self.types.witness(Typed::of(argument))),
        );
        hidden!({
            let (#(#names,)* mut #result,) = (#(#values,)* __strips::Varying::zeroed(#class),);
            #path::__lanes #generics (__on, __strip, #mask, (#witness, &mut #result), #((#witnesses, #names)),*);
            #result
        })
    }
}

/// A tree of pairs of the functions that one of these overloads is for each element.
fn candidates(overloads: &[Overloads]) -> TokenStream {
    let each = overloads.iter().flat_map(|Overloads { path, elements, parameters }| {
        elements.iter().map(move |element| {
            let types = parameters
                .chars()
                .map(|letter| library(if letter == 'x' { element.rust } else { "i32" }));
            let function = library(path);
            hidden!(__strips::wide::overload::<(#(#types,)*), _>(#function))
        })
    });
    each.rev().fold(quote!(()), |rest, first| quote!((#first, #rest)))
}
