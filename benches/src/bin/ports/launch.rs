//! Our side of a launch, on the CPU.

use bytemuck::{Pod, cast_slice_mut};
use gentype::Scalar;
use gentype::kernel::{Grid, LaunchError};

use crate::port::Handle;
use crate::side::Ours;

pub type Launcher = dyn Fn(Ours, Grid, &mut [&mut [u32]]) -> Result<(), LaunchError> + Sync;

pub trait Argument {
    type Ours<'a>;

    fn ours<'a>(self, buffers: &mut [&'a mut [u32]]) -> Self::Ours<'a>;
}

impl<T: Pod> Argument for Handle<T> {
    type Ours<'a> = &'a mut [T];

    fn ours<'a>(self, buffers: &mut [&'a mut [u32]]) -> &'a mut [T] {
        cast_slice_mut(std::mem::take(&mut buffers[self.0]))
    }
}

impl<T: Scalar> Argument for T {
    type Ours<'a> = Self;

    fn ours(self, _: &mut [&mut [u32]]) -> Self {
        self
    }
}

/// A call of the kernel that has this name in all three languages.
macro_rules! launch {
    ($kernel:ident($($argument:expr),*)) => {
        $crate::port::Launch {
            kernel: stringify!($kernel),
            arguments: vec![$($crate::port::Value::from($argument)),*],
            ours: Box::new(move |side, grid, buffers| {
                let run = if side == $crate::side::Ours::Check { $kernel::check } else { $kernel::launch };
                run(grid, $($crate::launch::Argument::ours($argument, buffers)),*)
            }),
        }
    };
}
pub(crate) use launch;
