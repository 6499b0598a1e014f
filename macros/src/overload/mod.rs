//! `#[overload]`: one body for many types.

mod alias;
mod forward;
mod gate;
mod slices;
mod widen;

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::{Block, Error, Result};

use self::gate::Gate;
use self::widen::Widening;
use crate::body::{closures, literals, operators, selection};
use crate::family::{Family, FamilyOptions, Instance};
use crate::function::Function;
use crate::options;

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
        options::parse(tokens, |entry| {
            match entry.name.to_string().as_str() {
                "types" => parsed.family.matrix.read_types(entry)?,
                "alias" => parsed.alias = Some(alias::read(entry)?),
                "widen" => parsed.widenings = entry.list("f16 = f32")?,
                "any_width" => parsed.any_width = true,
                "slices" => parsed.slices = Some(entry.name.clone()),
                _ if parsed.family.read(entry)? => {}
                name if crate::table::Elem::set(name).is_some() => {
                    return Err(
                        entry.error(format!("list types inside `types(..)`: `types({name})`"))
                    );
                }
                _ => {
                    return Err(entry.unknown(
                        "`types`, `widths`, `slices`, `alias`, `widen`, `any_width`, `lead`, `trait`, \
                         `crate` or `plain_errors`",
                    ));
                }
            }
            Ok(())
        })?;
        Ok(parsed)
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
        let arms = selection::select(&mut body, &instance, &family.signature.choices)?;
        if instance.ty.elem.is_half() {
            literals::make_half(&mut body, &family.signature.params, &family.root)?;
        }
        closures::inline(&mut body, &family.root);
        operators::follow_vector_rules(&mut body, &family.root);
        Ok(Self { instance, body, arms })
    }
}

pub fn expand(options: TokenStream, function: &Function) -> Result<TokenStream> {
    let options = Options::parse(options)?;
    let Some(written) = &function.body else {
        let message = "`#[overload]` needs a body; to lift scalar functions, use `#[wrap]`";
        return Err(Error::new(function.sig.ident.span(), message));
    };
    let listed =
        options.family.matrix.build("list the types, as in `#[overload(types(f32, f64))]`")?;
    let mut covered = match &options.alias {
        Some(option) => alias::with_unsigned_twins(&listed, option)?,
        None => listed.clone(),
    };
    for widening in &options.widenings {
        widening.cover(&listed, &mut covered)?;
    }
    let family = Family::new(function, options.family, covered)?;

    let instances = listed.types(options.any_width).into_iter().flat_map(|ty| family.instances(ty));
    let overloads = instances.map(|instance| Overload::new(&family, instance, written));
    let overloads = overloads.collect::<Result<Vec<_>>>()?;
    let gate = if options.any_width { Gate::default() } else { Gate::new(&family, &overloads)? };

    let params = &family.signature.params;
    let patterns: Vec<_> = params.iter().map(|param| param.pattern.to_token_stream()).collect();
    let mut items = gate.items;
    for Overload { instance, body, arms } in &overloads {
        if !arms.is_empty() {
            // What one arm ignores, another may use.
            items.extend(quote!(#[allow(unused_mut, unused_variables, clippy::let_and_return)]));
        }
        items.extend(family.implement(instance, gate.alias.as_ref(), &patterns, body)?);
        if options.alias.is_some() {
            items.extend(alias::implement_twin(&family, instance)?);
        }
        for widening in &options.widenings {
            items.extend(widening.implement(&family, instance)?);
        }
    }
    let slices = options.slices.map(|option| slices::expand(&family, &option)).transpose()?;
    let family = family.expand(&items)?;
    Ok(quote!(#family #slices))
}
