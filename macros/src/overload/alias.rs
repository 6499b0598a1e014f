//! `alias(unsigned)`: unsigned overloads that cast their way to the signed ones.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::{Error, Result};

use super::forward::Conversion;
use crate::family::layout::Layout;
use crate::matrix::{Matrix, Row};
use crate::options::{Entry, Root};
use crate::table::{Class, Ty};

/// Reads the option's value, and returns its token for errors to point at.
pub fn read(entry: &Entry<'_>) -> Result<Ident> {
    match &entry.list::<Ident>("unsigned")?[..] {
        [word] if word == "unsigned" => Ok(word.clone()),
        _ => Err(entry.error("the only alias is `alias(unsigned)`".to_owned())),
    }
}

pub fn with_unsigned_twins(listed: &Matrix, option: &Ident) -> Result<Matrix> {
    let mut covered = listed.clone();
    for row in listed.rows.iter().filter(|row| row.elem.class == Class::Signed) {
        let twin = row.elem.twin(Class::Unsigned);
        if listed.contains(twin) {
            let message = format!(
                "the alias adds `{}`, which `types(..)` lists too; list only its signed twin",
                twin.rust
            );
            return Err(Error::new(option.span(), message));
        }
        covered.rows.push(Row { elem: twin, widths: row.widths.clone() });
    }
    if covered.rows.len() == listed.rows.len() {
        let message = "there is no signed type to alias; add one to `types(..)`";
        return Err(Error::new(option.span(), message));
    }
    Ok(covered)
}

/// The unsigned twin of a signed type, and how values pass between the two.
pub fn twin_of(ty: Ty) -> Option<(Ty, Conversion)> {
    let refusal = "`alias(unsigned)` cannot cast this type; use values, tuples, arrays, options, \
                   references or slices, or list the unsigned types in `types(..)`";
    (ty.elem.class == Class::Signed)
        .then(|| (ty.twin(Class::Unsigned), Conversion { of_part: cast_leaf, refusal }))
}

fn cast_leaf(
    root: &Root,
    layout: &Layout,
    value: TokenStream,
    from: Ty,
    to: Ty,
) -> Option<TokenStream> {
    let (path, function) = match layout {
        Layout::Path(path) => (path, quote!(value)),
        Layout::Borrow { path, mutable: false, slice: false } => (path, quote!(reference)),
        Layout::Borrow { path, mutable: true, slice: false } => (path, quote!(reference_mut)),
        Layout::Borrow { path, mutable: false, slice: true } => (path, quote!(slice)),
        Layout::Borrow { path, mutable: true, slice: true } => (path, quote!(slice_mut)),
        _ => return None,
    };
    let (from, to) = (path.resolve(from).ok()?, path.resolve(to).ok()?);
    if from == to {
        return Some(value);
    }
    if to.elem.is_lone_integer() {
        let to = to.path(root);
        return matches!(layout, Layout::Path(_)).then(|| quote!((#value as #to)));
    }
    let (from, to) = (from.path(root), to.path(root));
    Some(quote!(#root::__private::recast::#function::<#from, #to>(#value)))
}
