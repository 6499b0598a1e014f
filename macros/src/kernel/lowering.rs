//! The state of one pass over a body: its variables, what it is nested in, and its output so far.

use std::collections::HashMap;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote_spanned};
use syn::{Error, Lifetime, Path};

use super::builtins::is_copy;
use super::facts::{Facts, Graph, Node};
use super::linear::Linear;
use super::region::Region;
use super::uncut::LocalArray;
use crate::tokens::locate;

/// What indexing a value means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Plain,
    Slice,
    Memory,
    /// It was made from memory in some way that does not show its type.
    MaybeMemory,
}

pub struct Variable {
    pub name: Ident,
    pub mutable: bool,
    pub kind: Kind,
    /// The region that declares it; `None` if group-level code does.
    pub region: Option<Node>,
    /// How many controls it is inside.
    pub depth: usize,
    /// The first label that is inside its scope.
    pub first_label: u32,
    /// Its value as a formula, if it is immutable and has one.
    pub form: Option<Linear>,
    /// For a part of a buffer that belongs to the item, the method that gives it.
    pub own: Option<Ident>,
    /// Whether its slot is one that a helper's caller has passed.
    pub is_argument: bool,
    /// Why it cannot be given a slot.
    pub unkeepable: Option<&'static str>,
}

/// Something that decides whether, or how often, the code inside it runs.
pub struct Control {
    pub node: Node,
    pub target: Option<Target>,
}

impl Control {
    pub fn is_loop(&self) -> bool {
        self.target.as_ref().is_some_and(|target| target.is_loop)
    }
}

/// A loop or a labelled block.
pub struct Target {
    pub name: Option<Lifetime>,
    pub is_loop: bool,
    /// Set if it has a cut inside, and so is group-level code.
    pub exit: Option<Exit>,
}

#[derive(Clone, Copy)]
pub struct Exit {
    /// Where `break` parks. `continue` parks at the next label.
    pub label: u32,
    pub result: Option<Node>,
}

/// What is the same in every pass.
#[derive(Clone)]
pub struct Context<'a> {
    pub runtime: TokenStream,
    pub helpers: &'a [Path],
    pub is_helper: bool,
    /// Whether the code is for one thread of a GPU.
    pub is_uncut: bool,
    /// Without cuts a kernel streams through its buffers, and needs nothing fetched ahead.
    pub has_cuts: bool,
    /// Whether a name of a constant means the same throughout the body.
    pub constants_are_stable: bool,
}

impl Context<'_> {
    /// Whether `uses(..)` names a helper of this name.
    pub fn uses(&self, name: &Ident) -> bool {
        self.helpers.iter().any(|path| path.segments.last().is_some_and(|last| last.ident == *name))
    }

    /// A call of a work-item function.
    pub fn ask_item(&self, name: &Ident, arguments: &impl ToTokens) -> TokenStream {
        let runtime = locate(self.runtime.clone(), name.span());
        hidden!(@name.span() => <#runtime::Item<'_>>::#name(__item, #arguments))
    }

    /// A call of a method of the group. It has the user's span, so that a fault names that line.
    pub fn on_group(
        &self,
        at: Span,
        group: &TokenStream,
        method: &str,
        generics: &TokenStream,
        arguments: &[TokenStream],
    ) -> TokenStream {
        let runtime = locate(self.runtime.clone(), at);
        let as_trait = is_copy(method).then(|| quote_spanned!(at=> as #runtime::Copies));
        // A GPU's group is a value, and a CPU's is a reference already.
        let borrow = (as_trait.is_some() && self.is_uncut).then(|| quote_spanned!(at=> &));
        let method = Ident::new(method, at);
        quote_spanned! {at=>
            <#runtime::Group<'_> #as_trait>::#method #generics (#borrow #group, #(#arguments),*)
        }
    }
}

pub struct Lowering<'a> {
    pub context: &'a Context<'a>,
    pub facts: &'a Facts,
    pub graph: Graph,
    pub variables: HashMap<Node, Variable>,
    /// The variables in scope, in order, and by name.
    scope: Vec<Node>,
    by_name: HashMap<String, Vec<Node>>,
    pub controls: Vec<Control>,
    /// Where `return` goes.
    pub exit: Exit,
    /// Labels count from the function's own base, and are reused once their construct ends.
    pub next_label: u32,
    pub region: Region,
    /// The group-level code of the innermost block so far.
    pub output: TokenStream,
    /// That block's label, to skip the rest of it when no item is left.
    pub block: Lifetime,
    /// The nodes that the code being resolved has read.
    pub sources: Vec<Node>,
    /// How often that code has mentioned memory other than to access it.
    pub memory_mentions: usize,
    pub closure_depth: usize,
    /// How many of the loops around that code end whatever happens in them.
    pub finite_loops: usize,
    /// How many slots with a value for each item have been declared.
    pub private_slots: usize,
    /// In uncut code, the arrays that the statement at hand declares.
    pub arrays: Vec<LocalArray>,
    pub error: Option<Error>,
}

/// Tells apart names that are spelled alike but come from different macro expansions.
fn hygiene(span: Span) -> String {
    format!("{span:?}").split(' ').next().unwrap_or_default().to_owned()
}

pub fn same_name(a: &Ident, b: &Ident) -> bool {
    a == b && hygiene(a.span()) == hygiene(b.span())
}

pub fn hidden_name(prefix: &str, node: Node) -> Ident {
    format_ident!("__{prefix}{node}", span = Span::mixed_site())
}

pub fn hidden_label(prefix: &str, node: Node) -> Lifetime {
    Lifetime { apostrophe: Span::mixed_site(), ident: hidden_name(prefix, node) }
}

impl<'a> Lowering<'a> {
    pub fn new(context: &'a Context<'a>, facts: &'a Facts) -> Self {
        let mut graph = Graph::new();
        Self {
            context,
            facts,
            region: Region::new(graph.node()),
            graph,
            variables: HashMap::new(),
            scope: Vec::new(),
            by_name: HashMap::new(),
            controls: Vec::new(),
            exit: Exit { label: 0, result: None },
            next_label: 1,
            output: TokenStream::new(),
            block: hidden_label("block", 0),
            sources: Vec::new(),
            memory_mentions: 0,
            closure_depth: 0,
            finite_loops: 0,
            private_slots: 0,
            arrays: Vec::new(),
            error: None,
        }
    }

    pub fn refuse(&mut self, span: Span, message: impl std::fmt::Display) {
        self.error.get_or_insert_with(|| Error::new(span, message));
    }

    /// A variable of group-level code, in scope from now on. Without a name it gets a hidden one.
    pub fn declare(&mut self, name: Option<Ident>, kind: Kind) -> Node {
        let node = self.graph.node();
        let variable = Variable {
            name: name.unwrap_or_else(|| hidden_name("value", node)),
            mutable: false,
            kind,
            region: None,
            depth: self.controls.len(),
            first_label: self.next_label,
            form: None,
            own: None,
            is_argument: false,
            unkeepable: None,
        };
        self.variables.insert(node, variable);
        self.enter(&[node]);
        node
    }

    pub fn variable_mut(&mut self, node: Node) -> &mut Variable {
        self.variables.get_mut(&node).expect("the node is a variable's")
    }

    pub fn enter(&mut self, variables: &[Node]) {
        for &node in variables {
            self.scope.push(node);
            self.by_name.entry(self.variables[&node].name.to_string()).or_default().push(node);
        }
    }

    /// Runs `inside`, and takes the variables that it has declared out of scope.
    pub fn scoped(&mut self, inside: impl FnOnce(&mut Self)) -> Vec<Node> {
        let outer = self.scope.len();
        inside(self);
        let declared = self.scope.split_off(outer);
        for node in &declared {
            self.by_name.get_mut(&self.variables[node].name.to_string()).and_then(Vec::pop);
        }
        declared
    }

    pub fn lookup(&self, name: &Ident) -> Option<Node> {
        let candidates = self.by_name.get(&name.to_string())?;
        candidates.iter().rev().copied().find(|node| same_name(&self.variables[node].name, name))
    }

    /// Runs `resolve`, and returns a node that depends on all that it has read.
    pub fn tracked(&mut self, resolve: impl FnOnce(&mut Self)) -> Node {
        let start = self.sources.len();
        resolve(self);
        let node = self.graph.node();
        for source in self.sources.drain(start..) {
            self.graph.depends(node, source);
        }
        self.sources.push(node);
        node
    }

    pub fn controlled<R>(
        &mut self,
        node: Node,
        target: Option<Target>,
        inside: impl FnOnce(&mut Self) -> R,
    ) -> R {
        self.controls.push(Control { node, target });
        let result = inside(self);
        self.controls.pop();
        result
    }

    /// Records that a variable takes a value here. It varies if only some items get here.
    pub fn assign(&mut self, variable: Node, value: Node) {
        self.graph.depends(variable, value);
        for control in &self.controls[self.variables[&variable].depth.min(self.controls.len())..] {
            self.graph.depends(variable, control.node);
        }
        self.graph.changed.insert((self.region.node, variable));
        self.sources.push(variable);
    }

    pub fn label(&self, label: u32) -> TokenStream {
        hidden!((__base + #label))
    }
}
