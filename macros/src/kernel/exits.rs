//! `break`, `continue` and `return`: where they go, and how they leave a region.

use quote::quote;
use syn::visit_mut::VisitMut;
use syn::{Expr, Lifetime};

use super::cuts::Through;
use super::facts::Node;
use super::lowering::{Exit, Lowering, Target, same_name};

impl Lowering<'_> {
    /// Resolves a loop or labelled block with no cut in it. `inside` gets its node.
    pub fn inner_target(
        &mut self,
        label: Option<&syn::Label>,
        is_loop: bool,
        inside: impl FnOnce(&mut Self, Node),
    ) {
        let (node, name) = (self.graph.node(), label.map(|label| label.name.clone()));
        self.controlled(node, Some(Target { name, is_loop, exit: None }), |this| {
            this.scoped(|this| inside(this, node))
        });
    }

    /// Finds where a `break` or `continue` goes. If only some items take it, its target varies.
    pub fn jump(&mut self, name: Option<&Lifetime>) -> Option<Exit> {
        let is_it = |target: &Target| {
            name.map_or(target.is_loop, |name| {
                target.name.as_ref().is_some_and(|label| same_name(&label.ident, &name.ident))
            })
        };
        let index =
            self.controls.iter().rposition(|control| control.target.as_ref().is_some_and(is_it))?;
        for control in &self.controls[index + 1..] {
            self.graph.depends(self.controls[index].node, control.node);
        }
        self.controls[index].target.as_ref()?.exit.filter(|_| self.closure_depth == 0)
    }

    /// An expression that leaves the region for a label, with a value for the construct there.
    pub fn leave(&mut self, exit: Exit, value: Option<Box<Expr>>) -> Expr {
        let first = match (exit.result, value) {
            (Some(result), value) => self.store(
                result,
                &Through::Nothing,
                value.map_or_else(|| syn::parse_quote!(()), |value| *value),
            ),
            (None, Some(mut value)) => {
                self.visit_expr_mut(&mut value);
                quote!(#value;)
            }
            (None, None) => quote!(),
        };
        self.region.parks = true;
        let (way_out, label) = (self.region.way_out(), self.label(exit.label));
        Expr::Verbatim(hidden!({ #first break #way_out #label }))
    }
}
