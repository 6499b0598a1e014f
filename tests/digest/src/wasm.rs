//! The entry point that `run.mjs` calls.

use crate::SUITES;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Reads the two strings, and nothing else.
    fn report(
        family: *const u8,
        family_length: usize,
        widths: *const u8,
        widths_length: usize,
        digest: u64,
        pinned: u64,
    );
}

fn tell(name: &str, widths: &str, digest: u64, pinned: u64) {
    // SAFETY: each pointer comes with its string's length.
    unsafe { report(name.as_ptr(), name.len(), widths.as_ptr(), widths.len(), digest, pinned) };
}

#[unsafe(no_mangle)]
extern "C" fn report_digests() {
    for suite in SUITES {
        for family in suite.families {
            tell(family.name, suite.widths, family.digest(), family.pinned);
        }
    }
    #[cfg(feature = "std")]
    tell("a large launch", "scalar", crate::large_launch::sum(), crate::large_launch::EXPECTED_SUM);
}

#[cfg(not(feature = "std"))]
#[panic_handler]
fn trap(_: &core::panic::PanicInfo) -> ! {
    core::arch::wasm32::unreachable()
}
