//! Resolves calls: of helpers, of the built-ins that are rewritten, and of anything else.

use syn::ExprCall;

use super::Front;
use crate::kernel::builtins::Builtin;
use crate::kernel::builtins::derived::Derived;
use crate::kernel::ir::{Expr, Kind, Op, hole};
use crate::surroundings;

impl Front<'_> {
    pub(super) fn call(&mut self, call: &ExprCall) -> Expr {
        let (function, mut arguments) = (self.expr(&call.func), self.all(&call.args));
        let path = function.path().filter(|path| self.may_be_builtin(path));
        if let Some(path) = path
            && let Some(name) = path.segments.last().map(|last| last.ident.clone())
        {
            if self.options.uses(&name) {
                return Expr::new(function.span, Op::Helper(path), arguments);
            }
            let text = name.to_string();
            let (mut builtin, mut derived) =
                (Builtin::named(&text), Derived::named(&text, &self.options.root, name.span()));
            // These came after the first release, when a program could have had such a function.
            let is_recent = derived.is_some()
                || matches!(&builtin, Some(Builtin::Sync(sync)) if sync.is_non_uniform);
            if is_recent && is_users_own(&path, self.name) {
                (builtin, derived) = (None, None);
            }
            if let Some(derived) = derived {
                self.rewritten.push(path);
                return self.derived(&name, derived, arguments);
            }
            if builtin.as_ref().is_some_and(Builtin::takes_places) {
                arguments.iter_mut().for_each(make_handle);
            }
            match builtin {
                Some(Builtin::Atomic { explicit_arity, .. })
                    if explicit_arity.is_some_and(|it| it + 1 == arguments.len()) =>
                {
                    // OpenCL's optional scope follows the order, and the library takes them as a tuple.
                    let both = arguments.split_off(arguments.len() - 2);
                    arguments.push(Expr::new(both[0].start(), Op::Tuple, both));
                }
                Some(builtin @ (Builtin::Query(_) | Builtin::Sync(_))) => {
                    if let Some(parameters) = builtin.misfit(arguments.len()) {
                        self.refuse(name.span(), format!("write `{name}({parameters})`"));
                    }
                    self.rewritten.push(path);
                    let op =
                        if matches!(builtin, Builtin::Query(_)) { Op::Query } else { Op::Sync };
                    return Expr::new(name.span(), op(name), arguments);
                }
                _ => {}
            }
        }
        let kind = arguments.last().map_or(Kind::Other, |last| self.kind(last));
        Expr::new(
            call.paren_token.span.join(),
            Op::Call(kind),
            [function].into_iter().chain(arguments),
        )
    }

    fn derived(
        &mut self,
        name: &syn::Ident,
        Derived { parameters, template }: Derived,
        arguments: Vec<Expr>,
    ) -> Expr {
        /// With the user's own span, a sync's fault names that line.
        fn claim(expr: &mut Expr, at: proc_macro2::Span) {
            if let Op::Sync(name) = &mut expr.op {
                name.set_span(at);
                expr.span = at;
            }
            expr.operands.iter_mut().for_each(|operand| claim(operand, at));
        }
        fn fill(expr: &mut Expr, hole: &str, argument: &mut Expr) -> bool {
            if matches!(&expr.op, Op::Constant(tokens) if tokens.to_string() == hole) {
                *expr = argument.take();
                return true;
            }
            expr.operands.iter_mut().any(|operand| fill(operand, hole, argument))
        }
        if arguments.len() != parameters.len() {
            let names = Vec::from_iter(parameters.iter().map(|parameter| parameter.name));
            self.refuse(name.span(), format!("write `{name}({})`", names.join(", ")));
        }
        let mut expr = self.expr(&syn::parse_quote!(#template));
        claim(&mut expr, name.span());
        for (index, (parameter, argument)) in parameters.iter().zip(arguments).enumerate() {
            fill(&mut expr, &hole(index).to_string(), &mut argument.through(parameter.adapter(0)));
        }
        expr
    }

    /// It is not if it belongs to a type, or if the kernel declares a function of that name.
    fn may_be_builtin(&self, path: &syn::Path) -> bool {
        match path.segments.iter().nth_back(1) {
            Some(owner) => !owner.ident.to_string().starts_with(char::is_uppercase),
            None => path.segments.iter().all(|only| {
                !self.functions.contains(&only.ident) || self.options.uses(&only.ident)
            }),
        }
    }
}

/// Whether a call in this kernel is of something that its file declares or imports from elsewhere.
fn is_users_own(path: &syn::Path, kernel: &syn::Ident) -> bool {
    let mut names = path.segments.iter().rev().map(|segment| &segment.ident);
    match (names.next(), names.next()) {
        (_, Some(module)) => {
            !["prelude", "non_uniform", "built_ins"].iter().any(|ours| module == ours)
        }
        (name, None) => name.is_some_and(|name| surroundings::sees_own_function(kernel, name)),
    }
}

/// Turns `&memory[index]` into a handle.
fn make_handle(argument: &mut Expr) {
    if let Expr { op: Op::Borrow(_, false), operands, .. } = argument.bare()
        && let Expr { op: Op::Index(kind), operands, .. } = operands[0].bare()
        && kind.may_be_memory()
        && !operands[1].is_range()
    {
        *argument = Expr::new(argument.span, Op::Handle, operands.clone());
    }
}
