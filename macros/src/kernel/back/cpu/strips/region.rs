//! The closure that a region becomes: the variables that it loads, its code, and those that it saves.

use std::collections::BTreeSet;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};

use super::control::MaskScope;
use super::types::{Typed, Types};
use crate::kernel::analysis::effects::Obstacle;
use crate::kernel::analysis::guard::guard;
use crate::kernel::analysis::liveness::{Liveness, changed_by, inputs_of};
use crate::kernel::analysis::shapes::{Shape, Shapes};
use crate::kernel::back::cpu::group::{Placement, Regions, Slot, slot_name};
use crate::kernel::back::cpu::inline_if_optimised;
use crate::kernel::hidden_name;
use crate::kernel::ir::steps::{Program, Step, Sync};
use crate::kernel::ir::{Expr, Op, Role, VariableId};

/// Writes the strips of one program.
pub struct Strips<'a> {
    pub runtime: &'a TokenStream,
    pub program: &'a Program,
    pub liveness: &'a Liveness,
    pub shapes: Shapes<'a>,
    pub types: Types,
    /// Under `vectorised`, the calls that have no wide form.
    pub refusals: Vec<Obstacle>,
    pub is_strict: bool,
    /// Whether each variable has a slot.
    has_slot: Vec<bool>,
    /// The masks around the code at hand, outermost first.
    pub masks: Vec<MaskScope>,
    /// How many of the region's loops are around it.
    pub loop_depth: usize,
    /// Whether the items that leave the region at hand must be parked.
    pub parks: bool,
    /// Whether some items may be parked when a region starts.
    may_be_parked: bool,
    /// The id of the comparison, if any, that can end a row of the region at hand.
    pub guard: Option<usize>,
    /// Whether this is a helper that runs for one strip, whose result is a variable like any other.
    pub is_function_of_lanes: bool,
}

/// The name of a variable's value in a strip.
pub fn value_name(variable: VariableId) -> Ident {
    hidden_name("variable", variable)
}

/// The name of the library's type for a shape.
pub fn shape_type(shape: Shape) -> TokenStream {
    let name = Ident::new(&format!("{shape:?}"), Span::call_site());
    quote!(__strips::#name)
}

/// Whether only some items may take an exit from a region.
fn parks_some(program: &Program, shapes: &Shapes<'_>) -> bool {
    let mut found = false;
    program.body.walk_code(&mut |expr| {
        found |= matches!(expr.op, Op::Leave(label) if shapes.is_divergent(label))
    });
    found
}

impl<'a> Strips<'a> {
    pub fn new(
        runtime: &'a TokenStream,
        program: &'a Program,
        liveness: &'a Liveness,
        shapes: Shapes<'a>,
        is_strict: bool,
    ) -> Self {
        let (types, has_slot) = (Types::new(is_strict), vec![false; program.variables.len()]);
        let mut strips = Self {
            runtime,
            program,
            liveness,
            shapes,
            types,
            refusals: Vec::new(),
            is_strict,
            has_slot,
            masks: Vec::new(),
            loop_depth: 0,
            parks: false,
            may_be_parked: program.result.is_some(),
            guard: None,
            is_function_of_lanes: false,
        };
        program.body.walk(&mut |step| match step {
            Step::Region(statements) => {
                for variable in strips.needed_by(statements) {
                    strips.has_slot[variable] = program.variables[variable].role == Role::Private
                        && strips.shapes.formula(variable).is_none();
                }
            }
            Step::Declare(variable) => strips.has_slot[*variable] = true,
            Step::Branch { choice, .. } => {
                strips.may_be_parked |= strips.shapes.of_variable(*choice) != Shape::Uniform
            }
            _ => {}
        });
        let is_one_region = program.body.steps.len() <= 1;
        strips.may_be_parked |= !is_one_region && parks_some(program, &strips.shapes);
        strips
    }

    pub fn has_slot(&self, variable: VariableId) -> bool {
        self.has_slot[variable]
    }

    /// The variables from outside that the statements need, each after those that its formula does.
    fn needed_by(&self, statements: &[Expr]) -> Vec<VariableId> {
        fn add(
            shapes: &Shapes<'_>,
            code: &[Expr],
            needed: &mut Vec<VariableId>,
            seen: &mut BTreeSet<VariableId>,
        ) {
            for variable in inputs_of(code) {
                if seen.insert(variable) {
                    add(
                        shapes,
                        shapes.formula(variable).map_or(&[], std::slice::from_ref),
                        needed,
                        seen,
                    );
                    needed.push(variable);
                }
            }
        }
        let mut needed = Vec::new();
        add(&self.shapes, statements, &mut needed, &mut BTreeSet::new());
        needed
    }

    /// The class of a value that the strips hold in this shape.
    pub fn class_for(&mut self, typed: Typed, shape: Shape, at: Span) -> Ident {
        self.types.require(typed, if shape == Shape::Varying { "Lanes" } else { "Value" }, at)
    }

    pub fn class_of_variable(&mut self, variable: VariableId) -> Ident {
        self.class_for(
            Typed::Variable(variable),
            self.shapes.of_variable(variable),
            self.program.variables[variable].name.span(),
        )
    }

    /// The statement that gives a variable from outside its value.
    fn load(&mut self, variable: VariableId) -> TokenStream {
        let (role, shape) =
            (self.program.variables[variable].role, self.shapes.of_variable(variable));
        if role.is_own() {
            return TokenStream::new();
        }
        let (name, slot, class) =
            (value_name(variable), slot_name(variable), self.class_of_variable(variable));
        let value = match (role, self.shapes.formula(variable)) {
            (_, Some(formula)) => self.converted(formula, Typed::Variable(variable), shape),
            (Role::Shared, _) => hidden!(__strips::copy(#class, &#slot)),
            (Role::Argument, _) if shape == Shape::Uniform => {
                hidden!(__strips::shared_argument(#class, &#slot))
            }
            (Role::Argument, _) => {
                hidden!(__strips::load_argument(__on, __strip, #class, &#slot, __live))
            }
            _ if shape == Shape::Uniform => hidden_name("entry", variable).into_token_stream(),
            _ => hidden!(__strips::load_slot(__on, __strip, #class, &#slot, __live)),
        };
        hidden!(let mut #name = #value;)
    }

    /// The statement that puts a value, which has the variable's shape, in its slot.
    pub fn save(
        &self,
        variable: VariableId,
        value: &TokenStream,
        mask: &TokenStream,
    ) -> TokenStream {
        let slot = slot_name(variable);
        // The slot of a helper's result is a reference already.
        let borrow = (self.program.result != Some(variable)).then(|| hidden!(&mut));
        match self.shapes.of_variable(variable) {
            Shape::Uniform => hidden!(#slot = #value;),
            _ => hidden!(__strips::store_slot(__on, __strip, #borrow #slot, #value, #mask);),
        }
    }

    pub fn zeroed(&mut self, variable: VariableId) -> TokenStream {
        let (shape, class) =
            (shape_type(self.shapes.of_variable(variable)), self.class_of_variable(variable));
        hidden!(#shape::zeroed(#class))
    }

    /// The statements of a helper that has no sync, for the strip at hand. Its result goes to `__context`.
    pub fn function_of_lanes(&mut self, parameters: &[&Ident]) -> TokenStream {
        let result = self.program.result.expect("a helper has a result");
        self.is_function_of_lanes = true;
        let parameters =
            TokenStream::from_iter(parameters.iter().enumerate().map(|(id, given)| {
                let (name, shape, class) = (
                    value_name(id),
                    shape_type(self.shapes.of_variable(id)),
                    self.class_of_variable(id),
                );
                hidden!(let #name = #shape::of_value(__on, #class, #given.1);)
            }));
        let statements = self
            .program
            .body
            .steps
            .iter()
            .find_map(|step| if let Step::Region(it) = step { Some(&it[..]) } else { None });
        let (name, zeroed, code) = (
            value_name(result),
            self.zeroed(result),
            self.outermost(statements.unwrap_or_default()),
        );
        hidden! {
            let __item = __strips::Strip::item(__strip, __on, 0);
            #parameters
            let (mut #name, mut __flow, __base) = (#zeroed, 0, 1u32);
            #code
            *__context = __strips::Varying::of_value(__on, ::core::marker::PhantomData, #name);
        }
    }
}

impl Regions for Strips<'_> {
    fn slot(&mut self, variable: VariableId) -> Slot {
        match self.shapes.of_variable(variable) {
            _ if !self.has_slot[variable] => Slot::None,
            Shape::Uniform => Slot::Uniform(self.zeroed(variable)),
            _ => {
                self.class_of_variable(variable);
                let (witness, slot) =
                    (self.types.witness(Typed::Variable(variable)), slot_name(variable));
                Slot::Private(hidden!(__strips::tap_slot(#witness, &#slot);))
            }
        }
    }

    fn region(
        &mut self,
        statements: &[Expr],
        Placement { parks, is_inline }: Placement,
    ) -> TokenStream {
        let (runtime, inline, needed) =
            (self.runtime, inline_if_optimised(), self.needed_by(statements));
        (self.parks, self.guard) = (parks, guard(statements, &self.shapes).map(|guard| guard.id));
        self.masks.push(MaskScope::live());
        let loads = TokenStream::from_iter(needed.iter().map(|&variable| self.load(variable)));
        self.masks.clear();
        // A later strip must not see what an earlier one has done to a uniform variable.
        let entries = needed
            .iter()
            .filter(|&&it| self.has_slot[it] && self.shapes.of_variable(it) == Shape::Uniform);
        let entries = TokenStream::from_iter(entries.map(|&variable| {
            let (entry, slot) = (hidden_name("entry", variable), slot_name(variable));
            hidden!(let #entry = #slot;)
        }));
        let mut declared = BTreeSet::new();
        statements.iter().for_each(|it| {
            it.walk(&mut |expr| {
                declared.extend(expr.declared().iter().copied().filter(|&it| self.has_slot[it]))
            })
        });
        let starts = TokenStream::from_iter(declared.iter().map(|&variable| {
            let (name, zeroed) = (value_name(variable), self.zeroed(variable));
            hidden!(let mut #name = #zeroed;)
        }));
        let code = self.outermost(statements);
        let saved = &changed_by(statements, &self.program.variables) | &declared;
        let saved = saved
            .into_iter()
            .filter(|&it| self.has_slot[it] && self.shapes.of_variable(it) != Shape::Uniform);
        let saves = saved.map(|variable| {
            self.save(variable, &value_name(variable).into_token_stream(), &hidden!(__live))
        });
        let (is_uniform, may_be_parked) = (self.runs_once(statements), self.may_be_parked);
        let each = hidden! {
            #entries
            #runtime::Group::each_strip::<#is_uniform, #parks, #may_be_parked, _>(__group, __on, __usual(), #inline |__strip, __live| {
                let (__item, mut __flow) = (__strips::Strip::item(__strip, __on, 0), 0);
                #loads #starts #code #(#saves)*
                #runtime::Flow(__flow)
            });
        };
        if is_inline || is_uniform {
            hidden!({ #each })
        } else {
            hidden!(__Target::run_apart(__on, #inline || { #each });)
        }
    }

    fn runs_once(&self, statements: &[Expr]) -> bool {
        statements.iter().all(|statement| self.shapes.is_uniform(statement))
    }

    fn uniform(&mut self, variable: VariableId) -> Option<TokenStream> {
        let slot = slot_name(variable);
        (self.shapes.of_variable(variable) == Shape::Uniform).then(|| hidden!(__strips::get(#slot)))
    }

    fn helper(&mut self, sync: &Sync) -> (&'static str, TokenStream) {
        if let Op::Helper(path) = &sync.op {
            let shapes = Vec::from_iter(
                sync.arguments.iter().map(|&argument| self.shapes.of_variable(argument)),
            );
            self.require_shared_buffers(path, &shapes, sync.span);
        }
        ("__strips", hidden!(__on,))
    }
}
