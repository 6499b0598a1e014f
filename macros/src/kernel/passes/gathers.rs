//! Makes a stretch of each loop that is faster item by item.
//!
//! A gather costs about as much as a load for each lane. So a loop whose lanes each walk their own
//! part of memory, as in a sparse product, gains nothing unless it also computes a good deal, and
//! it loses the turns that lanes spend waiting for the longest.

use std::collections::HashSet;

use crate::kernel::analysis::liveness::Liveness;
use crate::kernel::analysis::shapes::{Shape, Shapes, shapes};
use crate::kernel::builtins::pure::Pure;
use crate::kernel::ir::steps::Program;
use crate::kernel::ir::{Exit, Expr, Kind, Op, generated};

/// How many operations for each gather it takes for lanes to pay.
const OPERATIONS_PER_GATHER: usize = 6;

/// What a call of a built-in counts as.
const OPERATIONS_PER_CALL: usize = 8;

pub fn isolate(program: &mut Program, liveness: &Liveness) {
    fn wrap(expr: &mut Expr, loops: &HashSet<usize>) {
        if loops.contains(&expr.id) {
            *expr = Expr::new(generated(expr.span), Op::Stretch, [expr.take()]);
        } else if !matches!(expr.op, Op::Stretch) {
            expr.operands.iter_mut().for_each(|operand| wrap(operand, loops));
        }
    }
    let (shapes, mut loops) = (shapes(program, liveness), HashSet::new());
    program
        .body
        .walk_code(&mut |expr| loops.extend(only_gathers(expr, &shapes).then_some(expr.id)));
    program.body.each_region_mut(&mut |statements| {
        statements.iter_mut().for_each(|statement| wrap(statement, &loops))
    });
}

fn only_gathers(looping: &Expr, shapes: &Shapes<'_>) -> bool {
    let Op::Loop(target) = &looping.op else { return false };
    let (mut gathers, mut operations, mut can_stand_alone) =
        (0, 0, shapes.is_divergent(target.label));
    looping.operands[0].walk(&mut |part| match &part.op {
        Op::Index(kind) if *kind != Kind::Other => match shapes.of(&part.operands[1]) {
            Shape::Varying => gathers += 1,
            // This would cost a load for each lane.
            _ => operations += OPERATIONS_PER_GATHER,
        },
        Op::Unary(_) | Op::Binary(_) | Op::Assign(Some(_)) => operations += 1,
        Op::Call(_) | Op::Method(..) if Pure::called_by(part).is_some() => {
            operations += OPERATIONS_PER_CALL
        }
        Op::Exit(Exit { label, .. }) => {
            can_stand_alone &= [Some(target.label), Some(target.label + 1)].contains(label)
        }
        // What a pass has put in the place of a `match` may move its value.
        Op::Loop(_) | Op::Helper(_) | Op::Matches(_) | Op::Stretch | Op::Set(_) => {
            can_stand_alone = false
        }
        _ => {}
    });
    can_stand_alone && operations < gathers * OPERATIONS_PER_GATHER
}
