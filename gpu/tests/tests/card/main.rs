//! The tests that need a card. They are listed as ignored, and run with `-- --include-ignored`.

mod buffers;
mod collectives;
mod digests;
mod faults;
mod memory;
mod non_uniform;
mod queues;
mod ranges;
