//! The back end that runs a region for strips of 16 items, as masked SIMD.
//!
//! The macro sees no types, so its output has three parts. First comes the reference as dead code,
//! in which rustc infers the type of each value. Then each type is sorted into a *class*, and the
//! rules that the strips rely on are put to those. Last come the strips, which type-check for any
//! classes, and are compiled only if all the rules hold.
//!
//! | Module | Job |
//! |---|---|
//! | `types`, `typing` | The first two parts. |
//! | `region`, `stretch` | What a region or a stretch loads and saves. |
//! | `control` | Statements and masks. |
//! | `values`, `calls`, `places` | Expressions. |

mod calls;
mod control;
mod places;
mod region;
mod stretch;
mod types;
mod typing;
mod values;

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::spanned::Spanned;
use syn::{Error, Item, Path, Result};

use self::region::Strips;
use self::typing::Typing;
use super::group::group_code;
use super::inline_if_optimised;
use super::items::Items;
use crate::kernel::analysis::effects::{Helpers, Obstacle, unrepeatable};
use crate::kernel::analysis::helpers::{Called, DEEPEST_HELPER, called};
use crate::kernel::analysis::liveness::liveness;
use crate::kernel::analysis::shapes::shapes;
use crate::kernel::entry::Kernel;
use crate::kernel::ir::steps::Program;
use crate::kernel::ir::{Function, Op};
use crate::kernel::passes;

/// The function that the strips are in. It has `__on`, `__context`, and `__items` to fall back on.
#[derive(Clone, Copy)]
pub enum Frame<'a> {
    /// It runs a batch of groups, whose size may be a constant.
    Kernel { usual: &'a TokenStream },
    /// It runs a helper for a group.
    Helper,
    /// It runs a helper for one strip.
    Lanes,
}

/// The programs that a body can run as.
pub struct Forms {
    /// For when a helper has a sync or a stretch.
    with_syncs: Option<Program>,
    /// For when none has, as in a body with no helper.
    with_calls: Option<Program>,
    /// Whether it has no stretch of its own, other than those that order nothing.
    pub is_vectorised: bool,
    /// Whether it has no sync of its own either.
    pub is_lanewise: bool,
    pub helpers: Vec<Path>,
    /// The body's `use`s, which the helpers' paths may need.
    pub imports: Vec<Item>,
}

/// An expression that says whether all these helpers have a property.
pub fn has_property(helpers: &[Path], property: &TokenStream, depth: &TokenStream) -> TokenStream {
    quote!(#(#helpers::__has(#property, #depth) &&)* true)
}

fn has_helper_in_stretch(program: &Program) -> bool {
    let mut found = false;
    program.body.walk_code(&mut |expr| {
        found |=
            matches!(expr.op, Op::Stretch) && expr.contains(|part| matches!(part.op, Op::Helper(_)))
    });
    found
}

impl Forms {
    pub fn new(kernel: &Kernel<'_>, function: &Function) -> Result<Self> {
        let (Called { paths: helpers, imports, may_be_out_of_reach }, mut refusal) =
            (called(function), None);
        function.body.walk(&mut |expr| {
            if let Op::Block(block) = &expr.op {
                let is_outermost = std::ptr::eq(expr, &function.body);
                refusal = refusal.take().or_else(|| unrepeatable(&block.items, is_outermost));
            }
        });
        if let (Some(helper), true) = (helpers.first(), may_be_out_of_reach) {
            refusal = Some(Obstacle::new(
                helper.span(),
                "a kernel that declares a helper, or has helpers and a `use` in an inner block,",
                "move that out",
            ));
        }
        let mut forms = Self {
            with_syncs: None,
            with_calls: None,
            is_vectorised: false,
            is_lanewise: false,
            helpers: Vec::new(),
            imports,
        };
        let mut obstacles = Vec::from_iter(refusal);
        if obstacles.is_empty() {
            let with_calls;
            (with_calls, obstacles) =
                passes::for_strips(function, Helpers::AsCalls, !kernel.options.is_vectorised)?;
            forms.with_syncs = (!helpers.is_empty())
                .then(|| {
                    passes::for_strips(function, Helpers::AsSyncs, !kernel.options.is_vectorised)
                })
                .transpose()?
                .map(|it| it.0);
            forms.is_vectorised = obstacles.is_empty();
            forms.with_calls = Some(with_calls).filter(|program| !has_helper_in_stretch(program));
            forms.is_lanewise = forms.is_vectorised
                && forms.with_calls.is_some()
                && !Helpers::AsCalls.has_sync(&function.body);
            forms.helpers = helpers;
        }
        let errors =
            obstacles.iter().map(Obstacle::to_error).filter(|_| kernel.options.is_vectorised);
        errors.reduce(combined).map_or(Ok(forms), Err)
    }

    /// Statements that return the outcome of the strips, or of `__items`. `None` if there are no strips.
    pub fn code(&self, kernel: &Kernel<'_>, frame: Frame<'_>) -> Option<TokenStream> {
        let (runtime, imports) = (kernel.options.runtime(), &self.imports);
        let form = |program: &Option<Program>| {
            program.as_ref().map(|program| in_strips(kernel, program, frame))
        };
        if let Frame::Lanes = frame {
            return self.is_lanewise.then(|| form(&self.with_calls)).flatten();
        }
        let property = |name: TokenStream, helpers| {
            has_property(
                helpers,
                &quote!(#runtime::strips::Property::#name),
                &quote!(#DEEPEST_HELPER),
            )
        };
        let are_lanewise = property(quote!(Lanewise), &self.helpers);
        let checks = self.helpers.iter().filter(|_| kernel.options.is_vectorised).map(|helper| {
            let holds = property(quote!(Vectorised), std::slice::from_ref(helper));
            let message = "part of this helper runs item by item; mark it `vectorised` too, to see which";
            quote::quote_spanned!(helper.span()=> const _: () = { #(#imports)* ::core::assert!(#holds, #message) };)
        });
        let code = match (form(&self.with_calls), form(&self.with_syncs)) {
            (Some(calls), Some(syncs)) => {
                hidden!(if const { #(#imports)* #are_lanewise } { #calls } else { #syncs })
            }
            (calls, syncs) => calls.or(syncs)?,
        };
        Some(quote!(#(#checks)* #code))
    }
}

fn combined(mut all: Error, next: Error) -> Error {
    all.combine(next);
    all
}

fn in_strips(kernel: &Kernel<'_>, program: &Program, frame: Frame<'_>) -> TokenStream {
    let (runtime, root, inline) =
        (&kernel.options.runtime(), &kernel.options.root, inline_if_optimised());
    let liveness = &liveness(program).expect("the reference keeps every variable that these do");
    // All three parts see the outermost items, so that they mean the same types.
    let mut program = program.clone();
    let (items, program) = (std::mem::take(&mut program.body.items), &program);
    let mut strips = Strips::new(
        runtime,
        program,
        liveness,
        shapes(program, liveness),
        kernel.options.is_vectorised,
    );
    let names = Vec::from_iter(kernel.params.iter().map(|param| &param.name));
    let (outcome, result) =
        (quote!(::core::result::Result<(), #root::kernel::LaunchError>), kernel.result_type());
    let (given, work) = match frame {
        Frame::Kernel { usual } => {
            let code = group_code(runtime, program, kernel.parameter_slots(), &mut strips);
            let group = hidden!(#inline |__group| { let __base = 1u32; let __usual = || -> __strips::Size { #usual }; #code ::core::result::Result::Ok(()) });
            (
                quote!(),
                hidden!(#inline move |__batch| __Target::run(__on, #inline move || #runtime::Batch::each_group(__batch, #usual, false, #group))),
            )
        }
        Frame::Helper => {
            let code = group_code(runtime, program, kernel.parameter_slots(), &mut strips);
            let work = hidden!(#inline move |(__group, __result, #(#names,)*)| {
                let __usual = || -> __strips::Size { ::core::option::Option::None };
                let __done = __Target::run_apart(__on, #inline || -> #outcome { #code ::core::result::Result::Ok(()) });
                #runtime::Group::resume(__group, __base);
                __done
            });
            (hidden!(let (_, _, #(#names,)*) = __context;), work)
        }
        Frame::Lanes => {
            let code = strips.function_of_lanes(&names);
            let given =
                hidden!(#(let #names = #runtime::Argument::Uniform(__strips::any_of(#names.0));)*);
            (
                given,
                hidden!(#inline move |__context| __Target::run(__on, #inline move || { #code })),
            )
        }
    };
    let Strips { types, refusals, .. } = strips;
    let typing = group_code(
        runtime,
        program,
        kernel.parameter_slots(),
        &mut Typing { items: Items { runtime, program, liveness }, types: &types },
    );
    let of_parameters = (0..names.len()).map(|id| types.tap_slot(id, &program.variables[id]));
    let (of_parameters, of_result) = (
        TokenStream::from_iter(of_parameters),
        program.result.map(|id| types.tap_slot(id, &program.variables[id])),
    );
    let (declarations, probes, verdict) = types.finish();
    let refusals = refusals.iter().map(|obstacle| obstacle.to_error().into_compile_error());
    let parameter_slots = kernel.parameter_slots();
    let result_slot = program.result.map(super::group::slot_name).into_iter();
    hidden! {@Span::call_site() => {
        use #runtime::{in_kernels::*, strips as __strips, strips::Target as __Target};
        #(#items)*
        #(#refusals)*
        #declarations
        if false {
            #runtime::never();
            let (__group, __base): (&mut #runtime::Group<'_>, ::core::primitive::u32) = __strips::any();
            let __result: &mut #runtime::Private<#result> = __strips::any();
            #given
            { #parameter_slots #(let #result_slot = &mut *__result;)* #of_parameters #of_result }
            { #typing }
        }
        #probes
        let __verdict = #verdict;
        return unsafe { __strips::choose(__verdict, __context, #work, __items) };
    }}
}
