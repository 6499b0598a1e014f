//! Expressions, each as a value of the library's type for its shape.
//!
//! An operation on scalars is the user's own Rust, once or for each row. One on lanes is a call of
//! the library, or where that has no wide form, the user's Rust for each live lane.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::{BinOp, Pat, UnOp};

use super::control::Destination;
use super::region::{Strips, shape_type, value_name};
use super::types::Typed;
use crate::kernel::analysis::shapes::Shape;
use crate::kernel::back::cpu::inline_if_optimised;
use crate::kernel::back::rust::{Printer, predicate_type};
use crate::kernel::hidden_name;
use crate::kernel::ir::{Adapter, Count, Expr, Op, Part};

/// The name of the library's type for an operator, and whether it compares.
fn operator(op: &BinOp) -> (Ident, bool) {
    const NAMES: [(&str, &str); 10] = [
        ("+", "Add"),
        ("-", "Sub"),
        ("*", "Mul"),
        ("/", "Div"),
        ("%", "Rem"),
        ("&", "And"),
        ("|", "Or"),
        ("^", "Xor"),
        ("<<", "Shl"),
        (">>", "Shr"),
    ];
    const RELATIONS: [(&str, &str); 6] =
        [("==", "Eq"), ("!=", "Ne"), ("<", "Lt"), ("<=", "Le"), (">", "Gt"), (">=", "Ge")];
    let text = op.to_token_stream().to_string();
    let relation = RELATIONS.iter().find(|(symbol, _)| *symbol == text);
    let found =
        relation.or_else(|| NAMES.iter().find(|(symbol, _)| *symbol == text.trim_end_matches('=')));
    (
        Ident::new(found.expect("`&&` and `||` are control flow").1, Span::call_site()),
        relation.is_some(),
    )
}

/// The ranges that a pattern of integer literals matches.
fn ranges(pattern: &Pat) -> Option<Vec<(i128, i128)>> {
    let number = |tokens: TokenStream| {
        syn::parse2::<syn::LitInt>(tokens).and_then(|it| it.base10_parse::<i128>()).ok()
    };
    let end = |end: &Option<Box<syn::Expr>>, open| {
        end.as_ref().map_or(Some(open), |it| number(it.to_token_stream()))
    };
    match pattern {
        Pat::Lit(literal) => number(literal.to_token_stream()).map(|only| vec![(only, only)]),
        Pat::Paren(inner) => ranges(&inner.pat),
        Pat::Or(cases) => {
            cases.cases.iter().map(ranges).collect::<Option<Vec<_>>>().map(|all| all.concat())
        }
        Pat::Range(range) => {
            let is_exclusive = matches!(range.limits, syn::RangeLimits::HalfOpen(_));
            Some(vec![(
                end(&range.start, i128::MIN)?,
                end(&range.end, i128::MAX)?.checked_sub(is_exclusive.into())?,
            )])
        }
        _ => None,
    }
}

impl Strips<'_> {
    pub fn class_of(&mut self, expr: &Expr) -> Ident {
        self.class_for(Typed::of(expr), self.shapes.of(expr), expr.span)
    }

    pub fn require(&mut self, expr: &Expr, rule: &'static str) -> Ident {
        self.types.require(Typed::of(expr), rule, expr.span)
    }

    /// The expression's value in a shape that includes its own, as one of an equal type.
    pub fn converted(&mut self, expr: &Expr, typed: Typed, shape: Shape) -> TokenStream {
        let (value, class, shape) =
            (self.value(expr), self.class_for(typed, shape, expr.span), shape_type(shape));
        hidden!(#shape::of_value(__on, #class, #value))
    }

    pub fn values(&mut self, exprs: &[Expr]) -> Vec<TokenStream> {
        exprs.iter().map(|expr| self.value(expr)).collect()
    }

    pub fn value(&mut self, expr: &Expr) -> TokenStream {
        let (at, shape, class, operands) =
            (expr.span, self.shapes.of(expr), self.class_of(expr), &expr.operands[..]);
        let code = match &expr.op {
            Op::Constant(tokens) => return hidden!(__strips::put(#class, #tokens)),
            Op::Variable(variable, _) => return value_name(*variable).into_token_stream(),
            Op::Paren => return self.value(&operands[0]),
            Op::Adapt(Adapter::Check(_)) => {
                self.types.require_same(Typed::of(expr), Typed::of(&operands[0]), at);
                return self.converted(&operands[0], Typed::of(expr), shape);
            }
            Op::If | Op::Block(_) => {
                let (name, shape_type) = (hidden_name("result", expr.id), shape_type(shape));
                let code = self.run(
                    expr,
                    Some(&Destination::Temporary(
                        name.clone(),
                        Typed::of(expr),
                        shape,
                        self.masks.len(),
                    )),
                );
                return hidden!({ let mut #name = #shape_type::zeroed(#class); #code #name });
            }
            Op::Binary(op) if expr.is_short_circuit() => {
                return self.short_circuit(expr, matches!(op, BinOp::Or(_)));
            }
            Op::Index(_) | Op::Field(_) | Op::Unary(UnOp::Deref(_)) => return self.read(expr),
            Op::Call(_) | Op::Method(..) | Op::Helper(_) | Op::Swizzle(..) => {
                return self.call(expr);
            }
            Op::Query(_) if shape == Shape::Consecutive => {
                let first = Printer::new(self.runtime, &|_, _| None).print(expr);
                return hidden!(__strips::Consecutive::of_ids(__on, __strip, #class, |__item| #first));
            }
            Op::Borrow(..) => {
                let [slice, index] = &operands[0].bare().operands[..] else {
                    unreachable!("only indexing is borrowed")
                };
                let ends = if index.is_range() {
                    &index.bare().operands[..]
                } else {
                    std::slice::from_ref(index)
                };
                return self.by_scalars(expr, &Vec::from_iter([slice].into_iter().chain(ends)));
            }
            _ => self.on_lanes(expr, &class),
        };
        code.unwrap_or_else(|| self.by_scalars(expr, &Vec::from_iter(operands)))
    }

    /// Requires that an operator is the language's or the library's. Returns its wide form, if it needs and has one.
    fn on_lanes(&mut self, expr: &Expr, class: &Ident) -> Option<TokenStream> {
        let (at, shape, operands) = (expr.span, self.shapes.of(expr), &expr.operands[..]);
        match &expr.op {
            Op::Unary(_) | Op::Binary(_) => {
                operands.iter().for_each(|operand| _ = self.require(operand, "Operand"))
            }
            Op::Count(Count::Advance { .. } | Count::Fits { .. }) => {
                _ = self.require(&operands[0], "Integer")
            }
            _ => {}
        }
        if shape.is_scalar() {
            return None;
        }
        if shape == Shape::Consecutive {
            self.require(expr, "Integer");
        }
        let call = match &expr.op {
            Op::Binary(op) => {
                let (left, right) = (self.value(&operands[0]), self.value(&operands[1]));
                if self.guard != Some(expr.id) {
                    return Some(self.binary(op, [left, right], shape, class, at));
                }
                let comparison =
                    self.binary(op, [hidden!(__id), hidden!(__bound)], shape, class, at);
                return Some(hidden!(match (#left, #right) {
                    (__id, __bound) => { __strips::Strip::end_row_beyond(__strip, __on, &__id, &__bound); #comparison }
                }));
            }
            Op::Unary(UnOp::Neg(_)) => quote!(negate),
            Op::Unary(_) => quote!(invert),
            Op::Cast(_) if shape == Shape::Consecutive => quote!(Consecutive::cast),
            Op::Cast(_) => {
                self.require(&operands[0], "Operand");
                self.require(expr, "Numbers");
                quote!(cast)
            }
            // The answer may be taken in a stretch, which needs to know this type.
            Op::Adapt(Adapter::ToBit(number)) => {
                self.require(&operands[0], "Operand");
                let (value, mask, truth) =
                    (self.value(&operands[0]), self.mask(), predicate_type(*number));
                return Some(hidden!(__strips::to_bit(__on, #class, &#truth, #value, #mask)));
            }
            Op::Adapt(Adapter::FromBit(_)) => {
                self.require(expr, "Operand");
                quote!(from_bit)
            }
            Op::Count(Count::Advance { is_down }) if shape == Shape::Consecutive => {
                quote!(Consecutive::advance::<#is_down>)
            }
            Op::Count(Count::Advance { is_down }) => quote!(count::advance_lanes::<#is_down, _>),
            Op::Count(Count::Fits { is_inclusive }) => {
                quote!(count::fits_lanes::<#is_inclusive, _>)
            }
            Op::Matches(pattern) => {
                let (ranges, value) = (
                    ranges(pattern)?.into_iter().map(|(low, high)| quote!((#low, #high))),
                    self.value(&operands[0]),
                );
                self.require(&operands[0], "Integer");
                return Some(hidden!(__strips::is_among(__on, #class, #value, [#(#ranges),*])));
            }
            Op::Tuple | Op::Array | Op::Repeat(_) => return Some(self.aggregate(expr, class)),
            _ => return None,
        };
        let (values, mask) = (self.values(operands), self.mask());
        Some(call_at(at, quote!(#call), hidden!(__on, #class, #(#values,)* #mask)))
    }

    /// An operator on values of which one at least has lanes.
    pub fn binary(
        &self,
        op: &BinOp,
        [left, right]: [TokenStream; 2],
        shape: Shape,
        class: &Ident,
        at: Span,
    ) -> TokenStream {
        let ((operator, compares), mask) = (operator(op), self.mask());
        let function = match shape {
            Shape::Consecutive => quote!(Consecutive::offset),
            _ if compares => quote!(compare),
            _ => quote!(binary),
        };
        call_at(at, function, hidden!(__on, #class, __strips::op::#operator, #left, #right, #mask))
    }

    fn short_circuit(&mut self, expr: &Expr, is_or: bool) -> TokenStream {
        let ([left, right], class, shape) =
            ([0, 1].map(|at| &expr.operands[at]), self.class_of(expr), self.shapes.of(expr));
        let (first, name) = (self.value(left), hidden_name("result", expr.id));
        if self.shapes.of(left) == Shape::Uniform {
            let (second, shape) =
                (self.converted(right, Typed::of(expr), shape), shape_type(shape));
            return hidden!(match #first { #name => if __strips::holds(#name) == #is_or { #shape::of_value(__on, #class, #name) } else { #second } });
        }
        let (mask, side) = (self.mask(), usize::from(is_or));
        let second =
            self.only_for(&hidden!(__strips::split(__on, #name, #mask)[#side]), right, |this| {
                let (second, mask) = (this.value(right), this.mask());
                hidden!(#name = __strips::short_circuit::<#is_or, _>(__on, #name, #second, #mask);)
            });
        let check = self.skip_if_emptied_by(right);
        hidden!({ let mut #name = __strips::Varying::of_value(__on, #class, #first); #second #check #name })
    }

    /// A tuple or an array, some member of which has lanes.
    fn aggregate(&mut self, expr: &Expr, class: &Ident) -> TokenStream {
        let name = hidden_name("result", expr.id);
        let writes = expr.operands.iter().enumerate().map(|(index, member)| {
            let (value, part) = (self.value(member), self.class_of(member));
            let witness = self.types.witness(Typed::of(expr));
            let (member_type, index) = (self.types.witness(Typed::of(member)), syn::Index::from(index));
            let place = if matches!(expr.op, Op::Tuple) { hidden!(__strips::any_of(#witness).#index) } else { hidden!(__strips::any_of(#witness)[0]) };
            self.types.prove(hidden!(__strips::same(#member_type, __strips::type_of(&#place)).__answer()), "no_coercion", member.span);
            let offset = match &expr.op {
                Op::Repeat(_) => return hidden!(__strips::fill(__on, &mut #name, #value);),
                Op::Tuple => self.offset(Typed::of(expr), &Part::Field(syn::Member::Unnamed(index)), &part),
                _ => self.offset(Typed::of(expr), &Part::Element(index.index as usize), &part),
            };
            let mask = self.mask();
            hidden!(let __member = #value; __strips::overwrite_part(__on, &mut #name, #offset, __member, #mask);)
        });
        let writes = TokenStream::from_iter(writes);
        hidden!({ let mut #name = __strips::Varying::zeroed(#class); #writes #name })
    }

    /// Runs the user's own Rust for an operation, with these parts of it evaluated first.
    pub fn by_scalars(&mut self, expr: &Expr, leaves: &[&Expr]) -> TokenStream {
        let (class, runtime) = (self.class_of(expr), self.runtime);
        let witness = self.types.witness(Typed::of(expr));
        self.with_scalars(self.shapes.of(expr), leaves, |_, scalars| {
            let dialect = |_: &Printer<'_>, part: &Expr| {
                let scalar = &scalars[leaves.iter().position(|leaf| std::ptr::eq(*leaf, part))?];
                Some(hidden!(__strips::get(#scalar)))
            };
            let code = Printer::new(runtime, &dialect).plainly(expr);
            match expr.op {
                // Until a rule says otherwise, its result may borrow its receiver. So only dead code ties the types.
                Op::Method(..) => hidden!(match #code { __value => {
                    if false { #runtime::never(); __strips::tap_place(#witness, &__value); }
                    __strips::copy(#class, &__value)
                } }),
                _ => hidden!(__strips::put(#class, #code)),
            }
        })
    }

    /// Evaluates the leaves, and then `code` for the group, for each row or for each lane, as the
    /// shape says. That gets an expression for each leaf's value there, as a `Uniform`.
    pub fn with_scalars(
        &mut self,
        shape: Shape,
        leaves: &[&Expr],
        code: impl FnOnce(&mut Self, &[TokenStream]) -> TokenStream,
    ) -> TokenStream {
        let (mut lets, mut scalars) = (TokenStream::new(), Vec::new());
        for leaf in leaves {
            let (name, mut value) = (hidden_name("leaf", leaf.id), self.value(leaf));
            scalars.push(match (shape, self.shapes.of(leaf)) {
                (_, Shape::Uniform) => name.to_token_stream(),
                (Shape::Row, _) => hidden!(__strips::Value::row(&#name, __row)),
                _ => {
                    value = hidden!(__strips::Block::of(__on, #value));
                    hidden!(__strips::Block::lane(&#name, __lane))
                }
            });
            lets.extend(hidden!(let #name = #value;));
        }
        let (code, mask, inline) = (code(self, &scalars), self.mask(), inline_if_optimised());
        let code = match shape {
            Shape::Uniform => code,
            Shape::Row => {
                hidden!(__strips::each_row(__on, __strip, #mask, #inline |__item, __row| #code))
            }
            _ => hidden!(__strips::each_lane(__on, __strip, #mask, #inline |__item, __lane| #code)),
        };
        if lets.is_empty() { code } else { hidden!({ #lets #code }) }
    }
}

/// A call of the library that may panic. With a hidden span, the panic would name the attribute's line.
pub fn call_at(at: Span, function: TokenStream, arguments: TokenStream) -> TokenStream {
    let function = function.into_iter().map(|mut token| {
        token.set_span(at);
        token
    });
    quote_spanned!(at=> __strips::#(#function)*(#arguments))
}
