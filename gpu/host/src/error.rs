//! What can go wrong with a GPU.

use std::fmt;

use cudarc::driver::DriverError;
use gentype::kernel::LaunchError;

use crate::Stop;

/// Why a GPU did not do what was asked.
///
/// After any but [`Driver`](Self::Driver), the card and its buffers can still be used.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's text explains its fields")]
pub enum Error {
    /// NVIDIA's driver is not installed.
    NoDriver,
    /// The driver is for a major and minor version of CUDA before 12.0.
    OldDriver { version: [u32; 2] },
    /// There are only `count` cards, so none has this index.
    NoCard { index: usize, count: usize },
    /// The card has a compute capability below 8.0.
    OldCard { name: String, capability: [u32; 2] },
    /// The card has no room for a buffer of so many bytes.
    OutOfMemory { bytes: usize, free: usize },
    /// The two sides of a transfer have different numbers of elements.
    Lengths { host: usize, card: usize },
    /// The two sides of a copy within the card have different numbers of elements.
    CopyLengths { from: usize, to: usize },
    /// The host cannot pin so many bytes.
    OutOfPinnedMemory { bytes: usize },
    /// A buffer, a stream or a queue belongs to another card, or to another CUDA context.
    OtherCard,
    /// The stream is CUDA's per-thread one, which would be another stream on each thread.
    PerThreadStream,
    /// The queue's stream is being captured into a graph, which could outlive the buffers.
    Capturing,
    /// The driver does not accept the PTX, and this is what it wrote.
    InvalidPtx { log: String },
    /// The module does not have the kernel, or has another version of it.
    NoSuchKernel { kernel: &'static str },
    /// The module's kernel differs from the host's in its `local_size`, or in the layout of a type.
    /// Nothing has run.
    BuiltDifferently { kernel: &'static str },
    /// A generic kernel does not list these arguments among its `instances`.
    NoSuchInstance { kernel: &'static str },
    /// The range or a buffer is one that the CPU would refuse too. Nothing has run.
    Refused(LaunchError),
    /// A group's third size is over the card's limit. Nothing has run.
    GroupTooDeep { kernel: &'static str, depth: usize, limit: usize },
    /// A group declares more bytes of local memory than the card's limit.
    LocalMemoryLimit { kernel: &'static str, bytes: usize, limit: usize },
    /// An item has faulted or panicked. Others may or may not have run.
    Stopped(Box<Stop>),
    /// The driver has failed, with this `CUresult`.
    Driver { code: u32, message: String },
}

impl From<DriverError> for Error {
    fn from(error: DriverError) -> Self {
        let message = error.error_string().unwrap_or(c"unknown error");
        Self::Driver { code: error.0 as u32, message: message.to_string_lossy().into_owned() }
    }
}

impl From<LaunchError> for Error {
    fn from(error: LaunchError) -> Self {
        Self::Refused(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoDriver => f.write_str(
                "NVIDIA's driver was not found; install it, or put its CUDA library on the library path",
            ),
            Self::OldDriver { version: [major, minor] } => {
                write!(f, "NVIDIA's driver is for CUDA {major}.{minor}; update it to 12.0 or later")
            }
            Self::NoCard { count: 0, .. } => {
                f.write_str("NVIDIA's driver finds no GPU; CUDA_VISIBLE_DEVICES may hide it")
            }
            Self::NoCard { index, count } => {
                write!(f, "there is no GPU with the index {index}; the last is {}", count - 1)
            }
            Self::OldCard { name, capability: [major, minor] } => {
                write!(f, "the {name} has compute capability {major}.{minor}, but kernels need 8.0")
            }
            Self::OutOfMemory { bytes, free } => {
                write!(f, "the GPU is out of memory: {bytes} bytes are needed, and {free} are free")
            }
            Self::Lengths { host, card } => {
                write!(f, "the host's slice has {host} elements, but the GPU's has {card}")
            }
            Self::CopyLengths { from, to } => {
                write!(f, "the source has {from} elements, but the destination has {to}")
            }
            Self::OutOfPinnedMemory { bytes } => {
                write!(f, "the host cannot pin {bytes} bytes; copy in smaller parts")
            }
            Self::OtherCard => {
                f.write_str("the buffer or stream is on another GPU, or in another CUDA context")
            }
            Self::PerThreadStream => {
                f.write_str("a queue cannot use CUDA's per-thread stream; make one with `new_stream`")
            }
            Self::Capturing => f.write_str("a queue's work cannot be captured into a CUDA graph"),
            Self::InvalidPtx { log } => write!(f, "the driver does not accept the PTX: {log}"),
            Self::NoSuchKernel { kernel } => write!(
                f,
                "kernel `{kernel}` is not in this module; load the PTX of the crate that has it"
            ),
            Self::BuiltDifferently { kernel } => write!(
                f,
                "kernel `{kernel}` has other types or sizes in this module; give both builds the same features, \
                 and each struct `#[repr(C)]`"
            ),
            Self::NoSuchInstance { kernel } => write!(
                f,
                "kernel `{kernel}` was not compiled for these generic arguments; add them to its `instances(..)`"
            ),
            Self::Refused(error) => write!(f, "{error}"),
            Self::GroupTooDeep { kernel, depth, limit } => write!(
                f,
                "kernel `{kernel}`: the third local size is {depth}, but a GPU allows only {limit}"
            ),
            Self::LocalMemoryLimit { kernel, bytes, limit } => write!(
                f,
                "kernel `{kernel}`: {bytes} bytes of local memory are more than this GPU's {limit}"
            ),
            Self::Stopped(stop) => write!(f, "{stop}"),
            Self::Driver { code, message } => write!(f, "NVIDIA's driver failed: {message} ({code})"),
        }
    }
}

/// The same as `Display`, since this is what `unwrap` and `main` print.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
