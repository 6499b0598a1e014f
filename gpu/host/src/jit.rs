//! Has the driver turn PTX into code for the card that has been entered.

use std::ffi::{CStr, c_void};
use std::ptr::{null_mut, without_provenance_mut};

use cudarc::driver::DriverError;
use cudarc::driver::sys::{self, CUjit_option, CUjitInputType, CUmodule};

use crate::Error;

/// Kernels are inlined, so few modules have this many functions. Compiled as a whole, one with two
/// thousand took over ten minutes; function by function, twenty seconds.
const MANY_FUNCTIONS: usize = 256;

#[derive(Default)]
struct Options {
    names: Vec<CUjit_option>,
    values: Vec<*mut c_void>,
}

impl Options {
    fn add(&mut self, name: CUjit_option, value: *mut c_void) {
        self.names.push(name);
        self.values.push(value);
    }

    fn parts(&mut self) -> (u32, *mut CUjit_option, *mut *mut c_void) {
        (self.names.len() as u32, self.names.as_mut_ptr(), self.values.as_mut_ptr())
    }
}

/// The text must begin with a comment, or the driver could take it for a binary and read past it.
pub fn compile(ptx: &CStr, most_registers: Option<usize>) -> Result<CUmodule, Error> {
    assert!(ptx.to_bytes().starts_with(b"//"));
    let (mut log, mut options) = ([0u8; 4096], Options::default());
    options.add(CUjit_option::CU_JIT_ERROR_LOG_BUFFER, log.as_mut_ptr().cast());
    options
        .add(CUjit_option::CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES, without_provenance_mut(log.len()));
    if let Some(count) = most_registers {
        options.add(CUjit_option::CU_JIT_MAX_REGISTERS, without_provenance_mut(count));
    }
    let functions =
        ptx.to_bytes().split(|&byte| byte == b'\n').filter(|line| line.starts_with(b".func"));
    let load = if functions.count() < MANY_FUNCTIONS { as_a_whole } else { by_function };
    // SAFETY: it is text, and the log outlives the call.
    unsafe { load(ptx, &mut options) }.map_err(|error| {
        match CStr::from_bytes_until_nul(&log).unwrap_or_default().to_string_lossy().trim_end() {
            "" => error.into(),
            log => Error::InvalidPtx { log: log.to_owned() },
        }
    })
}

/// # Safety
///
/// The driver must take `ptx` for text, and each option must have a valid value.
unsafe fn as_a_whole(ptx: &CStr, options: &mut Options) -> Result<CUmodule, DriverError> {
    let (mut module, (count, names, values)) = (null_mut(), options.parts());
    // SAFETY: the caller promises it.
    unsafe { sys::cuModuleLoadDataEx(&raw mut module, ptx.as_ptr().cast(), count, names, values) }
        .result()?;
    Ok(module)
}

/// # Safety
///
/// Each option must have a valid value.
unsafe fn by_function(ptx: &CStr, options: &mut Options) -> Result<CUmodule, DriverError> {
    let (mut linker, mut binary, mut module, mut bytes) = (null_mut(), null_mut(), null_mut(), 0);
    let (text, length) = (ptx.as_ptr().cast_mut().cast(), ptx.to_bytes_with_nul().len());
    let ((count, names, values), kind) = (options.parts(), CUjitInputType::CU_JIT_INPUT_PTX);
    // SAFETY: the options outlive the linker, which only reads the text, and owns the binary until
    // that has been loaded.
    unsafe {
        sys::cuLinkCreate_v2(count, names, values, &raw mut linker).result()?;
        let outcome = sys::cuLinkAddData_v2(
            linker,
            kind,
            text,
            length,
            c"kernels".as_ptr(),
            0,
            null_mut(),
            null_mut(),
        )
        .result()
        .and_then(|()| sys::cuLinkComplete(linker, &raw mut binary, &raw mut bytes).result())
        .and_then(|()| sys::cuModuleLoadData(&raw mut module, binary).result());
        let _ = sys::cuLinkDestroy(linker);
        outcome.map(|()| module)
    }
}
