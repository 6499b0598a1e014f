//! A slice of any element type at a chosen alignment, between guards.

use std::fmt;

use gentype::prelude::*;

use crate::format::Format;

/// What each byte around the slice holds.
const GUARD: u8 = 0x5A;

/// Two of these are equal if their guards are too.
#[derive(Clone)]
pub struct Memory {
    blocks: Vec<ULong16>,
    format: Format,
    start: usize,
    length: usize,
}

impl Memory {
    /// The elements, starting `offset` of them after an address that suits every vector.
    pub fn new(format: Format, offset: usize, elements: &[u64]) -> Self {
        let (size, block) = (format.bits() as usize / 8, size_of::<ULong16>());
        let (start, length) = (block + offset * size, elements.len());
        let guards: ULong16 = bytemuck::cast([u64::from_ne_bytes([GUARD; 8]); 16]);
        let blocks = vec![guards; (start + length * size).div_ceil(block) + 1];
        let mut memory = Self { blocks, format, start, length };
        for (bytes, raw) in memory.elements_mut::<u8>().chunks_mut(size).zip(elements) {
            bytes.copy_from_slice(&raw.to_le_bytes()[..size]);
        }
        memory
    }

    /// Keeps only the first elements. The others become guards.
    pub fn prefix(&self, length: usize) -> Self {
        assert!(length <= self.length);
        Self { length, ..self.clone() }
    }

    /// The slice.
    #[inline(never)]
    pub fn elements<T: bytemuck::Pod>(&self) -> &[T] {
        bytemuck::cast_slice(&self.all_bytes()[self.start..][..self.length * self.size()])
    }

    /// The slice, for writing.
    #[inline(never)]
    pub fn elements_mut<T: bytemuck::Pod>(&mut self) -> &mut [T] {
        let range = self.start..self.start + self.length * self.size();
        bytemuck::cast_slice_mut(&mut bytemuck::cast_slice_mut::<_, u8>(&mut self.blocks)[range])
    }

    /// The bits of one element.
    pub fn get(&self, index: usize) -> u64 {
        let (mut raw, size) = ([0; 8], self.size());
        raw[..size].copy_from_slice(&self.elements()[index * size..][..size]);
        u64::from_le_bytes(raw)
    }

    /// Replaces one element.
    pub fn set(&mut self, index: usize, raw: u64) {
        let size = self.size();
        self.elements_mut()[index * size..][..size].copy_from_slice(&raw.to_le_bytes()[..size]);
    }

    fn size(&self) -> usize {
        self.format.bits() as usize / 8
    }

    fn all_bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.blocks)
    }
}

impl PartialEq for Memory {
    fn eq(&self, other: &Self) -> bool {
        self.all_bytes() == other.all_bytes()
    }
}

impl fmt::Debug for Memory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let first = Vec::from_iter((0..self.length.min(300)).map(|index| self.get(index)));
        write!(f, "{} elements, {first:X?}", self.length)
    }
}
