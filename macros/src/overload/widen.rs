//! `widen(f16 = f32)`: overloads that compute in a wider float, and round the result once more.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::parse::{Parse, ParseStream};
use syn::{Error, Result, Token};

use super::forward::Conversion;
use crate::family::layout::Layout;
use crate::matrix::{Matrix, Row};
use crate::options::Root;
use crate::table::{Class, Elem, Ty};

pub struct Widening {
    name: Ident,
    narrow: Elem,
    wide: Elem,
}

impl Parse for Widening {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let misuse = Error::new(input.span(), "name a float and a wider one, as in `f16 = f32`");
        let float =
            |name: &Ident| Elem::named(&name.to_string()).filter(|elem| elem.class == Class::Float);
        let pair = || {
            let (name, _, wider): (Ident, Token![=], Ident) =
                (input.parse().ok()?, input.parse().ok()?, input.parse().ok()?);
            let (narrow, wide) = (float(&name)?, float(&wider)?);
            (narrow.bytes < wide.bytes).then_some(Self { name, narrow, wide })
        };
        pair().ok_or(misuse)
    }
}

impl Widening {
    /// Adds the narrow type, with the wide one's widths.
    pub fn cover(&self, listed: &Matrix, covered: &mut Matrix) -> Result<()> {
        let Self { name, narrow, wide } = self;
        let refuse = |message: String| Err(Error::new(name.span(), message));
        if covered.contains(*narrow) {
            return refuse(format!("`{name}` is listed twice; keep it only here"));
        }
        let Some(row) = listed.rows.iter().find(|row| row.elem == *wide) else {
            return refuse(format!("`{}` is not in `types(..)`; add it there", wide.rust));
        };
        let is_wider = |row: &Row| row.elem.class == Class::Float && row.elem.bytes > narrow.bytes;
        let position = covered.rows.iter().position(is_wider).unwrap_or_default();
        covered.rows.insert(position, Row { elem: *narrow, widths: row.widths.clone() });
        Ok(())
    }

    /// The narrow type, if this is the wide one, and how values pass between the two.
    pub fn narrower_than(&self, ty: Ty) -> Option<(Ty, Conversion)> {
        let refusal = "`widen` cannot convert this type; use `Gen` or `Gen::Elem`, alone or in \
                       tuples, arrays or options, or list the narrow type in `types(..)`";
        (ty.elem == self.wide)
            .then(|| (ty.with(self.narrow), Conversion { of_part: convert, refusal }))
    }
}

fn convert(
    root: &Root,
    layout: &Layout,
    value: TokenStream,
    from: Ty,
    to: Ty,
) -> Option<TokenStream> {
    let Layout::Path(path) = layout else { return None };
    let (from, to) = (path.resolve(from).ok()?, path.resolve(to).ok()?);
    if from == to {
        return Some(value);
    }
    let target = to.path(root);
    (to.elem.class == Class::Float)
        .then(|| quote!(#root::builtins::convert::convert::<#target>(#value)))
}
