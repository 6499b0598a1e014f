//! Launches kernels.

use std::ffi::CString;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{array, fmt, iter};

use cudarc::driver::sys::CUdevice_attribute::{
    CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_BLOCK,
    CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN,
};
use gentype::__private::kernel::device::{Call, Meaning, Report};
use gentype::kernel::{Device, Fault, MAX_GROUP_SIZE};

use crate::image::Image;
use crate::pieces::{Piece, pieces};
use crate::timer::Timer;
use crate::{Cause, Error, Gpu, Slice, Stop};

/// The limit on a block's third size, which is the same on every card.
const DEEPEST_GROUP: usize = 64;

/// A crate's kernels, loaded on a card by [`Gpu::load`]. A kernel's `launch_on` takes it.
///
/// Threads may share it. Their launches then take turns.
pub struct Module {
    state: Mutex<State>,
    ptx: CString,
    /// Last, so that the context outlives the rest.
    gpu: Gpu,
}

struct State {
    image: Image,
    /// The same with so few registers that any group fits, compiled once one does not.
    frugal_image: Option<Image>,
    timer: Timer,
}

impl Module {
    pub(crate) fn new(gpu: &Gpu, ptx: &str) -> Result<Self, Error> {
        let ptx = CString::new(format!("//\n{ptx}"))
            .map_err(|_| Error::InvalidPtx { log: "it has a zero byte".to_owned() })?;
        gpu.enter()?;
        let state =
            State { image: Image::compile(&ptx, None)?, frugal_image: None, timer: Timer::new()? };
        Ok(Self { state: Mutex::new(state), ptx, gpu: gpu.clone() })
    }

    /// The card that it is on.
    #[must_use]
    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// How long the card has run this module's kernels so far, by its own clock.
    #[must_use]
    pub fn busy_time(&self) -> Duration {
        self.lock().timer.total
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// # Safety
    ///
    /// As for [`Device::run`].
    unsafe fn run_piece(
        &self,
        state: &mut State,
        call: &mut Call,
        piece: Piece,
    ) -> Result<(), Error> {
        let (State { image, frugal_image, timer }, kernel) = (state, call.kernel);
        let (mut plan, size) = (call.plan(piece.first_group), piece.size.map(|size| size as usize));
        let symbol = call.symbol(&plan, size).ok_or(Error::NoSuchInstance { kernel })?;
        let items: usize = size.iter().product();
        let image = match frugal_image {
            _ if items <= image.entry(kernel, symbol)?.most_items => image,
            Some(image) => image,
            None => {
                let registers =
                    self.gpu.limit(CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_BLOCK)? / MAX_GROUP_SIZE;
                frugal_image.insert(Image::compile(&self.ptx, Some(registers))?)
            }
        };
        let rest = call.arguments.iter_mut().map(|words| words.as_mut_ptr().cast());
        let mut arguments = Vec::from_iter(iter::once((&raw mut plan).cast()).chain(rest));
        // A kernel that has not been given just the local memory that it needs only says how much.
        let mut has_asked = false;
        loop {
            let entry = image.entry(kernel, symbol)?;
            // SAFETY: the symbol and the signature tie the entry to these parameters, the timer waits for the end,
            // and the caller promises the rest.
            timer.run(|| unsafe { entry.start(piece, &mut arguments) })?;
            let Some(report) = image.take_report()? else { return Ok(()) };
            let cause = match report.meaning() {
                Meaning::LocalMemory(_) if has_asked => {
                    Cause::Fault(Fault::ArgumentsDiffer { argument: "length" })
                }
                Meaning::LocalMemory(bytes) => {
                    has_asked = true;
                    let entry = image.entry(kernel, symbol)?;
                    let limit =
                        self.gpu.limit(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN)?;
                    let limit = limit - entry.fixed_bytes;
                    if bytes > limit {
                        return Err(Error::LocalMemoryLimit { kernel, bytes, limit });
                    }
                    entry.set_local_bytes(bytes)?;
                    continue;
                }
                Meaning::Panic => Cause::Panic { message: image.read(report.text) },
                Meaning::Index { index, length } => Cause::Index { index, length },
                Meaning::Fault(fault) => Cause::Fault(fault),
            };
            let Report { file, block, thread, place: [line, column], .. } = report;
            return Err(Error::Stopped(Box::new(Stop {
                kernel,
                group: array::from_fn(|axis| piece.first_group[axis] + block[axis] as usize),
                item: thread.map(|id| id as usize),
                location: image.read(file).map(|file| format!("{file}:{line}:{column}")),
                cause,
            })));
        }
    }
}

// SAFETY: `locate` gives elements that the card holds for as long as the slice is borrowed, and
// `run` returns only once the card has finished.
unsafe impl Device for Module {
    type Slice<T> = Slice<T>;
    type Error = Error;

    fn locate<T>(&self, slice: &Slice<T>) -> Result<(u64, usize), Error> {
        self.gpu.check_owner(slice).map(|()| (slice.address(), slice.len()))
    }

    unsafe fn run(&self, mut call: Call) -> Result<(), Error> {
        let (kernel, [.., depth]) = (call.kernel, call.local_size());
        if depth > DEEPEST_GROUP {
            return Err(Error::GroupTooDeep { kernel, depth, limit: DEEPEST_GROUP });
        }
        self.gpu.enter()?;
        let mut state = self.lock();
        let (symbol, signature) = call.signature().ok_or(Error::NoSuchInstance { kernel })?;
        if state.image.signature(kernel, symbol)? != signature {
            return Err(Error::BuiltDifferently { kernel });
        }
        for piece in pieces(call.global_size(), call.local_size()) {
            // SAFETY: the caller promises it.
            unsafe { self.run_piece(&mut state, &mut call, piece) }?;
        }
        Ok(())
    }
}

impl Drop for Module {
    fn drop(&mut self) {
        // For the drops of the state. If the card has failed, they fail harmlessly.
        let _ = self.gpu.enter();
    }
}

impl fmt::Debug for Module {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Module").field("gpu", &self.gpu).finish_non_exhaustive()
    }
}
