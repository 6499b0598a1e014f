//! The cuts themselves: barriers, collectives, copies, `local!`, and calls of helpers.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};
use syn::spanned::Spanned;
use syn::visit_mut::VisitMut;
use syn::{Expr, ExprCall, Macro, Path, parse_quote};

use super::angles::{MARK, family};
use super::builtins::{Cut, Outcome, PREDICATE, Use, name_of, takes_places};
use super::facts::{Node, VARYING};
use super::lowering::{Kind, Lowering, hidden_name};
use crate::tokens::locate;

pub fn is_local(call: &Macro) -> bool {
    call.path.segments.last().is_some_and(|last| last.ident == "local")
}

/// Makes a value the user's own expression, so that an unused `Event` or a wrong type is reported
/// there and not at the attribute.
fn as_users(at: Span, value: &impl ToTokens) -> Expr {
    syn::parse_quote_spanned!(at=> ::core::convert::identity(#value))
}

/// What checks and converts a value on its way to a slot.
pub enum Through {
    Nothing,
    Function(TokenStream),
    /// A function, and the variable that it borrows as its first argument.
    Method(TokenStream, Ident),
}

impl Through {
    pub fn call(&self, value: &Expr, at: Span) -> TokenStream {
        let (function, receiver) = match self {
            Self::Nothing => (quote!(), quote!()),
            Self::Function(function) => (function.clone(), quote!()),
            Self::Method(function, receiver) => (function.clone(), hidden!(&#receiver,)),
        };
        let function = locate(function, at);
        hidden!(@at => #function(#receiver #value))
    }
}

impl Lowering<'_> {
    /// A call of a method of the group that can fail.
    fn on_group(
        &self,
        at: Span,
        method: &str,
        generics: &TokenStream,
        arguments: &[TokenStream],
    ) -> TokenStream {
        let call = self.context.on_group(at, &hidden!(@at => __group), method, generics, arguments);
        hidden!(unsafe { #call }?)
    }

    pub fn is_cut(&self, expr: &Expr) -> bool {
        match expr {
            Expr::Macro(call) => is_local(&call.mac),
            Expr::Call(call) => name_of(call).is_some_and(|name| {
                name == MARK
                    || self.context.uses(name)
                    || Cut::named(&name.to_string(), &quote!(), name.span()).is_some()
            }),
            _ => false,
        }
    }

    /// Lowers a cut whose operands have none, and returns an expression for its result.
    pub fn cut(&mut self, expr: Expr) -> Expr {
        let lowered = match expr {
            Expr::Macro(call) => self.local_array(&call.mac),
            Expr::Call(call) => match name_of(&call).cloned() {
                Some(name) if name == MARK => self.across_items(call),
                Some(name) if self.context.uses(&name) => Some(self.helper(call)),
                Some(name) => self.builtin(&name, call),
                None => None,
            },
            _ => None,
        };
        lowered.unwrap_or_else(|| parse_quote!(()))
    }

    /// Evaluates an argument for each item, into a slot.
    fn argument(&mut self, through: &Through, value: Expr) -> Node {
        let slot = self.slot();
        let store = self.store(slot, through, value);
        self.region.push(store);
        slot
    }

    /// The slot as the library's `Argument`. It must be used in an `unsafe` block.
    fn pass(&self, node: Node) -> TokenStream {
        let (runtime, slot) = (&self.context.runtime, hidden_name("slot", node));
        if self.facts.is_uniform(node) {
            let value = self.uniform_value(node);
            hidden!(#runtime::Argument::Uniform(#value))
        } else {
            hidden!(#runtime::Argument::Private(&#slot))
        }
    }

    /// A hidden variable with a value from group-level code.
    fn uniform(&mut self, kind: Kind, value: &TokenStream) -> Node {
        let node = self.declare(None, kind);
        let (runtime, slot) = (&self.context.runtime, hidden_name("slot", node));
        self.output.extend(hidden!(let #slot = #runtime::Uniform::of(#value);));
        node
    }

    /// What a built-in's name means, if the call has the right number of arguments.
    pub fn checked_cut(&mut self, name: &Ident, call: &ExprCall) -> Option<Cut> {
        let cut = Cut::named(&name.to_string(), &self.context.runtime, name.span())?;
        let required =
            cut.parameters.iter().filter(|parameter| !matches!(parameter.usage, Use::Optional));
        if !(required.clone().count()..=cut.parameters.len()).contains(&call.args.len()) {
            let names: Vec<_> = required.map(|parameter| parameter.name).collect();
            self.refuse(name.span(), format!("write `{name}({})`", names.join(", ")));
            return None;
        }
        Some(cut)
    }

    fn builtin(&mut self, name: &Ident, call: ExprCall) -> Option<Expr> {
        let (runtime, at) = (&self.context.runtime, name.span());
        let mut cut = self.checked_cut(name, &call)?;
        let truth = hidden_name("truth", self.graph.node());
        let is_logical = cut.parameters[0].through == PREDICATE;
        if is_logical {
            self.output.extend(hidden!(let #truth = #runtime::Truth::new();));
        }
        let (mut arguments, mut first) = (Vec::new(), None);
        for (parameter, mut value) in cut.parameters.iter().zip(call.args) {
            let function = Ident::new(parameter.through, Span::call_site());
            let through = if parameter.through == PREDICATE {
                Through::Method(quote!(#runtime::Truth::bit), truth.clone())
            } else {
                Through::Function(quote!(#runtime::#function))
            };
            if takes_places(&name.to_string()) {
                self.as_handle(&mut value);
            }
            if let Use::Unused | Use::Optional = parameter.usage {
                self.visit_expr_mut(&mut value);
                let check = through.call(&value, value.span());
                self.region.push(hidden!(#check;));
                continue;
            }
            if cut.method == "broadcast"
                && arguments.is_empty()
                && let Some(element) = self.element_of_any_item(&value)
            {
                // The other items' elements have only to exist.
                self.region.only_checks = true;
                self.argument(&Through::Function(quote!(#runtime::discard)), value);
                self.region.only_checks = false;
                cut.method = "broadcast_of";
                arguments.push(element);
                continue;
            }
            let node = self.argument(&through, value);
            let (slot, passed, name) = (hidden_name("slot", node), self.pass(node), parameter.name);
            first = first.or(Some(node));
            arguments.push(match parameter.usage {
                Use::Each => {
                    self.graph.depends(node, VARYING);
                    as_users(at, &hidden!(&mut #slot)).into_token_stream()
                }
                Use::Agreed => self.on_group(at, "agreed", &quote!(), &[quote!(#name), passed]),
                _ => passed,
            });
        }
        self.end_region();
        arguments.extend((!cut.extra.is_empty()).then_some(cut.extra));
        let work = self.on_group(at, cut.method, &cut.generics, &arguments);
        let result = match cut.outcome {
            Outcome::Uniform => self.uniform(Kind::Plain, &work),
            Outcome::Nothing | Outcome::InPlace => {
                self.output.extend(hidden!(#work;));
                first.filter(|_| cut.outcome == Outcome::InPlace)?
            }
        };
        let value = self.value_of(result, at);
        if !is_logical {
            return Some(as_users(at, &value));
        }
        // In a tuple, so that a wrong type is blamed on the result and not on these arguments.
        let (runtime, truth) = (locate(runtime.clone(), at), locate(quote!(#truth), at));
        let answer = hidden!(@at => (#runtime::Truth::__answer(&#truth, #value),).0);
        Some(parse_quote!(#answer))
    }

    fn across_items(&mut self, call: ExprCall) -> Option<Expr> {
        let loops = self.controls.iter().filter(|control| control.is_loop());
        self.graph.lockstep_loops.extend(loops.map(|control| control.node));
        if call.args.is_empty() {
            self.end_region();
        }
        let [Expr::Path(function), angle] =
            <[Expr; 2]>::try_from(Vec::from_iter(call.args)).ok()?
        else {
            return None;
        };
        let at = function.span();
        let runtime = locate(self.context.runtime.clone(), at);
        let family = family(&function.path.segments.last()?.ident)?;
        let angle = self.argument(&Through::Nothing, angle);
        self.end_region();
        let result = self.slot();
        self.graph.depends(result, VARYING);
        let (slot, angle) = (hidden_name("slot", result), self.pass(angle));
        // The function is the user's code, and so stays outside the `unsafe` block.
        self.output.extend(hidden! {@at =>
            let __function = #function;
            unsafe { #runtime::Group::across_items::<#runtime::#family, _, _>(__group, __function, #angle, &mut #slot) };
        });
        Some(as_users(at, &self.value_of(result, at)))
    }

    /// The value and the length in a `local!`.
    pub fn parts_of_local(&mut self, call: &Macro) -> Option<(Expr, Expr)> {
        let at = call.path.span();
        let Ok(parts) = call.parse_body_with(crate::body::parse_repeat) else {
            self.refuse(at, "write `local![value; length]`");
            return None;
        };
        if self.context.is_helper || !self.controls.is_empty() {
            self.refuse(at, "declare local memory in the kernel's outermost block; a helper can take it as `Local<T>`");
        }
        Some(parts)
    }

    fn local_array(&mut self, call: &Macro) -> Option<Expr> {
        let (runtime, at) = (&self.context.runtime, call.path.span());
        let (value, length) = self.parts_of_local(call)?;
        let [value, length] =
            [(value, quote!(#runtime::element)), (length, quote!(#runtime::size))].map(
                |(mut part, through)| {
                    self.hoist(&mut part);
                    let node = self.argument(&Through::Function(through), part);
                    self.pass(node)
                },
            );
        self.end_region();
        let node = self.graph.node();
        let (room, heap) = (hidden_name("room", node), hidden_name("heap", node));
        self.output.extend(
            hidden!(let mut #room = #runtime::LocalRoom::EMPTY; let mut #heap = #runtime::Vec::new();),
        );
        let (value, length) = (
            self.on_group(at, "first", &quote!(), &[value]),
            self.on_group(at, "agreed", &quote!(), &[quote!("length"), length]),
        );
        self.output.extend(hidden!(let __contents = (#value, #length);));
        let array = self.on_group(
            at,
            "declare",
            &quote!(),
            &[hidden!((&mut #room, &mut #heap)), hidden!(__contents.0), hidden!(__contents.1)],
        );
        let node = self.uniform(Kind::Memory, &array);
        Some(self.value_of(node, at))
    }

    fn helper(&mut self, call: ExprCall) -> Expr {
        let (runtime, at) = (&self.context.runtime, call.func.span());
        let mut path: Path = match crate::body::unwrapped(&call.func) {
            Expr::Path(function) => function.path.clone(),
            _ => return parse_quote!(()),
        };
        let generics = path.segments.last_mut().map(|last| std::mem::take(&mut last.arguments));
        let arguments: Vec<_> =
            call.args.into_iter().map(|value| self.argument(&Through::Nothing, value)).collect();
        self.end_region();
        let result = self.slot();
        self.graph.depends(result, VARYING);
        let (slot, base, arguments) = (
            hidden_name("slot", result),
            self.label(self.next_label),
            arguments.iter().map(|&node| self.pass(node)),
        );
        let work = hidden! {@at =>
            #runtime::must_be_helper::<#path>();
            unsafe { #path::__lowered #generics (__group, #base, &mut #slot, #(#arguments),*) }?;
        };
        self.output.extend(work);
        let value = self.value_of(result, at);
        as_users(at, &value)
    }
}
