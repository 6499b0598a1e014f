//! Each kernel in this folder, beside the IR of its strips. `SNAPSHOTS=overwrite` rewrites those.

use std::fs;
use std::path::Path;

use super::analysis::effects::Helpers;
use super::analysis::liveness::liveness;
use super::analysis::shapes::shapes;
use super::front::resolve;
use super::ir::display::Listing;
use super::options::Options;
use super::params::Param;
use super::passes::for_strips;

fn listing(source: &str) -> syn::Result<String> {
    let function: syn::ItemFn = syn::parse_str(source)?;
    let mut options = Options::default();
    if let syn::Meta::List(list) = &function.attrs[0].meta {
        options.parse(list.tokens.clone())?;
    }
    let params = function.sig.inputs.iter().map(|input| Param::new(input, options.is_helper));
    let resolved = resolve(
        &function.sig.ident,
        &options,
        &params.collect::<syn::Result<Vec<_>>>()?,
        &function.block,
    )?;
    let (program, _) = for_strips(&resolved.function, Helpers::AsCalls, true)?;
    Ok(Listing(&program, &shapes(&program, &liveness(&program)?)).to_string())
}

#[test]
fn the_ir_is_as_recorded() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/kernel/snapshots");
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let sources =
        Vec::from_iter(paths.filter(|path| path.extension().is_some_and(|it| it == "kernel")));
    assert!(!sources.is_empty());
    for source in sources {
        let (found, recorded) =
            (listing(&fs::read_to_string(&source).unwrap()).unwrap(), source.with_extension("ir"));
        if std::env::var_os("SNAPSHOTS").is_some_and(|it| it == "overwrite") {
            fs::write(&recorded, &found).unwrap();
        }
        let expected = fs::read_to_string(&recorded).unwrap().replace("\r\n", "\n");
        assert!(found == expected, "{} has become:\n{found}", recorded.display());
    }
}
