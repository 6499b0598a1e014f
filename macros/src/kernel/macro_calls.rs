//! What a call of a macro may read, change or leave.

use proc_macro2::{Ident, TokenStream, TokenTree};
use syn::{Expr, Macro};

use super::facts::VARYING;
use super::lowering::Lowering;
use crate::body::{takes_expressions, visit_macro_arguments};

impl Lowering<'_> {
    pub fn macro_call(&mut self, call: &mut Macro) {
        self.sources.push(VARYING);
        if call.path.segments.last().is_some_and(|last| last.ident == "swizzle")
            && self.swizzled_store(call)
        {
            return;
        }
        let writes = call.path.segments.last().is_some_and(|last| {
            ["write", "writeln", "swizzle"].iter().any(|name| last.ident == name)
        });
        if takes_expressions(call) {
            self.read_tokens(call.tokens.clone(), true);
            if writes
                && let Some(target) = super::hoist::macro_arguments(call)
                    .and_then(|arguments| arguments.into_iter().next())
            {
                self.touch(if let Expr::Assign(assignment) = &target {
                    &assignment.left
                } else {
                    &target
                });
            }
            return visit_macro_arguments(self, call);
        }
        self.read_tokens(call.tokens.clone(), false);
        // It may hide a `break` or `continue` of any loop in the region.
        for control in &self.controls {
            if control.target.as_ref().is_some_and(|target| target.exit.is_none()) {
                self.graph.depends(control.node, VARYING);
            }
        }
    }

    /// Reads whatever the tokens may name, as `{x}` in a string does.
    fn read_tokens(&mut self, tokens: TokenStream, only_strings: bool) {
        for token in tokens {
            let names = match token {
                TokenTree::Group(group) if !only_strings => {
                    self.read_tokens(group.stream(), false);
                    continue;
                }
                TokenTree::Ident(name) if !only_strings => vec![name],
                TokenTree::Literal(literal) => captured_names(&literal),
                _ => continue,
            };
            for node in names.iter().filter_map(|name| self.lookup(name)).collect::<Vec<_>>() {
                self.read(node);
                if !only_strings {
                    self.touch_variable(node);
                }
            }
        }
    }
}

/// The names in a format string: `x` and `width` in `{x:width$}`.
fn captured_names(literal: &proc_macro2::Literal) -> Vec<Ident> {
    let text = literal.to_string().replace("{{", "");
    let fields =
        text.split('{').skip(1).filter_map(|rest| rest.split_once('}')).map(|(field, _)| field);
    let mut names = Vec::new();
    for field in fields {
        let (value, format) = field.split_once(':').unwrap_or((field, ""));
        let before_dollars = format.rsplit_once('$').map_or("", |(sizes, _)| sizes).split('$');
        let sizes = before_dollars
            .filter_map(|part| part.rsplit(|c: char| !c.is_alphanumeric() && c != '_').next());
        for word in sizes.map(|word| word.trim_start_matches('0')).chain([value.trim()]) {
            names.extend(crate::options::identifier(word).map(|mut name| {
                name.set_span(literal.span());
                name
            }));
        }
    }
    names
}
