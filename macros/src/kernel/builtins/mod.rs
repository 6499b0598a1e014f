//! The one table of built-ins: what each name is to the compiler.

pub mod derived;
pub mod pure;
pub mod syncs;

use self::syncs::{Sync, Use};
use super::ir::{Expr, Op};

/// A function that is more to the compiler than arithmetic. [`pure`] has the arithmetic.
pub enum Builtin {
    Query(Query),
    Sync(Sync),
    Atomic {
        /// If it takes an order, its number of arguments without a scope.
        explicit_arity: Option<usize>,
        /// Whether it orders nothing, and leaves the same value in whatever order items call it.
        commutes: bool,
    },
    /// A `vload` or `vstore`.
    VectorAccess(VectorAccess),
    Prefetch,
}

/// A function that says where an item is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Query {
    pub answer: Answer,
    pub takes_axis: bool,
    /// Whether it depends on how the range is cut into groups.
    pub is_about_groups: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Answer {
    /// All the items of a launch get the same, but for those of partial groups.
    Size,
    GroupId,
    /// It goes up by one along the axis, or along the first if it takes none.
    ItemId,
    OfSubGroup,
}

#[derive(Clone, Copy)]
pub struct VectorAccess {
    pub stores: bool,
    pub step: usize,
    pub lanes: usize,
}

impl Builtin {
    pub fn named(name: &str) -> Option<Self> {
        if let Some(operation) = name.strip_prefix("atomic_") {
            let commutes =
                "add sub inc dec and or xor min max".split(' ').any(|it| it == operation);
            return Some(Self::Atomic { explicit_arity: explicit_arity(operation), commutes });
        }
        (Query::named(name).map(Self::Query))
            .or_else(|| Sync::named(name).map(Self::Sync))
            .or_else(|| VectorAccess::named(name).map(Self::VectorAccess))
            .or_else(|| (name == "prefetch").then_some(Self::Prefetch))
    }

    /// What an `Op::Call` is named after.
    pub fn called_by(call: &Expr) -> Option<Self> {
        let path = call.operands.first().filter(|_| matches!(call.op, Op::Call(_)))?.path()?;
        Self::named(&path.segments.last()?.ident.to_string()).filter(|builtin| match builtin {
            Self::VectorAccess(access) => call.operands.len() == 3 + usize::from(access.stores),
            _ => builtin.takes_places(),
        })
    }

    /// Whether `&memory[index]` among its arguments is a place, as it is in C.
    pub fn takes_places(&self) -> bool {
        match self {
            Self::Sync(sync) => sync.is_copy(),
            other => matches!(other, Self::Atomic { .. } | Self::Prefetch),
        }
    }

    pub fn takes_memory(&self) -> bool {
        self.takes_places() || matches!(self, Self::VectorAccess(_))
    }

    /// If it is rewritten and cannot take this many arguments, the names of those that it needs.
    pub fn misfit(&self, count: usize) -> Option<String> {
        let (required, most) = match self {
            Self::Query(query) => {
                (Vec::from_iter(query.takes_axis.then_some("axis")), usize::from(query.takes_axis))
            }
            Self::Sync(Sync { parameters, .. }) => {
                let required =
                    parameters.iter().filter(|parameter| parameter.usage != Use::Optional);
                (required.map(|parameter| parameter.name).collect(), parameters.len())
            }
            _ => return None,
        };
        (!(required.len()..=most).contains(&count)).then(|| required.join(", "))
    }
}

impl Query {
    pub fn named(name: &str) -> Option<Self> {
        let name = name.strip_prefix("get_")?;
        let (answer, takes_axis) = match name {
            "global_id" | "local_id" => (Answer::ItemId, true),
            "global_linear_id" | "local_linear_id" => (Answer::ItemId, false),
            "group_id" => (Answer::GroupId, true),
            "global_size"
            | "local_size"
            | "enqueued_local_size"
            | "num_groups"
            | "global_offset" => (Answer::Size, true),
            "work_dim" | "max_sub_group_size" | "num_sub_groups" | "enqueued_num_sub_groups" => {
                (Answer::Size, false)
            }
            "sub_group_size" | "sub_group_id" | "sub_group_local_id" => (Answer::OfSubGroup, false),
            _ => return None,
        };
        Some(Self {
            answer,
            takes_axis,
            is_about_groups: !name.starts_with("global") && name != "work_dim",
        })
    }

    pub fn asked_by(expr: &Expr) -> Option<Self> {
        if let Op::Query(name) = &expr.op { Self::named(&name.to_string()) } else { None }
    }
}

impl VectorAccess {
    fn named(name: &str) -> Option<Self> {
        let (stores, rest) = match name.strip_prefix("vstore") {
            Some(rest) => (true, rest),
            None => (false, name.strip_prefix("vload")?),
        };
        let digits: String = rest.chars().filter(char::is_ascii_digit).collect();
        let lanes: usize =
            if digits.is_empty() && (rest.starts_with("_half") || rest.starts_with("_bfloat")) {
                1
            } else {
                digits.parse().ok()?
            };
        let step = if rest.starts_with('a') && lanes == 3 { 4 } else { lanes };
        (lanes <= 16).then_some(Self { stores, step, lanes })
    }
}

fn explicit_arity(operation: &str) -> Option<usize> {
    Some(match operation.strip_suffix("_explicit")? {
        "load" | "flag_clear" | "flag_test_and_set" => 2,
        "compare_exchange_strong" | "compare_exchange_weak" => 5,
        "store" | "exchange" => 3,
        other => match other.strip_prefix("fetch_")? {
            "add" | "sub" | "and" | "or" | "xor" | "min" | "max" => 3,
            _ => return None,
        },
    })
}
