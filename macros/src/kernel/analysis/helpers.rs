//! The helpers that a body calls, for code outside it to ask rustc about them.

use quote::quote;
use syn::{Item, Path};

use crate::kernel::ir::{Function, Op};
use crate::tokens::mentions;

/// How deeply helpers may call one another, and still be known to have a property.
pub const DEEPEST_HELPER: u32 = 16;

pub struct Called {
    /// Each once, without generic arguments.
    pub paths: Vec<Path>,
    /// The body's `use`s, which the paths may need.
    pub imports: Vec<Item>,
    /// Whether the body has a `use` in an inner block, or declares one of them.
    pub may_be_out_of_reach: bool,
}

pub fn called(function: &Function) -> Called {
    let mut called = Called { paths: Vec::new(), imports: Vec::new(), may_be_out_of_reach: false };
    let mut declared = Vec::new();
    function.body.walk(&mut |expr| match &expr.op {
        Op::Helper(path) => {
            let mut path = path.clone();
            path.segments.iter_mut().for_each(|segment| segment.arguments = Default::default());
            if called
                .paths
                .iter()
                .all(|seen| quote!(#seen).to_string() != quote!(#path).to_string())
            {
                called.paths.push(path);
            }
        }
        Op::Block(block) => block.items.iter().for_each(|item| match item {
            Item::Use(_) if std::ptr::eq(expr, &function.body) => called.imports.push(item.clone()),
            Item::Use(_) => called.may_be_out_of_reach = true,
            Item::Fn(function) => declared.push(&function.sig.ident),
            Item::Mod(module) => declared.push(&module.ident),
            Item::Enum(choices) => declared.push(&choices.ident),
            Item::Struct(record) => declared.push(&record.ident),
            _ => {}
        }),
        _ => {}
    });
    called.may_be_out_of_reach |=
        called.paths.iter().any(|path| declared.contains(&&path.segments[0].ident));
    // Outside the body, an import of what it declares would not resolve.
    let is_own = |import: &Item| declared.iter().any(|name| mentions(import, &name.to_string()));
    called.may_be_out_of_reach |= called.imports.iter().any(|import| {
        is_own(import)
            && called.paths.iter().any(|path| mentions(import, &path.segments[0].ident.to_string()))
    });
    called.imports.retain(|import| !is_own(import));
    called
}
