//! PTX that the driver has compiled.

use std::collections::btree_map::Entry as Slot;
use std::collections::{BTreeMap, HashMap};
use std::ffi::{CStr, CString, c_void};
use std::sync::Arc;

use cudarc::driver::sys::{self, CUfunction_attribute as Attribute, CUresult};
use cudarc::driver::{CudaStream, DriverError, result};
use gentype::__private::kernel::device::{Description, Report, Text};

use crate::Error;
use crate::pieces::Piece;

/// Its context must have been entered for every call, and its launches must end before the drop.
pub struct Image {
    module: sys::CUmodule,
    /// All its launches are on this, since they share the report.
    stream: Arc<CudaStream>,
    /// The address of the module's report.
    report: u64,
    /// Every launch looks in these two, and comparing a few names is quicker than hashing one.
    entries: BTreeMap<&'static str, Entry>,
    descriptions: BTreeMap<&'static str, Description>,
}

// SAFETY: any thread may use the driver's handles.
unsafe impl Send for Image {}

pub struct Entry {
    function: sys::CUfunction,
    stream: sys::CUstream,
    /// The largest group that there are registers for.
    pub most_items: usize,
    /// The shared memory that the collectives take.
    pub fixed_bytes: usize,
    /// The local memory that the kernel last asked for.
    pub local_bytes: u32,
    /// The most that it has asked for.
    allowed_bytes: u32,
    /// What it needed in earlier launches, by the inputs that decide that.
    pub known_bytes: HashMap<Vec<u64>, u32>,
}

impl Image {
    pub fn compile(
        ptx: &CStr,
        most_registers: Option<usize>,
        stream: &Arc<CudaStream>,
    ) -> Result<Self, Error> {
        let mut image = Self {
            module: crate::jit::compile(ptx, most_registers)?,
            stream: Arc::clone(stream),
            report: 0,
            entries: BTreeMap::new(),
            descriptions: BTreeMap::new(),
        };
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
            other => other?,
        };
        let get = |attribute| {
            // SAFETY: so is its function.
            unsafe { result::function::get_function_attribute(function, attribute) }
        };
        Ok(slot.insert(Entry {
            function,
            most_items: get(Attribute::CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK)? as usize,
            fixed_bytes: get(Attribute::CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES)? as usize,
            stream: self.stream.cu_stream(),
            local_bytes: 0,
            allowed_bytes: 0,
            known_bytes: HashMap::new(),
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
            other => {
                other.result()?;
                Ok((bytes == size_of::<T>()).then_some(address))
            }
        }
    }

    /// Copies from the card once the stream has finished.
    ///
    /// # Safety
    ///
    /// Any bits must be a `T`.
    unsafe fn read<T>(&self, address: u64, to: &mut [T]) -> Result<(), Error> {
        let stream = self.stream.cu_stream();
        // SAFETY: the driver refuses an address that is not the card's, and the copy ends here.
        unsafe {
            result::memcpy_dtoh_async(to, address, stream)?;
            Ok(result::stream::synchronize(stream)?)
        }
    }

    pub fn description(
        &mut self,
        kernel: &'static str,
        symbol: &'static str,
    ) -> Result<Description, Error> {
        if let Some(&known) = self.descriptions.get(symbol) {
            return Ok(known);
        }
        let name = CString::new(symbol).unwrap_or_default();
        let address = self.find::<Description>(&name)?.ok_or(Error::NoSuchKernel { kernel })?;
        let mut value = [Description::default()];
        // SAFETY: any bits are a description.
        unsafe { self.read(address, &mut value) }?;
        Ok(*self.descriptions.entry(symbol).or_insert(value[0]))
    }

    /// Waits for the stream, and gives the report that a thread has left, if one has. It is cleared.
    pub fn take_report(&mut self) -> Result<Option<Report>, Error> {
        let mut report = [Report::EMPTY];
        // SAFETY: any bits are a report.
        unsafe { self.read(self.report, &mut report) }?;
        if report[0].cause == 0 {
            return Ok(None);
        }
        let stream = self.stream.cu_stream();
        // SAFETY: no launch is using the report, and an empty one is all zeros.
        unsafe { result::memset_d8_async(self.report, 0, size_of::<Report>(), stream) }?;
        Ok(Some(report[0]))
    }

    /// A string that a report names, which is a constant of the module.
    pub fn text(&self, text: Text) -> Option<String> {
        const LONGEST: u64 = 4096;
        if text.address == 0 {
            return None;
        }
        let mut bytes = vec![0u8; text.length.min(LONGEST) as usize];
        // SAFETY: any bits are a byte.
        unsafe { self.read(text.address, &mut bytes) }.ok()?;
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
    pub fn set_local_bytes(&mut self, bytes: u32) -> Result<(), Error> {
        if bytes > self.allowed_bytes {
            let name = Attribute::CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES;
            // SAFETY: the function is live.
            unsafe { result::function::set_function_attribute(self.function, name, bytes as i32) }?;
            self.allowed_bytes = bytes;
        }
        self.local_bytes = bytes;
        Ok(())
    }

    /// # Safety
    ///
    /// Each argument must point to a value of the entry's parameter, and the kernel must be sound
    /// to run on them until the stream has finished.
    pub unsafe fn start(&self, piece: Piece, arguments: &mut [*mut c_void]) -> Result<(), Error> {
        let (groups, size, bytes) = (piece.groups.into(), piece.size.into(), self.local_bytes);
        // SAFETY: the image keeps the stream alive, and the caller promises the rest.
        unsafe {
            result::launch_kernel(self.function, groups, size, bytes, self.stream, arguments)
        }?;
        Ok(())
    }
}
