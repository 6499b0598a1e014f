//! Runs a kernel's source uncut, with a thread for each item and the built-ins as plain functions.

use std::cell::{RefCell, UnsafeCell};
use std::ops::{Index, IndexMut};
use std::panic::{AssertUnwindSafe, Location, catch_unwind, resume_unwind};
use std::sync::{Arc, Condvar, Mutex};

/// One execution of a barrier: its call, and the turn of each loop around it.
type Site = (&'static Location<'static>, Vec<u32>);

#[derive(Default)]
struct Meeting {
    waiting: Vec<(usize, Site, u32)>,
    finished: usize,
    /// How many meetings have ended, and what each item brought to the last.
    round: usize,
    values: Vec<u32>,
    diverged: bool,
}

struct Group {
    id: usize,
    first: usize,
    size: usize,
    meeting: Mutex<Meeting>,
    changed: Condvar,
    tile: [SharedCell; 8],
}

#[derive(Default)]
struct SharedCell(UnsafeCell<u32>);

// SAFETY: the kernels have no races: a meeting lies between any write and another item's access.
unsafe impl Sync for SharedCell {}

impl Group {
    /// Ends the meeting if no item is still running.
    fn settle(&self, meeting: &mut Meeting) {
        if meeting.waiting.is_empty() || meeting.waiting.len() + meeting.finished < self.size {
            return;
        }
        let mut waiting = std::mem::take(&mut meeting.waiting);
        waiting.sort();
        meeting.diverged = meeting.finished > 0 || waiting.iter().any(|it| it.1 != waiting[0].1);
        meeting.values = waiting.iter().map(|it| it.2).collect();
        meeting.round += 1;
        self.changed.notify_all();
    }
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
pub fn run(local: usize, out: &mut [u32], kernel: impl Fn(&mut u32) + Sync) -> Result<(), usize> {
    for (id, out) in out.chunks_mut(local).enumerate() {
        let (meeting, changed, tile) = Default::default();
        let group =
            Arc::new(Group { id, first: id * local, size: out.len(), meeting, changed, tile });
        std::thread::scope(|scope| {
            for (lid, out) in out.iter_mut().enumerate() {
                let (group, kernel) = (&group, &kernel);
                scope.spawn(move || {
                    ITEM.set(Some((Arc::clone(group), lid)));
                    let outcome = catch_unwind(AssertUnwindSafe(|| kernel(out)));
                    let mut meeting = group.meeting.lock().unwrap();
                    meeting.finished += 1;
                    group.settle(&mut meeting);
                    drop(meeting);
                    assert!(outcome.err().is_none_or(|payload| payload.is::<Diverged>()));
                });
            }
        });
        if group.meeting.lock().unwrap().diverged {
            return Err(id);
        }
    }
    Ok(())
}

/// Waits for the group, and returns every item's value.
#[track_caller]
fn meet(value: u32) -> Vec<u32> {
    let (group, lid) = item();
    let mut meeting = group.meeting.lock().unwrap();
    let round = meeting.round;
    meeting.waiting.push((lid, (Location::caller(), TURNS.with_borrow(Clone::clone)), value));
    group.settle(&mut meeting);
    let meeting = group.changed.wait_while(meeting, |meeting| meeting.round == round).unwrap();
    if meeting.diverged {
        drop(meeting);
        resume_unwind(Box::new(Diverged));
    }
    meeting.values.clone()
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
    (0u32; 8) => {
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

pub const FENCE: () = ();

pub fn get_local_id(_: u32) -> usize {
    item().1
}

pub fn get_local_size(_: u32) -> usize {
    item().0.size
}

pub fn get_group_id(_: u32) -> usize {
    item().0.id
}

pub fn get_global_id(_: u32) -> usize {
    item().0.first + item().1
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
pub fn work_group_broadcast(value: u32, id: usize) -> u32 {
    meet(value)[id]
}

#[track_caller]
pub fn work_group_reduce_add(value: u32) -> u32 {
    meet(value).into_iter().fold(0, u32::wrapping_add)
}

#[track_caller]
pub fn work_group_scan_inclusive_add(value: u32) -> u32 {
    meet(value).into_iter().take(item().1 + 1).fold(0, u32::wrapping_add)
}
