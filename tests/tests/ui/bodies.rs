use gentype::prelude::*;

#[overload(types(all))]
fn wrong_type(x: Gen) -> Gen {
    let count: u32 = x.cmp_eq(x);
    x
}

#[overload(types(all))]
fn no_such_method(x: Gen) -> Gen {
    x.normalise()
}

#[overload(types(floats))]
fn only_for_vectors(x: Gen) -> Gen::Elem {
    x.x
}

#[overload(types(signed), alias(unsigned))]
fn with_a_lifetime<'a>(x: &'a Gen) -> &'a Gen {
    *x
}

#[overload(types(all))]
fn misspelled(x: Gen) -> Gen {
    x + y
}

#[overload(types(floats))]
fn too_large(x: Gen) -> Gen {
    x * 1e6
}

#[overload(types(floats))]
fn uncovered(x: Gen) -> Gen {
    match Gen {
        f16 | f32 => x,
    }
}

#[overload(types(f32))]
fn unknown_arm(x: Gen) -> Gen {
    match Gen {
        Float4 => x,
        _ => x,
    }
}

#[overload(types(f32))]
fn guarded(x: Gen, flag: bool) -> Gen {
    match Gen {
        scalar if flag => x,
        _ => x,
    }
}

#[overload(types(f32), any_width)]
fn one_width(x: Gen) -> Gen {
    match Gen {
        4 => x,
        _ => x,
    }
}

#[overload(types(f32))]
fn unlisted_choice<M: OneOf<Gen::Signed, Gen::Unsigned>>(x: Gen, _: M) -> Gen {
    match M {
        Gen::Mask => x,
        _ => x,
    }
}

#[overload(types(all))]
fn only_for_integers(mut x: Gen) -> Gen {
    x %= x;
    x
}

#[overload(types(floats))]
fn only_for_scalars(x: Gen) -> Gen {
    if x.cmp_lt(0.0) { -x } else { x }
}

fn gain(_: f32) {}

#[overload(types(floats))]
fn literal_for_a_float(_: Gen) {
    gain(0.5);
}

fn main() {
    let _ = wrong_type(1.0f32) + no_such_method(1.0f32) + only_for_vectors(Float2::ONE);
}

#[overload(types(f32))]
fn shadows_the_type(x: Gen) -> Gen {
    let mut Gen = x;
    x
}
