//! A row of the table: its sources, its data and its launches, described once for every side.

use std::marker::PhantomData;

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use gentype::kernel::{Grid, LaunchError};

use crate::agreement::Agreement;
use crate::side::Ours;

#[derive(Clone, Copy)]
pub enum Size {
    Small,
    Full,
}

impl Size {
    pub fn pick<T>(self, small: T, full: T) -> T {
        match self {
            Self::Small => small,
            Self::Full => full,
        }
    }
}

/// The peers check no index. But ours does, and it runs first, with the same arguments.
pub struct Port {
    pub opencl: &'static str,
    /// Each function takes the start and end of a part of the range's last axis, and then the
    /// kernel's arguments. A kernel with barriers has no such twin.
    pub ispc: Option<&'static str>,
    /// One or two sizes, for every launch.
    pub global: Vec<i32>,
    /// The size of a group, if the kernels rely on it.
    pub local: Option<&'static [usize]>,
    pub buffers: Buffers,
    pub launches: Vec<Launch>,
    pub agreement: Agreement,
}

impl Port {
    pub fn range(&self) -> Vec<usize> {
        self.global.iter().map(|&size| size as usize).collect()
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Input,
    Output,
    /// Read and written, so it is put back before every run, off the clock.
    Updated,
}

/// What each buffer holds before the first launch, as words.
#[derive(Default)]
pub struct Buffers(pub Vec<(Role, Vec<u32>)>);

/// A buffer of `T`, by its place in [`Buffers`].
#[derive(Clone, Copy)]
pub struct Handle<T>(usize, PhantomData<T>);

impl Buffers {
    pub fn input<T: Pod>(&mut self, values: impl IntoIterator<Item = T>) -> Handle<T> {
        self.add(Role::Input, values)
    }

    pub fn updated<T: Pod>(&mut self, values: impl IntoIterator<Item = T>) -> Handle<T> {
        self.add(Role::Updated, values)
    }

    /// It starts with every bit set, so that an element that a side leaves out shows.
    pub fn output<T: Pod>(&mut self, length: i32) -> Handle<T> {
        let mut unwritten = T::zeroed();
        bytemuck::bytes_of_mut(&mut unwritten).fill(0xFF);
        self.add(Role::Output, vec![unwritten; length as usize])
    }

    fn add<T: Pod>(&mut self, role: Role, values: impl IntoIterator<Item = T>) -> Handle<T> {
        self.0.push((role, cast_slice(&Vec::from_iter(values)).to_vec()));
        Handle(self.0.len() - 1, PhantomData)
    }
}

/// An argument, as the peers take it.
#[derive(Clone, Copy)]
pub enum Value {
    Buffer(usize),
    Int(i32),
    Float(f32),
}

pub trait Argument {
    type Ours<'a>;

    fn theirs(self) -> Value;
    fn ours<'a>(self, buffers: &mut [&'a mut [u32]]) -> Self::Ours<'a>;
}

impl<T: Pod> Argument for Handle<T> {
    type Ours<'a> = &'a mut [T];

    fn theirs(self) -> Value {
        Value::Buffer(self.0)
    }

    fn ours<'a>(self, buffers: &mut [&'a mut [u32]]) -> &'a mut [T] {
        cast_slice_mut(std::mem::take(&mut buffers[self.0]))
    }
}

impl Argument for i32 {
    type Ours<'a> = Self;

    fn theirs(self) -> Value {
        Value::Int(self)
    }

    fn ours(self, _: &mut [&mut [u32]]) -> Self {
        self
    }
}

impl Argument for f32 {
    type Ours<'a> = Self;

    fn theirs(self) -> Value {
        Value::Float(self)
    }

    fn ours(self, _: &mut [&mut [u32]]) -> Self {
        self
    }
}

type Launcher = dyn Fn(Ours, Grid, &mut [&mut [u32]]) -> Result<(), LaunchError> + Sync;

pub struct Launch {
    pub kernel: &'static str,
    pub arguments: Vec<Value>,
    pub ours: Box<Launcher>,
}

/// A call of the kernel that has this name in all three languages.
macro_rules! launch {
    ($kernel:ident($($argument:expr),*)) => {
        $crate::port::Launch {
            kernel: stringify!($kernel),
            arguments: vec![$($crate::port::Argument::theirs($argument)),*],
            ours: Box::new(move |side, grid, buffers| {
                let run = if side == $crate::side::Ours::Check { $kernel::check } else { $kernel::launch };
                run(grid, $($crate::port::Argument::ours($argument, buffers)),*)
            }),
        }
    };
}
pub(crate) use launch;
