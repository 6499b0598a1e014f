//! Reads and writes of elements and fields.
//!
//! A place is a root and some steps. In memory the steps make addresses, of the narrowest kind that
//! their indices allow. In a variable with lanes they make offsets, in the same way.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::{BinOp, UnOp};

use super::calls::selection;
use super::region::{Strips, shape_type, value_name};
use super::types::Typed;
use super::values::call_at;
use crate::kernel::analysis::shapes::{Shape, changed_variable};
use crate::kernel::back::cpu::group::slot_name;
use crate::kernel::back::cpu::inline_if_optimised;
use crate::kernel::hidden_name;
use crate::kernel::ir::{Expr, Kind, Op, Part, Role};

/// A place, with the expressions that it needs evaluated.
enum Place {
    /// A value of the library that loads and stores lanes.
    Memory(TokenStream, Sharing),
    /// A part of the value of this name, at one offset or at one for each lane.
    Part(Ident, TokenStream),
}

/// Which lanes of a strip may have the same element.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sharing {
    None,
    AcrossRows,
    Any,
}

/// The root of a place, and its steps from there. A pointer that is followed is a root of its own.
fn steps_of<'e>(strips: &Strips<'_>, place: &'e Expr) -> (&'e Expr, Vec<&'e Expr>) {
    let place = place.bare();
    let is_own =
        |base: &Expr| base.variable().is_some_and(|it| strips.program.variables[it].role.is_own());
    match &place.op {
        Op::Unary(UnOp::Deref(_)) if is_own(&place.operands[0]) => {
            (place.operands[0].bare(), Vec::new())
        }
        Op::Index(kind) if *kind != Kind::Other && !is_part_of_element(place) => {
            (place.operands[0].bare(), vec![place])
        }
        Op::Index(_) | Op::Field(_) => {
            let (root, mut steps) = steps_of(strips, &place.operands[0]);
            steps.push(place);
            (root, steps)
        }
        _ => (place, Vec::new()),
    }
}

fn is_part_of_element(indexing: &Expr) -> bool {
    matches!(indexing.op, Op::Index(Kind::MaybeMemory))
        && matches!(indexing.operands[0].bare().op, Op::Index(_))
}

fn indices<'e>(steps: &[&'e Expr]) -> Vec<&'e Expr> {
    steps.iter().filter_map(|step| step.operands.get(1)).collect()
}

impl Strips<'_> {
    fn own_role(&self, root: &Expr) -> Option<Role> {
        root.variable()
            .map(|variable| self.program.variables[variable].role)
            .filter(|role| role.is_own())
    }

    /// An expression for where a part starts in a value of this type. `class` is the part's.
    pub fn offset(&mut self, whole: Typed, part: &Part, class: &Ident) -> TokenStream {
        match part {
            Part::Field(member) => {
                let whole = self.types.class(whole);
                hidden!(__strips::offset_of(#whole, |__whole| __strips::start_of(&raw const __whole.#member)))
            }
            Part::Element(index) => hidden!(#index * __strips::size_of_class(#class)),
            Part::Whole => quote!(0),
        }
    }

    /// The part that a pattern takes of the value of this name.
    pub fn part_of(
        &mut self,
        name: &Ident,
        whole: &Expr,
        part: &Part,
        class: &Ident,
    ) -> TokenStream {
        if let Part::Whole = part {
            return name.to_token_stream();
        }
        self.types.require_direct(Typed::of(whole), whole.span);
        let (offset, mask) = (self.offset(Typed::of(whole), part, class), self.mask());
        match self.shapes.of(whole) {
            Shape::Uniform => {
                hidden!(__strips::load(__strips::PRIVATE, #class, __strips::shift(__strips::start_of(&#name), #offset)))
            }
            _ => {
                hidden!(__strips::read_part(__on, #class, &__strips::Value::widen(#name, __on), #offset, #mask))
            }
        }
    }

    /// The length of an array with lanes, or of the item's own part of a buffer.
    pub fn fixed_length(&mut self, call: &Expr) -> TokenStream {
        let (receiver, class) = (&call.operands[0], self.class_of(call));
        let length = match (self.own_role(receiver), receiver.variable()) {
            (Some(Role::OwnChunk), Some(variable)) => {
                let slot = slot_name(variable);
                hidden!(__strips::chunk_length(&#slot))
            }
            (role, _) => {
                let container = self.types.container(Typed::of(receiver), "Inline", call.span);
                let evaluated = role.is_none().then(|| self.run(receiver, None));
                hidden!({ #evaluated __strips::fixed_length(#container) })
            }
        };
        hidden!(__strips::copy(#class, &#length))
    }

    /// What a step needs of the library: the offset of a field, or how to index, and the class of an element.
    fn step_parts(&mut self, step: &Expr, is_first: bool) -> (TokenStream, Ident) {
        let (base, class) = (Typed::of(&step.operands[0]), self.types.class(Typed::of(step)));
        if let Op::Field(member) = &step.op {
            self.types.require_direct(base, step.span);
            return (self.offset(base, &Part::Field(member.clone()), &class), class);
        }
        self.require(&step.operands[1], "Integer");
        (
            self.types
                .container(base, if is_first { "Any" } else { "Inline" }, step.span)
                .into_token_stream(),
            class,
        )
    }

    /// The value of an index with lanes. A cast to `usize` is left out, since it would only widen them.
    fn index(&mut self, step: &Expr) -> TokenStream {
        let index = step.operands[1].bare();
        if matches!(&index.op, Op::Cast(ty) if quote!(#ty).to_string() == "usize") {
            self.require(&index.operands[0], "Index");
            return self.value(&index.operands[0]);
        }
        self.require(index, "Integer");
        self.value(index)
    }

    /// Follows steps from one address, with these values for their indices.
    fn scalar_address(
        &mut self,
        mut address: TokenStream,
        steps: &[&Expr],
        indices: &[TokenStream],
        may_be_handle: bool,
    ) -> TokenStream {
        let mut indices = indices.iter();
        for (number, step) in steps.iter().enumerate() {
            let (part, class) = self.step_parts(step, may_be_handle && number == 0);
            address = match step.op {
                Op::Field(_) => hidden!(__strips::shift(#address, #part)),
                _ => {
                    let index = indices.next();
                    let arguments = hidden!(__strips::view(#part, #address), #class, #index);
                    call_at(step.span, quote!(element), arguments)
                }
            };
        }
        address
    }

    /// Follows steps from an address for each lane. If `views` is given, the first step indexes those.
    fn lane_addresses(
        &mut self,
        mut addresses: TokenStream,
        mut views: Option<TokenStream>,
        steps: &[&Expr],
    ) -> TokenStream {
        for step in steps {
            let class = self.types.class(Typed::of(step));
            let indexed = match views.take() {
                Some(views) => views,
                None => match (self.step_parts(step, false).0, &step.op) {
                    (offset, Op::Field(_)) => {
                        addresses = hidden!(__strips::Addresses::shift(#addresses, __on, #offset));
                        continue;
                    }
                    (container, _) => hidden!(__strips::Views::at(#container, #addresses)),
                },
            };
            let (index, mask) = (self.index(step), self.mask());
            let arguments = hidden!(#indexed, __on, #class, #index, #mask);
            addresses = call_at(step.span, quote!(Views::elements), arguments);
        }
        addresses
    }

    /// The statement that evaluates a scalar root, and keeps it for as long as addresses within it are used.
    fn hold(&mut self, root: &Expr) -> TokenStream {
        let name = hidden_name("root", root.id);
        let value = match &root.op {
            Op::Constant(path) => {
                let witness = self.types.witness(Typed::of(root));
                return hidden!(let #name = &#path; __strips::tap_place(#witness, #name););
            }
            _ => self.value(root),
        };
        hidden!(let #name = &#value;)
    }

    /// Follows steps from a root that is held. `finish` gets the address that they lead to, once or for each row.
    fn follow(
        &mut self,
        shape: Shape,
        root: &Expr,
        steps: &[&Expr],
        finish: impl FnOnce(TokenStream) -> TokenStream,
    ) -> TokenStream {
        let name = hidden_name("root", root.id);
        let whole = match (&root.op, self.shapes.of(root)) {
            (Op::Constant(_), _) => hidden!((*#name)),
            (_, Shape::Uniform) => hidden!((*__strips::at(#name))),
            _ => hidden!((*__strips::at(__strips::Rows::at(#name, __row)))),
        };
        // Rust follows the fields before any index, since it may have to dereference.
        let (fields, steps) =
            steps.split_at(steps.iter().take_while(|step| matches!(step.op, Op::Field(_))).count());
        for field in fields {
            self.types.require_no_deref(Typed::of(&field.operands[0]), field.span);
        }
        let fields = fields
            .iter()
            .filter_map(|step| if let Op::Field(member) = &step.op { Some(member) } else { None });
        let start = hidden!(__strips::start_of(&raw const #whole #(.#fields)*));
        self.with_scalars(shape, &indices(steps), |this, indices| {
            finish(this.scalar_address(start, steps, indices, true))
        })
    }

    /// The container that the first index of a place is of, which decides how its memory may be touched.
    fn space(&mut self, steps: &[&Expr]) -> TokenStream {
        match steps.iter().find(|step| matches!(step.op, Op::Index(_))) {
            Some(step) => self
                .types
                .container(Typed::of(&step.operands[0]), "Any", step.span)
                .into_token_stream(),
            None => hidden!(__strips::PRIVATE),
        }
    }

    /// Statements that evaluate a place which has lanes or is in memory, and the place.
    fn place(&mut self, root: &Expr, steps: &[&Expr]) -> (TokenStream, Place) {
        let memory = |place: TokenStream, sharing| {
            (hidden!(let __place = #place;), Place::Memory(hidden!(__place), sharing))
        };
        let scattered = |space: &TokenStream, addresses: TokenStream| hidden!(__strips::Scattered::new(#space, #addresses));
        if let (Some(role), Some(variable)) = (self.own_role(root), root.variable()) {
            let slot = slot_name(variable);
            let own = hidden!(__strips::Own::new(__on, __strip, &#slot));
            let addresses = match role {
                _ if steps.is_empty() => return memory(own, Sharing::None),
                Role::OwnElement => {
                    self.lane_addresses(hidden!(__strips::Own::starts(#own, __on)), None, steps)
                }
                _ => self.lane_addresses(
                    quote!(),
                    Some(hidden!(__strips::Views::of_chunks(__on, __strip, &#slot))),
                    steps,
                ),
            };
            return memory(scattered(&hidden!(__strips::PRIVATE), addresses), Sharing::None);
        }
        let is_handle = steps
            .first()
            .is_some_and(|step| matches!(step.op, Op::Index(kind) if kind != Kind::Other));
        if !self.shapes.of(root).is_scalar() && !is_handle {
            return self.part_place(root, steps);
        }
        let space = self.space(steps);
        if !self.shapes.of(root).is_scalar() {
            let (handles, container, mask) = (
                self.value(root),
                self.types.container(Typed::of(root), "Handle", root.span),
                self.mask(),
            );
            let addresses = self.lane_addresses(
                quote!(),
                Some(hidden!(__strips::Views::of_handles(__on, #container, #handles, #mask))),
                steps,
            );
            return memory(scattered(&space, addresses), Sharing::Any);
        }
        let kept = self.hold(root);
        let scalar = steps
            .iter()
            .take_while(|step| {
                step.operands.get(1).is_none_or(|index| self.shapes.of(index).is_scalar())
            })
            .count();
        let (before, after) = steps.split_at(scalar);
        let Some(first) = after.first() else {
            let addresses = self.follow(Shape::Row, root, before, |address| address);
            let (code, place) =
                memory(hidden!(__strips::InRows::new(#space, #addresses)), Sharing::Any);
            return (quote!(#kept #code), place);
        };
        let container = self.step_parts(first, indices(before).is_empty()).0;
        let views = self.follow(
            Shape::Row,
            root,
            before,
            |address| hidden!(__strips::view(#container, #address)),
        );
        let (code, place) = if after.len() == 1 {
            let index = self.index(first);
            memory(
                hidden!(__strips::Indexed::new(#space, #views, #index)),
                if self.shapes.of(&first.operands[1]) == Shape::Consecutive {
                    Sharing::AcrossRows
                } else {
                    Sharing::Any
                },
            )
        } else {
            let addresses = self.lane_addresses(
                quote!(),
                Some(hidden!(__strips::Views::of_rows(__on, #views))),
                after,
            );
            memory(scattered(&space, addresses), Sharing::Any)
        };
        (quote!(#kept #code), place)
    }

    /// The same for a part of a value of the strip's own.
    fn part_place(&mut self, root: &Expr, steps: &[&Expr]) -> (TokenStream, Place) {
        let (name, evaluated) =
            match root.variable().filter(|_| self.shapes.of(root) != Shape::Consecutive) {
                Some(variable) => (value_name(variable), None),
                None => {
                    let (name, value) = (hidden_name("whole", root.id), self.value(root));
                    (name.clone(), Some(hidden!(let #name = __strips::Value::widen(#value, __on);)))
                }
            };
        self.class_of(root);
        let leaves = indices(steps);
        let offset = if leaves.iter().all(|index| self.shapes.of(index) == Shape::Uniform) {
            let address = self.with_scalars(Shape::Uniform, &leaves, |this, indices| {
                this.scalar_address(hidden!(__strips::START), steps, indices, false)
            });
            hidden!(__strips::distance(#address))
        } else {
            self.lane_addresses(hidden!(__strips::Addresses::start()), None, steps)
        };
        (hidden!(#evaluated let __offset = #offset;), Place::Part(name, hidden!(__offset)))
    }

    fn load_from(&mut self, place: &Place, expr: &Expr) -> TokenStream {
        let (class, mask, at) =
            (self.class_for(Typed::of(expr), Shape::Varying, expr.span), self.mask(), expr.span);
        match place {
            Place::Memory(place, _) => {
                let arguments = hidden!(&#place, __on, #class, #mask);
                call_at(at, quote!(Place::load), arguments)
            }
            Place::Part(name, offset) => {
                hidden!(__strips::read_part(__on, #class, &#name, #offset, #mask))
            }
        }
    }

    pub fn read(&mut self, expr: &Expr) -> TokenStream {
        let ((root, steps), shape, class) =
            (steps_of(self, expr), self.shapes.of(expr), self.class_of(expr));
        if self.own_role(root).is_none() && steps.is_empty() {
            // A pointer that is followed.
            let pointer = self.types.witness(Typed::of(&root.operands[0]));
            let probe =
                hidden!(__strips::is::<__strips::family::References, _>(#pointer).__answer());
            self.types.prove(probe, "no_deref", expr.span);
            return self.with_scalars(shape, &[&expr.operands[0]], |_, pointer| {
                hidden!(__strips::load(__strips::PRIVATE, #class, __strips::start_of(&raw const **__strips::at(&#(#pointer)*))))
            });
        }
        if shape.is_scalar() {
            let (space, kept) = (self.space(&steps), self.hold(root));
            let value = self.follow(
                shape,
                root,
                &steps,
                |address| hidden!(__strips::load(#space, #class, #address)),
            );
            return hidden!({ #kept #value });
        }
        let (code, place) = self.place(root, &steps);
        let value = self.load_from(&place, expr);
        hidden!({ #code let __loaded = #value; __loaded })
    }

    pub fn assignment(&mut self, assignment: &Expr, op: Option<&BinOp>) -> TokenStream {
        let (target, source) = (assignment.operands[0].bare(), &assignment.operands[1]);
        let value = self.value(source);
        match op {
            Some(_) => [target, source]
                .into_iter()
                .for_each(|operand| _ = self.require(operand, "Operand")),
            None => self.types.require_same(Typed::of(target), Typed::of(source), assignment.span),
        }
        let (whole, letters) = match &target.op {
            Op::Swizzle(_, letters) => {
                (target.operands[0].bare(), Some(selection(&letters.to_string())))
            }
            _ => (target, None),
        };
        if letters.is_some() {
            self.types.require_family(Typed::of(whole), "Vectors", target.span);
        }
        let variable = changed_variable(whole)
            .filter(|&variable| !self.program.variables[variable].role.is_own());
        let shape = variable.map_or(Shape::Varying, |variable| self.shapes.of_variable(variable));
        let (class, shape_type) =
            (self.class_for(Typed::of(whole), shape, whole.span), shape_type(shape));
        // The new value, given the old one as `__old`.
        let new = match (op, letters) {
            (_, Some(letters)) => {
                hidden!(__strips::wide::with_components(__on, __old, __value, #letters))
            }
            (Some(op), _) if shape.is_scalar() => {
                let (mask, inline, update) =
                    (self.mask(), inline_if_optimised(), update(op, &class));
                match shape {
                    Shape::Uniform => hidden!({ #update }),
                    _ => hidden!(__strips::each_row(__on, __strip, #mask, #inline |_, __row| {
                        let (__old, __value) = (__strips::Value::row(&__old, __row), __strips::Value::row(&__value, __row));
                        #update
                    })),
                }
            }
            (Some(op), _) => {
                if shape == Shape::Consecutive {
                    self.require(source, "Integer");
                }
                self.binary(op, [hidden!(__old), hidden!(__value)], shape, &class, assignment.span)
            }
            (None, None) => hidden!(__value),
        };
        let new = hidden!(#shape_type::of_value(__on, #class, #new));
        let (reads, blends) =
            (op.is_some() || !std::ptr::eq(whole, target), self.shapes.blends(assignment));
        let write = match (variable, steps_of(self, whole)) {
            (Some(variable), (_, steps)) if steps.is_empty() => {
                let name = value_name(variable);
                let write = self.overwrite(&name, &new, blends);
                hidden!(let __old = #name; #write)
            }
            (Some(variable), (_, steps)) if shape == Shape::Uniform => {
                let name = value_name(variable);
                let start = hidden!(__strips::start_of(&raw mut #name));
                let address = self.with_scalars(shape, &indices(&steps), |this, indices| {
                    this.scalar_address(start, &steps, indices, false)
                });
                hidden! {
                    let __address = #address;
                    let __old = __strips::load(__strips::PRIVATE, #class, __address);
                    __strips::store(__strips::PRIVATE, __address, #new);
                }
            }
            (_, (root, steps)) => {
                let (code, place) = self.place(root, &steps);
                let old = reads.then(|| self.load_from(&place, whole)).into_iter();
                let (mask, at) = (self.mask(), whole.span);
                let write = match (place, op) {
                    (Place::Memory(place, sharing), op) => {
                        let arguments = hidden!(&#place, __on, #new, #mask);
                        let store = call_at(at, quote!(Place::store), arguments);
                        let at_once = hidden!(@at => #(let __old = #old;)* #store;);
                        // Lanes that share an element take turns, as the items of the reference do.
                        let by_turns = op.filter(|_| sharing != Sharing::None).map(|op| {
                            let (inline, update) = (inline_if_optimised(), update(op, &class));
                            let arguments = hidden!(__on, &#place, #class, __value, #mask, #inline |__old, __value| { #update });
                            let update = call_at(at, quote!(update), arguments);
                            quote!(#update;)
                        });
                        match by_turns {
                            Some(by_turns) if sharing == Sharing::AcrossRows => {
                                hidden!(if __strips::Indexed::rows_overlap(&#place, __on, #class) { #by_turns } else { #at_once })
                            }
                            by_turns => by_turns.unwrap_or(at_once),
                        }
                    }
                    (Place::Part(name, offset), _) => {
                        let function =
                            if blends { quote!(write_part) } else { quote!(overwrite_part) };
                        hidden!(#(let __old = #old;)* let __new = #new; __strips::#function(__on, &mut #name, #offset, __new, #mask);)
                    }
                };
                quote!(#code #write)
            }
        };
        let save = variable.and_then(|variable| self.write_through(variable));
        hidden!({ let __value = #value; #write #save };)
    }
}

/// The user's own operator, on the scalars `__old` and `__value`.
fn update(op: &BinOp, class: &Ident) -> TokenStream {
    hidden!(let mut __new = __strips::get(__old); __new #op __strips::get(__value); __strips::put(#class, __new))
}
