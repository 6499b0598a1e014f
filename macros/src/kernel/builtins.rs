//! The functions that a kernel's body is searched for, by name.

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::quote;
use syn::{Expr, ExprCall};

/// How a value changes from one item of a row to the next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stride {
    Zero,
    One,
    Other,
}

/// The last name in a called path.
pub fn name_of(call: &ExprCall) -> Option<&Ident> {
    match crate::body::unwrapped(&call.func) {
        Expr::Path(path) => path.path.segments.last().map(|segment| &segment.ident),
        _ => None,
    }
}

/// A function that says where an item is.
pub struct Query {
    pub is_uniform: bool,
    /// Whether it returns a `usize`.
    pub is_size: bool,
    pub takes_axis: bool,
    /// Its stride; for one that takes an axis, that along the first.
    pub stride: Stride,
}

pub fn query(name: &str) -> Option<Query> {
    let (is_uniform, is_size, stride) = match name.strip_prefix("get_")? {
        "global_id" | "local_id" | "global_linear_id" | "local_linear_id" => {
            (false, true, Stride::One)
        }
        "global_size"
        | "local_size"
        | "enqueued_local_size"
        | "num_groups"
        | "group_id"
        | "global_offset" => (true, true, Stride::Zero),
        "work_dim" | "max_sub_group_size" | "num_sub_groups" | "enqueued_num_sub_groups" => {
            (true, false, Stride::Zero)
        }
        "sub_group_size" | "sub_group_id" | "sub_group_local_id" => (false, false, Stride::Other),
        _ => return None,
    };
    let takes_axis = is_size && !name.ends_with("linear_id");
    Some(Query { is_uniform, is_size, takes_axis, stride })
}

/// Whether the code names a function whose answer depends on how the range is cut into groups.
pub fn asks_about_groups(code: TokenStream) -> bool {
    code.into_iter().any(|token| match token {
        TokenTree::Group(group) => asks_about_groups(group.stream()),
        TokenTree::Ident(name) => {
            let name = name.to_string();
            query(&name).is_some() && !name.starts_with("get_global") && name != "get_work_dim"
        }
        _ => false,
    })
}

/// What a cut does with one argument.
#[derive(Clone, Copy)]
pub enum Use {
    /// Takes each item's value.
    Each,
    /// Takes each item's value, or one for all if it is uniform.
    Any,
    /// Takes one value, which the items must agree on.
    Agreed,
    /// Only checks its type.
    Unused,
    /// As `Unused`, and it may be left out.
    Optional,
}

pub struct Parameter {
    pub name: &'static str,
    pub usage: Use,
    /// The library function that checks and converts it.
    pub through: &'static str,
}

const fn parameter(name: &'static str, usage: Use, through: &'static str) -> Parameter {
    Parameter { name, usage, through }
}

/// Where a cut's result is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Nothing,
    /// It returns one value for all.
    Uniform,
    /// It has replaced each item's first argument.
    InPlace,
}

/// A function that needs the items of a group or sub-group to meet.
pub struct Cut {
    pub parameters: Vec<Parameter>,
    /// The method of the library's `Group` that does the work.
    pub method: &'static str,
    pub generics: TokenStream,
    /// A last argument for it.
    pub extra: TokenStream,
    pub outcome: Outcome,
}

/// The `through` of a predicate, whose kind the result must have too.
pub const PREDICATE: &str = "predicate";

impl Cut {
    fn new(method: &'static str, parameters: Vec<Parameter>, outcome: Outcome) -> Self {
        Self { parameters, method, generics: quote!(), extra: quote!(), outcome }
    }

    /// `runtime` is the path of the library's module, and `at` the place of the call.
    pub fn named(name: &str, runtime: &TokenStream, at: Span) -> Option<Self> {
        let flags = || parameter("flags", Use::Unused, "flags");
        let scoped = || vec![flags(), parameter("scope", Use::Optional, "scope")];
        let value = || parameter("value", Use::Each, "element");
        let shuffle = |kind: &str, operand| {
            let parameters = vec![value(), parameter(operand, Use::Any, "lane")];
            let kind = Ident::new(kind, Span::call_site());
            Self {
                extra: quote!(#runtime::shuffle::#kind),
                ..Self::new("sub_group_shuffle", parameters, Outcome::InPlace)
            }
        };
        Some(match name {
            "barrier" => Self::new("meet", vec![flags()], Outcome::Nothing),
            "async_work_group_copy_fence" => {
                Self::new("meet_after_copies", vec![flags()], Outcome::Nothing)
            }
            "work_group_barrier" => Self::new("meet", scoped(), Outcome::Nothing),
            "sub_group_barrier" => Self::new("meet_in_sub_groups", scoped(), Outcome::Nothing),
            "wait_group_events" => Self::new(
                "meet_after_copies",
                vec![parameter("events", Use::Unused, "events")],
                Outcome::Nothing,
            ),
            "work_group_broadcast" => Self::new(
                "broadcast",
                vec![value(), parameter("id", Use::Agreed, "local_id")],
                Outcome::Uniform,
            ),
            "sub_group_broadcast" => Self::new(
                "sub_group_broadcast",
                vec![value(), parameter("id", Use::Any, "lane")],
                Outcome::InPlace,
            ),
            "sub_group_shuffle" => shuffle("index", "id"),
            "sub_group_shuffle_xor" => shuffle("xor", "mask"),
            "sub_group_shuffle_up" => shuffle("up", "delta"),
            "sub_group_shuffle_down" => shuffle("down", "delta"),
            _ => return Self::copy(name).or_else(|| Self::fold(name, runtime, at)),
        })
    }

    fn copy(name: &str) -> Option<Self> {
        let (method, names) = match name.strip_prefix("async_work_group_")? {
            "copy" => ("copy", "destination source count"),
            "strided_copy" => ("strided_copy", "destination source count stride"),
            "copy_2D2D" => (
                "copy_2d",
                "destination destination_offset source source_offset per_line lines \
                 source_line_length destination_line_length",
            ),
            "copy_3D3D" => (
                "copy_3d",
                "destination destination_offset source source_offset per_line lines planes \
                 source_line_length source_plane_area destination_line_length destination_plane_area",
            ),
            _ => return None,
        };
        let agreed = |name| {
            let is_memory = matches!(name, "destination" | "source");
            parameter(name, Use::Agreed, if is_memory { "any_value" } else { "size" })
        };
        let parameters =
            names.split(' ').map(agreed).chain([parameter("event", Use::Unused, "event")]);
        Some(Self::new(method, parameters.collect(), Outcome::Uniform))
    }

    /// The reductions and scans, `all` and `any` among them.
    fn fold(name: &str, runtime: &TokenStream, at: Span) -> Option<Self> {
        let (in_sub_group, rest) = match name.strip_prefix("sub_group_") {
            Some(rest) => (true, rest),
            None => (false, name.strip_prefix("work_group_")?),
        };
        let (inclusive, operator) = match rest {
            "all" => (None, "logical_and"),
            "any" => (None, "logical_or"),
            _ => {
                let kinds = [
                    ("reduce_", None),
                    ("scan_inclusive_", Some(true)),
                    ("scan_exclusive_", Some(false)),
                ];
                let found = kinds
                    .into_iter()
                    .find_map(|(prefix, kind)| Some((kind, rest.strip_prefix(prefix)?)));
                found.filter(|(_, operator)| {
                    !in_sub_group || matches!(*operator, "add" | "min" | "max")
                })?
            }
        };
        let (operator, through) = match operator {
            "add" | "mul" | "min" | "max" => (operator, "any_value"),
            "and" | "or" | "xor" => (operator, "integer"),
            "logical_and" | "logical_or" | "logical_xor" => {
                (&operator["logical_".len()..], PREDICATE)
            }
            _ => return None,
        };
        let operator =
            Ident::new(&(operator[..1].to_uppercase() + &operator[1..]), Span::call_site());
        let (method, outcome) = match (in_sub_group, inclusive) {
            (false, None) => ("reduce", Outcome::Uniform),
            (false, Some(_)) => ("scan", Outcome::InPlace),
            (true, None) => ("sub_group_reduce", Outcome::InPlace),
            (true, Some(_)) => ("sub_group_scan", Outcome::InPlace),
        };
        let inclusive = inclusive.iter();
        let generics =
            quote::quote_spanned!(at=> ::<#runtime::operator::#operator, #(#inclusive,)* _>);
        Some(Self {
            generics,
            ..Self::new(method, vec![parameter("x", Use::Each, through)], outcome)
        })
    }
}

/// Whether this method of a group is one of the library's trait `Copies`.
pub fn is_copy(method: &str) -> bool {
    matches!(method, "copy" | "strided_copy" | "copy_2d" | "copy_3d")
}

/// Whether `&memory[index]` among this function's arguments is a place, as it is in C.
pub fn takes_places(name: &str) -> bool {
    name.starts_with("atomic_") || name.starts_with("async_work_group_") || name == "prefetch"
}

/// For an atomic function that takes an order, its number of arguments.
pub fn explicit_atomic_arity(name: &str) -> Option<usize> {
    Some(match name.strip_prefix("atomic_")?.strip_suffix("_explicit")? {
        "load" | "flag_clear" | "flag_test_and_set" => 2,
        "compare_exchange_strong" | "compare_exchange_weak" => 5,
        "store" | "exchange" => 3,
        other => match other.strip_prefix("fetch_")? {
            "add" | "sub" | "and" | "or" | "xor" | "min" | "max" => 3,
            _ => return None,
        },
    })
}

/// For a `vload` or `vstore`: whether it stores, its step and its number of lanes.
pub fn vector_access(name: &str) -> Option<(bool, usize, usize)> {
    let (stores, rest) = match name.strip_prefix("vstore") {
        Some(rest) => (true, rest),
        None => (false, name.strip_prefix("vload")?),
    };
    let digits: String = rest.chars().filter(char::is_ascii_digit).collect();
    let lanes: usize =
        if digits.is_empty() && rest.starts_with("_half") { 1 } else { digits.parse().ok()? };
    let step = if rest.starts_with('a') && lanes == 3 { 4 } else { lanes };
    (lanes <= 16).then_some((stores, step, lanes))
}

/// Functions and methods whose result follows from their arguments, and that change nothing.
pub fn is_pure(name: &str) -> bool {
    const NAMES: &str = "__answer __at Some at clamp div_ceil identity ilog2 is_empty is_multiple_of is_power_of_two len max min \
                         next_multiple_of next_power_of_two pow rev saturating_add saturating_sub step_by \
                         trailing_zeros wrapping_add wrapping_mul wrapping_sub";
    NAMES.split(' ').any(|pure| pure == name)
}
