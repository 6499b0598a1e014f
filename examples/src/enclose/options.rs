//! The command line.

use std::ffi::OsString;
use std::path::PathBuf;

use super::number::Mark;

pub const USAGE: &str = "usage: enclose [--column NAME|N] [--heading yes|no] [--decimal point|comma] [--every-row] [FILE]";

#[derive(Default)]
pub struct Options {
    pub help: bool,
    /// `None` for standard input.
    pub file: Option<PathBuf>,
    pub column: Option<String>,
    pub has_heading: Option<bool>,
    pub mark: Option<Mark>,
    pub counts_totals: bool,
}

impl Options {
    pub fn parse(arguments: &[OsString]) -> Result<Self, String> {
        let (mut options, mut files) = (Self::default(), Vec::new());
        let mut arguments = arguments.iter();
        while let Some(argument) = arguments.next() {
            let text = argument.to_string_lossy();
            let (name, attached) =
                text.split_once('=').map_or((&*text, None), |(n, v)| (n, Some(v)));
            let mut value = || {
                let value = attached.or_else(|| arguments.next()?.to_str());
                value.ok_or_else(|| format!("{name} needs a value; {USAGE}"))
            };
            match name {
                "--help" | "-h" => options.help = true,
                "--column" => options.column = Some(value()?.trim().to_owned()),
                "--heading" => {
                    options.has_heading = Some(match value()? {
                        "yes" => true,
                        "no" => false,
                        other => return Err(format!("--heading is yes or no, not {other:?}")),
                    });
                }
                "--decimal" => {
                    options.mark = Some(match value()? {
                        "point" | "." => Mark::Point,
                        "comma" | "," => Mark::Comma,
                        other => return Err(format!("--decimal is point or comma, not {other:?}")),
                    });
                }
                "--every-row" if attached.is_none() => options.counts_totals = true,
                "-" => files.push(None),
                _ if name.starts_with('-') => {
                    return Err(format!("unknown option {name}; {USAGE}"));
                }
                _ => files.push(Some(argument.into())),
            }
        }
        options.file = files.pop().flatten();
        if files.is_empty() { Ok(options) } else { Err(format!("give one file at most; {USAGE}")) }
    }
}
