//! The loops that run a region for the items of a group.

use core::hint::assert_unchecked;
use core::ops::Range;

use super::group::{ACTIVE, Group};
use super::plan::Path;
use crate::arch::dispatch_closure;
use crate::kernel::item::Item;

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
    ///
    /// `usual` is a size that LLVM knows, to compile the fast loops for. `plan` gets a row's first
    /// item and width. It may answer with the items that take the main path, and the windows of
    /// memory that those will index.
    #[inline(always)]
    pub fn each<const PARKS: bool, W: Copy>(
        &mut self,
        usual: Option<[usize; 3]>,
        plan: impl Fn(Item<'_>, usize) -> Option<(Range<usize>, W)>,
        mut body: impl FnMut(Item<'_>, Path<W>) -> Flow,
    ) {
        let (place, labels, mut parked) = (self.place, &mut *self.labels, self.parked);
        let [width, height, depth] = place.size;
        // Otherwise LLVM must allow for a uniform variable that no item has set.
        // SAFETY: a group that runs has at least one item.
        unsafe { assert_unchecked((width > 0) & (height > 0) & (depth > 0)) };
        let (mut row, mut y, mut z) = (0, 0, 0);
        macro_rules! run {
            ($x:expr, $path:expr) => {{
                let item = Item { place: &place, local: [$x, y, z], linear: row + $x };
                let Flow(label) = body(item, $path);
                if PARKS {
                    // SAFETY: an item's linear id is below `MAX_GROUP_SIZE`.
                    *unsafe { labels.get_unchecked_mut(item.linear) } = label;
                    parked += usize::from(label != ACTIVE);
                }
            }};
        }
        let [usual_width, usual_height, usual_depth] = usual.unwrap_or(place.size);
        let is_usual = (width == usual_width) & (height == usual_height) & (depth == usual_depth);
        'done: {
            #[allow(clippy::while_immutable_condition, reason = "each row ends it or goes on")]
            'planned: while is_usual && self.parked == 0 {
                let width = usual_width;
                // SAFETY: the tests below keep them so. LLVM drops bounds checks by it.
                unsafe { assert_unchecked(y < usual_height && z < usual_depth) };
                let first = Item { place: &place, local: [0, y, z], linear: row };
                let Some((main, windows)) = plan(first, width) else { break 'planned };
                assert!(main.start <= main.end && main.end <= width);
                for offset in 0..main.end - main.start {
                    // SAFETY: this is below `main.end`.
                    unsafe { assert_unchecked(main.start + offset < width) };
                    run!(main.start + offset, Path::Main(offset, windows));
                }
                for rest in [0..main.start, main.end..width] {
                    for x in rest {
                        // SAFETY: both ranges end at or before it.
                        unsafe { assert_unchecked(x < width) };
                        run!(x, Path::Beside(windows));
                    }
                }
                (row, y) = (row + width, y + 1);
                if y == usual_height {
                    (y, z) = (0, z + 1);
                    if z == usual_depth {
                        break 'done;
                    }
                }
            }
            let mut x = 0;
            loop {
                // Vectorising this rare loop would cost the common one its registers.
                core::hint::black_box(());
                if self.parked == 0 || labels[row + x] == ACTIVE {
                    run!(x, Path::Unknown);
                }
                x += 1;
                if x == width {
                    (row, x, y) = (row + width, 0, y + 1);
                    (y, z) = if y == height { (0, z + 1) } else { (y, z) };
                    if z == depth {
                        break;
                    }
                }
            }
        }
        self.parked = parked;
    }

    /// Runs a region that is the same for all items, on behalf of all.
    #[inline(always)]
    pub fn once(&mut self, body: impl FnOnce(Item<'_>, Path<()>) -> Flow) {
        self.together_at = body(self.place.first_item(), Path::Unknown).0;
    }
}
