//! A checked launch, ready for a GPU.

use core::mem::MaybeUninit;
use core::ptr::copy_nonoverlapping;
use std::vec::Vec;

use super::{Parameter, Plan, USUAL_ITEMS, signature};
use crate::kernel::range::Geometry;
use crate::kernel::{Fault, Grid, LaunchError};

/// Kernels that are loaded on a GPU: what a kernel's `launch_on` takes.
///
/// # Safety
///
/// Only `gentype_gpu::Module` may implement it. What it needs of an implementation is not stable.
pub unsafe trait Device {
    /// Elements in the card's memory.
    type Slice<T>: ?Sized;

    /// Why a launch failed.
    type Error: From<LaunchError>;

    /// The address of the first element, and the number of them.
    #[doc(hidden)]
    fn locate<T>(&self, slice: &Self::Slice<T>) -> Result<(u64, usize), Self::Error>;

    /// # Safety
    ///
    /// As for `launch_on`, and the call's buffers must still be borrowed.
    #[doc(hidden)]
    unsafe fn run(&self, call: Call) -> Result<(), Self::Error>;
}

/// Whether two functions are the same instance of a generic one.
pub fn is_instance<A, B>(_: A, _: B) -> bool {
    typeid::of::<A>() == typeid::of::<B>()
}

pub struct Call {
    pub kernel: &'static str,
    parameters: Vec<Parameter>,
    /// The entry's arguments after the plan.
    pub arguments: Vec<Vec<MaybeUninit<u64>>>,
    /// The names of the general entry, the usual one and the signature, if the instance is listed.
    symbols: Option<[&'static str; 3]>,
    required: Option<[usize; 3]>,
    geometry: Geometry,
}

type Buffer = (u64, usize);

impl Call {
    pub fn new(
        kernel: &'static str,
        symbols: Option<[&'static str; 3]>,
        grid: Grid,
        required: Option<[usize; 3]>,
    ) -> Result<Self, LaunchError> {
        let geometry = grid.check(required).map_err(|fault| LaunchError::refused(kernel, fault))?;
        Ok(Self {
            kernel,
            parameters: Vec::new(),
            arguments: Vec::new(),
            symbols,
            required,
            geometry,
        })
    }

    #[must_use]
    pub fn global_size(&self) -> [usize; 3] {
        self.geometry.global
    }

    #[must_use]
    pub fn local_size(&self) -> [usize; 3] {
        self.geometry.local
    }

    #[must_use]
    pub fn plan(&self, first_group: [usize; 3]) -> Plan {
        Plan { geometry: self.geometry, first_group }
    }

    /// The name of a constant of the module, and the value that it must have.
    #[must_use]
    pub fn signature(&self) -> Option<(&'static str, u64)> {
        Some((self.symbols?[2], signature(&self.parameters, self.required)))
    }

    /// The entry for a launch with this plan, whose groups have this size.
    #[must_use]
    pub fn symbol(&self, plan: &Plan, size: [usize; 3]) -> Option<&'static str> {
        let usual = Plan::usual_size(self.required);
        let is_usual = usual == Some(size)
            && plan.as_usual(size) == *plan
            && self.geometry.item_count <= USUAL_ITEMS;
        Some(self.symbols?[usize::from(is_usual)])
    }

    /// Passes a value's bytes. The entry would not have compiled if they held a pointer.
    pub fn value<T: ?Sized>(&mut self, value: &T) {
        let bytes = size_of_val(value);
        self.parameters.push(Parameter {
            size: bytes,
            alignment: align_of_val(value),
            passed_bytes: 0,
        });
        let mut words = std::vec![MaybeUninit::new(0u64); bytes / 8 + 1];
        // SAFETY: both have that many bytes, and the words may hold uninitialised ones.
        unsafe {
            copy_nonoverlapping((&raw const *value).cast::<u8>(), words.as_mut_ptr().cast(), bytes);
        }
        self.arguments.push(words);
    }

    fn buffer<T>(&mut self, first: u64, size: Result<usize, Fault>) -> Result<(), LaunchError> {
        let size = size.map_err(|fault| LaunchError::refused(self.kernel, fault))?;
        self.parameters.push(Parameter::buffer::<T>());
        self.arguments.extend([first, size as u64].map(|word| std::vec![MaybeUninit::new(word)]));
        Ok(())
    }

    pub fn shared<T>(&mut self, _: &str, (first, length): Buffer) -> Result<(), LaunchError> {
        self.buffer::<T>(first, Ok(length))
    }

    pub fn global<T>(&mut self, _: &str, (first, length): Buffer) -> Result<(), LaunchError> {
        self.buffer::<T>(first, Ok(length))
    }

    pub fn elements<T>(
        &mut self,
        name: &'static str,
        (first, length): Buffer,
    ) -> Result<(), LaunchError> {
        self.buffer::<T>(first, self.geometry.one_for_each_item(name, length))
    }

    pub fn item_chunks<T>(
        &mut self,
        name: &'static str,
        (first, length): Buffer,
    ) -> Result<(), LaunchError> {
        self.buffer::<T>(first, self.geometry.chunk_of_item(name, length))
    }

    pub fn group_chunks<T>(
        &mut self,
        name: &'static str,
        (first, length): Buffer,
    ) -> Result<(), LaunchError> {
        self.buffer::<T>(first, self.geometry.chunk_of_group(name, length))
    }
}
