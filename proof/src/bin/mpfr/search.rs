//! Searches blocks of inputs for the largest error, on all cores.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;

use gentype_proof::call::Row;

/// What a search has found.
#[derive(Clone, Copy, Default)]
pub struct Worst {
    /// The largest error, in ulp, with its operands and results.
    pub error: f64,
    pub row: Row,
    pub results: Row,
    pub inputs: u64,
    /// Whether every input of the type was tried.
    pub is_exhaustive: bool,
    /// Operands on which a reference other than MPFR has disagreed with it.
    pub disputed: Option<Row>,
}

impl Worst {
    pub fn note(&mut self, error: f64, row: Row, results: Row) {
        if error > self.error {
            (self.error, self.row, self.results) = (error, row, results);
        }
    }

    /// Adds the findings of `search` in each block. It starts from the largest error so far.
    pub fn extend(self, blocks: u64, search: impl Fn(u64, &mut Self) + Sync) -> Self {
        let (next, shared) = (AtomicU64::new(0), Mutex::new(self));
        let lock = || shared.lock().expect("no search panics with the lock");
        let work = || {
            while let block = next.fetch_add(1, Ordering::Relaxed)
                && block < blocks
            {
                let mut found = Self { inputs: 0, ..*lock() };
                search(block, &mut found);
                let mut all = lock();
                all.note(found.error, found.row, found.results);
                all.inputs += found.inputs;
                all.disputed = all.disputed.or(found.disputed);
            }
        };
        let cores = thread::available_parallelism().map_or(1, usize::from);
        thread::scope(|scope| (0..cores).for_each(|_| drop(scope.spawn(work))));
        *lock()
    }
}
