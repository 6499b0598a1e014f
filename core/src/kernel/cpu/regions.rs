//! The loop that runs a region for one item after another.

use super::group::{ACTIVE, Group};
use crate::arch::dispatch_closure;
use crate::kernel::item::Item;
use crate::kernel::watch::{Observation, observe};

/// The label that an item goes to from a region. It is a type of its own so that a `return` hidden
/// in a macro fails to compile.
#[derive(Clone, Copy)]
pub struct Flow(pub u32);

/// Makes code a function of its own, since LLVM's time grows faster than a function's length.
/// `code` must be `#[inline(always)]`.
#[inline(never)]
pub fn apart<R>(code: impl FnOnce() -> R) -> R {
    dispatch_closure(code)
}

impl Group<'_> {
    /// Runs a region for each active item. With `PARKS`, an item may leave it for a label.
    #[inline(always)]
    pub fn each_item<const PARKS: bool>(&mut self, mut body: impl FnMut(Item<'_>) -> Flow) {
        let (place, are_all_active, mut linear) = (self.place, self.parked == 0, 0);
        let [width, height, depth] = place.size;
        for z in 0..depth {
            for y in 0..height {
                for (x, label) in self.labels[linear..linear + width].iter_mut().enumerate() {
                    if are_all_active || *label == ACTIVE {
                        if place.watch.is_on() {
                            observe(Observation::Item(linear + x));
                        }
                        let Flow(flow) =
                            body(Item { place: &place, local: [x, y, z], linear: linear + x });
                        if PARKS {
                            *label = flow;
                            self.parked += usize::from(flow != ACTIVE);
                        }
                    }
                }
                linear += width;
            }
        }
    }
}
