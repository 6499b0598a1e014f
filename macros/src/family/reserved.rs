//! Refuses `Gen` as the name of anything but the type, since every one is replaced.

use proc_macro2::{Ident, Span};
use syn::visit_mut::{self, VisitMut};
use syn::{Error, Expr, ExprMatch, ExprPath, ItemImpl, Path, Result, TypePath};

use crate::function::Function;
use crate::related::GEN;

pub fn check(function: &Function) -> Result<()> {
    let mut misuse = Misuse(None);
    misuse.visit_signature_mut(&mut function.sig.clone());
    function.body.clone().iter_mut().for_each(|body| misuse.visit_block_mut(body));
    misuse.verdict()
}

pub fn check_block(block: &ItemImpl) -> Result<()> {
    if let Some(param) = block.generics.type_params().find(|param| param.ident == GEN) {
        return Err(Error::new(
            param.ident.span(),
            "the macro declares `Gen` for you; remove this parameter",
        ));
    }
    let mut misuse = Misuse(None);
    misuse.visit_item_impl_mut(&mut block.clone());
    misuse.verdict()
}

struct Misuse(Option<Span>);

impl Misuse {
    fn verdict(self) -> Result<()> {
        let message =
            "`Gen` is the type at hand, and takes no arguments; give anything else another name";
        self.0.map_or(Ok(()), |span| Err(Error::new(span, message)))
    }

    fn visit_arguments(&mut self, path: &mut Path) {
        for segment in &mut path.segments {
            self.visit_path_arguments_mut(&mut segment.arguments);
        }
    }

    fn visit_path_of_type_or_value(&mut self, path: &mut Path) {
        let takes_none =
            |name: &Ident| [GEN, "Elem", "Signed", "Unsigned", "Mask"].iter().any(|it| name == it);
        if path
            .segments
            .iter()
            .all(|segment| segment.arguments.is_none() || !takes_none(&segment.ident))
        {
            self.visit_arguments(path)
        } else {
            self.visit_path_mut(path)
        }
    }
}

impl VisitMut for Misuse {
    fn visit_ident_mut(&mut self, name: &mut Ident) {
        if name == GEN {
            self.0.get_or_insert(name.span());
        }
    }

    /// In a `match` on a `OneOf` parameter, the patterns are types.
    fn visit_expr_match_mut(&mut self, matched: &mut ExprMatch) {
        let is_type = |name: &Ident| name.to_string().starts_with(char::is_uppercase);
        match &*matched.expr {
            Expr::Path(subject) if subject.path.get_ident().is_some_and(is_type) => {
                matched.arms.iter_mut().for_each(|arm| self.visit_expr_mut(&mut arm.body));
            }
            _ => visit_mut::visit_expr_match_mut(self, matched),
        }
    }

    fn visit_path_mut(&mut self, path: &mut Path) {
        self.visit_ident_mut(&mut path.segments[0].ident);
        self.visit_arguments(path);
    }

    fn visit_type_path_mut(&mut self, ty: &mut TypePath) {
        ty.qself.iter_mut().for_each(|qself| visit_mut::visit_qself_mut(self, qself));
        self.visit_path_of_type_or_value(&mut ty.path);
    }

    fn visit_expr_path_mut(&mut self, value: &mut ExprPath) {
        value.qself.iter_mut().for_each(|qself| visit_mut::visit_qself_mut(self, qself));
        self.visit_path_of_type_or_value(&mut value.path);
    }
}
