//! The built-ins that need the items of a group or sub-group to meet.

use proc_macro2::{Ident, Span};

/// What a sync does with one argument.
#[derive(Clone, Copy, PartialEq, Eq)]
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

impl Parameter {
    pub fn is_passed(&self) -> bool {
        !matches!(self.usage, Use::Unused | Use::Optional)
    }

    /// Whether that function returns something other than its argument.
    pub fn is_converted(&self) -> bool {
        matches!(self.through, "lane" | "local_id" | "flags" | "scope" | "event" | "events")
    }
}

const fn parameter(name: &'static str, usage: Use, through: &'static str) -> Parameter {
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
}

/// The `through` of a predicate, whose kind the result must have too.
const PREDICATE: &str = "predicate";

impl Sync {
    fn new(method: &'static str, parameters: Vec<Parameter>, outcome: Outcome) -> Self {
        Self { parameters, method, fold: None, shuffle: None, outcome }
    }

    pub fn named(name: &str) -> Option<Self> {
        let flags = || parameter("flags", Use::Unused, "flags");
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
            _ => return Self::copy(name).or_else(|| Self::fold(name)),
        })
    }

    /// Whether its method is one of the library's trait `Copies`.
    pub fn is_copy(&self) -> bool {
        matches!(self.method, "copy" | "strided_copy" | "copy_2d" | "copy_3d")
    }

    /// Whether it takes and gives a predicate.
    pub fn is_logical(&self) -> bool {
        self.parameters[0].through == PREDICATE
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
            names.split(' ').map(agreed).chain([parameter("event", Use::Unused, "event")]);
        Some(Self::new(method, parameters.collect(), Outcome::Uniform))
    }

    /// The reductions and scans, `all` and `any` among them.
    fn fold(name: &str) -> Option<Self> {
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
        Some(Self {
            fold: Some((operator, inclusive)),
            ..Self::new(method, vec![parameter("x", Use::Each, through)], outcome)
        })
    }
}
