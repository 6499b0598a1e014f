//! The optional features that exchange vectors with other crates.

use gentype::prelude::*;

/// Stored data must stay readable, so these texts never change.
#[test]
fn the_serialised_form_is_the_lanes() {
    let text = "[[1.0,-0.5,3.0],[15360,32769],[0,1,2,3,4,5,6,18446744073709551615]]";
    let halves = Half2::new(f16::ONE, f16::from_bits(0x8001));
    let values = (Float3::new(1.0, -0.5, 3.0), halves, ULong8::new(0, 1, 2, 3, 4, 5, 6, u64::MAX));
    assert_eq!(serde_json::to_string(&values).unwrap(), text);
    assert_eq!(serde_json::from_str::<(Float3, Half2, ULong8)>(text).unwrap(), values);
}

#[test]
fn a_wrong_number_of_lanes_is_refused() {
    let error = serde_json::from_str::<Int3>("[1,2]").unwrap_err().to_string();
    assert!(error.starts_with("invalid length 2, expected the 3 lanes of Int3"), "{error}");
    assert!(serde_json::from_str::<Int3>("[1,2,3,4]").is_err());
    assert!(serde_json::from_str::<Char2>("[1,200]").is_err());
}

#[test]
fn mint_keeps_the_order_of_the_lanes() {
    assert_eq!(Int4::from(mint::Vector4 { x: 1, y: 2, z: 3, w: 4 }), Int4::new(1, 2, 3, 4));
    assert_eq!(Float2::from(mint::Point2 { x: 1.0, y: 2.0 }), Float2::new(1.0, 2.0));
    let vector: <Double3 as mint::IntoMint>::MintType = Double3::new(1.0, 2.0, 3.0).into();
    assert_eq!(vector, mint::Vector3 { x: 1.0, y: 2.0, z: 3.0 });
}
