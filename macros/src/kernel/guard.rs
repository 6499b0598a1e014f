//! Finds the comparison that splits a row of items in two, so that each part runs without it.

use syn::visit_mut::VisitMut;
use syn::{BinOp, Expr, ExprIf, Stmt};

use super::builtins::Stride;
use super::lowering::Lowering;
use crate::body::unwrapped;

impl Lowering<'_> {
    /// Makes the first comparison of a condition the region's guard, if it splits a row in two.
    /// Returns its value on the main side: false if the branch does nothing but leave.
    pub fn guard(&mut self, branch: &mut ExprIf) -> Option<bool> {
        if self.region.guard.is_some() || self.context.is_uncut {
            return None;
        }
        let leaves = matches!(
            &branch.then_branch.stmts[..],
            [Stmt::Expr(Expr::Return(_) | Expr::Break(_) | Expr::Continue(_), _)]
        );
        let mut test = &mut *branch.cond;
        while matches!(test, Expr::Binary(binary) if matches!((binary.op, leaves), (BinOp::And(_), false) | (BinOp::Or(_), true)))
        {
            let Expr::Binary(binary) = test else { return None };
            test = &mut binary.left;
        }
        let Expr::Binary(comparison) = unwrapped(test) else { return None };
        let (left, right) = (self.linear(&comparison.left)?, self.linear(&comparison.right)?);
        // Whether the main side has the counting value below the bound, at it, and above it.
        let mut holds = match comparison.op {
            BinOp::Lt(_) => [true, false, false],
            BinOp::Le(_) => [true, true, false],
            BinOp::Eq(_) => [false, true, false],
            BinOp::Ne(_) => [true, false, true],
            BinOp::Ge(_) => [false, true, true],
            BinOp::Gt(_) => [false, false, true],
            _ => return None,
        }
        .map(|holds| holds != leaves);
        let (first, bound) = match (left.stride, right.stride) {
            (Stride::One, Stride::Zero) => (left, right),
            (Stride::Zero, Stride::One) => {
                holds.reverse();
                (right, left)
            }
            _ => return None,
        };
        if holds == [true, false, true]
            || !self.read_at_entry(&[first.inputs, bound.inputs].concat())
        {
            return None;
        }
        let (runtime, first, bound, main) =
            (&self.context.runtime, first.tokens, bound.tokens, !leaves);
        self.region.guard =
            Some(hidden!(#runtime::comparing(#first, __width, #bound, [#(#holds),*])?));
        // Only later passes find a guard, so it must add nothing for them to make nodes of.
        self.visit_expr_mut(test);
        let decided = hidden!(match (__path, #test) { (#runtime::Path::Main(..), _) => #main, (#runtime::Path::Beside(..), _) => #leaves, (_, __test) => __test });
        *test = Expr::Verbatim(hidden!((#decided)));
        Some(main)
    }
}
