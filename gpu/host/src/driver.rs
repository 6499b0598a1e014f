//! Finds NVIDIA's driver, whichever version of CUDA and way of linking cudarc has been built for.

use std::sync::LazyLock;

use cudarc::driver::sys::{self, CUevent, CUresult};
use cudarc::driver::{DriverError, result};
use libloading::Library;

use crate::Error;

type ElapsedTime = unsafe extern "C" fn(*mut f32, CUevent, CUevent) -> CUresult;

struct Driver {
    /// Every driver has this, unlike the successor that cudarc calls when it is built for CUDA 13.
    elapsed_time: ElapsedTime,
    _library: Library,
}

/// cudarc panics where it finds no driver, so this looks first.
static DRIVER: LazyLock<Option<Driver>> = LazyLock::new(|| {
    // The name without a version may be the toolkit's stub, which is only for linking.
    let names = if cfg!(windows) { &["nvcuda.dll"][..] } else { &["libcuda.so.1", "libcuda.so"] };
    // SAFETY: NVIDIA's library is safe to load, and that is the function's type.
    unsafe {
        let library = names.iter().find_map(|name| Library::new(*name).ok())?;
        Some(Driver { elapsed_time: *library.get("cuEventElapsedTime").ok()?, _library: library })
    }
});

pub fn card_count() -> Result<usize, Error> {
    DRIVER.as_ref().ok_or(Error::NoDriver)?;
    match result::init() {
        Err(DriverError(CUresult::CUDA_ERROR_STUB_LIBRARY)) => return Err(Error::NoDriver),
        Err(DriverError(CUresult::CUDA_ERROR_NO_DEVICE)) => return Ok(0),
        other => other?,
    }
    let mut version = 0;
    // SAFETY: it writes one integer.
    unsafe { sys::cuDriverGetVersion(&raw mut version) }.result()?;
    match version as u32 {
        old @ ..12_000 => Err(Error::OldDriver { version: [old / 1000, old % 1000 / 10] }),
        _ => Ok(result::device::get_count()? as usize),
    }
}

/// # Safety
///
/// Both events must be live.
pub unsafe fn milliseconds_between(start: CUevent, end: CUevent) -> Result<f32, Error> {
    let (driver, mut milliseconds) = (DRIVER.as_ref().ok_or(Error::NoDriver)?, 0.0);
    // SAFETY: the caller promises it, and the call writes one float.
    unsafe { (driver.elapsed_time)(&raw mut milliseconds, start, end) }.result()?;
    Ok(milliseconds)
}
