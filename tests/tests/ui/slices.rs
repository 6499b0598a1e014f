use gentype::prelude::*;

#[overload(types(f32), slices)]
unsafe fn unchecked(x: Gen) -> Gen { x }

#[overload(types(f32), slices)]
fn chosen(x: Gen, by: impl OneOf<Gen, Gen::Elem>) -> Gen { x * by }

#[overload(types(bool, u8), slices)]
fn truth(x: Gen) -> Gen { x }

#[overload(types(f32), slices)]
fn nothing_in() -> Gen { Gen::ZERO }

#[overload(types(f32), slices)]
fn fixed_first(count: u32, x: Gen) -> Gen { x }

#[overload(types(f32), slices)]
fn borrowed_first(x: &Gen) -> Gen { *x }

#[overload(types(f32), lead = y, slices)]
fn led_by_another(x: Gen, y: Gen) -> Gen { x + y }

#[overload(types(f32), slices)]
fn takes_a_mask(x: Gen, mask: Gen::Mask) -> Gen { x }

#[overload(types(f32), slices)]
fn writes_a_table(x: Gen, table: &mut [Gen::Elem]) -> Gen { x }

#[overload(types(f32), slices)]
fn nothing_out(x: Gen) {}

#[overload(types(f32), slices)]
fn two_results(x: Gen) -> (Gen, Gen) { (x, x) }

#[overload(types(f32), slices)]
fn one_for_all_lanes(x: Gen) -> Gen::Elem { x.lane(0) }

#[overload(types(f32), slices)]
fn bounded<F: Fn(Gen) -> Gen + Copy>(x: Gen, f: F) -> Gen { f(x) }

#[overload(types(f32), slices)]
fn bounded_later<T>(x: Gen, y: T) -> Gen where T: Into<Gen> + Copy { x + y.into() }

#[overload(types(f32), widths(3), slices)]
fn padded(x: Gen) -> Gen { x }

#[overload(types(f32), slices(map))]
fn with_a_list(x: Gen) -> Gen { x }

#[wrap(f32 = f32::abs, slices)]
fn wrapped(x: Gen) -> Gen;

// The refusal is the only error, even where the functions are used.
fn main() {
    padded::update(&mut [1.0f32]);
}
