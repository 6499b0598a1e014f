//! Runs a kernel's source as it is, with a thread for each item and the built-ins as plain functions.

use std::array::from_fn;
use std::cell::{RefCell, UnsafeCell};
use std::ops::{Index, IndexMut};
use std::panic::{AssertUnwindSafe, Location, catch_unwind, resume_unwind};
use std::sync::{Arc, Condvar, Mutex};

pub use gentype::prelude::{
    Float4, as_uint, clamp, convert_half, convert_uint_sat_rte, dot, exp, f16, fabs, fma, length,
    sin, sqrt,
};

const SUB_GROUP: usize = 32;
const TILE: usize = 80;

/// One execution of a barrier: its call, and the turn of each loop around it.
#[derive(PartialEq)]
struct Site {
    call: &'static Location<'static>,
    turns: Vec<u32>,
    of_sub_group: bool,
}

enum State {
    Running,
    Waiting(Site, u32),
    /// It has met the others, who brought these values.
    Released(Arc<[u32]>),
    Diverged,
    Finished,
}

impl State {
    fn arrival(&self) -> Option<(&Site, u32)> {
        if let Self::Waiting(site, value) = self { Some((site, *value)) } else { None }
    }
}

struct Group {
    id: [usize; 3],
    /// The global id of its first item.
    first: [usize; 3],
    size: [usize; 3],
    global: [usize; 3],
    items: Mutex<Vec<State>>,
    changed: Condvar,
    tile: [SharedCell; TILE],
}

#[derive(Default)]
pub struct SharedCell(UnsafeCell<u32>);

// SAFETY: the kernels have no races: a meeting lies between any write and another item's access.
unsafe impl Sync for SharedCell {}

impl Group {
    /// Once no item is running, ends the meetings of sub-groups, or if there are none the group's.
    fn settle(&self, items: &mut [State]) {
        if items.iter().any(|item| matches!(item, State::Running | State::Released(_))) {
            return;
        }
        let in_sub_group = |item: &State| item.arrival().is_some_and(|(site, _)| site.of_sub_group);
        let agree = if items.iter().any(in_sub_group) {
            items.chunks_mut(SUB_GROUP).filter(|items| items.iter().any(in_sub_group)).all(release)
        } else {
            items.iter().all(|item| item.arrival().is_none()) || release(items)
        };
        if !agree {
            items.fill_with(|| State::Diverged);
        }
        self.changed.notify_all();
    }
}

/// Lets these items go on, if they all wait at one site.
fn release(items: &mut [State]) -> bool {
    let Some((first, _)) = items[0].arrival() else { return false };
    let value = |item: &State| item.arrival().filter(|it| it.0 == first).map(|it| it.1);
    let Some(values) = items.iter().map(value).collect::<Option<Arc<_>>>() else { return false };
    items.fill_with(|| State::Released(Arc::clone(&values)));
    true
}

/// The ids along each axis, with x varying fastest.
fn position(linear: usize, [width, height, _]: [usize; 3]) -> [usize; 3] {
    [linear % width, linear / width % height, linear / (width * height)]
}

fn linear([x, y, z]: [usize; 3], [width, height, _]: [usize; 3]) -> usize {
    (z * height + y) * width + x
}

thread_local! {
    static ITEM: RefCell<Option<(Arc<Group>, usize)>> = const { RefCell::new(None) };
    static TURNS: RefCell<Vec<u32>> = const { RefCell::new(Vec::new()) };
}

fn item() -> (Arc<Group>, usize) {
    ITEM.with_borrow(Clone::clone).expect("this thread is an item")
}

/// What stops the items of a group that has diverged.
struct Diverged;

/// Runs the groups in order. The error is the first that diverges.
pub fn run(
    global: [usize; 3],
    local: [usize; 3],
    out: &mut [u32],
    kernel: impl Fn(&mut u32) + Sync,
) -> Result<(), [usize; 3]> {
    let groups = from_fn(|axis| global[axis].div_ceil(local[axis]));
    let out: Vec<_> = out.iter_mut().map(Mutex::new).collect();
    for id in (0..groups.iter().product()).map(|index| position(index, groups)) {
        let first = from_fn(|axis| id[axis] * local[axis]);
        let size = from_fn(|axis| local[axis].min(global[axis] - first[axis]));
        let count = size.iter().product();
        let items = Mutex::new((0..count).map(|_| State::Running).collect());
        let (changed, tile) = (Condvar::new(), from_fn(|_| SharedCell::default()));
        let group = Arc::new(Group { id, first, size, global, items, changed, tile });
        std::thread::scope(|scope| {
            for lid in 0..count {
                let (group, kernel, out) = (&group, &kernel, &out);
                scope.spawn(move || {
                    ITEM.set(Some((Arc::clone(group), lid)));
                    let mut out = out[get_global_linear_id()].lock().unwrap();
                    let outcome = catch_unwind(AssertUnwindSafe(|| kernel(&mut out)));
                    if outcome.as_ref().is_err_and(|payload| payload.is::<Diverged>()) {
                        return;
                    }
                    let mut items = group.items.lock().unwrap();
                    items[lid] = State::Finished;
                    group.settle(&mut items);
                    drop(items);
                    assert!(outcome.is_ok());
                });
            }
        });
        if matches!(group.items.lock().unwrap()[0], State::Diverged) {
            return Err(id);
        }
    }
    Ok(())
}

/// Waits for the group or the sub-group, and returns the value of each of its items.
#[track_caller]
fn meet_among(of_sub_group: bool, value: u32) -> Arc<[u32]> {
    let (group, lid) = item();
    let (call, turns) = (Location::caller(), TURNS.with_borrow(Clone::clone));
    let mut items = group.items.lock().unwrap();
    items[lid] = State::Waiting(Site { call, turns, of_sub_group }, value);
    group.settle(&mut items);
    let mut items = group.changed.wait_while(items, |all| all[lid].arrival().is_some()).unwrap();
    let State::Released(values) = &items[lid] else {
        drop(items);
        resume_unwind(Box::new(Diverged));
    };
    let values = Arc::clone(values);
    items[lid] = State::Running;
    values
}

#[track_caller]
fn meet(value: u32) -> Arc<[u32]> {
    meet_among(false, value)
}

#[track_caller]
fn meet_in_sub_group(value: u32) -> Arc<[u32]> {
    meet_among(true, value)
}

pub struct InLoop;

pub fn enter_loop() -> InLoop {
    TURNS.with_borrow_mut(|turns| turns.push(0));
    InLoop
}

pub fn next_turn() {
    TURNS.with_borrow_mut(|turns| *turns.last_mut().unwrap() += 1);
}

impl Drop for InLoop {
    fn drop(&mut self) {
        TURNS.with_borrow_mut(Vec::pop);
    }
}

pub struct Tile(Arc<Group>);

pub fn group_tile() -> Tile {
    Tile(item().0)
}

macro_rules! local {
    (0u32; 80) => {
        group_tile()
    };
}
pub(crate) use local;

impl Index<usize> for Tile {
    type Output = u32;

    fn index(&self, index: usize) -> &u32 {
        // SAFETY: no other item writes this element before the next meeting.
        unsafe { &*self.0.tile[index].0.get() }
    }
}

impl IndexMut<usize> for Tile {
    fn index_mut(&mut self, index: usize) -> &mut u32 {
        // SAFETY: no other item uses this element before the next meeting.
        unsafe { &mut *self.0.tile[index].0.get() }
    }
}

/// Stands for a `Global`, each element of which one item has to itself.
pub struct Shared<'a>(pub &'a [SharedCell]);

impl SharedCell {
    pub fn into_inner(self) -> u32 {
        self.0.into_inner()
    }
}

impl Index<usize> for Shared<'_> {
    type Output = u32;

    fn index(&self, index: usize) -> &u32 {
        // SAFETY: no other item touches the element.
        unsafe { &*self.0[index].0.get() }
    }
}

impl IndexMut<usize> for Shared<'_> {
    fn index_mut(&mut self, index: usize) -> &mut u32 {
        // SAFETY: as in `index`.
        unsafe { &mut *self.0[index].0.get() }
    }
}

pub const FENCE: () = ();

pub fn get_local_linear_id() -> usize {
    item().1
}

pub fn get_local_id(axis: usize) -> usize {
    position(item().1, item().0.size)[axis]
}

pub fn get_local_size(axis: usize) -> usize {
    item().0.size[axis]
}

pub fn get_group_id(axis: usize) -> usize {
    item().0.id[axis]
}

pub fn get_global_id(axis: usize) -> usize {
    item().0.first[axis] + get_local_id(axis)
}

pub fn get_global_size(axis: usize) -> usize {
    item().0.global[axis]
}

pub fn get_global_linear_id() -> usize {
    linear(from_fn(get_global_id), item().0.global)
}

pub fn get_sub_group_id() -> u32 {
    (item().1 / SUB_GROUP) as u32
}

pub fn get_sub_group_size() -> u32 {
    let items = 0..item().0.size.iter().product();
    let own = get_sub_group_id() as usize;
    items.filter(|lid: &usize| lid / SUB_GROUP == own).count() as u32
}

fn sum(values: &[u32]) -> u32 {
    values.iter().copied().fold(0, u32::wrapping_add)
}

#[track_caller]
pub fn barrier((): ()) {
    meet(0);
}

#[track_caller]
pub fn work_group_any(predicate: bool) -> bool {
    meet(predicate.into()).contains(&1)
}

#[track_caller]
pub fn work_group_broadcast(value: u32, id: [usize; 3]) -> u32 {
    meet(value)[linear(id, item().0.size)]
}

#[track_caller]
pub fn work_group_reduce_add(value: u32) -> u32 {
    sum(&meet(value))
}

#[track_caller]
pub fn work_group_scan_inclusive_add(value: u32) -> u32 {
    sum(&meet(value)[..=item().1])
}

#[track_caller]
pub fn sub_group_barrier((): ()) {
    meet_in_sub_group(0);
}

#[track_caller]
pub fn sub_group_any(predicate: bool) -> bool {
    meet_in_sub_group(predicate.into()).contains(&1)
}

#[track_caller]
pub fn sub_group_shuffle(value: u32, id: u32) -> u32 {
    meet_in_sub_group(value)[id as usize]
}

/// It is a shuffle whose ids agree.
pub use sub_group_shuffle as sub_group_broadcast;

#[track_caller]
pub fn sub_group_reduce_add(value: u32) -> u32 {
    sum(&meet_in_sub_group(value))
}

#[track_caller]
pub fn sub_group_scan_inclusive_add(value: u32) -> u32 {
    sum(&meet_in_sub_group(value)[..=item().1 % SUB_GROUP])
}
