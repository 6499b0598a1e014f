use gentype::prelude::*;

#[dispatch(avx2)]
fn with_option() {}

#[dispatch]
struct NotAFunction;

#[dispatch]
const fn constant() {}

#[dispatch]
async fn asynchronous() {}

#[dispatch]
#[track_caller]
fn tracked() {}

trait Declared {
    #[dispatch]
    fn no_body(&self);
}

#[dispatch]
fn wrong_result(x: f32) -> u32 {
    x
}

fn main() {
    with_option();
    constant();
    tracked();
    let _ = (NotAFunction, asynchronous());
}
