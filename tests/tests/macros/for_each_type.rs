//! `for_each_type!`.

use gentype::prelude::*;

#[test]
fn placeholders_fill_names_and_strings() {
    for_each_type! {
        types(u8, f16), widths(1, 4);
        struct [<$Name Box>](Gen);
        fn [<describe_ $name>](value: [<$Name Box>]) -> (&'static str, [Gen::Elem; Gen::LANES]) {
            ("$name $Name $type [$width] $5", [value.0.lane(0); Gen::LANES])
        }
    }
    assert_eq!(describe_uchar4(UChar4Box(UChar4::ONE)), ("uchar4 UChar4 UChar4 [4] $5", [1; 4]));
    assert_eq!(describe_uchar(UCharBox(2)), ("uchar UChar u8 [] $5", [2]));
    assert_eq!(describe_half(HalfBox(f16::ONE)).0, "half Half f16 [] $5");
    assert_eq!(describe_half4(Half4Box(Half4::ONE)).1, [f16::ONE; 4]);
}

#[test]
fn impls_with_related_types() {
    trait Bits {
        type Type;
    }
    for_each_type!(types(floats), widths(2); impl Bits for Gen { type Type = Gen::Unsigned; });
    assert_eq!(<Double2 as Bits>::Type::MAX, ULong2::MAX);
}

#[test]
fn pieces_may_be_raw_names_or_numbers() {
    for_each_type!(types(i8), widths(2); fn [<by_ r#type _ 0 _ $width>]() -> Gen { Gen::ONE });
    assert_eq!(by_type_0_2(), Char2::ONE);
}
