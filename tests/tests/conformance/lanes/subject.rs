//! Runs an expression inside and outside `#[dispatch]`, and makes its operands.

use std::panic::{AssertUnwindSafe, catch_unwind};

use gentype::prelude::*;
use gentype_tests::check::{Lanes, truth};
use gentype_tests::format::Format;
use gentype_tests::inputs::{self, Random};
use gentype_tests::memory::Memory;

pub type Operands = [Lanes; 4];

/// An expression at one choice of types. Only `run` is compiled for each.
pub struct Subject {
    pub what: &'static str,
    pub types: &'static str,
    /// The width and the format of the first operand, which memory has too.
    pub lanes: usize,
    pub format: Format,
    /// The format of each operand.
    pub formats: &'static [Format],
    /// The flag says whether to run inside `#[dispatch]`.
    pub run: fn(bool, &Operands, &mut Memory) -> Vec<Lanes>,
}

pub fn run_at<R>(is_inside: bool, operation: impl FnOnce() -> R) -> R {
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
                Vec::from(super::subject::run_at(is_inside, #[inline(always)] || $results))
            },
        }
    };
}
pub(super) use subject;

/// The first lanes of each result, or the message of a panic.
pub type Outcome = Result<Vec<Vec<u64>>, String>;

impl Subject {
    /// Runs it both ways on `before`, which must become `after`.
    #[track_caller]
    pub fn expect(&self, operands: &[Lanes], [before, after]: [&Memory; 2], expected: &Outcome) {
        self.expect_by(operands, [before, after], expected, &|a, b| a == b);
    }

    #[track_caller]
    pub fn expect_by(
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
    pub fn vector(&self, random: &mut Random) -> Lanes {
        [(); 16].map(|()| self.element(random))
    }

    pub fn memory(&self, length: usize, random: &mut Random) -> Memory {
        let elements = Vec::from_iter((0..length).map(|_| self.element(random)));
        Memory::new(self.format, random.below(16) as usize, &elements)
    }

    /// The last operand as a mask. All but the top bits of its lanes are junk.
    pub fn mask(&self, bits: u32, random: &mut Random) -> Lanes {
        if self.lanes == 1 {
            return [truth(bits == 1); 16];
        }
        let format = self.formats[self.formats.len() - 1];
        let bits = u64::from(bits) | random.bits() << self.lanes;
        std::array::from_fn(|lane| {
            ((bits >> lane & 1) * format.top_bit()) | (random.bits() % format.top_bit())
        })
    }

    pub fn every_lane(&self) -> u32 {
        (1 << self.lanes) - 1
    }

    /// Every mask of up to 8 lanes. Of 16, each half has every value, and each pair of counts occurs.
    pub fn many_masks(&self) -> Vec<u32> {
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
    pub fn some_masks(&self, random: &mut Random) -> Vec<u32> {
        let seeded = (0..self.lanes).map(|_| random.bits() as u32 & self.every_lane());
        [0, self.every_lane()]
            .into_iter()
            .chain((0..self.lanes).map(|lane| 1 << lane))
            .chain(seeded)
            .collect()
    }

    pub fn live(&self, bits: u32) -> impl Iterator<Item = usize> {
        (0..self.lanes).filter(move |lane| bits >> lane & 1 == 1)
    }
}
