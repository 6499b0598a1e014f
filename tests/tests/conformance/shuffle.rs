//! `shuffle`, `shuffle2` and `vec_step`.

use std::hint::black_box;

use gentype::prelude::*;
use gentype_tests::check::{Lanes, Value};
use gentype_tests::format::Format;
use gentype_tests::inputs::Random;

use crate::{each_vector, per_element};

/// `run` takes two tables and a mask, and gives the results of `shuffle` and `shuffle2`.
fn check(format: Format, from: usize, to: usize, run: &dyn Fn(&[Lanes; 3]) -> [Lanes; 2]) {
    let mut random = Random(13);
    for _ in 0..30 {
        let mut operands = [[0; 16]; 3];
        operands.as_flattened_mut().fill_with(|| random.bits() & format.ones());
        if let Format::Float(_) = format {
            operands[0][1] = format.infinity() + 1;
        }
        let ([x, y, mask], [single, double]) = (operands, run(&operands));
        let both = [&x[..from], &y[..from]].concat();
        for (lane, index) in mask[..to].iter().map(|&index| index as usize).enumerate() {
            let expected = [x[index % from], both[index % (2 * from)]];
            assert_eq!(
                [single[lane], double[lane]],
                expected,
                "{from} to {to}, lane {lane} of {mask:X?}"
            );
        }
    }
}

macro_rules! check_widths {
    ($V:ty, $M:ty, $format:ident) => {
        check($format, <$V>::LANES, <$M>::LANES, &|[x, y, mask]| {
            let (x, y, mask) = black_box((<$V>::load(x), <$V>::load(y), <$M>::load(mask)));
            [shuffle(x, mask).store(), shuffle2(x, y, mask).store()]
        })
    };
}

// The fast path depends on the lanes' size and on both widths.
per_element!(every_pair_of_widths, types(u8, i16, f32, f64), |T, format| {
    each_vector!(V of T => {
        each_vector!(M of <T as Gentype>::Unsigned => check_widths!(V, M, format); 2 4 8 16)
    }; 2 4 8 16);
});

per_element!(other_elements, types(i8, u16, f16, i32, u32, i64, u64), |T, format| {
    check_widths!(Vector<T, 8>, Vector<<T as Gentype>::Unsigned, 4>, format);
});

#[test]
fn constant_masks_inside_dispatch() {
    #[dispatch]
    fn interleave(x: Short4, y: Short4) -> Short8 {
        shuffle2(x, y, UShort8::new(0, 4, 1, 5, 2, 6, 3, 15))
    }
    let joined = interleave(black_box(Short4::new(1, 3, 5, 7)), Short4::new(2, 4, 6, 8));
    assert_eq!(joined, Short8::new(1, 2, 3, 4, 5, 6, 7, 8));
}

for_each_type! {
    types(all);
    const _: () = assert!(vec_step(Gen::ZERO) as usize == Gen::LANES.next_power_of_two());
}
