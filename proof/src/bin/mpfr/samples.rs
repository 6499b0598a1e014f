//! Measures special values, seeded operands and every half with MPFR.

use gentype_proof::call::{Call, Row};
use gentype_proof::contract::operand_values;
use gentype_proof::oracle::Oracle;
use gentype_tests::format::HALF;

use crate::search::Worst;

const BLOCK: u64 = 1 << 10;

/// How many blocks of seeded operands a function gets.
fn blocks(name: &str, call: &Call) -> f64 {
    match name {
        // MPFR takes ten times as long over these.
        "erf" | "erfc" | "tgamma" | "lgamma" | "lgamma_r" => 64.0,
        _ if call.signature.operands.len() == 1 => 256.0,
        _ => 1024.0,
    }
}

pub fn measure(name: &str, oracle: &Oracle, call: &Call, scale: f64) -> Worst {
    let mut worst = Worst::default();
    measure_rows(oracle, call, oracle.fixed_rows(), 1, &mut worst);
    if oracle.format() == HALF && call.signature.operands.len() == 1 {
        return Worst { is_exhaustive: true, ..worst }.extend((1 << 16) / BLOCK, |block, worst| {
            let rows = (block * BLOCK..(block + 1) * BLOCK).map(|x| [x, 0, 0, 0]);
            measure_rows(oracle, call, rows.collect(), 8, worst);
        });
    }
    worst.extend((blocks(name, call) * scale).ceil() as u64, |block, worst| {
        let mut rows = oracle.seeded_rows(block, BLOCK as usize);
        // Sorting makes vectors of only ordinary lanes, which take a path of their own.
        if block % 2 == 0 {
            rows.sort_unstable();
        }
        measure_rows(oracle, call, rows, 8, worst);
    })
}

/// One row in every `audited` also tests the reference that `cargo test` relies on.
fn measure_rows(
    oracle: &Oracle,
    call: &Call,
    mut rows: Vec<Row>,
    audited: usize,
    worst: &mut Worst,
) {
    rows.retain(|&row| oracle.covers(row));
    worst.inputs += rows.len() as u64;
    for (index, (&row, results)) in rows.iter().zip(call.map(&rows)).enumerate() {
        let error = oracle.error(row, results);
        worst.note(error, row, results);
        if let Some(contract) = oracle.contract.filter(|_| index % audited == 0) {
            let truths = contract.truths(operand_values(call.signature, row));
            let by_series = contract.error(call.signature, row, &truths, results);
            if !agree(error, by_series) {
                worst.disputed = Some(row);
            }
        }
    }
}

/// Whether two measures of one error agree. A result just below a power of two has half the last
/// place of one just above, and a reference may not have the digits to tell which it is.
pub fn agree(first: f64, second: f64) -> bool {
    let (low, high) = (first.min(second), first.max(second));
    low > 1e6 || high - low < 1e-3 || (high - 2.0 * low).abs() < 1e-3
}
