//! Operations across lanes, and the ways in and out of memory and registers.

use std::cmp::Ordering::{Greater, Less};
use std::hint::black_box;
use std::panic::{AssertUnwindSafe, catch_unwind};

use gentype::prelude::*;
use gentype::types::LoadStore;
use gentype_tests::check::{Lanes, Value, truth};
use gentype_tests::format::Format;
use gentype_tests::inputs::{self, Random};
use gentype_tests::memory::Memory;
use gentype_tests::reference::{self, Operator, folds};

use crate::load_store::panic_of;
use crate::{each_vector, each_width, per_element};

type Operands = [Lanes; 4];

/// An expression at one choice of types. Only `run` is compiled for each.
struct Subject {
    what: &'static str,
    types: &'static str,
    /// The width and the format of the first operand, which memory has too.
    lanes: usize,
    format: Format,
    /// The format of each operand.
    formats: &'static [Format],
    /// The flag says whether to run inside `#[dispatch]`.
    run: fn(bool, &Operands, &mut Memory) -> Vec<Lanes>,
}

fn run_at<R>(is_inside: bool, operation: impl FnOnce() -> R) -> R {
    #[dispatch]
    fn inside<R>(operation: impl FnOnce() -> R) -> R {
        operation()
    }
    if is_inside { inside(operation) } else { operation() }
}

/// `subject!(|memory| x: V, mask: M => [results])`, where each result is stored as `Lanes`.
macro_rules! subject {
    (|$memory:pat_param| $first:ident: $V:ty $(, $operand:ident: $ty:ty)* => $results:expr) => {
        &Subject {
            what: stringify!($results),
            types: std::any::type_name::<($V, $($ty),*)>(),
            lanes: <$V>::COUNT,
            format: <$V>::LANE,
            formats: &[<$V>::LANE $(, <$ty>::LANE)*],
            run: |is_inside, [$first, $($operand,)* ..], memory| {
                let ($first, $($operand),*) = (<$V>::load($first), $(<$ty>::load($operand)),*);
                let $memory = memory.elements_mut::<<$V as Gentype>::Elem>();
                Vec::from(run_at(is_inside, #[inline(always)] || $results))
            },
        }
    };
}

/// The first lanes of each result, or the message of a panic.
type Outcome = Result<Vec<Vec<u64>>, String>;

impl Subject {
    /// Runs it both ways on `before`, which must become `after`.
    #[track_caller]
    fn expect(&self, operands: &[Lanes], [before, after]: [&Memory; 2], expected: &Outcome) {
        self.expect_by(operands, [before, after], expected, &|a, b| a == b);
    }

    #[track_caller]
    fn expect_by(
        &self,
        operands: &[Lanes],
        [before, after]: [&Memory; 2],
        expected: &Outcome,
        is_same: &dyn Fn(u64, u64) -> bool,
    ) {
        let mut all = [[0; 16]; 4];
        all[..operands.len()].copy_from_slice(operands);
        for (is_inside, place) in [(false, "outside"), (true, "inside")] {
            let mut memory = before.clone();
            let actual =
                catch_unwind(AssertUnwindSafe(|| (self.run)(is_inside, &all, &mut memory)))
                    .map_err(|panic| *panic.downcast::<String>().expect("a message with numbers"));
            let agrees = match (&actual, expected) {
                (Ok(actual), Ok(expected)) => {
                    let lanes = actual.iter().zip(expected).flat_map(|(a, b)| a.iter().zip(b));
                    actual.len() == expected.len() && { lanes }.all(|(&a, &b)| is_same(a, b))
                }
                _ => actual.as_ref().err() == expected.as_ref().err(),
            };
            assert!(
                agrees && memory == *after,
                "{} on {}, {place} #[dispatch] on {}\n  of {operands:X?}\n  and {before:?}\n  \
                 gives {actual:X?}\n  and {memory:?},\n  not {expected:X?}\n  and {after:?}",
                self.what,
                self.types,
                Isa::current(),
            );
        }
    }

    fn element(&self, random: &mut Random) -> u64 {
        match self.format {
            // Whatever moves lanes must not make this one quiet.
            Format::Float(_) if random.below(8) == 0 => self.format.infinity() + 1,
            _ => random.bits() & self.format.ones(),
        }
    }

    /// Any bits, in the padding too.
    fn vector(&self, random: &mut Random) -> Lanes {
        [(); 16].map(|()| self.element(random))
    }

    fn memory(&self, length: usize, random: &mut Random) -> Memory {
        let elements = Vec::from_iter((0..length).map(|_| self.element(random)));
        Memory::new(self.format, random.below(16) as usize, &elements)
    }

    /// The last operand as a mask. All but the top bits of its lanes are junk.
    fn mask(&self, bits: u32, random: &mut Random) -> Lanes {
        if self.lanes == 1 {
            return [truth(bits == 1); 16];
        }
        let format = self.formats[self.formats.len() - 1];
        let bits = u64::from(bits) | random.bits() << self.lanes;
        std::array::from_fn(|lane| {
            ((bits >> lane & 1) * format.top_bit()) | (random.bits() % format.top_bit())
        })
    }

    fn every_lane(&self) -> u32 {
        (1 << self.lanes) - 1
    }

    /// Every mask of up to 8 lanes. Of 16, each half has every value, and each pair of counts occurs.
    fn many_masks(&self) -> Vec<u32> {
        if self.lanes < 16 || inputs::is_sweeping() {
            return Vec::from_iter(0..=self.every_lane());
        }
        let runs = (0..81).map(|at| ((1 << (at / 9)) - 1) << 8 | (0xFF00 >> (at % 9) & 0xFF));
        let halves = [1, 77, 205]
            .into_iter()
            .flat_map(|odd| (0..256).map(move |low| (low * odd % 256) << 8 | low));
        runs.chain(halves).collect()
    }

    /// No lane, all, each alone, and some others.
    fn some_masks(&self, random: &mut Random) -> Vec<u32> {
        let seeded = (0..self.lanes).map(|_| random.bits() as u32 & self.every_lane());
        [0, self.every_lane()]
            .into_iter()
            .chain((0..self.lanes).map(|lane| 1 << lane))
            .chain(seeded)
            .collect()
    }

    fn live(&self, bits: u32) -> impl Iterator<Item = usize> {
        (0..self.lanes).filter(move |lane| bits >> lane & 1 == 1)
    }
}

/// Vectors of edges, of zeros and NaNs, and of numbers whose sum and product depend on the order.
fn reducible(subject: &Subject) -> Vec<Lanes> {
    let (format, mut random) = (subject.format, Random(31));
    let (edges, mut vectors) = (inputs::edges(format), Vec::new());
    for &edge in &edges {
        vectors.push([edge; 16]);
        vectors.push([(); 16].map(|()| edges[random.below(edges.len() as u64) as usize]));
    }
    let Format::Float(_) = format else {
        // An even factor in each lane would leave no bit of the product.
        for odd in [0, 1].repeat(20) {
            vectors.push(subject.vector(&mut random).map(|lane| lane | odd));
        }
        let pairs =
            [[0, format.ones()], [format.ones(), 0], [1, format.top_bit()], [format.top_bit(), 1]];
        return [vectors, one_apart(subject, &pairs)].concat();
    };
    for _ in 0..60 {
        vectors.push([(); 16].map(|()| {
            let exponent = random.offset(2);
            random.float_near(format, exponent) ^ random.below(256)
        }));
    }
    let (minus, nan) = (format.top_bit(), format.infinity() | format.quiet_bit());
    let (one, signalling) = (format.power_of_two(0), format.infinity() + 1);
    let pairs =
        [[0, minus], [minus, 0], [nan, minus], [nan | minus, one], [one, nan], [one, signalling]];
    [vectors, one_apart(subject, &pairs)].concat()
}

/// The first of a pair in each lane but one, which may be the padding.
fn one_apart(subject: &Subject, pairs: &[[u64; 2]]) -> Vec<Lanes> {
    let each_lane = |&[most, one]: &[u64; 2]| {
        (0..subject.lanes.next_power_of_two())
            .map(move |at| std::array::from_fn(|lane| if lane == at { one } else { most }))
    };
    pairs.iter().flat_map(each_lane).collect()
}

fn check_folds(subject: &Subject, joins: &[&dyn Fn(u64, u64) -> u64]) {
    let (format, none) = (subject.format, Memory::new(subject.format, 0, &[]));
    for x in reducible(subject) {
        let folded = joins.iter().map(|join| vec![folds::by_halves(&x[..subject.lanes], join)]);
        subject.expect_by(&[x], [&none; 2], &Ok(folded.collect()), &|a, b| format.is_same(a, b));
    }
}

fn check_operators<const N: usize>(operators: [Operator; N], subject: &Subject) {
    let joins = operators.map(|op| move |a, b| reference::operator(subject.format, op, a, b));
    check_folds(subject, &joins.each_ref().map(|join| join as _));
}

per_element!(sums_and_products, types(u8, i16, u32, i64, floats), |T, _format| {
    each_width!(V of T => check_operators(
        [Operator::Add, Operator::Mul],
        subject!(|_| x: V => [reduce_add(x).store(), reduce_mul(x).store()]),
    ));
});

per_element!(bitwise_reductions, types(i8, u16, i32, u64), |T, _format| {
    each_width!(V of T => check_operators(
        [Operator::BitAnd, Operator::BitOr, Operator::BitXor],
        subject!(|_| x: V => [reduce_and(x).store(), reduce_or(x).store(), reduce_xor(x).store()]),
    ));
});

fn check_extremes(subject: &Subject) {
    let toward = |side| move |a, b| reference::extreme(subject.format, side, a, b);
    check_folds(subject, &[&toward(Less), &toward(Greater)]);
}

per_element!(extremes, types(all), |T, _format| {
    each_width!(V of T => check_extremes(subject!(|_| x: V => [reduce_min(x).store(), reduce_max(x).store()])));
});

#[test]
fn floats_are_added_in_the_documented_order() {
    // Beside 1e10, a float loses 1 and 2.
    assert_eq!(reduce_add(black_box(Float4::new(1e10, 1.0, -1e10, 2.0))), 3.0);
    assert_eq!(reduce_add(black_box(Float4::new(1e10, -1e10, 1.0, 2.0))), 0.0);
    assert_eq!(reduce_add(black_box(Float3::new(1e10, -1e10, 1.0))), 1.0);
    assert_eq!(reduce_add(black_box(Float3::new(1e10, 1.0, -1e10))), 0.0);
}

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
fn a_tour() {
    let v = Int8::from_array([3, -1, 4, -1, 5, -9, 2, 6]);
    let bits: u32 = mask_bits(v.cmp_gt(0));
    assert_eq!((reduce_add(v), bits), (9, 0b1101_0101));
    assert_eq!(compress(v, v.cmp_lt(0)), (Int8::new(-1, -1, -9, 0, 0, 0, 0, 0), 3usize));
    assert_eq!(gather(&[10u8, 20, 30], UInt4::new(2, 0, 2, 1)), UChar4::new(30, 10, 30, 20));
    assert_eq!(Float4::from_partial(&[1.0, 2.0], 9.0), Float4::new(1.0, 2.0, 9.0, 9.0));
}

#[test]
fn an_index_may_be_a_size() {
    let mut table = [10, 20, 30];
    scatter(gather(&table, 2usize) + 1, &mut table, 0isize);
    assert_eq!(table, [31, 20, 30]);
    let message = "index -1 in lane 0 is out of bounds: the length is 3";
    assert_eq!(panic_of(|| _ = gather(&table, -1isize)), message);
}

#[derive(Clone, Copy, Debug, PartialEq, Gentype)]
struct Point(f32, f32, f32);

#[derive(Clone, Copy, Debug, PartialEq, Gentype)]
struct Corners(u8, u8, u8);

#[test]
fn generic_float_code() {
    /// Moves the positive lanes to the front, and gives their sum and extremes.
    fn positives<V: GenFloat>(memory: &mut [V::Elem]) -> (usize, [V::Elem; 4]) {
        let x = V::from_slice(memory);
        let (packed, count) = compress(x, x.cmp_gt(V::literal(0)));
        packed.copy_to_partial(&mut memory[..count]);
        let padded = V::from_partial(&memory[..count], V::Elem::literal(1));
        (count, [reduce_add(packed), reduce_mul(padded), reduce_min(x), reduce_max(x)])
    }
    fn swap_pairs<V: GenFloat>(memory: &mut [V::Elem]) {
        let [even, odd]: [V; 2] = load_interleaved(memory);
        store_interleaved([odd, even], memory);
    }
    let mut memory = [-1.0, 2.0, 3.0, -4.0, 5.0, 6.0];
    assert_eq!(positives::<Point>(&mut memory), (2, [5.0, 6.0, -1.0, 3.0]));
    swap_pairs::<Point>(&mut memory);
    assert_eq!(memory, [3.0, 2.0, -4.0, 3.0, 6.0, 5.0]);
    assert_eq!(positives::<f32>(&mut memory), (1, [3.0; 4]));
    assert_eq!(positives::<Double2>(&mut [-1.0, -2.0]), (0, [0.0, 1.0, -2.0, -1.0]));
}

#[test]
fn generic_integer_code() {
    /// Follows each index through the table, and leaves it there plus one.
    fn follow<V: GenInteger>(table: &mut [V::Elem], at: V) -> (V, [V::Elem; 3]) {
        let found = convert::<V>(gather(table, at));
        scatter(at + V::literal(1), table, at);
        (found, [reduce_and(found), reduce_or(found), reduce_xor(found)])
    }
    fn under_a_mask<V: GenInteger>(table: &mut [V::Elem], at: V) -> (u32, [V; 2]) {
        let (mask, nine) = (at.cmp_lt(V::literal(table.len())), V::literal(9));
        let read = [masked_gather(table, at, mask, nine), masked_load(table, mask, nine)];
        masked_store(at, table, mask);
        masked_scatter(nine, table, at, mask);
        (mask_bits(mask), read)
    }
    let mut table = [7, 14, 5, 12];
    assert_eq!(follow(&mut table, Corners(3, 0, 1)), (Corners(12, 7, 14), [4, 15, 5]));
    assert_eq!(table, [1, 2, 5, 4]);
    let read = [Corners(4, 9, 5), Corners(1, 9, 5)];
    assert_eq!(under_a_mask(&mut table, Corners(3, 200, 2)), (0b101, read));
    assert_eq!(table, [3, 2, 9, 9]);
    assert_eq!(follow(&mut [-5, -6], 1i64), (-6, [-6; 3]));
}

#[test]
fn a_struct_may_be_the_indices_of_another() {
    let mut table = [0.0; 4];
    scatter(Point(1.0, 2.0, 3.0), &mut table, Corners(3, 0, 3));
    assert_eq!(table, [2.0, 0.0, 0.0, 3.0]);
    assert_eq!(convert::<Point>(gather(&table, Corners(3, 1, 0))), Point(3.0, 0.0, 2.0));
}

#[test]
fn overload_bodies() {
    #[overload(types(f16, i32), widths(1, 3))]
    fn sift(x: Gen, memory: &mut [Gen::Elem]) -> (Gen::Elem, u32, Gen) {
        let is_large = x.cmp_gt(Gen::literal(2));
        let (large, count) = compress(x, is_large);
        large.copy_to_partial(&mut memory[..count]);
        (reduce_add(x) + Gen::Elem::ONE, mask_bits(is_large), gather(memory, Gen::With::<u8>::ZERO))
    }
    #[overload(types(u8), any_width)]
    fn grey(pixels: &[Gen::Elem], floor: Gen) -> Gen {
        let [red, green, blue]: [Gen; 3] = load_interleaved(pixels);
        max(red / 4 + green / 2 + blue / 4, reduce_max(floor))
    }
    let mut memory = [0; 3];
    assert_eq!(sift(Int3::new(1, 5, 3), &mut memory), (10, 0b110, Int3::splat(5)));
    assert_eq!(memory, [5, 3, 0]);
    assert_eq!(sift(3, &mut memory), (4, 1, 3));
    let [three, four] = [3.0, 4.0].map(f16::from_f32);
    assert_eq!(sift(three, &mut [f16::ZERO]), (four, 1, three));
    assert_eq!(grey(&[4, 8, 12, 0, 0, 0], UChar2::new(3, 1)), UChar2::new(8, 3));
}

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#[test]
fn registers_keep_the_lanes_in_order() {
    #[cfg(target_arch = "aarch64")]
    use core::arch::aarch64::*;
    #[cfg(target_arch = "x86_64")]
    use core::arch::x86_64::*;

    fn bytes_of<R>(register: &R) -> &[u8] {
        // SAFETY: a register has no padding.
        unsafe { std::slice::from_raw_parts(std::ptr::from_ref(register).cast(), size_of::<R>()) }
    }
    let lanes = [(); 16].map({
        let mut random = Random(37);
        move |()| random.bits()
    });
    macro_rules! both_ways {
        ($($register:ident: $($V:ident)*;)*) => {$($(
            let register = $register::from($V::load(&lanes));
            assert_eq!(bytes_of(&register), bytes_of(&$V::load(&lanes)));
            assert_eq!(bytes_of(&register), bytes_of(&$V::from(register)));
        )*)*};
    }
    #[cfg(target_arch = "x86_64")]
    {
        both_ways! {
            __m128: Float4; __m256: Float8; __m512: Float16;
            __m128d: Double2; __m256d: Double4; __m512d: Double8;
            __m128i: Char16 UChar16 Short8 UShort8 Half8 Int4 UInt4 Long2 ULong2;
            __m256i: Short16 UShort16 Half16 Int8 UInt8 Long4 ULong4;
            __m512i: Int16 UInt16 Long8 ULong8;
        }
        // SAFETY: every x86-64 processor has SSE2.
        let sum =
            unsafe { _mm_add_epi32(Int4::new(1, 2, 3, 4).into(), _mm_setr_epi32(10, 0, 0, 40)) };
        assert_eq!(Int4::from(sum), Int4::new(11, 2, 3, 44));
    }
    #[cfg(target_arch = "aarch64")]
    both_ways! {
        int8x8_t: Char8; int16x4_t: Short4; int32x2_t: Int2;
        uint8x8_t: UChar8; uint16x4_t: UShort4; uint32x2_t: UInt2;
        float16x4_t: Half4; float32x2_t: Float2;
        int8x16_t: Char16; int16x8_t: Short8; int32x4_t: Int4; int64x2_t: Long2;
        uint8x16_t: UChar16; uint16x8_t: UShort8; uint32x4_t: UInt4; uint64x2_t: ULong2;
        float16x8_t: Half8; float32x4_t: Float4; float64x2_t: Double2;
    }
}
