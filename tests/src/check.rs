//! Runs an operation on many cases, inside and outside `#[dispatch]`, and compares its bits.

use std::ffi::OsStr;
use std::hint::black_box;
use std::process::Command;

use gentype::prelude::*;

use crate::format::{Format, Raw};

/// Room for any vector's lanes.
pub type Lanes = [u64; 16];

/// An operand or a result.
pub trait Value: Copy {
    /// The number of lanes.
    const COUNT: usize;
    /// The format of one.
    const LANE: Format;

    /// The value with these lanes.
    fn load(lanes: &Lanes) -> Self;

    /// The value's lanes.
    fn store(self) -> Lanes;
}

for_each_type! {
    types(all);
    impl Value for Gen {
        const COUNT: usize = Gen::LANES;
        const LANE: Format = <Gen::Elem as Raw>::FORMAT;

        /// Padding is filled too, with what must not matter.
        #[inline(never)]
        fn load(lanes: &Lanes) -> Self {
            *bytemuck::from_bytes(&bytemuck::bytes_of(&aligned(lanes, Self::LANE))[..size_of::<Self>()])
        }

        #[inline(never)]
        fn store(self) -> Lanes {
            let mut lanes = [0; 16];
            lanes.iter_mut().zip(self.lanes()).for_each(|(raw, lane)| *raw = lane.to_raw());
            lanes
        }
    }
}

/// The lanes packed at their size, in memory aligned for any vector.
fn aligned(lanes: &Lanes, format: Format) -> ULong16 {
    let (mut memory, size) = (ULong16::ZERO, format.bits() as usize / 8);
    for (bytes, lane) in bytemuck::bytes_of_mut(&mut memory).chunks_mut(size).zip(lanes) {
        bytes.copy_from_slice(&lane.to_le_bytes()[..size]);
    }
    memory
}

/// A scalar test. Like a lane of a vector test, it is all ones when true.
impl Value for bool {
    const COUNT: usize = 1;
    const LANE: Format = Format::Unsigned(64);

    fn load(lanes: &Lanes) -> Self {
        lanes[0] != 0
    }

    fn store(self) -> Lanes {
        [truth(self); 16]
    }
}

/// The expected lane of a test.
pub fn truth(holds: bool) -> u64 {
    if holds { u64::MAX } else { 0 }
}

/// What a result may be.
#[derive(Clone, Copy, Debug)]
pub enum Expected {
    /// These bits, even for a NaN.
    Bits(u64),
    /// These bits, or any quiet NaN if they are a NaN.
    Value(u64),
}

impl Expected {
    /// Whether the bits are acceptable.
    pub fn admits(self, format: Format, actual: u64) -> bool {
        match self {
            Self::Value(raw) if format.is_nan(raw) => {
                format.is_nan(actual) && actual & format.quiet_bit() != 0
            }
            Self::Bits(raw) | Self::Value(raw) => actual == raw & format.ones(),
        }
    }
}

/// Operands, and the result that they should give.
pub type Case = ([u64; 3], Expected);

/// Pairs each input with its computed result.
pub fn computed(inputs: &[[u64; 3]], reference: impl Fn([u64; 3]) -> u64) -> Vec<Case> {
    inputs.iter().map(|&operands| (operands, Expected::Value(reference(operands)))).collect()
}

/// Pairs each input with the result of an operation that only moves bits.
pub fn moved(inputs: &[[u64; 3]], reference: impl Fn([u64; 3]) -> u64) -> Vec<Case> {
    inputs.iter().map(|&operands| (operands, Expected::Bits(reference(operands)))).collect()
}

/// `check!(cases, |a: Float4, b: Int4| expression)`, for up to three operands.
#[macro_export]
macro_rules! check {
    ($cases:expr, |$($operand:ident: $ty:ty),+| $result:expr) => {
        $crate::check::check(
            stringify!($result),
            &$cases,
            |[$($operand,)+ ..]| ($(<$ty as $crate::check::Value>::load($operand),)+),
            #[inline(always)] |($($operand,)+)| $result,
        )
    };
}

/// See [`check!`](crate::check!).
#[track_caller]
pub fn check<Operands, R: Value>(
    what: &str,
    cases: &[Case],
    load: impl Fn(&[Lanes; 3]) -> Operands,
    operation: impl Fn(Operands) -> R + Copy,
) {
    #[dispatch]
    fn inside<Operands, R>(operands: Operands, operation: impl Fn(Operands) -> R) -> R {
        operation(operands)
    }
    let run = |lanes: &[Lanes; 3]| {
        [
            operation(black_box(load(lanes))).store(),
            inside(black_box(load(lanes)), operation).store(),
        ]
    };
    compare(what, std::any::type_name::<Operands>(), cases, R::COUNT, R::LANE, &run);
}

#[track_caller]
fn compare(
    what: &str,
    types: &str,
    cases: &[Case],
    count: usize,
    format: Format,
    run: &dyn Fn(&[Lanes; 3]) -> [Lanes; 2],
) {
    assert!(!cases.is_empty());
    let mut lanes = [[0; 16]; 3];
    for start in (0..cases.len()).step_by(count) {
        let case = |lane: usize| &cases[(start + lane) % cases.len()];
        for (operand, slots) in lanes.iter_mut().enumerate() {
            for (lane, slot) in slots[..count.next_power_of_two()].iter_mut().enumerate() {
                *slot = case(lane).0[operand];
            }
        }
        for (results, place) in run(&lanes).iter().zip(["outside", "inside"]) {
            for (lane, &actual) in results[..count].iter().enumerate() {
                let (operands, expected) = case(lane);
                assert!(
                    expected.admits(format, actual),
                    "{what} on {types}, {place} #[dispatch] on {}: lane {lane} of {operands:X?} is \
                     {actual:X}, not {expected:X?}",
                    Isa::current(),
                );
            }
        }
    }
}

/// A command that starts this test program again. Under an emulator, set `GENTYPE_TEST_RUNNER` to
/// the same words as Cargo's runner.
pub fn this_program() -> Command {
    let program = std::env::current_exe().expect("the test program has a path");
    let runner = std::env::var("GENTYPE_TEST_RUNNER").unwrap_or_default();
    let mut words = runner.split_whitespace().map(OsStr::new).chain([program.as_os_str()]);
    let mut command = Command::new(words.next().expect("the program is a word"));
    command.args(words);
    command
}

/// Runs this test program again on each other instruction set, since a process has only one.
/// With `GENTYPE_ISA` set, only checks that it has taken effect.
pub fn rerun_on_other_instruction_sets() {
    if let Ok(name) = std::env::var("GENTYPE_ISA") {
        return assert_eq!(Isa::current().name(), name);
    }
    assert_eq!(Isa::available().next_back(), Some(Isa::current()));
    for isa in Isa::available().filter(|&isa| isa != Isa::current()) {
        let run = this_program().env("GENTYPE_ISA", isa.name()).output();
        let run = run.expect("the test program starts");
        assert!(run.status.success(), "on {isa}:\n{}", String::from_utf8_lossy(&run.stdout));
    }
}
