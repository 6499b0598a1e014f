use gentype::prelude::*;

fn plain(x: f32) -> f32 { x }

#[kernel(vectorised)]
fn ordinary_function(x: &mut f32) { let once = plain(*x); *x = 2.0 * plain(once); }

#[kernel(vectorised)]
fn iterator(input: &[f32], x: &mut f32) { for pair in input.chunks(2) { *x += pair[0]; } }

#[kernel(vectorised)]
fn waits(turn: Global<u32>) { while atomic_load(turn) == 0 {} }

#[kernel(vectorised)]
fn prints(x: &mut f32) { println!("{}", *x); }

#[kernel(vectorised)]
fn standard_method(x: &mut f32) { *x = (*x).ln(); }

#[kernel(helper)]
fn slow(x: f32) -> f32 { plain(x) }

#[kernel(vectorised, uses(slow))]
fn slow_helper(x: &mut f32) { *x = slow(*x); }

#[derive(Clone, Copy)]
struct Money(u32);

impl std::ops::Neg for Money {
    type Output = Self;
    fn neg(self) -> Self { self }
}

#[kernel(vectorised)]
fn own_operator(x: &mut Money) { *x = -*x; }

mod own {
    use gentype::kernel;

    fn sqrt(x: f32) -> f32 { x }

    #[kernel(vectorised)]
    fn own_function(x: &mut f32) { *x = sqrt(*x); }

    fn get_group_id(_: u32) -> usize { 7 }

    #[kernel]
    fn own_query(x: &mut usize) { *x = get_group_id(0); }
}

fn main() {}
