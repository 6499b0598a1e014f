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
    /// A thread may be slow to finish its batch, so even a long job has short ones.
    const LONGEST_BATCH: usize = 1 << 17;

    /// Tells whether it would have paid to wake the pool by now. Without a clock, it always would.
    fn timer() -> impl Fn() -> bool {
        let start = (!cfg!(all(target_family = "wasm", target_os = "unknown"))).then(Instant::now);
        move || start.is_none_or(|start| start.elapsed() >= WAKING)
    }

    pub fn run(groups: usize, items: usize, batch: &Batch<'_>) -> Result<(), LaunchError> {
        if groups == 1 {
            return batch(0..1);
        }
        // Nothing says what an item costs, so a small job starts here and is timed.
        let (is_long, mut done) = (timer(), 0);
        while items < MANY_ITEMS && done < groups && !is_long() {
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
        let longest = groups.len().div_ceil(threads * BATCHES_PER_THREAD).min(longest);
        let queue =
            Queue { next: AtomicUsize::new(groups.start), end: groups.end, longest, threads };
        let (first_error, helping) = (Mutex::new(None), AtomicUsize::new(threads - 1));
        let work = || {
            // However this thread stops, by an error or a panic too, no further batch is started.
            let _closing = Closing(&queue);
            while let Some(groups @ Range { start: index, .. }) = queue.take() {
                if let Err(error) = batch(groups) {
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
            let is_long = timer();
            while helping.load(Relaxed) != 0 && !is_long() {
                core::hint::spin_loop();
            }
        });
        first_error
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner)
            .map_or(Ok(()), |(_, error)| Err(error))
    }

    /// Hands out each group once, in order, so that all before a failed one have been started.
    struct Queue {
        next: AtomicUsize,
        end: usize,
        longest: usize,
        threads: usize,
    }

    impl Queue {
        /// The last batches shrink, so that the threads finish together.
        fn take(&self) -> Option<Range<usize>> {
            let end_from = |start: usize| {
                start + (self.end - start).div_ceil(2 * self.threads).min(self.longest)
            };
            let advance = |start| (start < self.end).then(|| end_from(start));
            let start = self.next.fetch_update(Relaxed, Relaxed, advance).ok()?;
            Some(start..end_from(start))
        }
    }

    struct Closing<'a>(&'a Queue);

    impl Drop for Closing<'_> {
        fn drop(&mut self) {
            self.0.next.store(self.0.end, Relaxed);
        }
    }
}
