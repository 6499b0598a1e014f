//! The built-ins that need the items of a group or sub-group to meet.

use proc_macro2::{Ident, Span};

use crate::kernel::ir::Adapter;

/// What a sync does with one argument.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Use {
    /// Takes each item's value.
    Each,
    /// Takes each item's value, or one for all if it is uniform.
    Any,
    /// Takes one value, which the items must agree on.
    Agreed,
    /// Only passes it through its function, which takes the item too.
    Noted,
    /// As `Noted`, and it may be left out.
    Optional,
}

pub struct Parameter {
    pub name: &'static str,
    pub usage: Use,
    /// The library function that checks and converts it.
    pub through: &'static str,
}

impl Parameter {
    pub fn is_passed(&self) -> bool {
        !matches!(self.usage, Use::Noted | Use::Optional)
    }

    /// A predicate's type is remembered under the number.
    pub fn adapter(&self, predicate: usize) -> Adapter {
        match self.through {
            PREDICATE => Adapter::ToBit(predicate),
            _ if !self.is_passed() => Adapter::Note(self.through),
            "lane" | "local_id" | "bit_of_lane" | "delta" => Adapter::Convert(self.through),
            _ => Adapter::Check(self.through),
        }
    }
}

pub const fn parameter(name: &'static str, usage: Use, through: &'static str) -> Parameter {
    Parameter { name, usage, through }
}

/// Where a sync's result is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Nothing,
    /// It returns one value for all.
    Uniform,
    /// It has replaced each item's first argument.
    InPlace,
}

/// A function that needs the items of a group or sub-group to meet.
pub struct Sync {
    pub parameters: Vec<Parameter>,
    /// The method of the library's `Group` that does the work.
    pub method: &'static str,
    /// For a reduction or a scan: its operator, and for a scan whether it is inclusive.
    pub fold: Option<(Ident, Option<bool>)>,
    /// For a shuffle: the function that names the lane to read.
    pub shuffle: Option<Ident>,
    pub outcome: Outcome,
    /// Whether only some items of a sub-group need call it.
    pub is_non_uniform: bool,
}

/// The `through` of a predicate, whose kind the result must have too.
const PREDICATE: &str = "predicate";

const CLUSTER_SIZE: Parameter = parameter("cluster_size", Use::Any, "lane");

impl Sync {
    fn new(method: &'static str, parameters: Vec<Parameter>, outcome: Outcome) -> Self {
        Self { parameters, method, fold: None, shuffle: None, outcome, is_non_uniform: false }
    }

    fn non_uniform(method: &'static str, parameters: Vec<Parameter>) -> Self {
        Self { is_non_uniform: true, ..Self::new(method, parameters, Outcome::InPlace) }
    }

    pub fn named(name: &str) -> Option<Self> {
        let flags = || parameter("flags", Use::Noted, "flags");
        let scoped = || vec![flags(), parameter("scope", Use::Optional, "scope")];
        let value = || parameter("value", Use::Each, "element");
        let shuffle = |kind: &str, operand| {
            let parameters = vec![value(), parameter(operand, Use::Any, "lane")];
            let kind = Ident::new(kind, Span::call_site());
            Self {
                shuffle: Some(kind),
                ..Self::new("sub_group_shuffle", parameters, Outcome::InPlace)
            }
        };
        Some(match name {
            "barrier" => Self::new("barrier", vec![flags()], Outcome::Nothing),
            "async_work_group_copy_fence" => {
                Self::new("copy_fence", vec![flags()], Outcome::Nothing)
            }
            "work_group_barrier" => Self::new("barrier", scoped(), Outcome::Nothing),
            "sub_group_barrier" => Self::new("sub_group_barrier", scoped(), Outcome::Nothing),
            "wait_group_events" => {
                Self::new("wait", vec![parameter("events", Use::Noted, "events")], Outcome::Nothing)
            }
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
            "__ballot" => {
                Self::non_uniform("ballot", vec![parameter("predicate", Use::Each, PREDICATE)])
            }
            "sub_group_broadcast_first" => Self::non_uniform("broadcast_first", vec![value()]),
            "sub_group_non_uniform_broadcast" => Self::non_uniform(
                "non_uniform_broadcast",
                vec![value(), parameter("id", Use::Any, "lane")],
            ),
            "sub_group_clustered_rotate" => Self::non_uniform(
                "clustered_rotate",
                vec![value(), parameter("delta", Use::Any, "delta"), CLUSTER_SIZE],
            ),
            _ => return Self::copy(name).or_else(|| Self::fold(name)),
        })
    }

    /// Whether its method is one of the library's trait `Copies`.
    pub fn is_copy(&self) -> bool {
        matches!(self.method, "copy" | "strided_copy" | "copy_2d" | "copy_3d")
    }

    pub fn takes_predicate(&self) -> bool {
        self.parameters[0].through == PREDICATE
    }

    pub fn gives_predicate(&self) -> bool {
        self.takes_predicate() && self.fold.is_some()
    }

    /// The parameters whose values the group gets.
    pub fn passed(&self) -> impl Iterator<Item = &Parameter> {
        self.parameters.iter().filter(|parameter| parameter.is_passed())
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
            names.split(' ').map(agreed).chain([parameter("event", Use::Noted, "event")]);
        Some(Self::new(method, parameters.collect(), Outcome::Uniform))
    }

    /// The reductions and scans, `all` and `any` among them.
    fn fold(name: &str) -> Option<Self> {
        let name = match name {
            "work_group_all" => "work_group_reduce_logical_and",
            "work_group_any" => "work_group_reduce_logical_or",
            "sub_group_all" => return Self::fold("work_group_all").map(Self::of_sub_group),
            "sub_group_any" => return Self::fold("work_group_any").map(Self::of_sub_group),
            other => other,
        };
        let (&(_, method, inclusive), operator) =
            FOLDS.iter().find_map(|fold| Some((fold, name.strip_prefix(fold.0)?)))?;
        let is_non_uniform = matches!(method, "clustered_reduce" | "non_uniform_scan");
        let (operator, through) = match operator {
            "add" | "min" | "max" => (operator, "any_value"),
            _ if method.starts_with("sub_group") => return None,
            "mul" => (operator, "any_value"),
            "and" | "or" | "xor" => {
                (operator, if is_non_uniform { "scalar_integer" } else { "integer" })
            }
            "logical_and" | "logical_or" | "logical_xor" => {
                (&operator["logical_".len()..], PREDICATE)
            }
            _ => return None,
        };
        let operator =
            Ident::new(&(operator[..1].to_uppercase() + &operator[1..]), Span::call_site());
        let mut parameters = vec![parameter("x", Use::Each, through)];
        parameters.extend((method == "clustered_reduce").then_some(CLUSTER_SIZE));
        let outcome = if method == "reduce" { Outcome::Uniform } else { Outcome::InPlace };
        Some(Self {
            fold: Some((operator, inclusive)),
            is_non_uniform,
            ..Self::new(method, parameters, outcome)
        })
    }

    fn of_sub_group(self) -> Self {
        Self { method: "sub_group_reduce", outcome: Outcome::InPlace, ..self }
    }
}

/// What comes before the operator in a name, the method, and for a scan whether it is inclusive.
const FOLDS: [(&str, &str, Option<bool>); 9] = [
    ("work_group_reduce_", "reduce", None),
    ("work_group_scan_inclusive_", "scan", Some(true)),
    ("work_group_scan_exclusive_", "scan", Some(false)),
    ("sub_group_reduce_", "sub_group_reduce", None),
    ("sub_group_scan_inclusive_", "sub_group_scan", Some(true)),
    ("sub_group_scan_exclusive_", "sub_group_scan", Some(false)),
    ("sub_group_clustered_reduce_", "clustered_reduce", None),
    ("sub_group_non_uniform_scan_inclusive_", "non_uniform_scan", Some(true)),
    ("sub_group_non_uniform_scan_exclusive_", "non_uniform_scan", Some(false)),
];
