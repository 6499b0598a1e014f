//! `#[kernel]`: per-item code becomes loops over the items of a group.
//!
//! The body is cut at each barrier or collective into *regions*. A region is the user's statements,
//! nearly untouched, in a closure that the library runs for each item. The branches and loops around
//! the cuts become group-level code, and a variable that outlives its region is kept in a *slot*.
//!
//! | Module | Job |
//! |---|---|
//! | `entry`, `options`, `params` | What the user has written. |
//! | `on_cpu`, `on_gpu` | The items that are generated for each. |
//! | `uncut`, `lengths` | The body for a GPU, which needs none of the group-level code. |
//! | `passes`, `lowering` | The passes over a body, and the state of one. |
//! | `control`, `hoist`, `cuts` | Group-level code: branches and loops, cuts inside expressions, the cuts themselves. |
//! | `resolve`, `patterns`, `exits`, `macro_calls`, `memory` | A region's code: what it reads, declares, leaves and indexes. |
//! | `angles`, `sums`, `plain`, `locks` | Which calls of `sin` and its siblings, and which turns of loops, become cuts. |
//! | `region` | The closure that a region becomes. |
//! | `facts`, `linear`, `guard` | Which values are the same for all items, which count up with them, and which test splits a row. |
//! | `builtins` | The names that are rewritten, and how. |

/// `quote!` for names that the user's code can neither see nor hide.
macro_rules! hidden {
    (@$span:expr => $($tokens:tt)*) => {
        quote::quote_spanned!(proc_macro2::Span::mixed_site().located_at($span)=> $($tokens)*)
    };
    ($($tokens:tt)*) => { quote::quote_spanned!(proc_macro2::Span::mixed_site()=> $($tokens)*) };
}

mod angles;
mod builtins;
mod control;
mod cuts;
mod entry;
mod exits;
mod facts;
mod guard;
mod hoist;
mod lengths;
mod linear;
mod locks;
mod lowering;
mod macro_calls;
mod memory;
mod on_cpu;
mod on_gpu;
mod options;
mod params;
mod passes;
mod patterns;
mod plain;
mod region;
mod resolve;
mod sums;
mod uncut;

pub use self::entry::expand_or_stub;
