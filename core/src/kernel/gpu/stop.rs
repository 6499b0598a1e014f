//! Ends a thread that has faulted, and leaves word for the host.
//!
//! A trap would cost the program all its buffers. Nothing is formatted here, because the registers
//! that formatting needs would count against every kernel.

use core::panic::Location;
use core::sync::atomic::{AtomicU32, Ordering};

use crate::arch::target::threads::{exit, ids_afresh, sizes_afresh};
use crate::kernel::Fault;
use crate::kernel::device::{Cause, Report, Text};

/// The host finds it by this name, and clears it.
#[unsafe(export_name = "gentype_report")]
static mut REPORT: Report = Report::EMPTY;

/// Only the first report is kept, until the host has read it.
#[inline(always)]
fn report(
    cause: Cause,
    location: Option<&Location<'_>>,
    text: Option<&str>,
    numbers: [usize; 6],
) -> ! {
    // SAFETY: threads reach the cause only by this atomic, and only the one that sets it goes on.
    unsafe {
        let claim = AtomicU32::from_ptr(&raw mut REPORT.cause);
        if claim.compare_exchange(0, cause as u32, Ordering::Relaxed, Ordering::Relaxed).is_ok() {
            REPORT.numbers = numbers;
            REPORT.text = Text::of(text);
            (REPORT.culprit.block, REPORT.culprit.thread) = ids_afresh();
            (REPORT.culprit.blocks, REPORT.culprit.threads) = sizes_afresh();
            REPORT.place = location.map_or([0; 2], |at| [at.line(), at.column()]);
            REPORT.file = Text::of(location.map(Location::file));
        }
    }
    exit()
}

/// Inlined, since a fault is too large to pass in registers.
#[inline(always)]
#[track_caller]
pub fn stop(fault: Fault) -> ! {
    let (cause, numbers) = Cause::of(fault);
    report(cause, Some(Location::caller()), None, numbers)
}

#[cold]
#[inline(never)]
#[track_caller]
pub fn out_of_bounds(index: usize, length: usize) -> ! {
    report(Cause::Index, Some(Location::caller()), None, [index, length, 0, 0, 0, 0])
}

#[cold]
#[inline(never)]
pub fn ask_for_local_memory(bytes: usize) -> ! {
    report(Cause::LocalMemory, None, None, [bytes, 0, 0, 0, 0, 0])
}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo<'_>) -> ! {
    report(Cause::Panic, info.location(), info.message().as_str(), [0; 6])
}
