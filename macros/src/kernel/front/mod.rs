//! The front end: from `syn` to the IR. It resolves names, and reports what no back end could take.

mod calls;
mod expressions;
mod kinds;
mod macros;
mod patterns;
mod scope;

use proc_macro2::{Ident, Span};
use syn::spanned::Spanned;
use syn::{Error, Item, Path, Result, Stmt};

use self::scope::Scope;
use super::ir::{Block, Expr, Function, Kind, Op, RETURN, Role, Target, Variable};
use super::options::Options;
use super::params::Param;

pub use self::kinds::kind_of;

pub struct Resolved {
    pub function: Function,
    /// The calls that are taken for built-ins and rewritten, and so must be no function of the user's.
    pub rewritten: Vec<Path>,
}

pub fn resolve(
    name: &Ident,
    options: &Options,
    params: &[Param],
    body: &syn::Block,
) -> Result<Resolved> {
    let function = Function {
        variables: Vec::new(),
        result: None,
        label_count: RETURN + 1,
        body: Expr::unit(Span::call_site()),
    };
    let mut front = Front {
        name,
        options,
        function,
        scope: Scope::default(),
        targets: Vec::new(),
        functions: Vec::new(),
        closure_depth: 0,
        control_depth: 0,
        rewritten: Vec::new(),
        error: None,
    };
    for param in params {
        let role = if options.is_helper { Role::Argument } else { param.role() };
        front.declare(Variable {
            role,
            is_parameter: true,
            ..Variable::new(param.name.clone(), param.kind)
        });
    }
    front.function.result =
        options.is_helper.then(|| front.function.temporary(body.span(), Kind::Other));
    front.function.body = front.block(body, None);
    let Front { function, rewritten, error, .. } = front;
    error.map_or(Ok(Resolved { function, rewritten }), Err)
}

struct Front<'a> {
    name: &'a Ident,
    options: &'a Options,
    function: Function,
    scope: Scope,
    /// The loops and labelled blocks around the code at hand, and whether each is a loop.
    targets: Vec<(Target, bool)>,
    /// The functions that the blocks around it declare.
    functions: Vec<Ident>,
    closure_depth: usize,
    /// How many blocks are around it, the body included.
    control_depth: usize,
    rewritten: Vec<Path>,
    error: Option<Error>,
}

impl Front<'_> {
    fn refuse(&mut self, span: Span, message: impl std::fmt::Display) {
        self.error.get_or_insert_with(|| Error::new(span, message));
    }

    fn block(&mut self, block: &syn::Block, target: Option<Target>) -> Expr {
        let (outer_functions, mut items) = (self.functions.len(), Vec::new());
        for statement in &block.stmts {
            let Stmt::Item(item) = statement else { continue };
            match item {
                Item::Fn(function) => self.functions.push(function.sig.ident.clone()),
                Item::Macro(definition) => self.refuse(
                    definition.mac.path.span(),
                    "`#[kernel]` cannot see which variables a macro uses; define it outside the kernel",
                ),
                _ => {}
            }
            items.push(item.clone());
        }
        let code = block.stmts.iter().filter(|statement| !matches!(statement, Stmt::Item(_)));
        let has_tail = matches!(
            code.clone().next_back(),
            Some(Stmt::Expr(_, None) | Stmt::Macro(syn::StmtMacro { semi_token: None, .. }))
        );
        self.control_depth += 1;
        let statements =
            self.scoped(|this| Vec::from_iter(code.filter_map(|it| this.statement(it))));
        self.control_depth -= 1;
        self.functions.truncate(outer_functions);
        Expr::new(
            block.brace_token.span.join(),
            Op::Block(Block { target, items, has_tail }),
            statements,
        )
    }

    fn statement(&mut self, statement: &Stmt) -> Option<Expr> {
        match statement {
            Stmt::Local(local) => Some(self.local(local)),
            Stmt::Expr(expr, _) => Some(self.expr(expr)),
            Stmt::Macro(call) => {
                Some(Expr { attributes: call.attrs.clone(), ..self.macro_call(&call.mac) })
            }
            Stmt::Item(_) => None,
        }
    }

    /// Resolves the inside of a loop or a labelled block.
    fn target<R>(
        &mut self,
        name: Option<&syn::Label>,
        is_loop: bool,
        inside: impl FnOnce(&mut Self, Target) -> R,
    ) -> R {
        let target =
            Target { label: self.function.labels(2), name: name.map(|it| it.name.clone()) };
        self.targets.push((target.clone(), is_loop));
        let resolved = self.scoped(|this| inside(this, target));
        self.targets.pop();
        resolved
    }
}
