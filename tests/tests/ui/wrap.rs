use gentype::prelude::*;

fn float(x: f32) -> f32 { x }
fn pair(x: Float2) -> Float2 { x }

#[wrap]
fn no_functions(x: Gen) -> Gen;

#[wrap(types(f32))]
fn types_option(x: Gen) -> Gen;

#[wrap(f32)]
fn no_function(x: Gen) -> Gen;

#[wrap(f32 = float, packed(f32))]
fn no_packed_function(x: Gen) -> Gen;

#[wrap(f32 = float, packed(f16 = pair))]
fn only_packed(x: Gen) -> Gen;

#[wrap(f32 = float, packed(f32 = pair, f32 = pair))]
fn packed_twice(x: Gen) -> Gen;

#[wrap(f32 = float)]
fn with_body(x: Gen) -> Gen { x }

#[wrap(f32 = float)]
fn with_choice<M: OneOf<Gen, Gen::Elem>>(x: Gen, m: M) -> Gen;

#[wrap(f32 = float)]
fn by_reference(x: &Gen) -> Gen;

#[wrap(f32 = float)]
fn anonymous(x: Gen, other: impl Copy) -> Gen;

#[wrap(f32 = float)]
fn nothing_to_lift(x: f32) -> Gen;

#[wrap(f32 = float)]
fn scalar_result(x: Gen) -> f32;

#[wrap(f32 = float)]
fn no_result(x: Gen);

#[wrap(f64 = float)]
fn wrong_element(x: Gen) -> Gen;

#[wrap(f32 = float)]
fn wrong_count(x: Gen, y: Gen) -> Gen;

#[wrap(f32 = float, packed(f32 = float))]
fn wrong_packed(x: Gen) -> Gen;

#[wrap(f32 = flaot)]
fn misspelled(x: Gen) -> Gen;

fn main() {
    let _: f64 = wrong_element(1.0) + no_function(1.0);
}
