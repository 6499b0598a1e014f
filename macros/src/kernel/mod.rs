//! `#[kernel]`: a small compiler from the code of one work-item to the code of a group.
//!
//! `docs/architecture.md` follows a kernel through it, and defines the terms.
//!
//! | Module | Job |
//! |---|---|
//! | `entry`, `options`, `params` | What the user has written around the body. |
//! | `builtins` | The one table of what each built-in is. |
//! | `ir` | The tree that all the others share. |
//! | `front` | From `syn` to that tree, with names resolved and misuse reported. |
//! | `analysis` | Functions from the tree to facts about it. |
//! | `passes` | Functions from the tree to another. |
//! | `back` | From the tree to Rust, for a CPU and for a GPU. |

/// `quote!` for names that the user's code can neither see nor hide.
macro_rules! hidden {
    (@$span:expr => $($tokens:tt)*) => {
        quote::quote_spanned!(proc_macro2::Span::mixed_site().located_at($span)=> $($tokens)*)
    };
    ($($tokens:tt)*) => { quote::quote_spanned!(proc_macro2::Span::mixed_site()=> $($tokens)*) };
}

mod analysis;
mod back;
mod builtins;
mod entry;
mod front;
mod ir;
mod options;
mod params;
mod passes;
#[cfg(test)]
mod snapshots;

use proc_macro2::{Ident, Span};

pub use self::entry::expand_or_stub;

/// A numbered name that the user's code can neither see nor hide.
fn hidden_name(prefix: &str, number: usize) -> Ident {
    quote::format_ident!("__{prefix}{number}", span = Span::mixed_site())
}

fn hidden_label(prefix: &str, number: usize) -> syn::Lifetime {
    syn::Lifetime { apostrophe: Span::mixed_site(), ident: hidden_name(prefix, number) }
}
