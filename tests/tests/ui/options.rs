use gentype::prelude::*;

#[overload]
fn no_types(x: Gen) -> Gen { x }

#[overload(f32, f64)]
fn bare_types(x: Gen) -> Gen { x }

#[overload(types = f32)]
fn not_a_list(x: Gen) -> Gen { x }

#[overload(types(float))]
fn opencl_name(x: Gen) -> Gen { x }

#[overload(types(Float4))]
fn vector_name(x: Gen) -> Gen { x }

#[overload(types(char))]
fn unknown_type(x: Gen) -> Gen { x }

#[overload(types("f32"))]
fn quoted_type(x: Gen) -> Gen { x }

#[overload(types(floats, f32))]
fn repeated_type(x: Gen) -> Gen { x }

#[overload(types(f32), types(f64))]
fn repeated_option(x: Gen) -> Gen { x }

#[overload(types(f32) widths(2))]
fn no_comma(x: Gen) -> Gen { x }

#[overload(types(f32), 4)]
fn nameless_option(x: Gen) -> Gen { x }

#[overload(types(f32), width(2), trait = Named)]
fn unknown_option(x: Gen) -> Gen { x }

#[overload(types(f32), widths(5))]
fn no_such_width(x: Gen) -> Gen { x }

#[overload(types(f32), widths(wide))]
fn unknown_width(x: Gen) -> Gen { x }

#[overload(types(f32), widths(f32()))]
fn no_widths(x: Gen) -> Gen { x }

#[overload(types(f32), widths(f64(2)))]
fn unlisted_type(x: Gen) -> Gen { x }

#[overload(types(f32), trait = "Name")]
fn quoted_trait(x: Gen) -> Gen { x }

#[overload(types(f32), lead = count)]
fn wrong_lead(x: Gen, count: u32) -> Gen { x }

#[overload(types(i8), alias(signed))]
fn unknown_alias(x: Gen) -> Gen { x }

#[overload(types(integers), alias(unsigned))]
fn alias_of_listed(x: Gen) -> Gen { x }

#[overload(types(f32), alias(unsigned))]
fn alias_of_nothing(x: Gen) -> Gen { x }

// The callers of a refused function get no errors of their own.
fn generic<V: GenFloat + Named + NoTypes + BareTypes<i32>>(x: V) -> V {
    no_types(unknown_option(x)) + x
}

fn main() {
    let _: f32 = generic(1.0) + bare_types(1.0f32).sqrt();
    assert_eq!(fma(no_comma(Float2::ONE), 1.0, 2.0).x, 3.0);
    let (_, _) = wrong_lead(1.0, 2);
}

#[overload(types(f32), widen(f64 = f32))]
fn narrowing(x: Gen) -> Gen { x }

#[overload(types(f16, f32), widen(f16 = f32))]
fn widened_and_listed(x: Gen) -> Gen { x }

#[overload(types(f32), widen(f16 = f64))]
fn widened_to_nothing(x: Gen) -> Gen { x }

#[overload(types(f32), widen(f16 = f32))]
fn widened_bits(x: Gen) -> Gen::Unsigned { x.as_unsigned() }
