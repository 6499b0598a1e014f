//! PTX that the driver has compiled.

use std::collections::HashMap;
use std::collections::hash_map::Entry as Slot;
use std::ffi::{CStr, CString, c_void};

use cudarc::driver::sys::{self, CUfunction_attribute as Attribute, CUresult};
use cudarc::driver::{DriverError, result};
use gentype::__private::kernel::device::{Report, Text};

use crate::Error;
use crate::pieces::Piece;

/// Its card must have been entered for every call, and for the drop.
pub struct Image {
    module: sys::CUmodule,
    /// The address of the module's report.
    report: u64,
    entries: HashMap<&'static str, Entry>,
    signatures: HashMap<&'static str, u64>,
}

// SAFETY: any thread may use the driver's handles.
unsafe impl Send for Image {}

pub struct Entry {
    function: sys::CUfunction,
    /// The largest group that there are registers for.
    pub most_items: usize,
    /// The shared memory that the collectives take.
    pub fixed_bytes: usize,
    /// The local memory that the kernel last asked for.
    local_bytes: u32,
}

impl Image {
    pub fn compile(ptx: &CStr, most_registers: Option<usize>) -> Result<Self, Error> {
        let module = crate::jit::compile(ptx, most_registers)?;
        let mut image =
            Self { module, report: 0, entries: HashMap::new(), signatures: HashMap::new() };
        let foreign = || Error::InvalidPtx {
            log: "it was not built with this version of gentype".to_owned(),
        };
        image.report = image.find::<Report>(c"gentype_report")?.ok_or_else(foreign)?;
        Ok(image)
    }

    pub fn entry(
        &mut self,
        kernel: &'static str,
        symbol: &'static str,
    ) -> Result<&mut Entry, Error> {
        let slot = match self.entries.entry(symbol) {
            Slot::Occupied(slot) => return Ok(slot.into_mut()),
            Slot::Vacant(slot) => slot,
        };
        let name = CString::new(symbol).map_err(|_| Error::NoSuchKernel { kernel })?;
        // SAFETY: the module is live.
        let function = match unsafe { result::module::get_function(self.module, name) } {
            Err(DriverError(CUresult::CUDA_ERROR_NOT_FOUND)) => {
                return Err(Error::NoSuchKernel { kernel });
            }
            other => other.map_err(Error::driver)?,
        };
        let get = |attribute| {
            // SAFETY: so is its function.
            unsafe { result::function::get_function_attribute(function, attribute) }
                .map_err(Error::driver)
        };
        Ok(slot.insert(Entry {
            function,
            most_items: get(Attribute::CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK)? as usize,
            fixed_bytes: get(Attribute::CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES)? as usize,
            local_bytes: 0,
        }))
    }

    /// The address of a variable of the module, if it has one of this name and type.
    fn find<T>(&self, name: &CStr) -> Result<Option<u64>, Error> {
        let (mut address, mut bytes) = (0, 0);
        // SAFETY: the module is live, and the call writes those two.
        match unsafe {
            sys::cuModuleGetGlobal_v2(&raw mut address, &raw mut bytes, self.module, name.as_ptr())
        } {
            CUresult::CUDA_ERROR_NOT_FOUND => Ok(None),
            other => other
                .result()
                .map(|()| (bytes == size_of::<T>()).then_some(address))
                .map_err(Error::driver),
        }
    }

    pub fn signature(&mut self, kernel: &'static str, symbol: &'static str) -> Result<u64, Error> {
        if let Some(&known) = self.signatures.get(symbol) {
            return Ok(known);
        }
        let name = CString::new(symbol).unwrap_or_default();
        let (address, mut value) =
            (self.find::<u64>(&name)?.ok_or(Error::NoSuchKernel { kernel })?, [0]);
        // SAFETY: the card has a `u64` there.
        unsafe { result::memcpy_dtoh_sync(&mut value, address) }.map_err(Error::driver)?;
        Ok(*self.signatures.entry(symbol).or_insert(value[0]))
    }

    /// The report that a thread has left, if one has. It is cleared.
    pub fn take_report(&mut self) -> Result<Option<Report>, Error> {
        let address = self.report;
        let mut report = [Report::EMPTY];
        // SAFETY: the card has that many bytes there, and any bits are a report.
        unsafe { result::memcpy_dtoh_sync(&mut report, address) }.map_err(Error::driver)?;
        if report[0].cause == 0 {
            return Ok(None);
        }
        // SAFETY: the same place, which no launch is using.
        unsafe { result::memcpy_htod_sync(address, &[Report::EMPTY]) }.map_err(Error::driver)?;
        Ok(Some(report[0]))
    }

    /// A string that a report names, which is a constant of the module.
    pub fn read(&self, text: Text) -> Option<String> {
        const LONGEST: u64 = 4096;
        if text.address == 0 {
            return None;
        }
        let mut bytes = vec![0u8; text.length.min(LONGEST) as usize];
        // SAFETY: the driver refuses an address that is not the card's.
        unsafe { result::memcpy_dtoh_sync(&mut bytes, text.address) }.ok()?;
        Some(String::from_utf8_lossy(&bytes).into_owned())
    }
}

impl Drop for Image {
    fn drop(&mut self) {
        // SAFETY: this owns the module, and every launch has ended.
        let _ = unsafe { result::module::unload(self.module) };
    }
}

impl Entry {
    /// `bytes` must be within the card's limit.
    pub fn set_local_bytes(&mut self, bytes: usize) -> Result<(), Error> {
        let attribute = Attribute::CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES;
        // SAFETY: the function is live.
        unsafe { result::function::set_function_attribute(self.function, attribute, bytes as i32) }
            .map_err(Error::driver)?;
        self.local_bytes = bytes as u32;
        Ok(())
    }

    /// # Safety
    ///
    /// Each argument must point to a value of the entry's parameter, and the kernel must be sound
    /// to run on them until the default stream has finished.
    pub unsafe fn start(&self, piece: Piece, arguments: &mut [*mut c_void]) -> Result<(), Error> {
        let (groups, size, stream) =
            (piece.groups.into(), piece.size.into(), result::stream::null());
        // SAFETY: the caller promises it.
        unsafe {
            result::launch_kernel(self.function, groups, size, self.local_bytes, stream, arguments)
        }
        .map_err(Error::driver)
    }
}
