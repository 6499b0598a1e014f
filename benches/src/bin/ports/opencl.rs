//! Runs a port's OpenCL C.

use std::ptr::null_mut;
use std::rc::Rc;

use gentype_benches::opencl::{Outcome, Runtime};
use gentype_benches::timing::{best_of, timed};
use opencl3::kernel::Kernel;
use opencl3::memory::{Buffer, CL_MAP_READ, CL_MEM_USE_HOST_PTR, ClMem};
use opencl3::program::Program;
use opencl3::types::CL_BLOCKING;

use crate::port::{Port, Role, Value};
use crate::side::{Memory, Side};

/// A runtime tries those that fit the range, and its own choice.
const LOCAL_SIZES: [&[usize]; 7] =
    [&[64], &[256], &[1024], &[16, 16], &[32, 8], &[64, 4], &[256, 1]];

/// The port on this runtime, with each size of group that is worth trying.
pub fn forms<'a>(runtime: &'a Runtime, port: &Port) -> Outcome<Vec<Box<dyn Side + 'a>>> {
    let (program, global) = (Rc::new(runtime.build(port.opencl)?), port.range());
    // PoCL has no partial groups.
    let fits = |local: &&[usize]| {
        local.len() == global.len() && global.iter().zip(*local).all(|(all, one)| all % one == 0)
    };
    let sizes = match port.local {
        Some(local) => vec![Some(local)],
        None => LOCAL_SIZES.into_iter().filter(fits).map(Some).chain([None]).collect(),
    };
    let form = |local| Box::new(Form { runtime, program: Rc::clone(&program), local }) as _;
    Ok(sizes.into_iter().map(form).collect())
}

/// The port on this runtime, in the groups that ours has if those fit.
pub fn in_our_groups<'a>(runtime: &'a Runtime, port: &Port) -> Outcome<impl Side + use<'a>> {
    let (program, global) = (Rc::new(runtime.build(port.opencl)?), port.range());
    let usual: &[usize] = if global.len() == 1 { &[256] } else { &[32, 8] };
    let fits = global.iter().zip(usual).all(|(all, one)| all % one == 0);
    Ok(Form { runtime, program, local: port.local.or(fits.then_some(usual)) })
}

struct Form<'a> {
    runtime: &'a Runtime,
    program: Rc<Program>,
    local: Option<&'static [usize]>,
}

impl Form<'_> {
    /// Lends `memory` to the runtime. `then` gets its buffers, and a function that makes all the
    /// launches and waits once, at the end.
    fn lend<R>(
        &self,
        port: &Port,
        memory: &mut Memory,
        then: impl FnOnce(&mut [Buffer<u32>], &dyn Fn() -> Outcome<()>) -> Outcome<R>,
    ) -> Outcome<R> {
        let Runtime { context, queue, .. } = self.runtime;
        let mut buffers = Vec::new();
        for words in &mut memory.0 {
            let (length, start) = (words.len(), words.as_mut_ptr().cast());
            // SAFETY: the words stay borrowed until the queue is empty and the buffer is dropped.
            buffers.push(unsafe { Buffer::create(context, CL_MEM_USE_HOST_PTR, length, start)? });
        }
        let mut kernels = Vec::new();
        for launch in &port.launches {
            let kernel = Kernel::create(&self.program, launch.kernel)?;
            for (index, argument) in (0..).zip(&launch.arguments) {
                // SAFETY: the kernel has the parameters of ours, which these arguments fit.
                unsafe {
                    match argument {
                        Value::Buffer(at) => kernel.set_arg(index, &buffers[*at].get())?,
                        Value::Int(value) => kernel.set_arg(index, value)?,
                        Value::Float(value) => kernel.set_arg(index, value)?,
                    }
                }
            }
            kernels.push(kernel);
        }
        let global = port.range();
        let result = then(&mut buffers, &|| {
            for kernel in &kernels {
                // SAFETY: its arguments are set, and it indexes as ours did, with bounds checked.
                unsafe { self.runtime.enqueue(kernel, &global, self.local)? };
            }
            Ok(queue.finish()?)
        });
        queue.finish()?;
        result
    }
}

impl Side for Form<'_> {
    fn name(&self) -> String {
        match self.local {
            Some(local) => format!("{} in groups of {local:?}", self.runtime.name),
            None => self.runtime.name.clone(),
        }
    }

    fn run(&self, port: &Port, memory: &mut Memory) -> Outcome<()> {
        let queue = &self.runtime.queue;
        self.lend(port, memory, |buffers, launch| {
            launch()?;
            // A runtime may work on a copy, and only a map obliges it to write that back.
            for buffer in buffers {
                let (bytes, mut at) = (buffer.size()?, null_mut());
                // SAFETY: this maps the whole buffer and unmaps it, while no kernel runs.
                unsafe {
                    queue.enqueue_map_buffer(
                        buffer,
                        CL_BLOCKING,
                        CL_MAP_READ,
                        0,
                        bytes,
                        &mut at,
                        &[],
                    )?;
                    queue.enqueue_unmap_mem_object(buffer.get(), at, &[])?;
                }
            }
            Ok(())
        })
    }

    fn seconds(&self, port: &Port, memory: &mut Memory) -> Outcome<f64> {
        let queue = &self.runtime.queue;
        self.lend(port, memory, |buffers, launch| {
            Ok(best_of(|| {
                for (buffer, (role, words)) in buffers.iter_mut().zip(&port.buffers.0) {
                    if *role == Role::Updated {
                        // SAFETY: the buffer is as long as these words, and the write blocks.
                        unsafe { queue.enqueue_write_buffer(buffer, CL_BLOCKING, 0, words, &[]) }
                            .expect("the buffer is valid");
                    }
                }
                timed(|| launch().expect("it has run once"))
            }))
        })
    }
}
