//! A run of the user's statements with no cut in it, and the closure that it becomes.

use std::collections::BTreeSet;
use std::mem::replace;

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::Lifetime;

use super::facts::Node;
use super::lowering::{Lowering, hidden_label, hidden_name};
use crate::tokens::locate;

/// For a closure with several callers, whose unoptimised copies would only slow the build.
pub fn inline_if_optimised() -> TokenStream {
    hidden!(#[cfg_attr(not(debug_assertions), inline(always))])
}

pub struct Region {
    pub node: Node,
    /// A mutable variable is stored when the region is left, by whichever exit. To be still in
    /// scope and not hidden then, it has the rest of the region as a labelled block of its own.
    levels: Vec<Level>,
    /// The variables from outside that it uses.
    pub loads: BTreeSet<Node>,
    /// The uniform variables whose values are read before its loop.
    pub entries: BTreeSet<Node>,
    /// The variables that it declares, or is the first to set.
    pub declared: Vec<Node>,
    /// Whether an item can leave it other than by its end.
    pub parks: bool,
    /// An expression for the items on the main side of its guard.
    pub guard: Option<TokenStream>,
    /// Whether the code being resolved runs only on that side.
    pub on_main_side: bool,
    /// Whether it indexes only to check bounds.
    pub only_checks: bool,
    pub windows: Vec<TokenStream>,
}

#[derive(Default)]
struct Level {
    variables: Vec<Node>,
    code: TokenStream,
}

impl Region {
    pub fn new(node: Node) -> Self {
        Self {
            node,
            levels: vec![Level::default()],
            loads: BTreeSet::new(),
            entries: BTreeSet::new(),
            declared: Vec::new(),
            parks: false,
            guard: None,
            on_main_side: false,
            only_checks: false,
            windows: Vec::new(),
        }
    }

    pub fn push(&mut self, code: impl ToTokens) {
        self.levels
            .last_mut()
            .expect("there is a first level")
            .code
            .extend(code.into_token_stream());
    }

    pub fn open_level(&mut self, variables: Vec<Node>) {
        self.levels.push(Level { variables, code: TokenStream::new() });
    }

    /// The label that leaves the region from the code being resolved.
    pub fn way_out(&self) -> Lifetime {
        hidden_label("level", self.levels.len() - 1)
    }
}

impl Lowering<'_> {
    /// Notes a use of a variable, which the region must load if it is from outside.
    pub fn read(&mut self, node: Node) {
        self.sources.push(node);
        let variable = &self.variables[&node];
        if variable.region == Some(self.region.node) || !self.region.loads.insert(node) {
            return;
        }
        if let Some(reason) = variable.unkeepable {
            self.refuse(variable.name.span(), reason);
        } else if let Some(form) = variable.form.clone().filter(|_| self.is_recomputed(node)) {
            self.graph.kept.insert(node);
            self.read_at_entry(&form.inputs);
        } else if self.facts.is_uniform(node) {
            self.read_at_entry(&[node]);
        } else {
            self.graph.kept.insert(node);
        }
    }

    /// The statement that reads a uniform variable, which must have been set, for formulas to use.
    pub fn entry(&self, node: Node) -> TokenStream {
        let (entry, value) = (hidden_name("entry", node), self.uniform_value(node));
        hidden!(#[allow(unused_unsafe)] let #entry = unsafe { #value };)
    }

    /// What is in a uniform slot. It must be used in an `unsafe` block.
    pub fn uniform_value(&self, node: Node) -> TokenStream {
        let (runtime, slot) = (&self.context.runtime, hidden_name("slot", node));
        hidden!(#runtime::Uniform::value(&#slot))
    }

    /// The call that puts the item's value in a slot.
    pub fn set(&self, node: Node, value: &impl ToTokens, at: Span) -> TokenStream {
        let (runtime, slot) = (locate(self.context.runtime.clone(), at), hidden_name("slot", node));
        let kind = if self.facts.is_uniform(node) {
            hidden!(@at => Uniform)
        } else {
            hidden!(@at => Private)
        };
        // The slot of a helper's result is a reference already.
        let borrow = (self.exit.result != Some(node)).then(|| hidden!(&mut));
        hidden!(@at => #runtime::#kind::set(#borrow #slot, __item, #value))
    }

    /// The statements that put these variables in their slots, for those that have one.
    pub fn stores(&self, variables: &[Node]) -> TokenStream {
        let store = |node: &Node| {
            let name = &self.variables[node].name;
            if self.is_recomputed(*node) {
                // It needs no slot, but must not look unused.
                hidden!(let _ = #name;)
            } else {
                let set = self.set(*node, name, name.span());
                hidden!(#set;)
            }
        };
        variables.iter().filter(|&&node| self.facts.is_kept(node)).map(store).collect()
    }

    /// Declares a variable's slot in the group-level code.
    pub fn emit_slot(&mut self, node: Node) {
        let (runtime, slot) = (&self.context.runtime, hidden_name("slot", node));
        /// Each takes 8 KiB of an optimised build's stack.
        const MOST_IN_PLACE: usize = 32;
        let is_uniform = self.facts.is_uniform(node);
        self.private_slots += usize::from(!is_uniform);
        let make = match self.private_slots {
            _ if is_uniform => quote!(#runtime::Uniform::new()),
            ..=MOST_IN_PLACE => quote!(#runtime::Private::new()),
            _ => quote!(#runtime::Private::boxed()),
        };
        self.output.extend(hidden!(let mut #slot = #make;));
    }

    /// Ends the region, so that group-level code can follow.
    pub fn end_region(&mut self) {
        self.end_region_at(false);
    }

    /// After the last region of a kernel, nothing needs to know where its items went.
    pub fn end_region_at(&mut self, is_last: bool) {
        let region = replace(&mut self.region, Region::new(self.graph.node()));
        for source in self.sources.drain(..) {
            self.graph.depends(region.node, source);
        }
        if region.levels[0].code.is_empty() {
            return;
        }
        for &node in &region.declared {
            if self.facts.is_kept(node) && !self.is_recomputed(node) {
                self.emit_slot(node);
            }
        }
        let runtime = &self.context.runtime;
        let entries: Vec<_> = region.entries.iter().map(|&node| self.entry(node)).collect();
        let (body, parks) = (self.region_body(&region), region.parks && !is_last);
        let code = if self.facts.is_uniform(region.node) {
            hidden!({ #(#entries)* #runtime::Group::once(__group, #body); })
        } else {
            let depth = self.controls.iter().filter(|control| control.is_loop()).count();
            self.graph.item_loops.push((depth, region.node));
            let (plan, inline) = (self.plan(&region), inline_if_optimised());
            // A copy in a local variable is one that LLVM knows no store can change.
            let owned = region.loads.iter().filter(|node| self.variables[node].own.is_some());
            let owned = owned.map(|&node| hidden_name("slot", node));
            let each = hidden! {
                #(#entries)*
                #(let #owned = #owned;)*
                #runtime::Group::each::<#parks, _>(__group, __usual(), #plan, #body);
            };
            if self.facts.is_apart(region.node) {
                hidden!(#runtime::apart(#inline || { #each });)
            } else {
                hidden!({ #each })
            }
        };
        self.output.extend(code);
        if parks {
            self.skip_if_idle();
        }
    }

    /// Nothing may run with no item active: it could read a slot that none has set.
    pub fn skip_if_idle(&mut self) {
        let (runtime, block) = (&self.context.runtime, &self.block);
        self.output.extend(hidden!(if #runtime::Group::is_idle(__group) { break #block; }));
    }

    /// The closure that is asked before each row.
    fn plan(&self, region: &Region) -> TokenStream {
        let guard = region.guard.clone().unwrap_or_else(|| hidden!(0..__width));
        let is_element =
            |node: &&Node| self.variables[node].own.as_ref().is_some_and(|own| own == "element");
        let elements = region.loads.iter().filter(is_element).filter(|_| self.context.has_cuts);
        let elements = elements.map(|&node| hidden_name("slot", node));
        let (runtime, windows) = (&self.context.runtime, &region.windows);
        hidden! {
            #[inline(always)] |__item, __width| {
                #(#runtime::Chunks::expect_row(&#elements, __item, __width);)*
                let __main = #guard;
                let __windows = (#(#windows?,)*);
                ::core::option::Option::Some((__main, __windows))
            }
        }
    }

    fn region_body(&self, region: &Region) -> TokenStream {
        let changed = region.loads.iter().copied();
        let changed = changed
            .filter(|node| self.variables[node].mutable && self.facts.changes(region.node, *node));
        let changed: Vec<_> = changed.collect();
        let mut body = hidden!(0);
        for (index, level) in region.levels.iter().enumerate().rev() {
            let (label, code) = (hidden_label("level", index), &level.code);
            let stores = if index == 0 { &changed } else { &level.variables };
            let stores = stores.iter().map(|&node| self.store_on_leaving(node));
            body = hidden!(let __flow: ::core::primitive::u32 = #label: { #code #body }; #(#stores)* __flow);
        }
        let (runtime, loads) =
            (&self.context.runtime, region.loads.iter().map(|&node| self.load(node)));
        let inline = inline_if_optimised();
        hidden!(#inline |__item, __path| #runtime::Flow({ #(#loads)* #body }))
    }

    /// An item that leaves a uniform variable's scope early must not overwrite the others' value.
    fn store_on_leaving(&self, node: Node) -> TokenStream {
        let (store, inside) = (self.stores(&[node]), self.label(self.variables[&node].first_label));
        if self.facts.is_uniform(node) && !store.is_empty() {
            hidden!(if __flow == 0 || __flow >= #inside { #store })
        } else {
            store
        }
    }

    fn load(&self, node: Node) -> TokenStream {
        let (variable, slot) = (&self.variables[&node], hidden_name("slot", node));
        let runtime = &self.context.runtime;
        let value = match (&variable.own, &variable.form) {
            (Some(method), _) => hidden!(unsafe { #runtime::Chunks::#method(&#slot, &__item) }),
            (_, Some(form)) if self.is_recomputed(node) => form.tokens.clone(),
            _ if self.facts.is_uniform(node) => hidden_name("entry", node).into_token_stream(),
            _ if variable.is_argument => {
                hidden!(unsafe { #runtime::Argument::get(&#slot, __item) })
            }
            _ => hidden!(unsafe { #runtime::Private::get(&#slot, __item) }),
        };
        let (mutability, name) = (variable.mutable.then(|| hidden!(mut)), &variable.name);
        hidden!(#[allow(unused_variables)] let #mutability #name = #value;)
    }
}
