//! cudarc's buffers, as slices.

use std::ops::{Deref, DerefMut};

use cudarc::driver::SyncOnDrop;

use crate::Slice;

/// A buffer of cudarc's that a queue may read. [`Queue::view`](crate::Queue::view) makes one.
#[derive(Debug)]
pub struct View<'a, T> {
    slice: &'a Slice<T>,
    _record: SyncOnDrop<'a>,
}

/// A buffer of cudarc's that a queue may write. [`Queue::view_mut`](crate::Queue::view_mut) makes one.
#[derive(Debug)]
pub struct ViewMut<'a, T> {
    slice: &'a mut Slice<T>,
    _record: SyncOnDrop<'a>,
}

impl<'a, T> View<'a, T> {
    pub(crate) fn new(slice: &'a Slice<T>, record: SyncOnDrop<'a>) -> Self {
        Self { slice, _record: record }
    }
}

impl<'a, T> ViewMut<'a, T> {
    pub(crate) fn new(slice: &'a mut Slice<T>, record: SyncOnDrop<'a>) -> Self {
        Self { slice, _record: record }
    }
}

impl<T> Deref for View<'_, T> {
    type Target = Slice<T>;

    fn deref(&self) -> &Slice<T> {
        self.slice
    }
}

impl<T> Deref for ViewMut<'_, T> {
    type Target = Slice<T>;

    fn deref(&self) -> &Slice<T> {
        self.slice
    }
}

impl<T> DerefMut for ViewMut<'_, T> {
    fn deref_mut(&mut self) -> &mut Slice<T> {
        self.slice
    }
}
