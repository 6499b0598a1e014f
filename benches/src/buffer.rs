//! Memory that is aligned for any vector.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use gentype::prelude::*;

/// A slice that starts on a cache line, whatever its element.
pub struct Buffer<V> {
    lines: Vec<ULong16>,
    length: usize,
    element: PhantomData<V>,
}

impl<V: Pod> Buffer<V> {
    pub fn zeroed(length: usize) -> Self {
        let lines = (length * size_of::<V>()).div_ceil(size_of::<ULong16>());
        Self { lines: vec![ULong16::ZERO; lines], length, element: PhantomData }
    }
}

impl<V: Pod> Deref for Buffer<V> {
    type Target = [V];

    fn deref(&self) -> &[V] {
        &cast_slice(&self.lines)[..self.length]
    }
}

impl<V: Pod> DerefMut for Buffer<V> {
    fn deref_mut(&mut self) -> &mut [V] {
        &mut cast_slice_mut(&mut self.lines)[..self.length]
    }
}
