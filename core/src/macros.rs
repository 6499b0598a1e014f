//! The procedural macros, documented here where links and examples can reach the library.

/// Lets a struct of like fields stand in for a vector, in the built-ins and in your own overloads.
///
/// The struct has 2, 3, 4, 8 or 16 fields of one scalar type, or one field that is any
/// [`Gentype`](trait@crate::Gentype). It also gets the operators of its vector, with `Sum` and
/// `Product`, unless it is marked `#[gentype(no_operators)]`. A struct of several fields converts to
/// and from its vector with `From`, and any with `into_vector` and `from_vector`.
///
/// ```
/// use gentype::prelude::*;
///
/// #[derive(Clone, Copy, Debug, PartialEq, Gentype)]
/// struct Rgb { r: f32, g: f32, b: f32 }
///
/// let bright = Rgb { r: 0.25, g: 0.5, b: 0.75 } * 2.0;
/// assert_eq!(clamp(bright, 0.0, 1.0), Rgb { r: 0.5, g: 1.0, b: 1.0 });
/// assert_eq!(Float3::from(bright), Float3::new(0.5, 1.0, 1.5));
/// ```
///
/// Values are converted as they pass in and out, so the struct keeps its own layout. It follows
/// that an overload which takes a slice of `Gen` does not take a slice of the struct. Of the `OneOf`
/// lists, the struct fills exactly `OneOf<Gen, Gen::Elem>`.
pub use gentype_macros::Gentype;
/// Compiles a function once for each instruction set, and picks the best at run time.
///
/// Built-ins, overloads and other `#[dispatch]` functions that it calls use the same instruction
/// set. It goes on free functions and methods, generic or not. On an `impl` block, it applies to each
/// method that can take it.
///
/// ```
/// use gentype::prelude::*;
///
/// #[dispatch]
/// fn axpy(a: f32, x: &[Float8], y: &mut [Float8]) {
///     for (x, y) in x.iter().zip(y) {
///         *y = fma(*x, a, *y);
///     }
/// }
///
/// let mut y = [Float8::splat(1.0); 4];
/// axpy(2.0, &[Float8::splat(3.0); 4], &mut y);
/// assert_eq!(y, [Float8::splat(7.0); 4]);
/// ```
///
/// Only code that is inlined into the function is compiled for its instruction set. That covers
/// small `#[inline]` helpers, one of any size that has no other caller, and the closures in its body,
/// except a short one that rayon or `collect` calls.
/// Elsewhere the results are the same, on narrower registers. So mark a large helper that is
/// used in several places `#[inline(always)]` or `#[dispatch]`.
///
/// [`Isa`](crate::Isa) tells which instruction set is in use, and can cap it.
pub use gentype_macros::dispatch;
/// Repeats items for each of a list of types.
///
/// It takes `types(..)` and `widths(..)` as [`overload`] does, then a semicolon and the items.
/// There `Gen` is the type at hand, `match Gen` chooses by it, `[< .. >]` joins pieces into one name, and these placeholders
/// work in such names and in strings:
///
/// | Placeholder | Vector | Scalar |
/// |---|---|---|
/// | `$name` | `float4` | `float` |
/// | `$Name` | `Float4` | `Float` |
/// | `$type` | `Float4` | `f32` |
/// | `$width` | `4` | nothing |
///
/// ```
/// use gentype::prelude::*;
///
/// for_each_type! {
///     types(f32, i32), widths(2, 4);
///     /// A `$type` that counts from zero.
///     fn [<ramp_ $name>]() -> Gen {
///         Gen::from_fn(|lane| lane as Gen::Elem)
///     }
/// }
///
/// assert_eq!(ramp_int4(), Int4::new(0, 1, 2, 3));
/// ```
pub use gentype_macros::for_each_type;
/// Turns one body into a function that takes many types and widths, or repeats an `impl` block for each.
///
/// `Gen` is the type at hand. Beside the function comes a trait, named after it, that generic
/// code uses as a bound.
///
/// ```
/// use gentype::prelude::*;
///
/// /// Halves the lanes that are above a limit.
/// #[overload(types(floats))]
/// pub fn soften(x: Gen, limit: Gen) -> Gen {
///     select(x, x * 0.5, x.cmp_gt(limit))
/// }
///
/// fn twice<V: GenFloat + Soften>(x: V, limit: V) -> V {
///     soften(soften(x, limit), limit)
/// }
///
/// assert_eq!(soften(Float2::new(1.0, 8.0), 2.0), Float2::new(1.0, 4.0));
/// assert_eq!(twice(8.0f64, 1.0), 2.0);
/// ```
///
/// The first `Gen` argument decides the type. Each later one is that type or a scalar, which goes
/// to every lane.
///
/// # Options
///
/// | Option | Meaning |
/// |---|---|
/// | `types(f32, signed)` | Element types, and the sets `all`, `floats`, `integers`, `signed` and `unsigned`. At width 1 also `usize`, `isize`, `i128` and `u128`. |
/// | `widths(1, 4, f64(2))` | Widths for all types or for one. `scalar` is 1 and `vector` is the rest. The default is all six. |
/// | `slices` | Adds functions of whole slices: see below. |
/// | `alias(unsigned)` | Adds the unsigned twin of each signed type, which runs the signed body on the same bits. |
/// | `widen(f16 = f32)` | Adds a narrower float, which runs the wider body and rounds its result. |
/// | `lead = x` | The parameter that decides the type, if not the first. |
/// | `trait = Name` | The trait's name. |
/// | `note = "text"` | Advice to add to the error for a call that no overload matches. |
/// | `any_width` | Checks the body once for all vector widths, which builds faster. It may then use only what every width has. |
/// | `crate = path` | Where this crate is, if it is renamed and its prelude is not imported. |
/// | `plain_errors` | Leaves out `#[diagnostic]`, for `no_implicit_prelude` or beside a module of that name. |
///
/// # In the signature and the body
///
/// | Write | For |
/// |---|---|
/// | `Gen::Elem` | The element type. |
/// | `Gen::Signed`, `Gen::Unsigned` | The integer types of the same size and width. |
/// | `Gen::Mask` | What a comparison gives: `bool`, or `Gen::Signed` for a vector. |
/// | `Gen::With<u8>` | The same width of another element. In an expression, `Gen::With::<u8>`. |
/// | `Gen::LANES`, `Gen::TOP_BIT`, `Gen::splat(x)` | Any item of [`Gentype`](trait@crate::Gentype) or [`Primitive`](crate::Primitive). |
/// | `M: OneOf<Gen::Signed, Gen::Unsigned>` | A type parameter with one signature for each listed type. |
/// | `match Gen { scalar => .., f16 \| (f32, 4) => .., _ => .. }` | Different code for different types. `match M` works too. |
///
/// Where `Gen` is made of halves, an unsuffixed float literal is an `f16`, unless it meets a value
/// that the function spells out as `f32` or `f64`. A suffix settles any other case.
///
/// Scalars follow the operator rules of [`Vector`](crate::Vector): integers wrap, shifts mask their
/// count, and division never panics. Other types keep Rust's rules, unless `Gen` is one of them.
///
/// # On `impl` blocks
///
/// `Gen` may be anywhere in an inherent or a trait `impl`, and `OneOf` goes on a parameter of the block.
///
/// ```
/// use gentype::prelude::*;
///
/// struct Span<T>(T, T);
///
/// #[overload(types(floats))]
/// impl Span<Gen> {
///     fn middle(&self) -> Gen {
///         (self.0 + self.1) * 0.5
///     }
/// }
///
/// assert_eq!(Span(Half2::ZERO, Half2::ONE).middle(), Half2::literal(0.5));
/// ```
///
/// # On slices
///
/// With `slices`, the function gets `map`, `update` and `sum`, or `count` and `position` if it returns
/// a `Gen::Mask`. They take any length, and pick the instruction set themselves. Each later `Gen`
/// argument is a slice or one scalar. Generic code uses the bound `GapSlices`.
///
/// ```
/// use gentype::prelude::*;
///
/// #[overload(types(f32, i32), slices)]
/// fn gap(a: Gen, b: Gen) -> Gen {
///     (a - b) * (a - b)
/// }
///
/// let (mut xs, mut ys) = ([1, 2, 3], [0; 3]);
/// gap::map(&xs, 5, &mut ys);
/// assert_eq!(ys, [16, 9, 4]);
/// assert_eq!(gap::sum(&xs, &[1, 1, 1]), 5);
/// gap::update(&mut xs, 0);
/// assert_eq!(xs, [1, 4, 9]);
/// ```
///
/// The body must work lane by lane, since the loop chooses its width. It sees only the values that
/// were given, though it may see one twice.
pub use gentype_macros::overload;
/// Reads or writes any selection of a vector's lanes.
///
/// Lanes are named with `xyzw`, with `rgba`, or with `s` and hexadecimal digits. A lane that the
/// vector lacks is a compile error.
///
/// ```
/// use gentype::prelude::*;
///
/// let mut v = Int4::new(1, 2, 3, 4);
/// assert_eq!(swizzle!(v.wzx), Int3::new(4, 3, 1));
/// assert_eq!(swizzle!(v.s00112233).hi(), Int4::new(3, 3, 4, 4));
/// swizzle!(v.wx = v.xy());
/// assert_eq!(v, Int4::new(2, 2, 3, 1));
/// ```
pub use gentype_macros::swizzle;
/// Lifts scalar functions to every width.
///
/// Name a function for each element type or set, and end the signature with a semicolon.
/// With a function under `packed(..)`, lanes go to it two at a time, and the third of three goes
/// to the scalar function.
///
/// ```
/// use gentype::prelude::*;
///
/// fn square_float(x: f32) -> f32 { x * x }
/// fn square_int(x: i32) -> i32 { x.wrapping_mul(x) }
/// fn square_int2(x: Int2) -> Int2 { x * x }
///
/// #[wrap(f32 = square_float, i32 = square_int, packed(i32 = square_int2))]
/// pub fn square(x: Gen) -> Gen;
///
/// assert_eq!(square(Int3::new(1, 2, 3)), Int3::new(1, 4, 9));
/// assert_eq!(square(1.5f32), 2.25);
/// ```
///
/// Parameters of type `Gen`, `Gen::Signed`, `Gen::Unsigned`, `Gen::With<T>` and `Gen::Mask` are
/// split into lanes, and any other is copied to each call. The result is one of those five types,
/// or a tuple of them. The options `widths`, `lead`, `trait`, `crate` and `plain_errors` are as
/// for [`overload`].
pub use gentype_macros::wrap;

/// Lets a struct of [elements](trait@crate::kernel::Element) be one too.
///
/// It refuses an enum, a field that is no element, and a struct with padding. Where the library has
/// another path, add `#[element(crate = path)]`.
///
/// ```
/// use gentype::prelude::*;
///
/// #[derive(Clone, Copy, Element)]
/// struct Particle { position: Float3, velocity: Float3 }
/// ```
#[cfg(feature = "std")]
pub use gentype_macros::Element;
/// Makes a function into a kernel: code for one work-item, run for each item of a range.
///
/// The function becomes a type with a `launch` function, which takes an
/// [`NdRange`](crate::kernel::NdRange) and then the arguments. Groups run on all cores, and the items
/// of a group 16 at a time, as masked SIMD.
///
/// ```
/// use gentype::prelude::*;
///
/// #[kernel]
/// fn prefix(input: &[i32], out: &mut i32) {
///     *out = work_group_scan_inclusive_add(input[get_global_id(0)]);
/// }
///
/// let mut out = [0; 6];
/// prefix::launch(NdRange::new([6]).local([4]), &[1, 2, 3, 4, 5, 6], &mut out)?;
/// assert_eq!(out, [1, 3, 6, 10, 5, 11]);
/// # Ok::<(), LaunchError>(())
/// ```
///
/// | Parameter | `launch` takes | The item gets |
/// |---|---|---|
/// | `&[T]`, or any `Copy` value | the same | the same |
/// | `&mut T` | `&mut [T]`, one for each item | its own element |
/// | `&mut [T]` | `&mut [T]` | its own equal chunk |
/// | [`PerGroup<T>`](crate::kernel::PerGroup) | `&mut [T]` | its group's equal chunk |
/// | [`Global<T>`](crate::kernel::Global) | `&mut [T]` | the whole buffer |
///
/// | Option | Meaning |
/// |---|---|
/// | `local_size(16, 16)` | Fixes the size of a group, which makes faster code. |
/// | `helper` | The function is not launched but called, and may use all that a kernel can but `local!`. |
/// | `uses(a, b)` | The helpers that the function calls. |
/// | `vectorised` | Makes it an error for any part to run item by item. |
/// | `instances(<f32, 4>, <f64, 2>)` | The arguments for which a generic kernel is compiled for a GPU. |
/// | `crate = path` | As for [`overload`]. |
///
/// The type also has an `unsafe fn launch_on`, which takes a module of the crate `gentype-gpu`, the
/// range, and the arguments with that crate's buffers in place of slices.
///
/// The [built-ins](crate::kernel::builtins) that need a group work in any expression, branch or
/// loop, though not in a closure. A variable that is used on both sides of one must be `Copy`, and
/// must not borrow another.
#[cfg(feature = "std")]
pub use gentype_macros::kernel;

/// `local![value; length]` declares an array that the items of a group share.
///
/// It goes in a kernel's outermost block, and gives a [`Local`](crate::kernel::Local). Each group's
/// array starts full of `value`. The length may be a parameter, but is the same for all items.
///
/// ```
/// use gentype::prelude::*;
///
/// #[kernel(local_size(2, 2))]
/// fn transpose(value: &mut u8) {
///     let (tile, x, y) = (local![[0; 2]; 2], get_local_id(0), get_local_id(1));
///     tile[y][x] = *value;
///     barrier(CLK_LOCAL_MEM_FENCE);
///     *value = tile[x][y];
/// }
///
/// let mut square = [1, 2, 3, 4];
/// transpose::launch(NdRange::new([2, 2]), &mut square)?;
/// assert_eq!(square, [1, 3, 2, 4]);
/// # Ok::<(), LaunchError>(())
/// ```
#[cfg(feature = "std")]
#[macro_export]
macro_rules! local {
    ($($tokens:tt)*) => {
        ::core::compile_error!("`local!` works only in a `#[kernel]`, by its own name, as in `let tile = local![0.0; 256];`")
    };
}
