//! The code that a group runs: its slots and syncs, and the control flow around its regions.
//!
//! A uniform choice is an ordinary branch. Any other parks the items by the arm that each takes,
//! and runs each arm for those that are parked there.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::Lifetime;

use crate::kernel::back::rust::predicate_type;
use crate::kernel::back::{helper_path, sync_call};
use crate::kernel::builtins::syncs::{self, Use};
use crate::kernel::ir::steps::{Program, Scope, Step, Sync};
use crate::kernel::ir::{Expr, Label, Op, Role, VariableId};
use crate::kernel::{hidden_label, hidden_name};
use crate::tokens::locate;

/// Each takes 8 KiB of an optimised build's stack.
const MOST_SLOTS_IN_PLACE: usize = 32;

/// How many regions stay in the body's own function, where they are fastest. LLVM's time grows
/// faster than a function's length, so each of the others gets a function to itself.
const MOST_INLINE_REGIONS: usize = 8;

/// How a back end keeps a variable between regions.
pub enum Slot {
    None,
    /// One value for each item. The tokens are statements to follow its declaration.
    Private(TokenStream),
    /// One value, which starts as this.
    Uniform(TokenStream),
}

#[derive(Clone, Copy)]
pub struct Placement {
    /// Whether anything needs to know where the items that leave it have gone.
    pub parks: bool,
    pub is_inline: bool,
}

/// What differs among the CPU's back ends.
pub trait Regions {
    fn slot(&mut self, variable: VariableId) -> Slot;

    /// The statements that run a region for the active items.
    fn region(&mut self, statements: &[Expr], placement: Placement) -> TokenStream;

    /// Whether the region runs once for the whole group, and so has no loop.
    fn runs_once(&self, _: &[Expr]) -> bool {
        false
    }

    /// An expression for the variable's value, if its slot is uniform.
    fn uniform(&mut self, _: VariableId) -> Option<TokenStream> {
        None
    }

    /// The helper's method to call, and its arguments before those that all have.
    fn helper(&mut self, _: &Sync) -> (&'static str, TokenStream) {
        ("__lowered", TokenStream::new())
    }

    /// Statements to follow the step that gives a shared variable its value.
    fn shared(&mut self, _: VariableId) -> TokenStream {
        TokenStream::new()
    }
}

pub fn slot_name(variable: VariableId) -> Ident {
    hidden_name("slot", variable)
}

pub fn iterators_name(number: usize) -> Ident {
    hidden_name("iterators", number)
}

/// A label's number at run time. A helper's follow those of its caller.
pub fn label_value(label: Label) -> TokenStream {
    hidden!((__base + #label))
}

/// The statements of a function that has the parameters, `__group`, `__base`, and in a helper `__result`.
pub fn group_code(
    runtime: &TokenStream,
    program: &Program,
    parameters: TokenStream,
    regions: &mut dyn Regions,
) -> TokenStream {
    let mut depths = Vec::new();
    gather_depths(&program.body, 0, &mut depths);
    depths.retain(|(_, statements)| !regions.runs_once(statements));
    depths.sort_by_key(|&(depth, _)| std::cmp::Reverse(depth));
    let inline =
        depths.iter().take(MOST_INLINE_REGIONS).map(|(_, statements)| statements[0].id).collect();
    let mut group =
        Group { runtime, program, regions, inline, rooms: TokenStream::new(), depth: 0 };
    let body = group.scope(&program.body, program.result.is_none());
    let (slots, rooms) = (group.slots(), group.rooms);
    let iterators = (0..program.iterator_count).map(iterators_name);
    let truths = (0..program.predicate_count).map(predicate_type);
    hidden! {
        #parameters
        #rooms
        #slots
        #(let mut #iterators = #runtime::Iterators::new();)*
        #(let #truths = #runtime::Truth::new();)*
        #body
    }
}

/// Gathers each region, after the number of loops that it is in.
fn gather_depths<'a>(scope: &'a Scope, depth: usize, depths: &mut Vec<(usize, &'a [Expr])>) {
    for step in &scope.steps {
        match step {
            Step::Region(statements) => depths.push((depth, statements)),
            Step::Branch { arms, .. } => {
                arms.iter().for_each(|arm| gather_depths(arm, depth, depths))
            }
            Step::Block { body, .. } => gather_depths(body, depth, depths),
            Step::Loop { body, .. } => gather_depths(body, depth + 1, depths),
            _ => {}
        }
    }
}

struct Group<'a> {
    runtime: &'a TokenStream,
    program: &'a Program,
    regions: &'a mut dyn Regions,
    /// The first id of each region that stays in the body's own function.
    inline: Vec<usize>,
    /// The declarations of the storage for local arrays, which must outlive the slots.
    rooms: TokenStream,
    depth: usize,
}

impl Group<'_> {
    fn slots(&mut self) -> TokenStream {
        let (runtime, mut code, mut private) = (self.runtime, TokenStream::new(), 0);
        for variable in 0..self.program.variables.len() {
            let slot = slot_name(variable);
            code.extend(match self.regions.slot(variable) {
                _ if self.program.result == Some(variable) => hidden!(let #slot = &mut *__result;),
                Slot::None => continue,
                Slot::Uniform(first) => hidden!(let mut #slot = #first;),
                Slot::Private(then) => {
                    private += 1;
                    let make =
                        if private <= MOST_SLOTS_IN_PLACE { quote!(new) } else { quote!(boxed) };
                    hidden!(let mut #slot = #runtime::Private::#make(); #then)
                }
            });
        }
        code
    }

    fn scope(&mut self, scope: &Scope, ends_kernel: bool) -> TokenStream {
        self.depth += 1;
        let (label, items) = (hidden_label("block", self.depth), &scope.items);
        let last = scope.steps.len().saturating_sub(1);
        let steps = scope.steps.iter().enumerate();
        let steps = Vec::from_iter(
            steps.map(|(index, step)| self.step(step, &label, ends_kernel && index == last)),
        );
        self.depth -= 1;
        hidden!(#label: { #(#items)* #(#steps)* };)
    }

    fn step(&mut self, step: &Step, scope: &Lifetime, ends_kernel: bool) -> TokenStream {
        let runtime = self.runtime;
        let resume = |label| {
            let label = label_value(label);
            hidden!(#runtime::Group::resume(__group, #label);)
        };
        let code = match step {
            Step::Declare(_) => return TokenStream::new(),
            Step::Sync(sync) => return self.sync(sync),
            Step::Region(statements) => {
                let parks = !ends_kernel
                    && statements
                        .iter()
                        .any(|it| it.contains(|part| matches!(part.op, Op::Leave(_))));
                let code = self.regions.region(
                    statements,
                    Placement { parks, is_inline: self.inline.contains(&statements[0].id) },
                );
                if !parks {
                    return code;
                }
                code
            }
            Step::Branch { choice, first_label, arms } => self.branch(*choice, *first_label, arms),
            Step::Block { label, body } => {
                [self.scope(body, false)].into_iter().chain(label.map(resume)).collect()
            }
            Step::Loop { label, body } => {
                let (body, after, again) =
                    (self.scope(body, false), resume(*label), resume(label + 1));
                hidden!(loop { #body #again if #runtime::Group::is_idle(__group) { break; } } #after)
            }
        };
        // Nothing may run with no item active: it could read a slot that none has set.
        hidden!(#code if #runtime::Group::is_idle(__group) { break #scope; })
    }

    fn branch(&mut self, choice: VariableId, first_label: Label, arms: &[Scope]) -> TokenStream {
        let (runtime, count) = (self.runtime, arms.len() as Label);
        let arms = Vec::from_iter(arms.iter().map(|arm| self.scope(arm, false)));
        if let Some(choice) = self.regions.uniform(choice) {
            let numbers = 0..count;
            return hidden!(match #choice { #(#numbers => { #arms })* _ => {} });
        }
        let (labels, slot) =
            ((first_label..first_label + count).map(label_value), slot_name(choice));
        let (first, end) = (label_value(first_label), label_value(first_label + count));
        hidden! {
            unsafe { #runtime::Group::branch(__group, &#slot, #first) };
            #(
                #runtime::Group::resume(__group, #labels);
                if !#runtime::Group::is_idle(__group) { #arms #runtime::Group::park(__group, #end); }
            )*
            #runtime::Group::resume(__group, #end);
        }
    }

    /// The slot as the library's `Argument`.
    fn argument(&mut self, variable: VariableId) -> TokenStream {
        let (runtime, slot) = (self.runtime, slot_name(variable));
        match self.regions.uniform(variable) {
            Some(value) => hidden!(#runtime::Argument::Uniform(#value)),
            None => hidden!(#runtime::Argument::Private(&#slot)),
        }
    }

    /// A call of a method of the group that can fail. It has the user's span, so that a fault names that line.
    fn on_group(&self, at: Span, method: &str, arguments: TokenStream) -> TokenStream {
        let (runtime, method, group) =
            (locate(self.runtime.clone(), at), Ident::new(method, at), hidden!(@at => __group));
        let call = quote_spanned!(at=> <#runtime::Group<'_>>::#method(#group, #arguments));
        hidden!(unsafe { #call }?)
    }

    fn agreed(&mut self, at: Span, name: &str, variable: VariableId) -> TokenStream {
        let argument = self.argument(variable);
        self.on_group(at, "agreed", quote!(#name, #argument))
    }

    fn sync(&mut self, sync: &Sync) -> TokenStream {
        let work = match &sync.op {
            Op::Sync(name) => self.builtin(name, &sync.arguments),
            Op::Helper(path) => self.helper(sync, path),
            _ => self.local_array(sync),
        };
        match sync.result.filter(|&result| self.program.variables[result].role == Role::Shared) {
            Some(result) => {
                let (slot, then) = (slot_name(result), self.regions.shared(result));
                hidden!(let #slot = #work; #then)
            }
            None => hidden!(#work;),
        }
    }

    fn builtin(&mut self, name: &Ident, variables: &[VariableId]) -> TokenStream {
        let (at, builtin) = (
            name.span(),
            syncs::Sync::named(&name.to_string()).expect("the front end has found it"),
        );
        let mut arguments = vec![hidden!(@at => __group)];
        for (parameter, &variable) in builtin.passed().zip(variables) {
            arguments.push(match parameter.usage {
                // As the user's own expression, a wrong type is reported there and not at the attribute.
                Use::Each => {
                    let values = [hidden!(&mut), slot_name(variable).into_token_stream()];
                    quote_spanned!(at=> ::core::convert::identity(#(#values)*))
                }
                Use::Agreed => self.agreed(at, parameter.name, variable),
                _ => self.argument(variable),
            });
        }
        let call = sync_call(self.runtime, at, &builtin, &arguments);
        hidden!(unsafe { #call }?)
    }

    fn local_array(&mut self, Sync { span, arguments, result, .. }: &Sync) -> TokenStream {
        let (runtime, room, heap) =
            (self.runtime, hidden_name("room", arguments[0]), hidden_name("heap", arguments[0]));
        self.rooms.extend(hidden!(let mut #room = #runtime::LocalRoom::EMPTY; let mut #heap = #runtime::Vec::new();));
        let value = self.argument(arguments[0]);
        let (value, length) =
            (self.on_group(*span, "first", value), self.agreed(*span, "length", arguments[1]));
        let name =
            result.and_then(|array| self.name_of(array)).unwrap_or_else(|| "local!".to_owned());
        let array = self.on_group(
            *span,
            "declare",
            hidden!(#name, (&mut #room, &mut #heap), __value, __length),
        );
        hidden!(match (#value, #length) { (__value, __length) => #array })
    }

    /// The name that a `let` gives to a temporary.
    fn name_of(&self, temporary: VariableId) -> Option<String> {
        let mut name = None;
        self.program.body.walk_code(&mut |expr| {
            let (Op::Let(pattern), [value]) = (&expr.op, &expr.operands[..]) else { return };
            for binding in pattern.bindings(value).into_iter().flatten() {
                if let ([(taker, _)], true) =
                    (&binding.takers[..], binding.value.variable() == Some(temporary))
                {
                    name = Some(self.program.variables[*taker].name.to_string());
                }
            }
        });
        name
    }

    fn helper(&mut self, sync: &Sync, path: &syn::Path) -> TokenStream {
        let (runtime, (path, generics), (method, first)) =
            (self.runtime, helper_path(path), self.regions.helper(sync));
        let (method, result) = (Ident::new(method, sync.span), sync.result.map(slot_name));
        let arguments =
            Vec::from_iter(sync.arguments.iter().map(|&variable| self.argument(variable)));
        let base = label_value(self.program.label_count);
        hidden! {@sync.span =>
            #runtime::must_be_helper::<#path>();
            unsafe { #path::#method #generics (#first __group, #base, &mut #result, #(#arguments),*) }?
        }
    }
}
