//! What an item has learnt of others through atomics: a vector clock.
//!
//! A launch has millions of items, and each may hand its clock on with one entry more. So a clock is
//! a tree that shares its nodes with those that it was made from, and a union skips what is equal.

use core::cell::RefCell;
use std::rc::{Rc, Weak};

/// For each key, the time before which its accesses are known to have happened.
#[derive(Clone, Default)]
pub struct Knowledge(Option<Rc<Node>>);

/// A Patricia tree. The keys below a node agree with its own but for the lowest `bits`.
struct Node {
    key: u64,
    bits: u32,
    /// Only a leaf has one.
    time: u64,
    /// The sum of a hash of each leaf, so that equal trees are seen to be, however they were made.
    digest: u128,
    children: Option<[Rc<Node>; 2]>,
    /// The digest of the tree that it was last joined with, and the result. Each kind of memory and
    /// each scope has a clock, and those mostly have the same parts.
    latest_union: RefCell<(u128, Weak<Node>)>,
}

impl Node {
    #[inline]
    fn leaf(key: u64, time: u64) -> Rc<Self> {
        let mix = |bits: u128| {
            (bits ^ bits >> 67).wrapping_mul(0x9E37_79B9_7F4A_7C15_F39C_C060_5CED_C835)
        };
        let digest = mix(mix(mix(u128::from(key) << 64 | u128::from(time))));
        Rc::new(Self {
            key,
            bits: 0,
            time,
            digest,
            children: None,
            latest_union: RefCell::default(),
        })
    }

    #[inline]
    fn branch(bits: u32, children: [Rc<Self>; 2]) -> Rc<Self> {
        let digest = children[0].digest.wrapping_add(children[1].digest);
        Rc::new(Self {
            key: children[0].key,
            bits,
            time: 0,
            digest,
            children: Some(children),
            latest_union: RefCell::default(),
        })
    }

    #[inline]
    fn spans(&self, key: u64) -> bool {
        (key ^ self.key) >> self.bits == 0
    }

    #[inline]
    fn side(&self, key: u64) -> usize {
        (key >> (self.bits - 1) & 1) as usize
    }
}

/// It is one of the two wherever that has all that the other has.
#[inline]
fn union(a: &Rc<Node>, b: &Rc<Node>) -> Rc<Node> {
    let (wide, narrow) = if a.bits >= b.bits { (a, b) } else { (b, a) };
    if a.digest == b.digest {
        return Rc::clone(a);
    }
    if !wide.spans(narrow.key) {
        let bits = u64::BITS - (a.key ^ b.key).leading_zeros();
        let children = if a.key < b.key { [a, b] } else { [b, a] }.map(Rc::clone);
        return Node::branch(bits, children);
    }
    let Some(own) = &wide.children else { return Rc::clone(if a.time >= b.time { a } else { b }) };
    for (one, other) in [(a, b), (b, a)] {
        let (digest, result) = &*one.latest_union.borrow();
        if *digest == other.digest
            && let Some(result) = result.upgrade()
        {
            return result;
        }
    }
    let children = [0, 1].map(|side| match &narrow.children {
        Some(others) if narrow.bits == wide.bits => union(&own[side], &others[side]),
        _ if wide.side(narrow.key) == side => union(&own[side], narrow),
        _ => Rc::clone(&own[side]),
    });
    let digest = children[0].digest.wrapping_add(children[1].digest);
    let result = [a, b]
        .into_iter()
        .find(|node| node.digest == digest)
        .map_or_else(|| Node::branch(wide.bits, children), Rc::clone);
    *b.latest_union.borrow_mut() = (a.digest, Rc::downgrade(&result));
    result
}

impl Knowledge {
    /// It is zero for a key of which nothing is known.
    #[inline]
    pub fn time_of(&self, key: u64) -> u64 {
        let Some(mut node) = self.0.as_deref() else { return 0 };
        while let Some(children) = &node.children {
            node = &children[node.side(key)];
        }
        if node.key == key { node.time } else { 0 }
    }

    /// The key must be below 2^63.
    #[inline]
    pub fn learn(&mut self, key: u64, time: u64) {
        if time > self.time_of(key) {
            self.merge(&Self(Some(Node::leaf(key, time))));
        }
    }

    #[inline]
    pub fn merge(&mut self, other: &Self) {
        if let Some(other) = &other.0 {
            self.0 =
                Some(self.0.as_ref().map_or_else(|| Rc::clone(other), |own| union(own, other)));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;
    use std::vec;

    use super::Knowledge;

    #[test]
    fn clocks_agree_with_plain_maps() {
        let mut seed = 1u64;
        let mut random = |below: u64| {
            seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            (seed >> 33) % below
        };
        let mut clocks = vec![(Knowledge::default(), BTreeMap::new()); 8];
        for _ in 0..2000 {
            let (key, time) = (random(40) << (random(3) * 20), random(1000));
            let (other, entries) = clocks[random(8) as usize].clone();
            let (clock, map) = &mut clocks[random(8) as usize];
            let learnt = if random(4) == 0 {
                clock.merge(&other);
                entries
            } else {
                clock.learn(key, time);
                BTreeMap::from([(key, time)])
            };
            for (key, time) in learnt {
                map.entry(key).and_modify(|old: &mut u64| *old = time.max(*old)).or_insert(time);
            }
            for key in (0..40).flat_map(|key| [key, key << 20, key << 40]) {
                assert_eq!(clock.time_of(key), map.get(&key).copied().unwrap_or(0));
            }
        }
    }
}
