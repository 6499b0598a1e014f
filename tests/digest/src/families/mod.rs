//! The families, and their pinned digests.

mod across_lanes;
mod conversions;
mod floats;
mod integers;
pub mod operators;
mod relational;
mod whole_vectors;

use crate::recorder::{Part, Recorder, absorb};
use crate::widths::Widths;

/// Built-ins that share a digest.
pub struct Family {
    /// The name.
    pub name: &'static str,
    /// What [`digest`](Self::digest) must give.
    pub pinned: u64,
    run: fn(Recorder),
}

impl Family {
    pub(crate) const fn new(name: &'static str, run: fn(Recorder), pinned: u64) -> Self {
        Self { name, pinned, run }
    }

    /// Runs the family's functions, and sums up all their results.
    pub fn digest(&self) -> u64 {
        let mut digest = 0;
        self.each_part(|part| digest = absorb(digest, part.digest));
        digest
    }

    /// Gives each function's own digest, for finding the one that differs.
    pub fn each_part(&self, mut visit: impl FnMut(Part)) {
        (self.run)(&mut visit);
    }
}

/// Change a digest only to what a build gives whose reference tests all pass.
pub const fn all<W: Widths>() -> [Family; 14] {
    [
        Family::new("operators", operators::operators::<W>, 0xD894_4883_7C36_2FF7),
        Family::new("relational", relational::relational::<W>, 0xECD6_9C1F_AFA7_7CBD),
        Family::new("integer", integers::integer::<W>, 0x002E_A7FE_11D5_72A2),
        Family::new("conversions", conversions::conversions::<W>, 0x42D5_88A1_8BA8_4EAE),
        Family::new("rounding", floats::rounding::<W>, 0xB610_B409_C103_B05A),
        Family::new("common", floats::common::<W>, 0xD903_B3B0_6E05_286D),
        Family::new("exact math", floats::exact_math::<W>, 0xB4CF_9B33_2E2F_E018),
        Family::new("approximate math", floats::approximate_math::<W>, 0x4747_6CAE_67FB_F952),
        Family::new("rounded math", floats::rounded_math::<W>, 0x203A_1EC6_FEB4_A430),
        Family::new("intrinsics", floats::intrinsics::<W>, 0xF7D8_E3B0_EB4B_5B84),
        Family::new("geometric", whole_vectors::geometric, 0x6EC7_B2EC_9DF6_3362),
        Family::new("lanes", whole_vectors::lanes, 0xA5E7_6FD4_ADED_B7A2),
        Family::new("slices", whole_vectors::slices, 0x9A57_B900_2E77_DB1A),
        Family::new("across lanes", across_lanes::across_lanes, 0xA9F3_2C74_B5D4_7D52),
    ]
}
