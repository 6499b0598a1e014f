//! `vloadN`, `vstoreN` and their half forms.

use std::panic::{AssertUnwindSafe, catch_unwind};

use gentype::prelude::*;
use gentype_tests::format::{HALF, Raw};
use gentype_tests::inputs;
use gentype_tests::reference::{self, Mode};

const UNTOUCHED: f16 = f16::from_bits(0x1234);

for_each_type! {
    types(all), widths(vector);
    #[test]
    fn [<elements_of_ $name>]() {
        // One element in, so that the vectors are misaligned; and nothing after the last one.
        let memory: Vec<_> = (0..=3 * Gen::LANES as u64).map(Gen::Elem::from_raw).collect();
        let last: Gen = [<vload $width>](2, &memory[1..]);
        assert_eq!(last.as_slice(), &memory[1 + 2 * Gen::LANES..]);

        let mut out = [Gen::Elem::ZERO; 3 * Gen::LANES + 1];
        [<vstore $width>](last, 1, &mut out[1..]);
        let zeros = [Gen::Elem::ZERO; Gen::LANES];
        assert_eq!(out[1..], [zeros, last.to_array(), zeros].concat());
    }
}

/// Stores each value at offset 1 with each function, and expects that alone to change.
fn check_stores<V: Primitive<Elem: Raw>>(step: usize, stores: [fn(V, usize, &mut [f16]); 5]) {
    let format = V::Elem::FORMAT;
    let mut values: Vec<_> = inputs::convertibles(format).into_iter().map(|[a, ..]| a).collect();
    values.retain(|&a| !format.is_nan(a));
    for (store, mode) in stores.into_iter().zip([Mode::NearestEven].into_iter().chain(Mode::ALL)) {
        for lanes in values.chunks_exact(V::LANES) {
            let (mut actual, mut expected) = ([UNTOUCHED; 40], [UNTOUCHED.to_raw(); 40]);
            store(V::from_fn(|lane| Raw::from_raw(lanes[lane])), 1, &mut actual);
            for (slot, &a) in expected[step..].iter_mut().zip(lanes) {
                *slot = reference::convert_float(format, HALF, a, mode);
            }
            assert_eq!(actual.map(Raw::to_raw), expected, "{mode:?} of {lanes:X?}");
        }
    }
}

macro_rules! halves {
    ($load:ident, $store:ident, widths($($widths:ident),*), $three_lane_step:literal) => {
        for_each_type! {
            types(f32, f64), widths($($widths),*);
            #[test]
            fn [<$store _of_ $name>]() {
                let step = if Gen::LANES == 3 { $three_lane_step } else { Gen::LANES };
                check_stores::<Gen>(step, [
                    [<$store $width>],
                    [<$store $width _rte>],
                    [<$store $width _rtz>],
                    [<$store $width _rtp>],
                    [<$store $width _rtn>],
                ]);
                let counting: Vec<_> = (0..2 * step + Gen::LANES).map(|n| f16::from(n as u8)).collect();
                let expected = Gen::With::<f32>::from_fn(|lane| (2 * step + lane) as f32);
                assert_eq!([<$load $width>](2, &counting), expected);
            }
        }
    };
}

halves!(vload_half, vstore_half, widths(scalar, vector), 3);
halves!(vloada_half, vstorea_half, widths(vector), 4);

#[test]
fn halves_at_the_ends_of_their_range() {
    let stored = |value: f32| {
        [vstore_half_rte, vstore_half_rtz, vstore_half_rtp, vstore_half_rtn].map(|store| {
            let mut out = [UNTOUCHED];
            store(value, 0, &mut out);
            out[0].to_bits()
        })
    };
    assert_eq!(stored(65520.0), [0x7C00, 0x7BFF, 0x7C00, 0x7BFF]);
    assert_eq!(stored(f32::from_bits(0x387F_E000)), [0x0400, 0x03FF, 0x0400, 0x03FF]);
}

/// The message of the panic that `action` must end in.
pub fn panic_of(action: impl FnOnce()) -> String {
    *catch_unwind(AssertUnwindSafe(action)).expect_err("no panic").downcast().unwrap()
}

#[test]
fn an_access_out_of_range_names_the_offset_and_length_and_writes_nothing() {
    let mut memory = [UNTOUCHED; 6];
    let message = "offset 1 is out of range: it needs 8 elements, but the length is 6";
    assert_eq!(panic_of(|| _ = vload4(1, &memory)), message);
    assert_eq!(panic_of(|| _ = vload_half4(1, &memory)), message);
    assert_eq!(panic_of(|| vstore4(Half4::ONE, 1, &mut memory)), message);
    assert_eq!(panic_of(|| vstore_half4_rtz(Double4::ONE, 1, &mut memory)), message);
    assert!(panic_of(|| vstorea_half3(Float3::ONE, 1, &mut memory)).contains("needs 7 elements"));
    assert!(panic_of(|| vstore8(Half8::ONE, 0, &mut memory)).contains("needs 8 elements"));
    // Multiplied by two, this offset wraps around to zero.
    let huge = usize::MAX / 2 + 1;
    assert!(panic_of(|| vstore2(Half2::ONE, huge, &mut memory)).contains(&huge.to_string()));
    assert_eq!(memory, [UNTOUCHED; 6]);
}
