//! What is learnt about a body in one pass, for the next to use.
//!
//! A value is *uniform* if it is the same for all the items that are active where it is in scope.
//! Variables, conditions and regions are nodes of a graph, and a node varies if one that it depends
//! on does. Every pass makes the same nodes in the same order.

use std::cmp::Reverse;
use std::collections::HashSet;

pub type Node = usize;

/// The node that everything which differs between items, or has a side effect, depends on.
pub const VARYING: Node = 0;

/// How many of a body's loops over items stay in its own function, where they are fastest. LLVM's
/// time grows faster than a function's length, so each of the others gets a function to itself.
const INLINE_REGIONS: usize = 6;

#[derive(Default)]
pub struct Graph {
    dependents: Vec<Vec<Node>>,
    /// The variables that a later region uses.
    pub kept: HashSet<Node>,
    /// Each region with each variable that it may change.
    pub changed: HashSet<(Node, Node)>,
    /// Each region that is a loop over items, after the number of loops that it is in.
    pub item_loops: Vec<(usize, Node)>,
    /// The loops around a call that runs across the items.
    pub lockstep_loops: Vec<Node>,
}

impl Graph {
    pub fn new() -> Self {
        Self { dependents: vec![Vec::new()], ..Self::default() }
    }

    pub fn node(&mut self) -> Node {
        self.dependents.push(Vec::new());
        self.dependents.len() - 1
    }

    pub fn depends(&mut self, node: Node, on: Node) {
        self.dependents[on].push(node);
    }

    pub fn conclude(mut self) -> Facts {
        let mut uniform = vec![true; self.dependents.len()];
        let mut pending = vec![VARYING];
        while let Some(node) = pending.pop() {
            if std::mem::replace(&mut uniform[node], false) {
                pending.extend(&self.dependents[node]);
            }
        }
        self.item_loops.sort_by_key(|&(depth, _)| Reverse(depth));
        let apart = self.item_loops.iter().skip(INLINE_REGIONS).map(|&(_, node)| node).collect();
        let keeps_step = self.lockstep_loops.iter().all(|&node| uniform[node]);
        Facts { keeps_step, apart, uniform, kept: self.kept, changed: self.changed }
    }
}

#[derive(Default)]
pub struct Facts {
    /// Whether all items take equally many turns of each loop in `lockstep_loops`.
    pub keeps_step: bool,
    apart: HashSet<Node>,
    uniform: Vec<bool>,
    kept: HashSet<Node>,
    changed: HashSet<(Node, Node)>,
}

impl Facts {
    pub fn node_count(&self) -> usize {
        self.uniform.len()
    }

    pub fn is_uniform(&self, node: Node) -> bool {
        self.uniform.get(node) == Some(&true)
    }

    pub fn is_apart(&self, region: Node) -> bool {
        self.apart.contains(&region)
    }

    pub fn is_kept(&self, variable: Node) -> bool {
        self.kept.contains(&variable)
    }

    pub fn changes(&self, region: Node, variable: Node) -> bool {
        self.changed.contains(&(region, variable))
    }
}
