//! Gathers and scatters.

use gentype::prelude::*;
use gentype_tests::check::{Lanes, Value};
use gentype_tests::inputs::Random;
use gentype_tests::memory::Memory;

use super::subject::{Subject, subject};
use crate::load_store::panic_of;
use crate::{each_width, per_element};

/// The operands are values, indices and perhaps a mask. A gather gives one result, and a scatter none.
fn check_indexed(is_gather: bool, subject: &Subject) {
    let (format, is_masked, mut random) =
        (subject.formats[1], subject.formats.len() == 3, Random(36));
    let greatest = format.integer(format.top_bit() - 1).max(format.integer(format.ones()));
    // In the longest table, a narrow negative index would be in bounds if it were read as unsigned.
    let long = if format.bits() == 16 { 66_000 } else { 300 };
    for length in [0, 1, 5, 128, long] {
        let (table, reach) =
            (subject.memory(length, &mut random), (greatest + 1).min(length as i128));
        // The last two are zero in their low 32 or 16 bits.
        let outside = [length as i128, -1, greatest, -greatest - 1, 1 << 32, 1 << 16];
        let outside = Vec::from_iter(
            outside
                .into_iter()
                .map(|index| format.wrap(index))
                .filter(|&raw| !(0..length as i128).contains(&format.integer(raw))),
        );
        let wrong_ones = if [5, long].contains(&length) {
            &outside[..]
        } else {
            &outside[..outside.len().min(1)]
        };
        let right_ones = if length == 0 { usize::from(is_masked) } else { 6 };
        for wrong in wrong_ones.iter().copied().map(Some).chain(vec![None; right_ones]) {
            let mut bits =
                if is_masked { random.bits() as u32 } else { u32::MAX } & subject.every_lane();
            if length == 0 && wrong.is_none() {
                bits = 0;
            }
            // The padding, and each lane that is off, is out of bounds if any index is.
            let mut indices: Lanes = std::array::from_fn(|lane| match random.below(4) {
                _ if (bits >> lane & 1 == 0 || length == 0) && !outside.is_empty() => {
                    outside[random.below(outside.len() as u64) as usize]
                }
                0 => reach as u64 - 1,
                _ => random.below(reach as u64),
            });
            if let Some(wrong) = wrong {
                let lane = random.below(subject.lanes as u64) as usize;
                (indices[lane], bits) = (wrong, bits | 1 << lane);
            }
            let operands = [subject.vector(&mut random), indices, subject.mask(bits, &mut random)];
            expect_indexed(is_gather, subject, &operands, bits, &table, length);
        }
    }
}

fn expect_indexed(
    is_gather: bool,
    subject: &Subject,
    operands @ [values, indices, _]: &[Lanes; 3],
    bits: u32,
    table: &Memory,
    length: usize,
) {
    let index = |lane: usize| subject.formats[1].integer(indices[lane]);
    if let Some(lane) = subject.live(bits).find(|&lane| !(0..length as i128).contains(&index(lane)))
    {
        let message = format!(
            "index {} in lane {lane} is out of bounds: the length is {length}",
            index(lane)
        );
        return subject.expect(operands, [table; 2], &Err(message));
    }
    let (mut gathered, mut scattered) = (values[..subject.lanes].to_vec(), table.clone());
    for lane in subject.live(bits) {
        gathered[lane] = table.get(index(lane) as usize);
        scattered.set(index(lane) as usize, values[lane]);
    }
    if is_gather {
        subject.expect(operands, [table; 2], &Ok(vec![gathered]));
    } else {
        subject.expect(operands, [table, &scattered], &Ok(Vec::new()));
    }
}

macro_rules! masked_indexed {
    ($V:ty, $Index:ty) => {{
        type I = gentype::With<$V, $Index>;
        type Mask = <$V as Gentype>::Mask;
        check_indexed(true, subject!(|table| x: $V, at: I, mask: Mask => [masked_gather(table, at, mask, x).store()]));
        check_indexed(false, subject!(|table| x: $V, at: I, mask: Mask => {
            masked_scatter(x, table, at, mask);
            []
        }));
    }};
}

macro_rules! indexed {
    ($V:ty, $Index:ty) => {{
        type I = gentype::With<$V, $Index>;
        check_indexed(true, subject!(|table| _x: $V, at: I => [gather(table, at).store()]));
        check_indexed(false, subject!(|table| x: $V, at: I => {
            scatter(x, table, at);
            []
        }));
    }};
}

per_element!(masked_gather_and_scatter, types(u8, f16, f32, i64), |T, _format| {
    each_width!(V of T => masked_indexed!(V, <T as Gentype>::Signed));
});

#[test]
fn gather_and_scatter_at_each_width() {
    each_width!(V of i16 => indexed!(V, u32));
    indexed!(Double8, i8);
    indexed!(Double16, u64);
}

// Sixteen floats are what a processor may gather by itself.
per_element!(gather_and_scatter_by, types(integers), |Index, _format| {
    indexed!(Float16, Index);
});

#[test]
fn an_index_may_be_a_size() {
    let mut table = [10, 20, 30];
    scatter(gather(&table, 2usize) + 1, &mut table, 0isize);
    assert_eq!(table, [31, 20, 30]);
    let message = "index -1 in lane 0 is out of bounds: the length is 3";
    assert_eq!(panic_of(|| _ = gather(&table, -1isize)), message);
}
