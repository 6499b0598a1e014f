//! `compress`, `mask_bits`, and loads and stores under a mask.

use std::hint::black_box;

use gentype::prelude::*;
use gentype_tests::check::{Lanes, Value};
use gentype_tests::inputs::Random;
use gentype_tests::memory::Memory;

use super::subject::{Subject, subject};
use crate::{each_width, per_element};

fn check_compress(subject: &Subject) {
    let (mut random, none) = (Random(32), Memory::new(subject.format, 0, &[]));
    for bits in subject.many_masks() {
        let (x, mask) = (subject.vector(&mut random), subject.mask(bits, &mut random));
        let mut packed = Vec::from_iter(subject.live(bits).map(|lane| x[lane]));
        let count = packed.len() as u64;
        packed.resize(subject.lanes, 0);
        subject.expect(&[x, mask], [&none; 2], &Ok(vec![packed, vec![count], vec![bits.into()]]));
    }
}

macro_rules! compress {
    ($V:ty, $M:ty) => {
        check_compress(subject!(|_| x: $V, mask: $M => {
            let (packed, count) = compress(x, mask);
            [packed.store(), (count as u64).store(), mask_bits(mask).store()]
        }))
    };
}

// From here on, lanes are only moved, so there is one element of each size.
per_element!(compress_and_mask_bits, types(u8, f16, f32, i64), |T, _format| {
    each_width!(V of T => compress!(V, <V as Gentype>::Mask));
});

#[test]
fn a_mask_may_have_lanes_of_another_size() {
    compress!(Char16, Long16);
    compress!(Double8, Char8);
    compress!(UInt3, Short3);
    check_masked_load(
        subject!(|memory| x: Double4, mask: Char4 => [masked_load(memory, mask, x).store()]),
    );
    check_masked_store(subject!(|memory| x: UShort8, mask: Int8 => {
        masked_store(x, memory, mask);
        []
    }));
}

/// Calls `check` with memory, the lanes that hold, the operands, and the panic that is due.
fn each_masked_access(subject: &Subject, check: impl Fn(&Memory, u32, &[Lanes], Option<String>)) {
    let mut random = Random(33);
    for bits in subject.some_masks(&mut random) {
        let needed = subject.live(bits).last().map_or(0, |lane| lane + 1);
        let short = (needed > 0 && bits.count_ones() != 1).then(|| needed - 1);
        let empty = (bits == 1 << (subject.lanes - 1)).then_some(0);
        for length in [needed, subject.lanes, 32, 33].into_iter().chain(short).chain(empty) {
            let operands = [subject.vector(&mut random), subject.mask(bits, &mut random)];
            let refusal = (length < needed).then(|| {
                format!("lane {} of the mask holds, but the slice's length is {length}", needed - 1)
            });
            check(&subject.memory(length, &mut random), bits, &operands, refusal);
        }
    }
}

fn check_masked_load(subject: &Subject) {
    each_masked_access(subject, |memory, bits, operands, refusal| {
        let expected = refusal.map(Err).unwrap_or_else(|| {
            let mut lanes = operands[0][..subject.lanes].to_vec();
            subject.live(bits).for_each(|lane| lanes[lane] = memory.get(lane));
            Ok(vec![lanes])
        });
        subject.expect(operands, [memory; 2], &expected);
    });
}

fn check_masked_store(subject: &Subject) {
    each_masked_access(subject, |memory, bits, operands, refusal| {
        let mut after = memory.clone();
        if refusal.is_none() {
            subject.live(bits).for_each(|lane| after.set(lane, operands[0][lane]));
        }
        subject.expect(operands, [memory, &after], &refusal.map_or(Ok(Vec::new()), Err));
    });
}

per_element!(masked_access, types(u8, f16, f32, i64), |T, _format| {
    each_width!(V of T => {
        type Mask = <V as Gentype>::Mask;
        check_masked_load(subject!(|memory| x: V, mask: Mask => [masked_load(memory, mask, x).store()]));
        check_masked_store(subject!(|memory| x: V, mask: Mask => {
            masked_store(x, memory, mask);
            []
        }));
    });
});

/// Nothing is mapped at the address of an empty `Vec`.
#[test]
fn lanes_that_are_off_touch_no_memory() {
    for_each_type! {
        types(u8, f32, i64), widths(16);
        let (mut nothing, off) = black_box((Vec::new(), Gen::Mask::ZERO));
        assert_eq!(masked_load(&nothing, off, Gen::ONE), Gen::ONE);
        assert_eq!(masked_gather(&nothing, Int16::ZERO, off, Gen::ONE), Gen::ONE);
        assert_eq!(Gen::from_partial(&nothing, Gen::Elem::ONE), Gen::ONE);
        masked_store(Gen::ONE, &mut nothing, off);
        masked_scatter(Gen::ONE, &mut nothing, Int16::ZERO, off);
        Gen::ONE.copy_to_partial(&mut nothing);
    }
}
