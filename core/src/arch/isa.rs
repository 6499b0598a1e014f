//! Asking for, and capping, the instruction set in use.

use core::error::Error;
use core::fmt;
use core::str::FromStr;

use super::target;

/// An instruction set. One is chosen for the whole process, the first time that one is needed.
///
/// Results have the same bits on each, with [a few exceptions](crate). To cap the choice, set the
/// environment variable `GENTYPE_ISA` to a [name](Self::name), or call [`Isa::cap`].
///
/// The variants' numbers may change. To store one, use its name.
///
/// ```
/// println!("running on {}", gentype::Isa::current());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[repr(u32)]
// Each number has the bits of all that it includes, so two numbers have a third in common.
pub enum Isa {
    /// Plain Rust, compiled for the target's baseline. That is SSE2 on x86-64.
    Portable = 0b1,
    /// x86-64 with AVX2, FMA, F16C, BMI1, BMI2, LZCNT and POPCNT.
    Avx2 = 0b11,
    /// `Avx2`, and AVX-512 F, BW, CD, DQ and VL.
    Avx512 = 0b111,
    /// `Avx512`, and its arithmetic on halves.
    Avx512Fp16 = 0b1111,
    /// AArch64 with Advanced SIMD. Builds for it assume that much, so they cannot go lower.
    Neon = 0b01_0001,
    /// `Neon`, and its arithmetic on halves.
    NeonFp16 = 0b11_0001,
    /// An NVIDIA GPU. Only code that runs on one sees this.
    Ptx = 0b100_0001,
    /// WebAssembly with SIMD. A module cannot ask for it at run time, so it takes `-C target-feature=+simd128`.
    Simd128 = 0b1000_0001,
}

impl Isa {
    /// Each comes after those that it includes.
    const ALL: [Self; 8] = [
        Self::Portable,
        Self::Avx2,
        Self::Avx512,
        Self::Avx512Fp16,
        Self::Neon,
        Self::NeonFp16,
        Self::Ptx,
        Self::Simd128,
    ];

    /// The instruction set in use.
    #[inline(always)]
    #[must_use]
    pub fn current() -> Self {
        target::current()
    }

    /// The instruction sets that this program can use on this processor, slowest first.
    ///
    /// A build that turns on processor features for all its code, as `-C target-cpu=native` does,
    /// cannot go below them.
    pub fn available() -> impl DoubleEndedIterator<Item = Self> + Clone {
        let best = target::best();
        Self::ALL.into_iter().filter(move |&isa| best.includes(isa) && isa.includes(target::FLOOR))
    }

    /// Uses nothing beyond `limit` for the rest of the process. Call it first thing in `main`.
    ///
    /// The first cap wins: it makes the choice, and a later one only checks it. `GENTYPE_ISA` is a
    /// cap that comes before `main`, unless it rules out nothing that the processor has.
    ///
    /// The optimiser may drop or move a use of the instruction set. So a cap after one may succeed
    /// in one build and fail in another, and a cap may fail if a use follows it in the same
    /// function once that is inlined. Keeping the work in an `#[inline(never)]` function avoids
    /// that. Either way the result here is true, and the whole process uses one instruction set.
    ///
    /// # Errors
    ///
    /// If a better instruction set is in use already, because some code has needed one or because
    /// the build turns on its features.
    pub fn cap(limit: Self) -> Result<(), CapError> {
        let in_use = target::settle(limit);
        if limit.includes(in_use) { Ok(()) } else { Err(CapError { limit, in_use }) }
    }

    /// The name that `Display` writes and `FromStr` reads: the variant's, in lower case.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
            Self::Avx512Fp16 => "avx512fp16",
            Self::Neon => "neon",
            Self::NeonFp16 => "neonfp16",
            Self::Ptx => "ptx",
            Self::Simd128 => "simd128",
        }
    }

    #[inline(always)]
    pub(crate) const fn includes(self, other: Self) -> bool {
        self as u32 & other as u32 == other as u32
    }
}

impl fmt::Display for Isa {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Isa {
    type Err = ParseIsaError;

    fn from_str(name: &str) -> Result<Self, ParseIsaError> {
        Self::ALL.into_iter().find(|isa| isa.name().eq_ignore_ascii_case(name)).ok_or(ParseIsaError)
    }
}

/// [`Isa::cap`] came too late.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CapError {
    /// The cap that was asked for.
    pub limit: Isa,
    /// The instruction set that stays in use.
    pub in_use: Isa,
}

impl fmt::Display for CapError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { limit, in_use } = self;
        let why = if *in_use == target::FLOOR {
            "this build requires"
        } else {
            "the program already uses"
        };
        write!(f, "cannot cap the instruction set at {limit}: {why} {in_use}")
    }
}

impl Error for CapError {}

/// A name that is not an [`Isa`]'s.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseIsaError;

impl fmt::Display for ParseIsaError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("unknown instruction set; expected one of:")?;
        Isa::ALL.iter().try_for_each(|isa| write!(f, " {isa}"))
    }
}

impl Error for ParseIsaError {}
