use gentype::prelude::*;

#[overload(types(f32))]
struct NotAFunction;

#[overload(types(f32))]
fn no_body(x: Gen) -> Gen;

#[overload(types(f32))]
const fn constant(x: Gen) -> Gen { x }

#[overload(types(f32))]
async fn asynchronous(x: Gen) -> Gen { x }

#[overload(types(f32))]
extern "C" fn foreign(x: Gen) -> Gen { x }

#[overload(types(f32))]
fn declares_gen<Gen>(x: Gen) -> Gen { x }

#[overload(types(f32))]
fn opaque(x: Gen) -> impl Copy { x }

#[overload(types(f32))]
fn marked(#[allow(unused)] x: Gen) {}

#[overload(types(f32))]
fn _1e(x: Gen) -> Gen { x }

impl NotAFunction {
    #[overload(types(f32))]
    fn method(&self, x: Gen) -> Gen { x }
}

#[overload(types(f32))]
fn unknown_relative(x: Gen) -> Gen::Scalar { x[0] }

#[overload(types(f32))]
fn with_nothing(x: Gen) -> Gen::With { x }

#[overload(types(f32))]
fn with_a_string(x: Gen) -> Gen::With<String> { x }

#[overload(types(f32))]
fn relative_of_bool(x: Gen) -> Gen::Mask::Elem { 0 }

#[overload(types(f32))]
fn computed_length(x: Gen) -> [f32; Gen::LANES * 2] { todo!() }

#[overload(types(f32))]
fn late_choice<M>(x: Gen, m: M) where M: OneOf<Gen, Gen::Elem> {}

#[overload(types(f32))]
fn bounded_choice<M: OneOf<Gen, Gen::Elem> + Copy>(x: Gen, m: M) {}

#[overload(types(i8), alias(unsigned))]
fn uncastable(x: Vec<Gen>) {}

fn main() {
    let _: f32 = NotAFunction.method(constant(1.0f32));
}
