//! The functions and methods that only compute, and how each does so for a whole strip.
//!
//! A name only proposes a meaning. Each entry has a proof for rustc to check: that the function is
//! the library's, or that the method's receiver has one of its types.

use super::Builtin;
use crate::kernel::ir::{Expr, Op};
use crate::table::{ELEMS, Elem};

pub struct Pure {
    pub proof: Proof,
    pub wide: Wide,
}

pub enum Proof {
    /// The function is one of these.
    Function(Vec<Item>),
    /// The receiver is in the library's family of this name.
    Receiver(&'static str),
}

/// A function that the library exports for generated code.
#[derive(Clone)]
pub struct Item {
    pub path: String,
    /// The types of some call of it, a letter for each parameter and one for the result: `f32`,
    /// `i32`, `u32`, `usize` (`n`), `bool`, a `v`ector, an `a`rray, a `s`lice, a slice of `h`alves,
    /// or `_`. It is `=` for a function that can take its own result, and empty if it is not generic.
    pub sample: String,
}

pub enum Wide {
    /// One of these functions, on vectors of 16 lanes, for each component of the operands.
    Components(Vec<Overloads>),
    /// The library's function of this name, for operands that meet its rule of this name. A
    /// `checked_` one may panic, and so takes the mask.
    Library(&'static str, &'static str),
    /// The receiver's components that this selection names.
    Swizzle(String),
    Length,
    /// There is no better way than a call for each lane, and this is what to write instead.
    None(Option<String>),
}

pub struct Overloads {
    pub path: String,
    pub elements: Vec<Elem>,
    /// For each parameter, `x` if it has that element, and `i` if it has `i32`.
    pub parameters: &'static str,
}

/// The element types, parameters and names of the built-ins that work lane by lane.
const LANEWISE: [(&str, &str, &str); 13] = [
    (
        "floats",
        "x",
        "acos_* asin_* atan_* cbrt_* cos_* cosh_* exp_* exp10_* exp2_* expm1_* log_* log10_* log1p_* \
         log2_* sin_* sinh_* tan_* tanh_*",
    ),
    (
        "floats",
        "x",
        "acos acosh acospi asin asinh asinpi atan atanh atanpi cbrt ceil cos cosh cospi degrees erf erfc exp \
         exp10 exp2 expm1 fabs floor fract frexp ilogb isfinite isinf isnan isnormal lgamma lgamma_r log \
         log10 log1p log2 logb modf radians rint round rsqrt sign signbit sin sincos sinh sinpi sqrt sqrt_* \
         tan tanh tanpi tgamma trunc",
    ),
    (
        "floats",
        "xx",
        "add_* atan2 atan2pi copysign div_* fdim fmax fmin fmod hypot isequal isgreater isgreaterequal \
         isless islessequal islessgreater isnotequal isordered isunordered maxmag minmag mul_* nextafter \
         pow powr remainder remquo step sub_*",
    ),
    ("floats", "xxx", "fma fma_* mad mix smoothstep"),
    ("floats", "xi", "ldexp pown rootn"),
    (
        "f32",
        "x",
        "*_cos *_exp *_exp10 *_exp2 *_log *_log10 *_log2 *_recip *_rsqrt *_sin *_sqrt *_tan",
    ),
    ("f32", "xx", "*_divide *_powr"),
    ("integers", "x", "abs bit_reverse clz ctz popcount"),
    ("integers", "xx", "abs_diff add_sat hadd mul_hi rhadd rotate sub_sat"),
    ("integers", "xxx", "mad_hi mad_sat"),
    ("i32 u32", "xx", "mul24"),
    ("i32 u32", "xxx", "mad24"),
    ("all", "xxx", "bitselect clamp"),
];

/// The name, sample, wide form and rule of the built-ins that mix components.
const ACROSS_COMPONENTS: [(&str, &str, &str); 11] = [
    ("all", "b_", "Operand"),
    ("any", "b_", "Operand"),
    ("cross", "vv_", "Floats"),
    ("distance", "ff_", "Floats"),
    ("dot", "fff", "Floats"),
    ("fast_distance", "ff_", "Floats"),
    ("fast_length", "f_", "Floats"),
    ("fast_normalize", "f_", "Floats"),
    ("length", "f_", "Floats"),
    ("normalize", "f_", "Floats"),
    ("select", "ffb_", "Operand"),
];

/// The methods of Rust's numbers that a built-in has the meaning of: the name, then the built-in
/// for floats and the one for integers.
const METHODS: [(&str, &str, &str, &str); 25] = [
    ("abs", "x", "fabs", "abs"),
    ("abs_diff", "xx", "", "abs_diff"),
    ("ceil", "x", "ceil", ""),
    ("copysign", "xx", "copysign", ""),
    ("count_ones", "x", "", "popcount"),
    ("floor", "x", "floor", ""),
    ("is_finite", "x", "isfinite", ""),
    ("is_infinite", "x", "isinf", ""),
    ("is_nan", "x", "isnan", ""),
    ("leading_zeros", "x", "", "clz"),
    ("max", "xx", "max", "max"),
    ("min", "xx", "min", "min"),
    ("mul_add", "xxx", "fma", ""),
    ("reverse_bits", "x", "", "bit_reverse"),
    ("rotate_left", "xx", "", "rotate"),
    ("round", "x", "round", ""),
    ("round_ties_even", "x", "rint", ""),
    ("saturating_add", "xx", "", "add_sat"),
    ("saturating_sub", "xx", "", "sub_sat"),
    ("sqrt", "x", "sqrt", ""),
    ("trailing_zeros", "x", "", "ctz"),
    ("trunc", "x", "trunc", ""),
    ("wrapping_add", "xx", "", "Add::add"),
    ("wrapping_mul", "xx", "", "Mul::mul"),
    ("wrapping_sub", "xx", "", "Sub::sub"),
];

/// Their other methods that only compute. Some have a built-in, after the colon, that is near enough to suggest.
const SCALAR_METHODS: &str = "acos: asin: atan: atan2: cbrt: cos: cosh: div_ceil div_euclid exp: exp2: \
    exp_m1:expm1 fract: hypot: ilog2 is_multiple_of is_power_of_two is_sign_negative:signbit isqrt ln:log \
    ln_1p:log1p log10: log2: next_multiple_of next_power_of_two pow powf:pow powi recip rem_euclid \
    rotate_right:rotate saturating_mul signum:sign sin: sin_cos:sincos sinh: swap_bytes tan: tanh: \
    to_degrees:degrees to_radians:radians unsigned_abs:abs wrapping_neg wrapping_shl wrapping_shr";

const ROUNDINGS: [&str; 4] = ["rte", "rtz", "rtp", "rtn"];

/// In a list, `*` stands for a rounding after a name, and for a relaxed form before one.
fn is_listed(name: &str, list: &str) -> bool {
    list.split_whitespace().any(|entry| match (entry.strip_suffix('*'), entry.strip_prefix('*')) {
        (Some(stem), _) => name.strip_prefix(stem).is_some_and(|rest| ROUNDINGS.contains(&rest)),
        (_, Some(stem)) => matches!(name.strip_suffix(stem), Some("half" | "native")),
        _ => entry == name,
    })
}

fn overloads(path: &str, sets: &str, parameters: &'static str) -> Overloads {
    let elements = sets.split(' ').filter_map(Elem::set).flatten().collect();
    Overloads { path: path.to_owned(), elements, parameters }
}

fn item(path: &str, sample: &str) -> Item {
    Item { path: path.to_owned(), sample: sample.to_owned() }
}

/// Splits `float4_sat` into `float` and `_sat`, if it names a type.
fn type_and_suffix(text: &str) -> Option<(&str, &str)> {
    let (ty, suffix) = text.split_at(text.find('_').unwrap_or(text.len()));
    let stem = ty.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let is_type = ELEMS.iter().any(|elem| elem.stem.to_lowercase() == stem);
    (is_type && ["", "2", "3", "4", "8", "16"].contains(&&ty[stem.len()..]))
        .then_some((stem, suffix))
}

impl Pure {
    /// The entry for an `Op::Call` or an `Op::Method`.
    pub fn called_by(call: &Expr) -> Option<Self> {
        match &call.op {
            Op::Method(name, turbofish) if turbofish.is_empty() => {
                Self::method(&name.to_string(), call.operands.len())
            }
            Op::Call(_) => {
                let (path, count) = (call.operands[0].path()?, call.operands.len() - 1);
                let mut names = path.segments.iter().rev().map(|segment| segment.ident.to_string());
                let (name, owner) = (names.next()?, names.next().unwrap_or_default());
                let is_type = owner.starts_with(char::is_uppercase)
                    || owner.ends_with("size")
                    || Elem::named(&owner).is_some();
                if is_type {
                    Self::associated(&owner, &name, count)
                } else {
                    Self::function(&name, count)
                }
            }
            _ => None,
        }
    }

    fn of(items: impl Into<Vec<Item>>, wide: Wide) -> Option<Self> {
        Some(Self { proof: Proof::Function(items.into()), wide })
    }

    fn function(name: &str, count: usize) -> Option<Self> {
        let lanewise = |sets, parameters| Wide::Components(vec![overloads(name, sets, parameters)]);
        if let Some(&(sets, parameters, _)) = LANEWISE
            .iter()
            .find(|(_, parameters, names)| parameters.len() == count && is_listed(name, names))
        {
            let sample =
                parameters.replace('x', if sets.starts_with('f') { "f" } else { "i" }) + "_";
            return Self::of([item(name, &sample)], lanewise(sets, parameters));
        }
        if let Some(&(name, sample, rule)) = ACROSS_COMPONENTS
            .iter()
            .find(|(own, sample, _)| *own == name && sample.len() == count + 1)
        {
            return Self::of([item(name, sample)], Wide::Library(name, rule));
        }
        match (name.split_once('_'), count) {
            (None, 2) if name == "min" || name == "max" => Self::of(
                [item(name, "ii_"), item(&format!("cmp::{name}"), "ii_")],
                lanewise("all", "xx"),
            ),
            (Some(("as", rest)), 1) if type_and_suffix(rest)?.1.is_empty() => {
                Self::of([item(name, "=")], Wide::Library("reinterpret", "Numbers"))
            }
            (Some(("convert", rest)), 1) => {
                let (stem, suffix) = type_and_suffix(rest)?;
                let rounding = suffix
                    .strip_prefix("_sat")
                    .filter(|_| !["half", "float", "double"].contains(&stem))
                    .unwrap_or(suffix);
                let wide = Wide::Components(vec![overloads(
                    &format!("convert_{stem}16{suffix}"),
                    "all",
                    "x",
                )]);
                Self::of([item(name, "=")], wide)
                    .filter(|_| rounding.is_empty() || is_listed(rounding, "_*"))
            }
            (_, 2) if matches!(Builtin::named(name), Some(Builtin::VectorAccess(access)) if !access.stores) =>
            {
                let names = "vload_half vload# vload_half# vloada_half# vload_bfloat vload_bfloat#";
                let exists = ["2", "3", "4", "8", "16"]
                    .iter()
                    .any(|width| is_listed(name, &names.replace('#', width)));
                Self::of(
                    [item(
                        name,
                        if name.contains("half") {
                            "nh_"
                        } else if name.contains("bfloat") {
                            "nc_"
                        } else {
                            "ns_"
                        },
                    )],
                    Wide::None(None),
                )
                .filter(|_| exists)
            }
            _ => None,
        }
    }

    /// A function of a type, such as `Float4::splat` or `f32::from_bits`.
    fn associated(owner: &str, name: &str, count: usize) -> Option<Self> {
        let is_primitive = !owner.starts_with(char::is_uppercase);
        let (own, join) = (item(&format!("{owner}::{name}"), ""), Wide::Library("join", "Planar"));
        // The `new` of some other type would cost its kernel the strips, where an unknown call costs a stretch.
        let is_vector = owner == "Vector" || type_and_suffix(&owner.to_lowercase()).is_some();
        match (name, count) {
            ("new", 2 | 3 | 4 | 8 | 16) if is_vector => Self::of(
                [item(&format!("Vector::<_, {count}>::new"), &("f".repeat(count) + "_"))],
                join,
            ),
            ("splat", 1) => {
                Self::of([item("Vector::splat", "fv"), item("Gentype::splat", "ff")], join)
            }
            ("literal", 1) => Self::of([item("Gentype::literal", "ff")], join),
            ("from_array", 1) if is_vector => Self::of([item("Vector::from_array", "av")], join),
            ("from", 1) if is_primitive || is_vector => Self::of([item("From::from", "ff")], join),
            ("from_f32", 1) if owner == "f16" => Self::of([own], join),
            ("from_bits", 1) if owner.starts_with('f') => {
                Self::of([own], Wide::Library("reinterpret", "Numbers"))
            }
            _ if is_primitive => {
                let Self { proof: Proof::Receiver(family), wide: wide @ Wide::Components(_) } =
                    Self::method(name, count)?
                else {
                    return None;
                };
                let families = if owner.starts_with('f') {
                    ["Floats", "Scalars"]
                } else {
                    ["Integers", "Scalars"]
                };
                Self::of([own], wide)
                    .filter(|_| families.contains(&family) && owner != "f16" && owner != "bool")
            }
            _ => None,
        }
    }

    /// `count` includes the receiver.
    fn method(name: &str, count: usize) -> Option<Self> {
        let of = |family, wide| Some(Self { proof: Proof::Receiver(family), wide });
        if let Some(&(_, parameters, on_floats, on_integers)) =
            METHODS.iter().find(|it| it.0 == name && it.1.len() == count)
        {
            let forms = [(on_floats, "f32 f64"), (on_integers, "integers")]
                .into_iter()
                .filter(|(path, _)| !path.is_empty());
            let wide = Wide::Components(
                forms.map(|(path, sets)| overloads(path, sets, parameters)).collect(),
            );
            return of(
                if on_floats.is_empty() {
                    "Integers"
                } else if on_integers.is_empty() {
                    "Floats"
                } else {
                    "Scalars"
                },
                wide,
            );
        }
        let is_lane = name.len() == 2
            && name.starts_with('s')
            && name.ends_with(|digit: char| digit.is_ascii_hexdigit());
        match (name, count) {
            ("len", 1) => of("Containers", Wide::Length),
            ("is_empty", 1) => of("Containers", Wide::None(None)),
            ("clamp", 3) => of("Scalars", Wide::Library("checked_clamp", "Numbers")),
            ("at", 2) => of("Memories", Wide::None(None)),
            ("to_bits" | "cast_signed" | "cast_unsigned", 1) => {
                of("ScalarsAndHalves", Wide::Library("reinterpret", "Numbers"))
            }
            ("to_f32" | "to_f64", 1) => of("Halves", Wide::Library("join", "Planar")),
            ("into", 1) => of("ScalarsAndHalves", Wide::Library("join", "Planar")),
            ("to_array", 1) => of("Vectors", Wide::Library("join", "Planar")),
            (_, 1) if is_lane || is_listed(name, "x y z w xy xyz lo hi even odd") => {
                of("Vectors", Wide::Swizzle(name.to_owned()))
            }
            _ => {
                let entry = SCALAR_METHODS
                    .split_whitespace()
                    .find(|entry| entry.split(':').next() == Some(name))?;
                let advice = match entry.split_once(':') {
                    Some((_, "")) => format!("write the built-in `{name}(..)`"),
                    Some((_, builtin)) => format!("write the built-in `{builtin}(..)`"),
                    None => "write it with operators and built-ins".to_owned(),
                };
                of("Scalars", Wide::None(Some(advice)))
            }
        }
    }
}
