//! A row of the table: its sources, its data and its launches, described once for every side.

use std::marker::PhantomData;

use bytemuck::{Pod, cast_slice};
use gentype::kernel::{Grid, NdRange};

use crate::agreement::Agreement;
use crate::launch::Launcher;

#[derive(Clone, Copy)]
#[allow(dead_code, reason = "the benchmarks of the CPU and the GPU each use some")]
pub enum Size {
    Small,
    Full,
    /// Enough to keep a large GPU busy.
    Card,
}

impl Size {
    pub fn pick<T>(self, small: T, full: T, card: T) -> T {
        match self {
            Self::Small => small,
            Self::Full => full,
            Self::Card => card,
        }
    }
}

pub type Make = fn(Size) -> Port;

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

    pub fn grid(&self) -> Grid {
        match self.range()[..] {
            [items] => NdRange::new([items]).into(),
            [width, height] => NdRange::new([width, height]).into(),
            _ => unreachable!("a port's range has one or two axes"),
        }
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
pub struct Handle<T>(pub usize, PhantomData<T>);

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

impl<T> From<Handle<T>> for Value {
    fn from(handle: Handle<T>) -> Self {
        Self::Buffer(handle.0)
    }
}

impl From<i32> for Value {
    fn from(value: i32) -> Self {
        Self::Int(value)
    }
}

impl From<f32> for Value {
    fn from(value: f32) -> Self {
        Self::Float(value)
    }
}

pub struct Launch {
    pub kernel: &'static str,
    pub arguments: Vec<Value>,
    pub ours: Box<Launcher>,
}
