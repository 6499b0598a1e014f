//! `enclose [--column NAME|N] [--heading yes|no] [--decimal point|comma] [FILE]`: bounds that are sure to hold.
//!
//! Each number is parsed to the nearest double. From there on every step rounds outward, the
//! printing included, so the exact sum, means and norm of those doubles lie within the bounds.

mod decimal;
mod interval;
mod number;
mod options;
mod table;

use std::ffi::OsString;
use std::io::{Read, Write};

use gentype::FloatScalar;
use gentype::prelude::*;

use self::interval::Interval;
use self::options::{Options, USAGE};

const HELP: &str = "\
Prints lower and upper bounds on the sum, the mean, the Euclidean norm and the geometric mean of some
numbers, computed in half, float and double. The bounds hold for the numbers as parsed, each to the
nearest double.

  FILE                   one number a line, or CSV; without it, standard input
  --column NAME|N        the column to read, by its heading or counted from 1
  --heading yes|no       whether a counted column has a heading, where the file leaves it in doubt
  --decimal point|comma  the decimal mark, where the file leaves it in doubt
  --every-row            count rows whose label looks like that of a total, too";

/// Runs the program. It reads `input` unless a file is named, and writes its report to `out`.
pub fn run(arguments: &[OsString], input: impl Read, mut out: impl Write) -> Result<(), String> {
    let options = Options::parse(arguments)?;
    let text = if options.help { format!("{USAGE}\n\n{HELP}\n") } else { report(&options, input)? };
    out.write_all(text.as_bytes()).map_err(|error| format!("cannot write the report: {error}"))
}

fn report(options: &Options, input: impl Read) -> Result<String, String> {
    let column = table::column(&read(options, input)?, options)?;
    let numbers = number::parse_all(&column, options.mark)?;
    let plural = if numbers.len() == 1 { "" } else { "s" };
    let source = column.heading.map(|heading| format!(" under {heading:?}")).unwrap_or_default();
    let mut report = format!("{} number{plural}{source}\n", numbers.len());
    report += &row("", "type", "at least", "at most");

    // As many digits as tell any two values of the type apart.
    let types = [
        ("half", 5, bounds::<f16>(&numbers)),
        ("float", 9, bounds::<f32>(&numbers)),
        ("double", 17, bounds::<f64>(&numbers)),
    ];
    for (index, statistic) in ["sum", "mean", "norm", "geomean"].into_iter().enumerate() {
        if statistic == "geomean" && numbers.iter().any(|&x| x < 0.0) {
            report += "geomean is undefined, since a number is negative\n";
            continue;
        }
        for (name, digits, bounds) in types {
            let Interval { low, high } = bounds[index];
            let (low, high) = (decimal::at_most(low, digits), decimal::at_least(high, digits));
            report += &row(statistic, name, &low, &high);
        }
    }
    Ok(report)
}

/// The input as text. It is UTF-8, unless a byte order mark says otherwise.
fn read(options: &Options, mut input: impl Read) -> Result<String, String> {
    let mut bytes = Vec::new();
    match &options.file {
        Some(path) => {
            bytes = std::fs::read(path)
                .map_err(|error| format!("cannot read {}: {error}", path.display()))?;
        }
        None => {
            let outcome = input.read_to_end(&mut bytes);
            outcome.map_err(|error| format!("cannot read standard input: {error}"))?;
        }
    }
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

fn bounds<T: GenFloat + FloatScalar>(numbers: &[f64]) -> [Interval<f64>; 4] {
    let widen = |Interval { low, high }| Interval { low: convert(low), high: convert(high) };
    Interval::<T>::statistics(numbers).map(widen)
}

fn row(statistic: &str, name: &str, low: &str, high: &str) -> String {
    format!("{statistic:<7} {name:<7} {low:<25} {high}\n")
}
