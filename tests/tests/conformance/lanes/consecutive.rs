//! Whole, partial and interleaved loads and stores.

use gentype::prelude::*;
use gentype::types::LoadStore;
use gentype_tests::check::Value;
use gentype_tests::inputs::Random;

use super::subject::{Subject, subject};
use crate::load_store::panic_of;
use crate::{each_vector, each_width, per_element};

/// The subject reads a vector, and then writes its first operand. Its second is what fills.
fn check_partial(subject: &Subject) {
    let mut random = Random(34);
    for length in (0..=subject.lanes + 1).chain([32, 33]) {
        let (x, fill) = (subject.vector(&mut random), subject.vector(&mut random));
        let before = subject.memory(length, &mut random);
        let (mut after, mut read) = (before.clone(), vec![fill[0]; subject.lanes]);
        for lane in 0..subject.lanes.min(length) {
            read[lane] = before.get(lane);
            after.set(lane, x[lane]);
        }
        subject.expect(&[x, fill], [&before, &after], &Ok(vec![read]));
    }
}

/// The subject reads the channels, and then writes its operands. One channel is a plain vector.
fn check_channels(channels: usize, subject: &Subject) {
    let (mut random, needed) = (Random(35), channels * subject.lanes);
    for length in [needed, needed + 1, needed + 40] {
        let operands = [(); 4].map(|()| subject.vector(&mut random));
        let before = subject.memory(length, &mut random);
        let (mut after, mut read) = (before.clone(), vec![Vec::new(); channels]);
        for index in 0..needed {
            read[index % channels].push(before.get(index));
            after.set(index, operands[index % channels][index / channels]);
        }
        subject.expect(&operands, [&before, &after], &Ok(read));
    }
}

per_element!(whole_and_partial_vectors, types(u8, f16, f32, i64), |T, _format| {
    each_width!(V of T => {
        check_channels(1, subject!(|memory| x: V => {
            let read = V::from_slice(memory);
            x.copy_to_slice(memory);
            [read.store()]
        }));
        check_partial(subject!(|memory| x: V, fill: T => {
            let read = V::from_partial(memory, fill);
            x.copy_to_partial(memory);
            [read.store()]
        }));
    });
});

macro_rules! interleaved {
    ($V:ty, $channels:literal: $($channel:ident)*) => {
        check_channels($channels, subject!(|memory| $($channel: $V),* => {
            let read: [$V; $channels] = load_interleaved(memory);
            store_interleaved([$($channel),*], memory);
            let [$($channel),*] = read;
            [$($channel.store()),*]
        }))
    };
}

per_element!(interleaving, types(u8, f16, f32, i64), |T, _format| {
    each_width!(V of T => interleaved!(V, 3: a b c));
    each_vector!(V of T => interleaved!(V, 2: a b); 3 4 16);
    each_vector!(V of T => interleaved!(V, 4: a b c d); 2 8);
});

#[test]
fn interleaving_at_the_other_widths() {
    interleaved!(i16, 2: a b);
    each_vector!(V of i16 => interleaved!(V, 2: a b); 2 8);
    interleaved!(u8, 4: a b c d);
    each_vector!(V of u8 => interleaved!(V, 4: a b c d); 3 4 16);
}

#[test]
fn a_short_slice_is_refused_with_its_length_and_nothing_is_written() {
    let mut memory = [7u8; 11];
    let message = "a slice of length 11 is too short for 3 channels of 4 lanes";
    assert_eq!(panic_of(|| _ = load_interleaved::<UChar4, 3>(&memory)), message);
    assert_eq!(panic_of(|| store_interleaved([UChar4::ONE; 3], &mut memory)), message);
    let message = "a slice of length 11 is too short for 4 channels of 3 lanes";
    assert_eq!(panic_of(|| store_interleaved([UChar3::ONE; 4], &mut memory)), message);
    let message = "a slice of length 11 is too short for a vector of 16 lanes";
    assert_eq!(panic_of(|| _ = UChar16::from_slice(&memory)), message);
    assert_eq!(panic_of(|| UChar16::ONE.copy_to_slice(&mut memory)), message);
    assert!(panic_of(|| UChar3::ONE.copy_to_slice(&mut memory[9..])).contains("length 2"));
    assert!(panic_of(|| 1u8.copy_to_slice(&mut memory[11..])).contains("length 0"));
    assert_eq!(memory, [7; 11]);
}
