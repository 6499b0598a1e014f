//! `#[wrap]`: scalar functions lifted to every width.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::spanned::Spanned;
use syn::{Error, Expr, Result, Token, Type};

use crate::family::layout::Layout;
use crate::family::{Family, FamilyOptions, Param};
use crate::function::Function;
use crate::instance::Instance;
use crate::matrix::ElemSet;
use crate::options;
use crate::related::{GenPath, Step};
use crate::table::{BOOL, Elem, Ty, Width};
use crate::tokens::{generated_at, locate, mentions};

/// The path of a function, or a closure.
#[derive(Clone)]
struct Routine(Expr);

impl Parse for Routine {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let routine = input.parse()?;
        match crate::body::unwrapped(&routine) {
            bare @ (Expr::Path(_) | Expr::Closure(_)) => Ok(Self(bare.clone())),
            other => Err(Error::new_spanned(other, "expected a function or a closure")),
        }
    }
}

/// `f32 = function`, inside `packed(..)`.
struct Packed(ElemSet, Routine);

impl Parse for Packed {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let set: ElemSet = input.parse()?;
        let misuse = |_| Error::new(set.name.span(), format!("write `{} = function`", set.name));
        input.parse::<Token![=]>().map_err(misuse)?;
        let function = input.parse().map_err(misuse)?;
        Ok(Self(set, function))
    }
}

#[derive(Default)]
struct Functions {
    scalar: Vec<(Elem, Routine)>,
    packed: Vec<(Elem, Routine)>,
}

fn function_for(functions: &[(Elem, Routine)], elem: Elem) -> Option<&Routine> {
    functions.iter().find(|(key, _)| *key == elem).map(|(_, function)| function)
}

fn parse_options(tokens: TokenStream) -> Result<(FamilyOptions, Functions)> {
    let (mut family, mut functions) = (FamilyOptions::default(), Functions::default());
    let mut packed: Vec<Packed> = Vec::new();
    options::parse(tokens, |entry| {
        if entry.name == "packed" {
            packed = entry.list("f16 = function_of_pairs")?;
        } else if entry.name == "types" || entry.name == "slices" || entry.name == BOOL.rust {
            return Err(entry.unknown("a function for each element type, as in `f32 = function`"));
        } else if !family.read(entry)? {
            let set = ElemSet::resolve(entry.name.clone())?;
            let function: Routine = entry.value("function")?;
            functions.scalar.extend(set.members.iter().map(|&elem| (elem, function.clone())));
            family.matrix.types.push(set);
        }
        Ok(())
    })?;
    for Packed(set, function) in packed {
        for elem in set.members {
            let name = elem.rust;
            let problem = if function_for(&functions.scalar, elem).is_none() {
                format!("a lone lane needs a scalar function too; add `{name} = function`")
            } else if function_for(&functions.packed, elem).is_some() {
                format!("`{name}` is listed twice; keep one")
            } else {
                functions.packed.push((elem, function.clone()));
                continue;
            };
            return Err(Error::new(set.name.span(), problem));
        }
    }
    Ok((family, functions))
}

pub fn expand(options: TokenStream, function: &Function) -> Result<TokenStream> {
    let (options, functions) = parse_options(options)?;
    if let Some(body) = &function.body {
        let message = "`#[wrap]` writes the body; end the signature with `;`, or use `#[overload]`";
        return Err(Error::new(body.brace_token.span.open(), message));
    }
    let matrix =
        options.matrix.build("name the scalar functions, as in `#[wrap(f32 = function)]`")?;
    let family = Family::new(function, options, matrix.clone())?;
    let wrapper = Wrapper::new(&family)?;

    let names: Vec<_> =
        family.signature.params.iter().map(|p| argument(p).into_token_stream()).collect();
    let mut items = TokenStream::new();
    for ty in matrix.types(true) {
        let instance = Instance { ty, choices: Vec::new() };
        items.extend(family.implement(&instance, None, &names, &wrapper.body(ty, &functions)?)?);
    }
    family.expand(&items)
}

/// Whether a value of this type is split into lanes. Any other goes whole to each call.
fn has_lanes(path: &GenPath) -> bool {
    !path.steps.iter().any(|step| matches!(step, Step::Elem))
}

fn local(name: &str) -> Ident {
    Ident::new(&format!("__{name}"), Span::mixed_site())
}

/// The parameter, under a name that cannot hide a lifted function.
fn argument(param: &Param) -> Ident {
    local(&format!("given_{}", param.name.unraw()))
}

struct Wrapper<'a> {
    family: &'a Family,
    /// The result's type, or its parts if it is a tuple.
    results: Vec<Type>,
    is_tuple: bool,
}

impl<'a> Wrapper<'a> {
    fn new(family: &'a Family) -> Result<Self> {
        let signature = &family.signature;
        if let Some(choice) = signature.choices.first() {
            let message = "`#[wrap]` lifts one signature; for `OneOf`, use `#[overload]`";
            return Err(Error::new_spanned(&choice.options[0], message));
        }
        let unliftable = |param: &&Param| !matches!(param.layout, Layout::Fixed | Layout::Path(_));
        if let Some(param) = signature.params.iter().find(unliftable) {
            let message = "`#[wrap]` takes `Gen` and its related types by value; for anything \
                           else, use `#[overload]`";
            return Err(Error::new_spanned(&param.ty, message));
        }
        if let Some(param) = signature.params.iter().find(|param| mentions(&param.ty, "impl")) {
            let message = "`#[wrap]` must name this type; declare it as a type parameter";
            return Err(Error::new_spanned(&param.ty, message));
        }
        if !signature.params.iter().any(is_split) {
            let message = "there is nothing to lift; give the function a `Gen` parameter";
            return Err(Error::new(signature.name.span(), message));
        }
        let (results, is_tuple) = match signature.output_type() {
            Type::Tuple(tuple) => (tuple.elems.into_iter().collect(), true),
            single => (vec![single], false),
        };
        let message = "the result needs a lane for each call; return `Gen`, a related type of its \
                       width, or a tuple of those";
        match results.iter().find(|ty| !GenPath::of(ty).is_some_and(|path| has_lanes(&path))) {
            Some(ty) => Err(Error::new_spanned(ty, message)),
            None if results.is_empty() => Err(Error::new(signature.name.span(), message)),
            None => Ok(Self { family, results, is_tuple }),
        }
    }

    /// Binds `function` to a pointer of the type that `lanes` lanes need. A wrong signature is then
    /// one plain error on the function's name, and the optimiser sees through the pointer.
    fn bind(
        &self,
        name: &Ident,
        Routine(function): &Routine,
        elem: Elem,
        lanes: u8,
    ) -> Result<TokenStream> {
        let (signature, is_closure) =
            (&self.family.signature, matches!(function, Expr::Closure(_)));
        let (unsafety, output) = (signature.unsafety, &signature.output);
        let types = signature.params.iter().map(|param| &param.ty);
        let instance =
            Instance { ty: Ty { elem, width: Width::Fixed(lanes) }, choices: Vec::new() };
        let pointer = quote!(#unsafety fn(#(#types),*) #output);
        let (root, at) = (&self.family.root, function.span());
        let pointer = locate(instance.specialize(&pointer, root, None)?, at);
        let mut function = instance.specialize(function, root, None)?;
        if !is_closure {
            // A call works whatever the function's ABI is, as a pointer to it would not. In a
            // statement of its own, the closure takes the function's signature and not the lane's.
            let (own, output) =
                (locate(local("own").into_token_stream(), at), signature.output_type());
            let types = signature.params.iter().map(|param| &param.ty);
            let lane =
                locate(instance.specialize(&quote!((#(#types,)*), #output), root, None)?, at);
            let names = Vec::from_iter(
                signature
                    .params
                    .iter()
                    .map(|param| locate(argument(param).into_token_stream(), at)),
            );
            let (call, root) = (
                self.family.call(quote_spanned!(at=> #function(#(#names),*))),
                locate(root.to_token_stream(), at),
            );
            function = quote_spanned! {generated_at(at)=>
                |#(#names),*| {
                    let #own: fn(_) -> _ = |(#(#names,)*)| #call;
                    #root::types::Fits::<#lane>::call(#own, (#(#names,)*))
                }
            };
        }
        Ok(quote_spanned!(generated_at(at)=> let #name: #pointer = #function;))
    }

    fn body(&self, ty: Ty, functions: &Functions) -> Result<TokenStream> {
        let (scalar, packed, lane) = (local("scalar"), local("packed"), local("lane"));
        let mut body = TokenStream::new();
        if let Some(function) = function_for(&functions.scalar, ty.elem) {
            body.extend(self.bind(&scalar, function, ty.elem, 1)?);
        }
        if ty.is_scalar() {
            let names = self.family.signature.params.iter().map(argument);
            let call = self.family.call(quote!(#scalar(#(#names),*)));
            return Ok(quote!({ #body #call }));
        }
        let outputs: Vec<_> = (0..self.results.len()).map(|i| local(&format!("out{i}"))).collect();
        let (root, results) = (&self.family.root, &self.results);
        body.extend(quote! {
            #(let mut #outputs = <#results as #root::Primitive>::ZERO;)*
            let mut #lane = 0;
        });
        if let Some(function) = function_for(&functions.packed, ty.elem) {
            body.extend(self.bind(&packed, function, ty.elem, 2)?);
            let step = self.step(&packed, &lane, &outputs, true);
            body.extend(quote!(while #lane + 2 <= Gen::LANES { #step #lane += 2; }));
        }
        let step = self.step(&scalar, &lane, &outputs, false);
        let result =
            self.group(outputs.iter().map(|out| quote!(#root::__private::in_registers(#out))));
        Ok(quote!({ #body while #lane < Gen::LANES { #step #lane += 1; } #result }))
    }

    /// One call, on the lane or the pair of lanes at `lane`.
    fn step(&self, function: &Ident, lane: &Ident, outputs: &[Ident], pair: bool) -> TokenStream {
        let root = &self.family.root;
        let arguments = self.family.signature.params.iter().map(|param| {
            let name = argument(param);
            match (is_split(param), pair) {
                (false, _) => quote!(#name),
                (true, true) => quote!(#root::__private::lift::pair(&#name, #lane)),
                (true, false) => quote!(#root::__private::lift::lane(&#name, #lane)),
            }
        });
        let call = self.family.call(quote!(#function(#(#arguments),*)));
        let parts: Vec<_> = (0..outputs.len()).map(|i| local(&format!("part{i}"))).collect();
        let pattern = self.group(parts.iter().map(ToTokens::to_token_stream));
        let store = if pair { quote!(set_pair) } else { quote!(set_lane) };
        quote! {
            let #pattern = #call;
            #(#root::__private::lift::#store(&mut #outputs, #lane, #parts);)*
        }
    }

    /// The parts in the form of the result: a tuple, or one alone.
    fn group(&self, parts: impl Iterator<Item = TokenStream>) -> TokenStream {
        if self.is_tuple { quote!((#(#parts,)*)) } else { quote!(#(#parts)*) }
    }
}

fn is_split(param: &Param) -> bool {
    matches!(&param.layout, Layout::Path(path) if has_lanes(path))
}
