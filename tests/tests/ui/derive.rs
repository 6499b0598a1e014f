use gentype::prelude::*;

#[derive(Clone, Copy, Gentype)]
enum NotAStruct { Only }

#[derive(Clone, Copy, Gentype)]
struct Empty;

#[derive(Clone, Copy, Gentype)]
struct Five(u8, u8, u8, u8, u8);

#[derive(Clone, Copy, Gentype)]
struct Mixed { x: f32, y: f64 }

#[derive(Clone, Copy, Gentype)]
struct Flags { a: bool, b: bool }

#[derive(Clone, Copy, Gentype)]
struct Rows(Float2, Float2);

#[derive(Clone, Copy, Gentype)]
struct Letter(char);

#[derive(Gentype)]
struct NotCopy(f32, f32);

#[derive(Clone, Copy, Gentype)]
#[gentype]
struct BareAttribute(f32);

#[derive(Clone, Copy, Gentype)]
#[gentype(operators)]
struct UnknownOption(f32);

#[derive(Clone, Copy, Gentype)]
struct MixedGeneric<A, B>(A, B);

fn main() {
    let _ = max(Mixed { x: 1.0, y: 2.0 } * 2.0, 0.0);
    let _ = max(Flags { a: true, b: true }, Flags { a: true, b: true });
}
