//! Starts kernels on one stream, and collects their faults. Modules and queues are built on this.

use std::array;
use std::collections::BTreeSet;
use std::ffi::{CStr, c_void};
use std::sync::Arc;

use cudarc::driver::CudaStream;
use cudarc::driver::sys::CUdevice_attribute::{
    CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_BLOCK,
    CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN,
};
use gentype::__private::kernel::device::{Call, Culprit, Description, Instance, Meaning, Report};
use gentype::kernel::{Fault, MAX_GROUP_SIZE};

use crate::context::{Context, StreamInUse};
use crate::image::Image;
use crate::pieces::{Piece, pieces};
use crate::timer::Timer;
use crate::{Cause, Error, Stop};

/// The limit on a block's third size, which is the same on every card.
const DEEPEST_GROUP: usize = 64;
/// So that a kernel whose sizes never repeat does not fill the host's memory.
const MOST_KNOWN_SIZES: usize = 4096;

/// A kernel's name, and the part of its range that one launch of CUDA's has.
type Launch = (&'static str, Piece);

pub struct Launcher {
    /// The second has so few registers that any group fits, and is compiled once one does not.
    images: Vec<Image>,
    /// With one, every launch waits and is timed. Its stream must then be the default one.
    pub timer: Option<Timer>,
    /// What may have left a report that has not been read.
    started: BTreeSet<Launch>,
    /// The first fault since the last wait.
    stop: Option<Box<Stop>>,
    ptx: Arc<CStr>,
    stream: StreamInUse,
    /// Last, so that it outlives the rest.
    context: Context,
}

impl Launcher {
    pub fn new(
        context: &Context,
        ptx: &Arc<CStr>,
        stream: &Arc<CudaStream>,
    ) -> Result<Self, Error> {
        context.enter()?;
        Ok(Self {
            images: vec![Image::compile(ptx, None, stream)?],
            timer: None,
            started: BTreeSet::new(),
            stop: None,
            ptx: Arc::clone(ptx),
            stream: StreamInUse::new(stream),
            context: context.clone(),
        })
    }

    /// # Safety
    ///
    /// As for `launch_on`, until the stream has finished. The context must have been entered.
    pub unsafe fn start(&mut self, call: &Call) -> Result<(), Error> {
        let (kernel, [.., depth]) = (call.kernel, call.local_size());
        if depth > DEEPEST_GROUP {
            return Err(Error::GroupTooDeep { kernel, depth, limit: DEEPEST_GROUP });
        }
        let instance = call.instance.ok_or(Error::NoSuchInstance { kernel })?;
        let description = self.images[0].description(kernel, instance.description)?;
        if description.signature != instance.signature {
            return Err(Error::BuiltDifferently { kernel });
        }
        pieces(call.global_size(), call.local_size()).try_for_each(|piece| {
            // SAFETY: the signature ties the instance to these arguments. The caller promises the rest.
            unsafe { self.start_piece(call, instance, description, piece) }
        })
    }

    /// Waits for the launches so far, and gives the first fault since the last wait.
    pub fn wait(&mut self) -> Result<(), Error> {
        self.context.enter()?;
        self.collect()?;
        self.stop.take().map_or(Ok(()), |stop| Err(Error::Stopped(stop)))
    }

    /// # Safety
    ///
    /// As for [`start`](Self::start), and the instance must take the call's arguments.
    unsafe fn start_piece(
        &mut self,
        call: &Call,
        instance: Instance,
        Description { dimensions, local_memory, .. }: Description,
        piece: Piece,
    ) -> Result<(), Error> {
        let (plan, size) = (call.plan(piece.first_group), piece.size.map(|size| size as usize));
        let is_usual = call.is_usual(&plan, size, dimensions);
        let symbol = if is_usual { instance.usual_entry } else { instance.general_entry };
        let (kernel, mut arguments) = (call.kernel, call.pointers(&plan));
        let (mut image, mut entry) = (0, self.images[0].entry(kernel, symbol)?);
        if size.iter().product::<usize>() > entry.most_items {
            image = self.image_with_few_registers()?;
            entry = self.images[image].entry(kernel, symbol)?;
        }
        let (inputs, known_bytes) = if local_memory.array_count == 0 {
            (None, Some(0))
        } else {
            // SAFETY: it is the description of the instance, which takes these arguments.
            let inputs = unsafe { call.inputs_of(local_memory, size) };
            let known_bytes = inputs.as_ref().and_then(|key| entry.known_bytes.get(key).copied());
            (inputs, known_bytes)
        };
        if let Some(bytes) = known_bytes {
            entry.set_local_bytes(bytes)?;
            if self.timer.is_none() {
                // SAFETY: the caller promises it.
                unsafe { entry.start(piece, &mut arguments) }?;
                self.started.insert((kernel, piece));
                return Ok(());
            }
        }
        // SAFETY: the caller promises it.
        let bytes = unsafe { self.run(image, symbol, (kernel, piece), &mut arguments) }?;
        if let (Some(inputs), Some(bytes), None) = (inputs, bytes, known_bytes) {
            let known = &mut self.images[image].entry(kernel, symbol)?.known_bytes;
            if known.len() == MOST_KNOWN_SIZES {
                known.clear();
            }
            known.insert(inputs, bytes);
        }
        Ok(())
    }

    /// The index of an image that any group fits.
    fn image_with_few_registers(&mut self) -> Result<usize, Error> {
        if self.images.len() == 1 {
            let registers = self.context.limit(CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_BLOCK)?;
            let most_registers = Some(registers / MAX_GROUP_SIZE);
            self.images.push(Image::compile(&self.ptx, most_registers, self.stream.stream())?);
        }
        Ok(1)
    }

    /// Launches and waits. Unless an item stops, it gives the local memory that the kernel needed.
    ///
    /// A kernel that has not been given just that much only says how much, and is launched again.
    ///
    /// # Safety
    ///
    /// As for [`Entry::start`](crate::image::Entry::start).
    unsafe fn run(
        &mut self,
        image: usize,
        symbol: &'static str,
        launch @ (kernel, piece): Launch,
        arguments: &mut [*mut c_void],
    ) -> Result<Option<u32>, Error> {
        self.collect()?;
        let (image, mut has_asked) = (&mut self.images[image], false);
        loop {
            let entry = image.entry(kernel, symbol)?;
            let (given_bytes, fixed_bytes) = (entry.local_bytes, entry.fixed_bytes);
            // SAFETY: the caller promises it.
            let mut start = || unsafe { entry.start(piece, arguments) };
            match &mut self.timer {
                Some(timer) => timer.run(start)?,
                None => start()?,
            }
            let Some(report) = image.take_report()? else { return Ok(Some(given_bytes)) };
            let (Meaning::LocalMemory(bytes), false) = (report.meaning(), has_asked) else {
                self.stop = self.stop.take().or_else(|| explain(image, &report, &[launch].into()));
                return Ok(None);
            };
            let limit =
                self.context.limit(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN)?;
            let limit = limit - fixed_bytes;
            if bytes > limit {
                return Err(Error::LocalMemoryLimit { kernel, bytes, limit });
            }
            image.entry(kernel, symbol)?.set_local_bytes(bytes as u32)?;
            has_asked = true;
        }
    }

    /// Waits for what has been started, and keeps the first fault.
    fn collect(&mut self) -> Result<(), Error> {
        if self.started.is_empty() {
            return Ok(());
        }
        for image in &mut self.images {
            if let Some(report) = image.take_report()? {
                self.stop = self.stop.take().or_else(|| explain(image, &report, &self.started));
            }
        }
        self.started.clear();
        Ok(())
    }
}

impl Drop for Launcher {
    fn drop(&mut self) {
        // For the drops of the images. If the card has failed, they fail harmlessly.
        let _ = self.context.wait_for(self.stream.stream());
    }
}

/// What a report from one of these launches means. Only their sizes tell them apart.
fn explain(image: &Image, report: &Report, launches: &BTreeSet<Launch>) -> Option<Box<Stop>> {
    let Report { file, text, culprit, place: [line, column], .. } = *report;
    let Culprit { block, thread, blocks, threads } = culprit;
    let alike =
        launches.iter().filter(|(_, piece)| (piece.groups, piece.size) == (blocks, threads));
    let mut suspects = alike.map(|&(kernel, piece)| {
        (kernel, array::from_fn(|axis| piece.first_group[axis] + block[axis] as usize))
    });
    let (kernel, group) = suspects.next()?;
    Some(Box::new(Stop {
        kernel,
        group,
        item: thread.map(|id| id as usize),
        location: image.text(file).map(|file| format!("{file}:{line}:{column}")),
        cause: match report.meaning() {
            Meaning::LocalMemory(_) => Cause::Fault(Fault::ArgumentsDiffer { argument: "length" }),
            Meaning::Panic => Cause::Panic { message: image.text(text) },
            Meaning::Index { index, length } => Cause::Index { index, length },
            Meaning::Fault(fault) => Cause::Fault(fault),
        },
        alternatives: suspects.collect(),
    }))
}
