//! Results that the limits leave room around, but that the documentation promises exactly.

use gentype::prelude::*;
use gentype_tests::format::Raw;
use gentype_tests::reference::intrinsics::ldexp;

for_each_type! {
    types(floats), widths(scalar);
    #[test]
    fn [<powers_of_two_ $name>]() {
        let format = Gen::FORMAT;
        for n in 1 - format.bias() - format.fraction_bits() as i32..=format.bias() {
            let power = Gen::from_raw(ldexp(format, format.power_of_two(0), n));
            assert_eq!(exp2(Gen::literal(n)), power);
            assert_eq!(log2(power).to_raw(), Gen::literal(n).to_raw());
        }
    }
}
