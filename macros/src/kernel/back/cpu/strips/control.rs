//! Statements and control flow, under masks.
//!
//! Each divergent construct has a mask of the lanes that are in it. An exit takes its lanes out of
//! each mask up to its target, and a construct is left once its mask is empty. So no operation
//! runs with no live lane, but for arithmetic that costs less than the test.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::Lifetime;

use super::region::{Strips, shape_type, value_name};
use super::types::Typed;
use crate::kernel::analysis::shapes::Shape;
use crate::kernel::back::cpu::group::label_value;
use crate::kernel::ir::{Exit, Expr, Label, Op, Part, Pattern, VariableId};
use crate::kernel::{hidden_label, hidden_name};

/// An arm with at most this many operations is not worth a branch that may be mispredicted.
const CHEAP_ARM: usize = 12;

pub struct MaskScope {
    mask: Ident,
    /// The exits whose lanes leave this mask and no outer one.
    label: Option<Label>,
}

impl MaskScope {
    /// The lanes that the region has started with.
    pub fn live() -> Self {
        Self { mask: Ident::new("__live", proc_macro2::Span::mixed_site()), label: None }
    }
}

/// Where the value of a block or a branch goes.
#[derive(Clone)]
pub enum Destination {
    /// A temporary of this name, type and shape. Within this many masks, nothing need be blended.
    Temporary(Ident, Typed, Shape, usize),
    /// What an `Op::Set` sets, and whether that blends.
    Variable(VariableId, bool),
}

fn scope_label(depth: usize) -> Lifetime {
    hidden_label("mask", depth)
}

fn target_label(label: Label) -> Lifetime {
    hidden_label("target", label as usize)
}

impl Strips<'_> {
    /// The lanes that run the code at hand.
    pub fn mask(&self) -> TokenStream {
        self.masks.last().map(|scope| &scope.mask).to_token_stream()
    }

    /// A block that runs `inside` for the lanes of a new mask.
    fn masked(
        &mut self,
        lanes: &TokenStream,
        label: Option<Label>,
        inside: impl FnOnce(&mut Self) -> TokenStream,
    ) -> TokenStream {
        let (mask, scope) = (hidden_name("mask", self.masks.len()), scope_label(self.masks.len()));
        self.masks.push(MaskScope { mask: mask.clone(), label });
        let code = inside(self);
        self.masks.pop();
        hidden!(#scope: { let mut #mask = #lanes; #code };)
    }

    /// The code of a region.
    pub fn outermost(&mut self, statements: &[Expr]) -> TokenStream {
        self.masked(&hidden!(__live), None, |this| this.statements(statements, true))
    }

    /// Takes lanes out of the masks from this depth in.
    pub fn remove_lanes(&self, lanes: &TokenStream, depth: usize) -> TokenStream {
        let masks = self.masks[depth..].iter().map(|scope| &scope.mask);
        hidden!(#(#masks = __strips::Mask::without(#masks, __on, #lanes);)*)
    }

    pub fn skip_if_empty(&self) -> TokenStream {
        let (mask, scope) = (self.mask(), scope_label(self.masks.len() - 1));
        hidden!(if !__strips::Mask::any(&#mask) { break #scope; })
    }

    /// The same after a construct, if any of its lanes can have left the mask at hand.
    pub fn skip_if_emptied_by(&self, construct: &Expr) -> Option<TokenStream> {
        let leaves = |part: &Expr| match part.op {
            Op::Exit(Exit { label: Some(label), .. }) => {
                self.masks.iter().any(|scope| scope.label == Some(label))
            }
            Op::Leave(label) => self.shapes.is_divergent(label),
            _ => false,
        };
        construct.contains(leaves).then(|| self.skip_if_empty())
    }

    fn statements(&mut self, statements: &[Expr], end_block: bool) -> TokenStream {
        let code = statements.iter().enumerate().map(|(index, statement)| match statement.op {
            Op::Stretch => self.stretch(statement, end_block && index + 1 == statements.len()),
            _ => self.run(statement, None),
        });
        code.collect()
    }

    /// Statements that evaluate an expression, and give any value that it has to the destination.
    pub fn run(&mut self, expr: &Expr, to: Option<&Destination>) -> TokenStream {
        match &expr.op {
            Op::Paren => self.run(&expr.operands[0], to),
            Op::Block(_) => self.block(expr, to),
            Op::If => self.branch(expr, to),
            Op::Loop(target) => self.looping(expr, target.label),
            Op::Exit(Exit { label: Some(label), .. }) => self.exit(*label),
            Op::Leave(label) => self.leave(*label),
            Op::Stretch => self.stretch(expr, true),
            Op::Let(pattern) => self.declaration(pattern, expr.operands.first()),
            Op::Assign(op) => self.assignment(expr, op.as_ref()),
            Op::Set(variable) => self.run(
                &expr.operands[0],
                Some(&Destination::Variable(*variable, self.shapes.blends(expr))),
            ),
            Op::Choose(choice, number, _) => {
                let (class, shape) =
                    (self.class_of_variable(*choice), shape_type(self.shapes.of_variable(*choice)));
                self.save(
                    *choice,
                    &hidden!(#shape::of_value(__on, #class, __strips::put(#class, #number))),
                    &self.mask(),
                )
            }
            _ => match to {
                Some(to) => self.deliver(expr, to),
                None => {
                    let value = self.value(expr);
                    hidden!(let _ = #value;)
                }
            },
        }
    }

    fn deliver(&mut self, expr: &Expr, to: &Destination) -> TokenStream {
        let (name, typed, shape, blends) = match *to {
            Destination::Temporary(ref name, typed, shape, depth) => {
                (name.clone(), typed, shape, shape == Shape::Varying && self.masks.len() > depth)
            }
            Destination::Variable(variable, blends) => (
                value_name(variable),
                Typed::Variable(variable),
                self.shapes.of_variable(variable),
                blends || self.masks.len() > 1,
            ),
        };
        self.types.require_same(typed, Typed::of(expr), expr.span);
        let value = self.converted(expr, typed, shape);
        match *to {
            Destination::Variable(variable, _) if !self.is_function_of_lanes => {
                self.save(variable, &value, &self.mask())
            }
            _ => self.overwrite(&name, &value, blends),
        }
    }

    /// The statement that gives a variable of the strip a new value.
    pub fn overwrite(&self, name: &Ident, value: &TokenStream, blends: bool) -> TokenStream {
        let mask = self.mask();
        if blends {
            hidden!(#name = __strips::blend(__on, #value, #name, #mask);)
        } else {
            hidden!(#name = #value;)
        }
    }

    /// A uniform variable goes to its slot at once, since a strip whose lanes have all left earlier must not save it.
    pub fn write_through(&self, variable: VariableId) -> Option<TokenStream> {
        let is_due = self.has_slot(variable) && self.shapes.of_variable(variable) == Shape::Uniform;
        is_due.then(|| self.save(variable, &value_name(variable).into_token_stream(), &self.mask()))
    }

    fn declaration(&mut self, pattern: &Pattern, value: Option<&Expr>) -> TokenStream {
        let (mut code, mut starts) = (TokenStream::new(), Vec::new());
        let bindings = value.and_then(|value| pattern.bindings(value)).unwrap_or_default();
        if value.is_none() {
            starts.extend(
                pattern.variables.iter().map(|&variable| (variable, self.zeroed(variable))),
            );
        }
        for binding in bindings {
            let (whole, value) =
                (hidden_name("whole", binding.value.id), self.value(binding.value));
            code.extend(hidden!(let #whole = #value;));
            for (variable, part) in binding.takers {
                let (shape, class) = (
                    shape_type(self.shapes.of_variable(variable)),
                    self.class_of_variable(variable),
                );
                if matches!(part, Part::Whole)
                    && crate::tokens::flatten(pattern.syntax.to_token_stream()).len() > 2
                {
                    self.types.require_same(
                        Typed::Variable(variable),
                        Typed::of(binding.value),
                        binding.value.span,
                    );
                }
                let value = self.part_of(&whole, binding.value, &part, &class);
                starts.push((variable, hidden!(#shape::of_value(__on, #class, #value))));
            }
        }
        for (variable, value) in starts {
            let (name, declare, save) = (
                value_name(variable),
                (!self.has_slot(variable)).then(|| hidden!(let mut)),
                self.write_through(variable),
            );
            code.extend(hidden!(#declare #name = #value; #save));
        }
        code
    }

    fn block(&mut self, block: &Expr, to: Option<&Destination>) -> TokenStream {
        let (items, statements, tail) = block.parts_of_block();
        let contents = |this: &mut Self| {
            let (statements, tail) =
                (this.statements(statements, tail.is_none()), tail.map(|tail| this.run(tail, to)));
            quote!(#(#items)* #statements #tail)
        };
        match &block.op {
            Op::Block(crate::kernel::ir::Block { target: Some(target), .. })
                if self.shapes.is_divergent(target.label) =>
            {
                let (code, check) = (
                    self.masked(&self.mask(), Some(target.label), contents),
                    self.skip_if_emptied_by(block),
                );
                quote!(#code #check)
            }
            Op::Block(crate::kernel::ir::Block { target: Some(target), .. }) => {
                let (label, code) = (target_label(target.label), contents(self));
                hidden!(#label: { #code };)
            }
            _ => {
                let code = contents(self);
                hidden!({ #code };)
            }
        }
    }

    /// Whether code may run with no live lane, and is short.
    fn is_cheap(&self, code: &Expr) -> bool {
        let is_harmless = |expr: &Expr| match &expr.op {
            Op::Constant(_)
            | Op::Variable(..)
            | Op::Paren
            | Op::Block(_)
            | Op::Let(_)
            | Op::Exit(_) => true,
            Op::Leave(_) => !self.parks,
            Op::Assign(op) => {
                expr.operands[0].variable().is_some()
                    && self.shapes.of(&expr.operands[0]) == Shape::Varying
                    && !op.is_some_and(divides)
            }
            Op::Binary(op) if divides(*op) => false,
            Op::Unary(syn::UnOp::Deref(_)) => false,
            // An operation on scalars ignores the mask, and may panic.
            Op::Unary(_) | Op::Binary(_) | Op::Cast(_) | Op::If => {
                !self.shapes.of(expr).is_scalar()
            }
            _ => false,
        };
        code.end() - code.id < CHEAP_ARM && !code.contains(|part| !is_harmless(part))
    }

    /// Runs `inside` for the lanes that a condition picks, if there are any.
    pub fn only_for(
        &mut self,
        lanes: &TokenStream,
        code: &Expr,
        inside: impl FnOnce(&mut Self) -> TokenStream,
    ) -> TokenStream {
        let masked = self.masked(&hidden!(__lanes), None, inside);
        let guard = (!self.is_cheap(code)).then(|| hidden!(if __strips::Mask::any(&__lanes)));
        hidden!({ let __lanes = #lanes; #guard { #masked } })
    }

    fn branch(&mut self, branch: &Expr, to: Option<&Destination>) -> TokenStream {
        let (condition, arms) = (self.value(&branch.operands[0]), &branch.operands[1..]);
        if self.shapes.of(&branch.operands[0]) == Shape::Uniform {
            let arms = Vec::from_iter(arms.iter().map(|arm| self.run(arm, to)));
            let (then, otherwise) = (&arms[0], &arms[1..]);
            return hidden!(if __strips::holds(#condition) { #then } #(else { #otherwise })*;);
        }
        let (sides, mask) = (hidden_name("sides", branch.id), self.mask());
        let mut code = hidden!(let #sides = __strips::split(__on, #condition, #mask););
        for (side, arm) in arms
            .iter()
            .enumerate()
            .filter(|(_, arm)| !matches!(arm.op, Op::Block(_)) || !arm.operands.is_empty())
        {
            code.extend(self.only_for(&hidden!(#sides[#side]), arm, |this| this.run(arm, to)));
        }
        code.extend(self.skip_if_emptied_by(branch));
        code
    }

    fn looping(&mut self, looping: &Expr, label: Label) -> TokenStream {
        let (body, name) = (&looping.operands[0], target_label(label));
        let turn = |this: &mut Self| match this.shapes.is_divergent(label + 1) {
            true => {
                let code = this.masked(&this.mask(), Some(label + 1), |this| this.run(body, None));
                [code].into_iter().chain(this.skip_if_emptied_by(body)).collect()
            }
            false => this.run(body, None),
        };
        let repeated = |this: &mut Self| {
            this.loop_depth += 1;
            let (turn, again) = (turn(this), target_label(label + 1));
            this.loop_depth -= 1;
            hidden!(#name: loop { #again: { #turn }; };)
        };
        if !self.shapes.is_divergent(label) {
            return repeated(self);
        }
        let code = self.masked(&self.mask(), Some(label), repeated);
        [code].into_iter().chain(self.skip_if_emptied_by(looping)).collect()
    }

    /// Takes the lanes at hand out of the masks from this depth in, which leaves none here.
    fn abandon(&self, depth: usize) -> TokenStream {
        let (mask, scope, remove) = (
            self.mask(),
            scope_label(self.masks.len() - 1),
            self.remove_lanes(&hidden!(__left), depth),
        );
        hidden!({ let __left = #mask; #remove break #scope; };)
    }

    fn exit(&self, label: Label) -> TokenStream {
        match self.masks.iter().position(|scope| scope.label == Some(label)) {
            Some(depth) => self.abandon(depth),
            None => {
                let target = target_label(label);
                hidden!(break #target;)
            }
        }
    }

    fn leave(&self, label: Label) -> TokenStream {
        let (value, mask, region) = (label_value(label), self.mask(), scope_label(0));
        if !self.shapes.is_divergent(label) {
            return hidden!(__flow = #value; break #region;);
        }
        let park =
            self.parks.then(|| hidden!(__strips::Strip::park(__strip, __on, #mask, #value);));
        park.into_iter().chain([self.abandon(0)]).collect()
    }
}

fn divides(op: syn::BinOp) -> bool {
    matches!(
        op,
        syn::BinOp::Div(_)
            | syn::BinOp::Rem(_)
            | syn::BinOp::DivAssign(_)
            | syn::BinOp::RemAssign(_)
    )
}
