//! Compiles cases as kernels, and runs them on an OpenCL runtime.

use std::error::Error;
use std::ptr::{null, null_mut};

use gentype_proof::call::{Row, Type};
use opencl3::command_queue::CommandQueue;
use opencl3::context::Context;
use opencl3::device::{CL_DEVICE_TYPE_CPU, Device};
use opencl3::kernel::Kernel;
use opencl3::memory::{Buffer, CL_MEM_READ_WRITE};
use opencl3::program::Program;
use opencl3::types::CL_BLOCKING;

use crate::case::{Case, OPERANDS, RESULTS, type_name};

pub type Outcome<T> = Result<T, Box<dyn Error>>;

const PRELUDE: &str = "
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif
#ifdef cl_intel_required_subgroup_size
#define SUB_GROUPS_OF_32 __attribute__((intel_reqd_sub_group_size(32)))
#else
#define SUB_GROUPS_OF_32
#endif
";

pub struct Runtime {
    /// The platform's name and the driver's version.
    pub description: String,
    features: Vec<String>,
    context: Context,
    queue: CommandQueue,
}

impl Runtime {
    /// The processor of the platform that has `text` in its name.
    pub fn find(text: &str) -> Outcome<Self> {
        let platforms = opencl3::platform::get_platforms()
            .map_err(|error| format!("no OpenCL runtime was found: {error}"))?;
        let names = Vec::from_iter(platforms.iter().map(|it| it.name().unwrap_or_default()));
        let found = names.iter().position(|name| name.contains(text));
        let found =
            found.ok_or(format!("no OpenCL platform of {names:?} has {text:?} in its name"))?;
        let devices = platforms[found].get_devices(CL_DEVICE_TYPE_CPU)?;
        let device = Device::new(*devices.first().ok_or("the platform has no CPU device")?);
        let mut features = Vec::from_iter(device.extensions()?.split(' ').map(String::from));
        for feature in device.opencl_c_features()? {
            let name = feature.name.iter().take_while(|&&byte| byte != 0);
            features.push(name.map(|&byte| char::from(byte)).collect());
        }
        let context = Context::from_device(&device)?;
        Ok(Self {
            description: format!("{} {}", names[found], device.driver_version()?),
            features,
            queue: CommandQueue::create_default(&context, 0)?,
            context,
        })
    }

    pub fn has(&self, feature: &str) -> bool {
        self.features.iter().any(|own| own == feature)
    }

    pub fn build(&self, cases: &[&Case]) -> Outcome<Program> {
        let kernels = cases.iter().enumerate().map(|(index, case)| kernel(index, case));
        let source = PRELUDE.to_owned() + &String::from_iter(kernels);
        Ok(Program::create_and_build_from_source(&self.context, &source, "-cl-std=CL3.0 -w")?)
    }

    /// The results of the case at `index` in the program, on rows from [`Case::rows`].
    pub fn run(
        &self,
        program: &Program,
        index: usize,
        case: &Case,
        rows: &[Row],
    ) -> Outcome<Vec<Row>> {
        let kernel = Kernel::create(program, &format!("case{index}"))?;
        let (signature, width) = (case.signature, case.signature.width());
        let items = rows.len() / width;
        let operands =
            signature.operands.iter().enumerate().map(|(at, &ty)| pack(rows, width, at, ty));
        let results = signature.results.iter().map(|&ty| vec![0; items * size(ty)]);
        let mut memories = Vec::from_iter(operands.chain(results));
        // SAFETY: each buffer has the length of its memory, which is one value of its parameter's
        // type for each item. An item touches only its own, and every transfer blocks.
        unsafe {
            let mut buffers = Vec::new();
            for (at, bytes) in (0..).zip(&memories) {
                let mut buffer = Buffer::<u8>::create(
                    &self.context,
                    CL_MEM_READ_WRITE,
                    bytes.len(),
                    null_mut(),
                )?;
                self.queue.enqueue_write_buffer(&mut buffer, CL_BLOCKING, 0, bytes, &[])?;
                kernel.set_arg(at, &buffer)?;
                buffers.push(buffer);
            }
            let group = case.group.as_ref().map_or(null(), std::ptr::from_ref);
            self.queue.enqueue_nd_range_kernel(kernel.get(), 1, null(), &items, group, &[])?;
            for (buffer, bytes) in buffers.iter().zip(&mut memories) {
                self.queue.enqueue_read_buffer(buffer, CL_BLOCKING, 0, bytes, &[])?;
            }
        }
        let mut results = vec![[0; 4]; rows.len()];
        for (at, &ty) in signature.results.iter().enumerate() {
            unpack(&memories[signature.operands.len() + at], ty, &mut results, width, at);
        }
        Ok(results)
    }
}

/// Item `i` reads each operand `a` from `a_buffer[i]`, and writes each result likewise.
fn kernel(index: usize, case: &Case) -> String {
    let named = |names: &[&'static str], types: &[Type]| {
        Vec::from_iter(names.iter().zip(types).map(|(&name, &ty)| (name, type_name(ty))))
    };
    let operands = named(&OPERANDS, case.signature.operands);
    let results = named(&RESULTS, case.signature.results);
    let all = || operands.iter().chain(&results);
    let parameters = Vec::from_iter(all().map(|(name, ty)| format!("global {ty} *{name}_buffer")));
    let loads =
        String::from_iter(all().map(|(name, ty)| format!("{ty} {name} = {name}_buffer[i]; ")));
    let stores =
        String::from_iter(results.iter().map(|(name, _)| format!("{name}_buffer[i] = {name}; ")));
    let attribute = if case.name.starts_with("sub_group") { "SUB_GROUPS_OF_32" } else { "" };
    format!(
        "{attribute} kernel void case{index}({}) {{ size_t i = get_global_id(0); {loads}{} {stores}}}\n",
        parameters.join(", "),
        case.body,
    )
}

fn lane_size(ty: Type) -> usize {
    ty.format.bits() as usize / 8
}

fn size(ty: Type) -> usize {
    ty.width.next_power_of_two() * lane_size(ty)
}

fn pack(rows: &[Row], width: usize, at: usize, ty: Type) -> Vec<u8> {
    let mut bytes = vec![0; rows.len() / width * size(ty)];
    for (value, call) in bytes.chunks_mut(size(ty)).zip(rows.chunks(width)) {
        for (lane, row) in value.chunks_mut(lane_size(ty)).zip(call) {
            lane.copy_from_slice(&row[at].to_le_bytes()[..lane.len()]);
        }
    }
    bytes
}

fn unpack(bytes: &[u8], ty: Type, rows: &mut [Row], width: usize, at: usize) {
    for (value, call) in bytes.chunks(size(ty)).zip(rows.chunks_mut(width)) {
        for (lane, row) in value.chunks(lane_size(ty)).zip(&mut call[..ty.width]) {
            row[at] = lane.iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte));
        }
    }
}
