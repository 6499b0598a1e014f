//! Functions from the IR to facts about it. They change nothing and emit nothing.

pub mod effects;
pub mod guard;
pub mod helpers;
pub mod liveness;
pub mod shapes;
