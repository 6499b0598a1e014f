//! Which types an overload covers, and how it is called.

use gentype::prelude::*;

use crate::{half, implements};

#[overload(types(f32, f64), widths(1, 4))]
fn lerp(a: Gen, b: Gen, t: Gen) -> Gen {
    fma(t, b - a, a)
}

#[test]
fn all_is_66_types() {
    #[overload(types(all))]
    fn shape(_: Gen) -> (usize, usize) {
        (size_of::<Gen::Elem>(), Gen::LANES)
    }
    let mut seen = Vec::new();
    let record = &mut |shape, bytes| seen.push((shape, bytes));
    fn visit<V: Shape + Default>(record: &mut impl FnMut((usize, usize), usize)) {
        record(shape(V::default()), size_of::<V>());
    }
    for_each_type!(types(all); visit::<Gen>(record););
    assert_eq!(seen.len(), 66);
    for ((elem, lanes), bytes) in seen {
        assert_eq!(elem * lanes.next_power_of_two(), bytes);
    }
}

#[test]
fn each_set_has_its_own_members() {
    macro_rules! members {
        ($($set:ident),+) => {{
            #[overload(types($($set),+), widths(scalar))]
            #[allow(dead_code)]
            fn member(_: Gen) {}
            [
                implements!(i8: Member),
                implements!(i64: Member),
                implements!(u16: Member),
                implements!(f16: Member),
                implements!(f64: Member),
            ]
        }};
    }
    assert_eq!(members!(signed), [true, true, false, false, false]);
    assert_eq!(members!(unsigned), [false, false, true, false, false]);
    assert_eq!(members!(integers), [true, true, true, false, false]);
    assert_eq!(members!(floats), [false, false, false, true, true]);
    assert_eq!(members!(unsigned, f64), [false, false, true, false, true]);
}

#[test]
fn a_type_may_have_widths_of_its_own() {
    #[overload(types(i32, f32, f64), widths(1, 4, f64(2), i32(vector)))]
    fn lanes(_: Gen) -> usize {
        Gen::LANES
    }
    assert_eq!([lanes(0f32), lanes(Float4::ZERO), lanes(Double2::ZERO)], [1, 4, 2]);
    assert_eq!(lanes(Int16::ZERO), 16);
    assert!(!implements!(Float2: Lanes) && !implements!(Double4: Lanes));
    assert!(!implements!(f64: Lanes) && !implements!(i32: Lanes));
}

#[test]
fn later_arguments_may_be_scalars_or_bare_literals() {
    assert_eq!(lerp(2.0f32, 4.0, 0.5), 3.0);
    assert_eq!(lerp(Float4::ZERO, Float4::new(2.0, 4.0, 6.0, 8.0), 0.5).w, 4.0);
    assert_eq!(lerp(Double4::ONE, 3.0, 0.5), Double4::splat(2.0));
}

#[test]
fn lead_names_the_argument_that_decides() {
    #[overload(types(f32), widths(1, 2), lead = x)]
    fn step(edge: Gen, x: Gen) -> Gen {
        select(Gen::ONE, 0.0, x.cmp_lt(edge))
    }
    assert_eq!(step(0.5, Float2::new(0.25, 0.75)), Float2::new(0.0, 1.0));
}

#[test]
fn the_result_alone_may_decide() {
    #[overload(types(u8, i32), widths(1, 3))]
    fn ramp() -> Gen {
        Gen::from_fn(|lane| lane as Gen::Elem)
    }
    let inferred: Int3 = ramp();
    assert_eq!((inferred, ramp::<u8>()), (Int3::new(0, 1, 2), 0));
}

#[test]
fn the_trait_is_named_after_the_function_or_by_option() {
    #[overload(types(i32), widths(2))]
    fn add_one_more(x: Gen) -> Gen {
        x + 1
    }
    #[overload(types(i32), widths(2), trait = Doubles)]
    fn double(x: Gen) -> Gen {
        x + x
    }
    fn both<V: AddOneMore + Doubles>(x: V) -> V {
        double(add_one_more(x))
    }
    assert_eq!(both(Int2::new(1, 2)), Int2::new(4, 6));
}

#[test]
fn any_width_covers_every_width() {
    #[overload(types(i16, f32), any_width)]
    fn reversed(x: Gen) -> [Gen::Elem; Gen::LANES] {
        core::array::from_fn(|lane| x.lane(Gen::LANES - 1 - lane))
    }
    assert_eq!(reversed(Short3::new(1, 2, 3)), [3, 2, 1]);
    assert_eq!(reversed(Float16::from_fn(|lane| lane as f32))[0], 15.0);
    assert_eq!(reversed(7i16), [7]);
}

#[test]
fn generic_code_needs_one_bound_for_each_overload() {
    fn midpoint<V: GenFloat + Lerp>(a: V, b: V) -> V {
        max(lerp(a, b, V::literal(0.5)), V::literal(0))
    }
    assert_eq!(midpoint(1.0f64, 2.0), 1.5);
    assert_eq!(midpoint(Float4::splat(-4.0), Float4::ONE), Float4::ZERO);
}

#[test]
fn overloads_call_each_other_and_themselves() {
    #[overload(types(f32, f64), widths(1, 4))]
    fn approach(x: Gen, goal: Gen, steps: u32) -> Gen {
        if steps == 0 { x } else { approach(lerp(x, goal, 0.5), goal, steps - 1) }
    }
    #[overload(types(f16), widths(1, 2, 4, 8))]
    fn total(x: Gen) -> Gen::Elem {
        match Gen {
            scalar => x,
            vector => total(x.lo() + x.hi()),
        }
    }
    assert_eq!(approach(Float4::ZERO, 8.0, 3), Float4::splat(7.0));
    assert_eq!(total(Half8::literal(1.5)), half(12.0));
}
