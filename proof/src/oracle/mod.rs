//! MPFR's verdict on a result of a math function.

mod approximated;
mod exact;
pub mod number;

use gentype_tests::check::Expected;
use gentype_tests::format::Format;
use gentype_tests::inputs::{self, Random};
use gentype_tests::reference::precise::Precise;
use rug::Float;

use crate::arguments::{Arguments, Terrain};
use crate::call::{Row, Signature};
use crate::contract::{Contract, operand_values};

/// One function at one set of types.
#[derive(Clone, Copy)]
pub struct Oracle {
    name: &'static str,
    signature: Signature,
    terrain: Terrain,
    /// `None` if the function has one right answer.
    pub contract: Option<Contract>,
}

/// Three operands as a row.
pub fn with_fourth([a, b, c]: [u64; 3]) -> Row {
    [a, b, c, 0]
}

impl Oracle {
    /// The oracle of the function with this name.
    pub fn new(name: &'static str, signature: Signature) -> Self {
        let (terrain, contract) = match exact::terrain(name) {
            Some(terrain) => (terrain, None),
            None => (Contract::of(name).terrain, Some(Contract::of(name))),
        };
        Self { name, signature, terrain, contract }
    }

    /// The float format that the function works in.
    pub fn format(&self) -> Format {
        Format::Float(self.signature.operands[0].format.bits())
    }

    /// Special values and landmarks.
    pub fn fixed_rows(&self) -> Vec<Row> {
        match self.signature.operands.len() {
            3 => inputs::triples(self.format(), 0).into_iter().map(with_fourth).collect(),
            _ => Arguments::new(self.terrain, self.format(), 0).fixed(),
        }
    }

    /// Seeded operands that are hard for the function.
    pub fn seeded_rows(&self, seed: u64, count: usize) -> Vec<Row> {
        let mut random = Random(seed);
        let mut arguments = Arguments::new(self.terrain, self.format(), random.bits());
        let row = |_| match self.signature.operands.len() {
            3 => with_fourth(inputs::seeded(self.format(), &mut random)),
            _ => arguments.seeded(),
        };
        (0..count).map(row).collect()
    }

    /// Whether anything is promised for these operands.
    pub fn covers(&self, row: Row) -> bool {
        self.contract.is_none_or(|contract| contract.covers(operand_values(self.signature, row)))
    }

    /// The largest error allowed, in ulp.
    pub fn limit(&self) -> f64 {
        self.contract.map_or(0.0, |contract| contract.limit(self.format()))
    }

    /// The true value of each result.
    pub fn truths(&self, row: Row) -> Vec<Float> {
        match self.contract {
            Some(contract) => {
                approximated::truths(contract.stem, operand_values(self.signature, row))
            }
            None => exact::truths(self.name, self.format(), operand_values(self.signature, row)),
        }
    }

    /// The largest error among the results, in ulp. It is infinite if an exact one is wrong.
    pub fn error(&self, row: Row, results: Row) -> f64 {
        let truths = self.truths(row);
        let Some(contract) = self.contract else {
            let unfused = || [exact::unfused(self.format(), operand_values(self.signature, row))];
            let is_right = self.are_rounded(&truths, results)
                || self.name == "mad" && self.are_rounded(&unfused(), results);
            return if is_right { 0.0 } else { f64::INFINITY };
        };
        let truths: Vec<Precise> = truths.iter().map(number::precise).collect();
        contract.error(self.signature, row, &truths, results)
    }

    fn are_rounded(&self, truths: &[Float], results: Row) -> bool {
        // These only move bits, so a signalling NaN stays one.
        let moves_bits = matches!(self.name, "fabs" | "copysign");
        self.signature.results.iter().zip(truths).zip(results).all(|((ty, truth), bits)| {
            Expected::Value(number::rounded(ty.format, truth)).admits(ty.format, bits)
                || moves_bits && truth.is_nan() && ty.format.is_nan(bits)
        })
    }
}
