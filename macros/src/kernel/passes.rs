//! The passes that turn a body into group-level code.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Block, Result};

use super::angles::Marker;
use super::facts::{Facts, VARYING};
use super::locks::may_lock;
use super::lowering::{Context, Kind, Lowering, hidden_name};
use super::params::{Param, Passing};
use super::plain::Plain;

/// The code with cuts at `sin` and its siblings, if it has any that gain by one. In a loop that
/// some items leave early, a cut would make them all wait for the last.
pub fn lower_with_angles(
    context: &Context<'_>,
    params: &[Param],
    body: &mut Block,
) -> Option<TokenStream> {
    if may_lock(params, body) {
        return None;
    }
    let (plain, context) =
        (&Plain::new(params, body), &Context { has_cuts: true, ..context.clone() });
    [true, false].into_iter().find_map(|enters_loops| {
        let mut marker = Marker { plain: plain.clone(), context, enters_loops, marked: 0 };
        let mut body = body.clone();
        marker.block(&mut body);
        let (facts, code) = (marker.marked > 0).then(|| lower(context, params, &body))?.ok()?;
        facts.keeps_step.then_some(code)
    })
}

/// The first pass finds what is uniform, the second what needs a slot, and the third uses both.
pub fn lower(
    context: &Context<'_>,
    params: &[Param],
    body: &Block,
) -> Result<(Facts, TokenStream)> {
    let (first, _) = pass(context, &Facts::default(), params, body)?;
    let (second, _) = pass(context, &first, params, body)?;
    // Facts about the wrong nodes could have a slot read before it is set.
    assert_eq!(first.node_count(), second.node_count(), "the passes of `#[kernel]` disagree");
    pass(context, &second, params, body)
}

fn pass(
    context: &Context<'_>,
    facts: &Facts,
    params: &[Param],
    body: &Block,
) -> Result<(Facts, TokenStream)> {
    let (mut lowering, runtime) = (Lowering::new(context, facts), &context.runtime);
    for param in params {
        let node = lowering.declare(Some(param.name.clone()), param.kind);
        let (name, slot) = (&param.name, hidden_name("slot", node));
        lowering.variable_mut(node).own = param.own();
        lowering.variable_mut(node).is_argument = context.is_helper;
        let value = if context.is_helper || param.own().is_some() {
            lowering.graph.depends(node, VARYING);
            hidden!(#name)
        } else if let Passing::GroupChunk(_) = param.passing {
            hidden!(#runtime::Uniform::of(unsafe { #runtime::Chunks::group_chunk(&#name, __group) }))
        } else {
            hidden!(@name.span() => #runtime::Uniform::of(#name))
        };
        lowering.output.extend(hidden!(let #slot = #value;));
    }
    if context.is_helper {
        let result = lowering.declare(None, Kind::Plain);
        let slot = hidden_name("slot", result);
        lowering.graph.depends(result, VARYING);
        lowering.output.extend(hidden!(let #slot = &mut *__result;));
        lowering.exit.result = Some(result);
    }
    let code = lowering.nested(|this| {
        this.statements(body.clone(), this.exit.result);
        this.end_region_at(!context.is_helper);
    });
    let Lowering { graph, output, error, .. } = lowering;
    error.map_or_else(|| Ok((graph.conclude(), quote!(#output #code))), Err)
}
