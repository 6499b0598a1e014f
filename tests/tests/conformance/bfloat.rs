//! `bf16`, against `rustc_apfloat`, and for every float against the distances to its two neighbours.

use gentype::prelude::*;
use gentype::rounding::Rounding;
use gentype::slice;
use rustc_apfloat::ieee::{BFloat, Double};
use rustc_apfloat::{Float, FloatConvert, Round};

/// Doubles on and beside each tie and each value of a stride of `bf16`, and beyond their range.
fn doubles() -> Vec<f64> {
    let edges = [0, 1, 0x7F, 0x80, 0x7F7F, 0x7F80, 0x7FC0];
    let uppers = (0..0x8000u32).step_by(97).chain(edges);
    let floats = uppers.flat_map(|upper| {
        [0, 1, 0x7FFF, 0x8000, 0x8001, 0xFFFF].map(|lower| f32::from_bits(upper << 16 | lower))
    });
    let near = floats.map(f64::from).flat_map(|x| [x.next_down(), x, x.next_up()]);
    near.chain([1e300, 1e-300, f64::from_bits(0x7FF0_0000_0000_0001)])
        .flat_map(|x| [x, -x])
        .collect()
}

#[track_caller]
fn assert_rounded(exact: f64, round: Round, ours: bf16) {
    let expected: BFloat =
        Double::from_bits(exact.to_bits().into()).convert_r(round, &mut false).value;
    let agrees = if exact.is_nan() {
        ours.is_nan()
    } else {
        u128::from(ours.to_bits()) == expected.to_bits()
    };
    assert!(agrees, "{exact:e} {round:?} gives {:#x}", ours.to_bits());
}

for_each_type! {
    types(f32, f64), widths(scalar);

    #[test]
    fn [<each_mode_rounds_a_ $name _once>]() {
        fn test(mode: impl Rounding, round: Round, store: fn(Gen, usize, &mut [bf16]), store3: fn(Vector<Gen, 3>, usize, &mut [bf16])) {
            let mut values = Vec::from_iter(doubles().into_iter().map(convert::<Gen>));
            // The payload of this NaN is all in the bits that are cut off.
            values.extend([Gen::from_bits(Gen::INFINITY.to_bits() + 1); 3]);
            let [mut sliced, mut single, mut triples] = [(); 3].map(|()| vec![bf16::ZERO; values.len()]);
            slice::convert_rounded(&values, &mut sliced, mode);
            (0..values.len()).for_each(|at| store(values[at], at, &mut single));
            (0..values.len() / 3).for_each(|at| store3(vload3(at, &values), at, &mut triples));
            for results in [sliced, single, triples] {
                values.iter().zip(results).for_each(|(&exact, ours)| assert_rounded(convert(exact), round, ours));
            }
        }
        test(Rte, Round::NearestTiesToEven, vstore_bfloat, vstore_bfloat3_rte);
        test(Rtz, Round::TowardZero, vstore_bfloat_rtz, vstore_bfloat3_rtz);
        test(Rtp, Round::TowardPositive, vstore_bfloat_rtp, vstore_bfloat3_rtp);
        test(Rtn, Round::TowardNegative, vstore_bfloat_rtn, vstore_bfloat3_rtn);
    }
}

#[test]
fn every_value_widens_exactly() {
    let all = Vec::from_iter((0..=u16::MAX).map(bf16::from_bits));
    let (mut floats, mut doubles) = (vec![0.0f32; all.len()], vec![0.0f64; all.len()]);
    slice::convert(&all, &mut floats);
    slice::convert(&all, &mut doubles);
    for (at, value) in all.iter().enumerate() {
        let exact: Double = BFloat::from_bits(value.to_bits().into()).convert(&mut false).value;
        for ours in [floats[at].into(), doubles[at], vload_bfloat4(at / 4, &all)[at % 4].into()] {
            assert!(
                if exact.is_nan() {
                    ours.is_nan()
                } else {
                    u128::from(ours.to_bits()) == exact.to_bits()
                },
                "{at:#x}"
            );
        }
    }
}

#[test]
fn a_kernel_reads_and_writes_them() {
    #[kernel(__strips)]
    fn halve(input: &[bf16], pairs: Global<bf16>, own: &mut bf16) {
        let id = get_global_id(0);
        vstore_bfloat2_rtp(vload_bfloat2(id, input) / 3.0, id, pairs);
        *own = bf16::from_f32(vload_bfloat(2 * id, pairs) + input[id].to_f32());
    }

    let (input, mut pairs, mut own) =
        ([3.0, 1.0, 6.0, -1.0].map(bf16::from_f32), [bf16::ZERO; 4], [bf16::ZERO; 2]);
    halve::launch(NdRange::new([2]), &input, &mut pairs, &mut own).unwrap();
    assert_eq!(pairs.map(bf16::to_bits), [0x3F80, 0x3EAB, 0x4000, 0xBEAA]);
    assert_eq!(own.map(bf16::to_f32), [4.0, 3.0]);
}

#[test]
#[ignore = "takes a minute in a release build"]
fn every_float_in_every_mode() {
    let mut results = [(); 4].map(|()| vec![bf16::ZERO; 1 << 16]);
    for upper in 0..=u16::MAX {
        let floats = Vec::from_iter(
            (0..1 << 16).map(|lower| f32::from_bits(u32::from(upper) << 16 | lower)),
        );
        slice::convert_rte(&floats, &mut results[0]);
        slice::convert_rtz(&floats, &mut results[1]);
        slice::convert_rtp(&floats, &mut results[2]);
        slice::convert_rtn(&floats, &mut results[3]);
        // Beyond the largest value, the next would be 2^128.
        let size =
            |bits: u16| f64::from(f32::from_bits(u32::from(bits) << 16)).abs().min(2f64.powi(128));
        let (inner, outer) = (upper, upper.wrapping_add(1));
        for (at, &x) in floats.iter().enumerate() {
            let ours = [0, 1, 2, 3].map(|mode| results[mode][at]);
            if x.is_nan() {
                assert!(ours.iter().all(|it| it.is_nan()), "{:#x}", x.to_bits());
                continue;
            }
            let (below, above) =
                (f64::from(x).abs() - size(inner), size(outer) - f64::from(x).abs());
            let away = if at == 0 { inner } else { outer };
            let nearest =
                if below < above || below == above && inner % 2 == 0 { inner } else { away };
            let (up, down) = if x.is_sign_negative() { (inner, away) } else { (away, inner) };
            assert_eq!(ours.map(bf16::to_bits), [nearest, inner, up, down], "{:#x}", x.to_bits());
        }
    }
}
