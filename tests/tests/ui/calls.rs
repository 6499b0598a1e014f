use gentype::prelude::*;

#[overload(types(f32, f64), widths(1, 4, f64(2)))]
fn mean(a: Gen, b: Gen) -> Gen {
    (a + b) * 0.5
}

#[overload(types(f32), widths(4))]
fn clear(values: &mut [Gen]) {
    values.fill(Gen::ZERO);
}

#[overload(types(f32), widths(4))]
fn scale<M: OneOf<Gen, Gen::Elem>>(x: Gen, by: M) -> Gen {
    x * by
}

fn unbounded<V: GenFloat>(x: V) -> V {
    mean(x, x)
}

fn main() {
    let _ = mean(Int4::ONE, Int4::ONE);
    let _ = mean(Float8::ONE, Float8::ONE);
    let _ = mean("one", "two");
    let _ = mean(Float4::ONE, Double2::ONE);
    let _ = mean(1.0f32, Float4::ONE);
    let _ = scale(Float4::ONE, 2.0f64);
    let _ = select(Float4::ONE, Float4::ONE, Long4::ONE);
    clear(&mut [1.0f32]);
    let _ = dot(Int4::ONE, Int4::ONE);
    let _ = dot(Float4::ONE, Double4::ONE);
    let _ = shuffle(Float3::ONE, UInt4::ONE);
    let _ = shuffle(Float4::ONE, Int4::ONE);
    let _ = upsample(1u64, 1u64);
    let _ = nan(1u8);
}
