use gentype::prelude::*;

#[derive(Clone, Copy)]
struct Dual<T> {
    value: T,
    slope: T,
}

#[overload(types(floats))]
impl Dual<Gen> {
    fn no_such_field(self) -> Gen {
        self.slopee * 0.5
    }

    fn wrong_result(&self, _other: Self) -> Self {
        true
    }

    fn wrong_literal(value: Gen) -> Self {
        Self { value, slope: "one" }
    }
}

#[overload(types(floats))]
impl std::ops::Neg for Dual<Gen> {
    type Output = Self;

    fn neg(self) -> Self::Output {
        self.value = -self.value;
        self
    }
}

#[overload(types(floats))]
impl Dual<Gen> {
    fn only_for_vectors(self) -> Gen::Elem {
        self.value.x
    }
}

#[overload(types(floats))]
impl Dual<Gen> {
    fn uncovered(self) -> Gen {
        match Gen {
            f32 => self.value,
        }
    }
}

#[overload(types(floats), slices)]
impl Dual<Gen> {}

#[overload(types(floats))]
impl Dual<f32> {}

#[overload(types(floats))]
impl<Gen> Dual<Gen> {}

#[overload(types(floats))]
impl Dual<Gen> {
    fn scaled<M: OneOf<Gen, Gen::Elem>>(self, _: M) {}
}

#[overload(types(i8), alias(unsigned))]
impl Dual<Gen> {
    fn cast(self) {}
}

#[overload(types(usize), widths(usize(2)))]
impl Dual<Gen> {}

#[overload(types(i32, i128))]
fn related(x: Gen) -> Gen::Unsigned {
    x as Gen::Unsigned
}

impl Dual<bool> {
    #[overload(types(floats))]
    fn method(self, x: Gen) {}
}

fn main() {
    let one = Dual { value: 1.0f32, slope: 0.0 };
    let _ = one.no_such_field() + one.uncovered() + (-one).only_for_vectors();
}
