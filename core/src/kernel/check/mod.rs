//! The race detector behind `check`.
//!
//! Groups run one after another on the calling thread, item by item. Each access is compared with
//! the earlier ones to its place, and is a race if nothing orders it after one that conflicts.
//!
//! | Module | Job |
//! |---|---|
//! | `detector` | Takes in what the kernel does, and keeps the first fault. |
//! | `shadow` | The earlier accesses to each place of an array. |
//! | `order` | Whether barriers, atomics or waits put an earlier access before the one at hand. |
//! | `messages`, `knowledge` | What items learn of each other through atomics. |
//! | `stamp` | When an access was made, and by whom. |
//!
//! Every function here is `#[inline]`, so that only a program that calls `check` compiles it.

mod detector;
mod knowledge;
mod messages;
mod order;
mod shadow;
mod stamp;

use core::cell::RefCell;
use std::boxed::Box;
use std::rc::Rc;

use self::detector::Detector;
use super::LaunchError;
use super::range::Geometry;
use super::watch::Watching;

/// Calls `run` with the index of each group.
#[inline]
pub fn each_group(
    kernel: &'static str,
    geometry: Geometry,
    run: impl Fn(usize) -> Result<(), LaunchError>,
) -> Result<(), LaunchError> {
    let detector = Rc::new(RefCell::new(Detector::new(kernel, geometry)));
    let shared = Rc::clone(&detector);
    let _watching = Watching::start(Box::new(move |seen| shared.borrow_mut().observe(seen)));
    (0..geometry.group_count).try_for_each(|group| {
        detector.borrow_mut().start_group();
        let outcome = run(group);
        detector.borrow_mut().finish_group(outcome)
    })
}
