//! `#[overload]`: one body for many types.

mod alias;
mod block;
mod block_gate;
mod forward;
mod gate;
mod slices;
mod widen;

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::{Block, Error, Result};

use self::forward::Conversion;
use self::gate::Gate;
use self::widen::Widening;
use crate::body::Rewriter;
use crate::family::{self, Family, FamilyOptions};
use crate::function::Function;
use crate::instance::Instance;
use crate::matrix::Matrix;
use crate::options;
use crate::table::Ty;

#[derive(Default)]
struct Options {
    family: FamilyOptions,
    alias: Option<Ident>,
    widenings: Vec<Widening>,
    any_width: bool,
    slices: Option<Ident>,
}

impl Options {
    fn parse(tokens: TokenStream) -> Result<Self> {
        let mut parsed = Self::default();
        parsed.read(tokens).map(|()| parsed)
    }

    fn read(&mut self, tokens: TokenStream) -> Result<()> {
        options::parse(tokens, |entry| {
            match entry.name.to_string().as_str() {
                "types" => self.family.matrix.read_types(entry)?,
                "alias" => self.alias = Some(alias::read(entry)?),
                "widen" => self.widenings = entry.list("f16 = f32")?,
                "any_width" => self.any_width = true,
                "slices" => self.slices = Some(entry.name.clone()),
                _ if self.family.read(entry)? => {}
                name if crate::table::Elem::set(name).is_some() => {
                    return Err(
                        entry.error(format!("list types inside `types(..)`: `types({name})`"))
                    );
                }
                _ => {
                    return Err(entry.unknown(
                        "`types`, `widths`, `slices`, `alias`, `widen`, `any_width`, `lead`, `trait`, \
                         `note`, `crate` or `plain_errors`",
                    ));
                }
            }
            Ok(())
        })
    }

    /// The types that get the user's body, and those with the ones that `alias` and `widen` add.
    fn matrices(&self) -> Result<(Matrix, Matrix)> {
        let listed =
            self.family.matrix.build("list the types, as in `#[overload(types(f32, f64))]`")?;
        let mut covered = match &self.alias {
            Some(option) => alias::with_unsigned_twins(&listed, option)?,
            None => listed.clone(),
        };
        self.widenings.iter().try_for_each(|widening| widening.cover(&listed, &mut covered))?;
        Ok((listed, covered))
    }

    /// The added types whose overloads call that of this one.
    fn served_by(&self, ty: Ty) -> Vec<(Ty, Conversion)> {
        let twin = self.alias.as_ref().and_then(|_| alias::twin_of(ty));
        twin.into_iter()
            .chain(self.widenings.iter().filter_map(|widening| widening.narrower_than(ty)))
            .collect()
    }
}

/// The user's body as one overload needs it.
struct Overload {
    instance: Instance,
    body: Block,
    /// Which arms of its `match Gen` expressions were kept.
    arms: Vec<usize>,
}

impl Overload {
    fn new(family: &Family, instance: Instance, written: &Block) -> Result<Self> {
        let mut body = written.clone();
        let params =
            Vec::from_iter(family.signature.params.iter().map(|param| (&param.pattern, &param.ty)));
        let rewriter = Rewriter {
            root: &family.root,
            instance: &instance,
            choices: &family.signature.choices,
        };
        let arms = rewriter.body(&mut body, &params)?;
        Ok(Self { instance, body, arms })
    }
}

/// What one arm of a `match Gen` ignores, another may use.
fn allow_for_arms() -> TokenStream {
    quote!(#[allow(unused_mut, unused_variables, clippy::let_and_return)])
}

pub fn expand_or_stub(options: TokenStream, item: TokenStream) -> TokenStream {
    match block::parse(item.clone()) {
        Some(Ok(block)) => block::expand_or_stub(options, &block),
        Some(Err(error)) => error.into_compile_error(),
        None => family::expand_or_stub(expand, options, item),
    }
}

fn expand(options: TokenStream, function: &Function) -> Result<TokenStream> {
    let mut options = Options::parse(options)?;
    let Some(written) = &function.body else {
        let message = "`#[overload]` needs a body; to lift scalar functions, use `#[wrap]`";
        return Err(Error::new(function.sig.ident.span(), message));
    };
    let (listed, covered) = options.matrices()?;
    let family = Family::new(function, std::mem::take(&mut options.family), covered)?;

    let instances = listed
        .types(options.any_width)
        .into_iter()
        .flat_map(|ty| Instance::all(ty, &family.signature.choices));
    let overloads = instances.map(|instance| Overload::new(&family, instance, written));
    let overloads = overloads.collect::<Result<Vec<_>>>()?;
    let gate = if options.any_width { Gate::default() } else { Gate::new(&family, &overloads)? };

    let params = &family.signature.params;
    let patterns: Vec<_> = params.iter().map(|param| param.pattern.to_token_stream()).collect();
    let mut items = gate.items;
    for Overload { instance, body, arms } in &overloads {
        if !arms.is_empty() {
            items.extend(allow_for_arms());
        }
        items.extend(family.implement(instance, gate.alias.as_ref(), &patterns, body)?);
        for (ty, conversion) in options.served_by(instance.ty) {
            for caller in forward::callers(ty, instance, &family.signature.choices) {
                items.extend(forward::overload(&family, conversion, &caller, instance)?);
            }
        }
    }
    let slices = options.slices.map(|option| slices::expand(&family, &option)).transpose()?;
    let family = family.expand(&items)?;
    Ok(quote!(#family #slices))
}
