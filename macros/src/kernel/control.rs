//! Blocks, branches and loops that have a cut inside, as group-level code.
//!
//! A uniform condition is an ordinary branch. Any other parks the items by the way that each takes,
//! and runs each way for those that are parked there.

use std::mem::{replace, take};

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::spanned::Spanned;
use syn::visit_mut::VisitMut;
use syn::{Block, Expr, ExprForLoop, ExprIf, ExprMatch, Label, Stmt, parse_quote};

use super::cuts::Through;
use super::facts::Node;
use super::lowering::{Exit, Kind, Lowering, Target, hidden_label, hidden_name};
use super::patterns::Matched;
use crate::body::takes_expressions;
use crate::tokens::locate;

/// One way of a branch: the variables that it binds, and its code.
type Way = (Vec<Node>, Expr);

impl Lowering<'_> {
    /// A hidden variable whose slot is declared at once, for regions to `store` into.
    pub fn slot(&mut self) -> Node {
        let node = self.declare(None, Kind::Plain);
        self.graph.kept.insert(node);
        self.emit_slot(node);
        node
    }

    /// A statement that puts a value, passed through a function, into such a slot.
    pub fn store(&mut self, slot: Node, through: &Through, mut value: Expr) -> TokenStream {
        let at = value.span();
        let matched = self.matched(&mut value, &quote!());
        self.assign(slot, matched.node);
        if matches!(matched.kind, Kind::Memory | Kind::MaybeMemory) {
            self.variable_mut(slot).kind = Kind::MaybeMemory;
        }
        let (value, set) = (through.call(&value, at), self.set(slot, &hidden!(@at => __value), at));
        hidden!(@at => match #value { __value => #set };)
    }

    /// The group-level code of whatever `inside` lowers, as a block with a scope of its own.
    pub fn nested(&mut self, inside: impl FnOnce(&mut Self)) -> TokenStream {
        let label = hidden_label("block", self.graph.node());
        let (output, block) = (take(&mut self.output), replace(&mut self.block, label.clone()));
        self.scoped(|this| {
            inside(this);
            this.end_region();
        });
        self.block = block;
        let code = replace(&mut self.output, output);
        hidden!(#label: { #code };)
    }

    /// Lowers a block's statements, with its value going to `result`.
    pub fn statements(&mut self, block: Block, result: Option<Node>) {
        let (items, mut statements): (Vec<_>, Vec<_>) =
            block.stmts.into_iter().partition(|s| matches!(s, Stmt::Item(_)));
        for mut item in items {
            self.visit_stmt_mut(&mut item);
            self.output.extend(quote!(#item));
        }
        let tail = match statements.pop() {
            Some(Stmt::Expr(tail, None)) => Some(tail),
            Some(Stmt::Macro(call)) if call.semi_token.is_none() => {
                Some(Expr::Macro(syn::ExprMacro { attrs: call.attrs, mac: call.mac }))
            }
            last => {
                statements.extend(last);
                None
            }
        };
        let tail = tail.or_else(|| {
            let value = if statements.last().is_some_and(diverges) {
                parse_quote!(::core::unreachable!())
            } else {
                parse_quote!(())
            };
            result.map(|_| value)
        });
        statements.into_iter().for_each(|statement| self.statement(statement));
        tail.into_iter().for_each(|tail| self.expression(tail, result));
    }

    fn statement(&mut self, statement: Stmt) {
        match statement {
            Stmt::Local(mut local) => {
                if let Some(init) = &mut local.init {
                    if let Some((keyword, otherwise)) = &mut init.diverge
                        && self.has_cut(otherwise)
                    {
                        self.refuse(
                            keyword.span,
                            "this `else` cannot hold a barrier or collective; use a `match`",
                        );
                    }
                    self.hoist(&mut init.expr);
                }
                let declared = self.local(&mut local);
                let (mutable, fixed): (Vec<_>, Vec<_>) =
                    declared.into_iter().partition(|node| self.variables[node].mutable);
                let stores = self.stores(&fixed);
                self.region.push(quote!(#local #stores));
                if !mutable.is_empty() {
                    self.region.open_level(mutable);
                }
            }
            Stmt::Expr(expr, _) => self.expression(expr, None),
            Stmt::Macro(syn::StmtMacro { attrs, mac, .. }) => {
                self.expression(Expr::Macro(syn::ExprMacro { attrs, mac }), None)
            }
            Stmt::Item(_) => {}
        }
    }

    /// Lowers an expression whose value goes to `result`, or else is dropped.
    pub fn expression(&mut self, mut expr: Expr, result: Option<Node>) {
        if self.has_cut(&mut expr) {
            if has_cfg(&expr) {
                self.refuse(
                    expr.span(),
                    "`cfg` cannot remove a barrier or collective; use `if cfg!(..)`",
                );
            }
            if is_construct(&expr) {
                return self.construct(expr, result);
            }
            self.hoist(&mut expr);
        }
        let code = match (result, &mut expr) {
            (Some(result), _) => self.store(result, &Through::Nothing, expr),
            // As an expression, an unknown macro cannot declare a variable that would go unseen.
            (None, Expr::Macro(call)) if !takes_expressions(&call.mac) => {
                self.visit_macro_mut(&mut call.mac);
                let (attributes, call) = (&call.attrs, &call.mac);
                hidden!(#(#attributes)* let _ = #call;)
            }
            (None, _) => {
                self.visit_expr_mut(&mut expr);
                hidden!(#expr;)
            }
        };
        self.region.push(code);
    }

    /// Lowers an expression for which `is_construct` holds.
    pub fn construct(&mut self, expr: Expr, result: Option<Node>) {
        let is_unit = matches!(expr, Expr::While(_) | Expr::ForLoop(_));
        match expr {
            Expr::If(branch) => self.lower_if(branch, result),
            Expr::Match(matching) => self.lower_match(matching, None, result),
            Expr::Block(block) => {
                self.target(block.label, false, result, |this| this.statements(block.block, result))
            }
            Expr::Loop(looping) => {
                self.target(looping.label, true, result, |this| this.statements(looping.body, None))
            }
            Expr::While(syn::ExprWhile { label, cond, body, .. }) => {
                let otherwise = Some((Default::default(), parse_quote!({ break })));
                let branch = ExprIf {
                    attrs: Vec::new(),
                    if_token: Default::default(),
                    cond,
                    then_branch: body,
                    else_branch: otherwise,
                };
                self.target(label, true, None, |this| this.lower_if(branch, None));
            }
            Expr::ForLoop(looping) => self.lower_for(looping),
            _ => {}
        }
        if is_unit && result.is_some() {
            self.expression(parse_quote!(()), result);
        }
    }

    fn lower_if(&mut self, mut branch: ExprIf, result: Option<Node>) {
        self.hoist(&mut branch.cond);
        let mut node = 0;
        let bound =
            self.scoped(|this| node = this.tracked(|this| this.visit_expr_mut(&mut branch.cond)));
        let (condition, stores) = (&branch.cond, self.stores(&bound));
        let choice = hidden!(if #condition { #stores 0 } else { 1 });
        let then = Expr::Block(syn::ExprBlock {
            attrs: Vec::new(),
            label: None,
            block: branch.then_branch,
        });
        let otherwise =
            branch.else_branch.map_or_else(|| parse_quote!({}), |(_, otherwise)| *otherwise);
        self.branch(&choice, node, vec![(bound, then), (Vec::new(), otherwise)], result);
    }

    /// `source` stands for the matched value if that is generated code.
    fn lower_match(
        &mut self,
        mut matching: ExprMatch,
        source: Option<Matched>,
        result: Option<Node>,
    ) {
        self.hoist(&mut matching.expr);
        for (keyword, guard) in matching.arms.iter_mut().filter_map(|arm| arm.guard.as_mut()) {
            if self.has_cut(guard) {
                self.refuse(
                    keyword.span,
                    "a guard cannot hold a barrier or collective; call it before the `match`",
                );
            }
        }
        let (node, bound) = self.arms(&mut matching, source, |_, _| {});
        let mut ways = Vec::new();
        for (index, (arm, bound)) in (0u32..).zip(matching.arms.iter_mut().zip(bound)) {
            let stores = self.stores(&bound);
            arm.comma = Some(Default::default());
            ways.push((
                bound,
                replace(&mut *arm.body, Expr::Verbatim(hidden!({ #stores #index }))),
            ));
        }
        self.branch(&quote!(#matching), node, ways, result);
    }

    fn lower_for(&mut self, mut looping: ExprForLoop) {
        self.hoist(&mut looping.expr);
        let values = self.matched(&mut looping.expr, &quote!()).element();
        let ExprForLoop { label, pat, expr, body, .. } = looping;
        let (runtime, iterators) = (&self.context.runtime, hidden_name("iterators", values.node));
        let is_uniform = self.facts.is_uniform(values.node);
        self.output
            .extend(hidden!(let mut #iterators = #runtime::Iterators::<_, #is_uniform>::new();));
        let borrowed = locate(hidden!(&mut #iterators), expr.span());
        self.region.push(hidden! {@expr.span() =>
            <#runtime::Iterators<_, _>>::start(#borrowed, __item, #expr);
        });
        self.target(label, true, None, |this| {
            // One iterator can serve all the items only if it is stepped once for all.
            this.graph.depends(values.node, this.region.node);
            let option = quote!(::core::option::Option);
            let mut matching: ExprMatch =
                parse_quote!(match () { #option::Some(_) => {}, #option::None => break });
            *matching.expr =
                Expr::Verbatim(hidden!(#runtime::Iterators::next(&mut #iterators, __item)));
            matching.arms[0].pat = parse_quote!(#option::Some(#pat));
            *matching.arms[0].body =
                Expr::Block(syn::ExprBlock { attrs: Vec::new(), label: None, block: body });
            this.lower_match(matching, Some(values), None);
        });
    }

    /// Ends the region with each item's choice, the index of a way, and runs the ways.
    fn branch(&mut self, choice: &TokenStream, node: Node, ways: Vec<Way>, result: Option<Node>) {
        let chosen = self.slot();
        let (runtime, slot) = (&self.context.runtime, hidden_name("slot", chosen));
        let set = self.set(chosen, &hidden!(__choice), Span::call_site());
        self.graph.depends(chosen, node);
        self.region.push(hidden!(let __choice: ::core::primitive::u32 = #choice; #set;));
        self.end_region();

        let (first, count) = (self.next_label, ways.len() as u32);
        self.next_label += count + 1;
        let lower_way = |(bound, code): Way| {
            self.controlled(chosen, None, |this| {
                this.nested(|this| {
                    this.enter(&bound);
                    match code {
                        Expr::Block(block) if block.label.is_none() => {
                            this.way(block.block, result)
                        }
                        other => this.expression(other, result),
                    }
                })
            })
        };
        let ways: Vec<_> = ways.into_iter().map(lower_way).collect();
        self.next_label = first;

        let (indices, labels) = (0..count, (first..first + count).map(|label| self.label(label)));
        let (start, end) = (self.label(first), self.label(first + count));
        let code = if self.facts.is_uniform(chosen) {
            let choice = self.uniform_value(chosen);
            hidden!(match unsafe { #choice } { #(#indices => { #ways })* _ => {} })
        } else {
            hidden! {
                unsafe { #runtime::Group::branch(__group, &#slot, #start) };
                #(
                    #runtime::Group::resume(__group, #labels);
                    if !#runtime::Group::is_idle(__group) { #ways #runtime::Group::park(__group, #end); }
                )*
                #runtime::Group::resume(__group, #end);
            }
        };
        self.output.extend(code);
        self.skip_if_idle();
    }

    /// A way with no cut stays one piece of ordinary code.
    fn way(&mut self, block: Block, result: Option<Node>) {
        let mut whole = Expr::Block(syn::ExprBlock { attrs: Vec::new(), label: None, block });
        match (self.has_cut(&mut whole), whole) {
            (true, Expr::Block(whole)) => self.statements(whole.block, result),
            (_, Expr::Block(whole)) if whole.block.stmts.is_empty() && result.is_none() => {}
            (_, whole) => self.expression(whole, result),
        }
    }

    /// A loop, or a block, that `break` can leave.
    fn target(
        &mut self,
        label: Option<Label>,
        is_loop: bool,
        result: Option<Node>,
        inside: impl FnOnce(&mut Self),
    ) {
        self.end_region();
        let (node, exit) = (self.graph.node(), Exit { label: self.next_label, result });
        let target = Target { name: label.map(|label| label.name), is_loop, exit: Some(exit) };
        self.next_label += 2;
        let mut code = self.controlled(node, Some(target), |this| this.nested(inside));
        self.next_label = exit.label;
        let (after, again) = (self.label(exit.label), self.label(exit.label + 1));
        let runtime = &self.context.runtime;
        if is_loop {
            code = hidden!(loop {
                #code
                #runtime::Group::resume(__group, #again);
                if #runtime::Group::is_idle(__group) { break; }
            });
        }
        self.output.extend(hidden!(#code #runtime::Group::resume(__group, #after);));
        self.skip_if_idle();
    }
}

pub fn is_construct(expr: &Expr) -> bool {
    matches!(
        expr,
        Expr::If(_)
            | Expr::Match(_)
            | Expr::Block(_)
            | Expr::Loop(_)
            | Expr::While(_)
            | Expr::ForLoop(_)
    )
}

fn has_cfg(expr: &Expr) -> bool {
    let tokens: Vec<_> = quote!(#expr).into_iter().collect();
    let mut attributes = tokens.chunks_exact(2).take_while(|pair| pair[0].to_string() == "#");
    attributes.any(|pair| pair[1].to_string().starts_with("[cfg"))
}

/// Whether a block that ends in this statement can do without a value.
fn diverges(statement: &Stmt) -> bool {
    match statement {
        Stmt::Expr(expr, _) => matches!(expr, Expr::Return(_) | Expr::Break(_) | Expr::Continue(_)),
        Stmt::Macro(call) => ["panic", "todo", "unimplemented", "unreachable"]
            .iter()
            .any(|name| call.mac.path.is_ident(name)),
        _ => false,
    }
}
