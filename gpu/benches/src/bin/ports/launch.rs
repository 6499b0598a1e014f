//! Our side of a launch, on a card.

use gentype::Scalar;
use gentype::kernel::Grid;
use gentype_gpu::{Buffer, Error, Queue, Slice};

use crate::port::Handle;

pub type Launcher = dyn Fn(&Queue, Grid, &mut [Option<&mut Buffer<u32>>]) -> Result<(), Error>;

pub trait Argument {
    type Ours<'a>;

    fn ours<'a>(self, buffers: &mut [Option<&'a mut Buffer<u32>>]) -> Self::Ours<'a>;
}

impl<T: 'static> Argument for Handle<T> {
    type Ours<'a> = &'a mut Slice<T>;

    fn ours<'a>(self, buffers: &mut [Option<&'a mut Buffer<u32>>]) -> &'a mut Slice<T> {
        let words = buffers[self.0].take().expect("a launch has each buffer once");
        // SAFETY: the words were made of such elements, and are borrowed exclusively.
        unsafe { Slice::from_raw_parts_mut(words.address(), 4 * words.len() / size_of::<T>()) }
    }
}

impl<T: Scalar> Argument for T {
    type Ours<'a> = Self;

    fn ours(self, _: &mut [Option<&mut Buffer<u32>>]) -> Self {
        self
    }
}

/// A call of the kernel that has this name in both languages.
macro_rules! launch {
    ($kernel:ident($($argument:expr),*)) => {
        $crate::port::Launch {
            kernel: stringify!($kernel),
            arguments: vec![$($crate::port::Value::from($argument)),*],
            // SAFETY: no port diverges, and the only race is on a `Global`.
            ours: Box::new(move |queue, grid, buffers| unsafe {
                $kernel::launch_on(queue, grid, $($crate::launch::Argument::ours($argument, buffers)),*)
            }),
        }
    };
}
pub(crate) use launch;
