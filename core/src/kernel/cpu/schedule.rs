//! Spreads the groups of a launch over threads.

use core::ops::Range;

use crate::kernel::LaunchError;

/// Runs a range of groups, which is never empty.
type Batch<'a> = dyn Fn(Range<usize>) -> Result<(), LaunchError> + Sync + 'a;

#[cfg(not(feature = "rayon"))]
pub fn run(groups: usize, _items: usize, batch: &Batch<'_>) -> Result<(), LaunchError> {
    if groups == 0 { Ok(()) } else { batch(0..groups) }
}

#[cfg(feature = "rayon")]
pub use self::threaded::run;

#[cfg(feature = "rayon")]
mod threaded {
    use core::sync::atomic::AtomicUsize;
    use core::sync::atomic::Ordering::Relaxed;
    use std::sync::{Mutex, PoisonError};
    use std::time::{Duration, Instant};

    use super::{Batch, LaunchError, Range};

    /// Even the lightest kernel is worth spreading from this many items on.
    const MANY_ITEMS: usize = 1 << 18;
    /// About what it costs to wake the pool and wait for it.
    const WAKING: Duration = Duration::from_micros(50);
    /// How many batches each thread takes if all are equally fast.
    const BATCHES_PER_THREAD: usize = 16;
    /// The other threads wait for the last batch, so even a long job has short ones.
    const LONGEST_BATCH: usize = 1 << 17;

    pub fn run(groups: usize, items: usize, batch: &Batch<'_>) -> Result<(), LaunchError> {
        if groups == 1 {
            return batch(0..1);
        }
        // Nothing says what an item costs, so a small job starts here and is timed.
        let (start, mut done) = (Instant::now(), 0);
        while items < MANY_ITEMS && done < groups && start.elapsed() < WAKING {
            let end = groups.min(2 * done + 1);
            batch(done..end)?;
            done = end;
        }
        if done == groups {
            return Ok(());
        }
        spread(done..groups, LONGEST_BATCH / items.div_ceil(groups), batch)
    }

    /// The calling thread works too. As with any job of rayon's, it then waits until the pool has
    /// got round to the others' shares, even if nothing is left of them.
    fn spread(groups: Range<usize>, longest: usize, batch: &Batch<'_>) -> Result<(), LaunchError> {
        let threads = rayon_core::current_num_threads().min(groups.len());
        let size = groups.len().div_ceil(threads * BATCHES_PER_THREAD).min(longest);
        let queue = Queue { next: AtomicUsize::new(0), batches: groups.len().div_ceil(size) };
        let (first_error, helping) = (Mutex::new(None), AtomicUsize::new(threads - 1));
        let work = || {
            // However this thread stops, by an error or a panic too, no further batch is started.
            let _closing = Closing(&queue);
            while let Some(index) = queue.take() {
                let start = groups.start + index * size;
                if let Err(error) = batch(start..groups.end.min(start.saturating_add(size))) {
                    let mut first = first_error.lock().unwrap_or_else(PoisonError::into_inner);
                    if first.as_ref().is_none_or(|&(earlier, _)| index < earlier) {
                        *first = Some((index, error));
                    }
                    return;
                }
            }
        };
        rayon_core::in_place_scope(|scope| {
            for _ in 1..threads {
                scope.spawn(|_| {
                    work();
                    helping.fetch_sub(1, Relaxed);
                });
            }
            work();
            // The others are on their last batch, which often ends sooner than a sleep would.
            let idle = Instant::now();
            while helping.load(Relaxed) != 0 && idle.elapsed() < WAKING {
                core::hint::spin_loop();
            }
        });
        first_error
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner)
            .map_or(Ok(()), |(_, error)| Err(error))
    }

    /// Hands out each batch once, in order, so that all before a failed one have been started.
    struct Queue {
        next: AtomicUsize,
        batches: usize,
    }

    impl Queue {
        fn take(&self) -> Option<usize> {
            Some(self.next.fetch_add(1, Relaxed)).filter(|&index| index < self.batches)
        }
    }

    struct Closing<'a>(&'a Queue);

    impl Drop for Closing<'_> {
        fn drop(&mut self) {
            self.0.next.store(self.0.batches, Relaxed);
        }
    }
}
