//! The macros inside `macro_rules!`, and across modules.

use gentype::prelude::*;

#[test]
fn every_part_may_come_from_a_macro() {
    macro_rules! declare {
        ($(#[$doc:meta])* $vis:vis $name:ident($x:ident: $gen:ty) for $elem:ident, $width:literal $body:block) => {
            #[overload(types($elem), widths(1, $width))]
            $(#[$doc])*
            $vis fn $name($x: $gen, scale: $gen) -> $gen {
                let result = $body;
                match Gen {
                    ($elem, $width) => result * scale,
                    _ => result,
                }
            }
        };
    }
    declare!(
        /// Adds a half.
        pub(crate) bump(x: Gen) for f16, 2 { x + 0.5 }
    );
    assert_eq!(bump(Half2::ONE, f16::literal(2)), Half2::literal(3));
    assert_eq!(bump(f16::ONE, f16::ZERO), f16::literal(1.5));
}

#[test]
fn an_expression_from_a_macro_keeps_its_precedence() {
    macro_rules! declare {
        ($x:ident, $value:expr) => {
            #[overload(types(i32), widths(1))]
            fn overloaded($x: Gen) -> [Gen; 2] {
                [$value & 1, $value.pow(2)]
            }
            #[dispatch]
            fn dispatched($x: i32) -> [i32; 2] {
                [$value & 1, $value.pow(2)]
            }
            for_each_type! {
                types(i32), widths(1);
                fn [<repeated_ $type>]($x: Gen) -> [Gen; 2] {
                    [$value & 1, $value.pow(2)]
                }
            }
        };
    }
    declare!(x, x | 2);
    assert_eq!([overloaded(4), dispatched(4), repeated_i32(4)], [[0, 36]; 3]);
}

#[test]
fn wrap_and_derive_from_a_macro() {
    macro_rules! declare {
        ($name:ident, $elem:ty, $function:path) => {
            #[wrap($elem = $function)]
            fn lifted(x: Gen) -> Gen;

            #[derive(Clone, Copy, Debug, PartialEq, Gentype)]
            struct $name($elem, $elem);
        };
    }
    declare!(Pair, i32, i32::abs);
    assert_eq!(lifted(2 * Pair(-1, 2)), Pair(2, 4));
}

#[test]
fn a_function_works_without_its_trait_or_the_prelude_in_scope() {
    mod inner {
        #[gentype::overload(types(f32), widths(1, 2))]
        pub(super) fn halve(x: Gen) -> Gen {
            x * Gen::splat(0.5)
        }
    }
    assert_eq!(inner::halve(Float2::ONE), Float2::splat(0.5));
}
