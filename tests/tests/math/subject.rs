//! The checks of one function at one element type.

use gentype::Isa;
use gentype_tests::check::Expected;
use gentype_tests::format::Format;
use gentype_tests::inputs::Random;
use gentype_tests::reference::precise::Precise;

use crate::arguments::Arguments;
use crate::call::{Call, Row};
use crate::contract::{Contract, Grade, operand_values};

/// How many seeded operands each function gets.
const SEEDED: usize = 400;

/// A function at one element type.
pub struct Subject {
    pub name: &'static str,
    /// The scalar form, outside `#[dispatch]`.
    pub scalar: Call,
    /// The other forms, each with where it runs.
    pub others: Vec<(&'static str, Call)>,
}

/// Operands, their true results, and the scalar form's.
struct Case {
    row: Row,
    truths: Vec<Precise>,
    scalar: Row,
}

impl Subject {
    fn format(&self) -> Format {
        self.scalar.signature.operands[0].format
    }

    fn rows(&self, contract: &Contract) -> Vec<Row> {
        let mut arguments = Arguments::new(contract.terrain, self.format(), 11);
        let mut rows = arguments.fixed();
        rows.extend((0..SEEDED).map(|_| arguments.seeded()));
        rows.retain(|&row| contract.covers(operand_values(self.scalar.signature, row)));
        rows
    }

    /// A line for each result that is too far off, or that depends on how the function is called.
    pub fn faults(&self) -> Vec<String> {
        let contract = Contract::of(self.name);
        let rows = self.rows(&contract);
        assert!(rows.len() > 50, "{} has too few operands", self.name);
        let cases = rows.iter().zip(self.scalar.map(&rows)).map(|(&row, scalar)| Case {
            row,
            truths: contract.truths(operand_values(self.scalar.signature, row)),
            scalar,
        });
        let mut cases: Vec<_> = cases.collect();
        let inaccurate = |case: &Case| self.inaccuracy(&contract, case, case.scalar);
        let mut faults: Vec<_> = cases.iter().filter_map(inaccurate).collect();

        // Vectors take a shortcut when all their lanes are ordinary, so like goes with like first.
        let format = self.format();
        let normal = format.power_of_two(1 - format.bias())..format.infinity();
        cases.sort_by_key(|case| (normal.contains(&format.magnitude(case.scalar[0])), case.row));
        for (place, call) in &self.others {
            faults.extend(self.disagreements(&contract, &cases, place, call));
        }
        let mut random = Random(12);
        cases.sort_by_cached_key(|_| random.bits());
        for (place, call) in self.others.iter().filter(|(_, call)| call.signature.width() > 1) {
            faults.extend(self.disagreements(&contract, &cases, place, call));
        }
        faults
    }

    fn inaccuracy(&self, contract: &Contract, case: &Case, results: Row) -> Option<String> {
        let error = contract.error(self.scalar.signature, case.row, &case.truths, results);
        (error > contract.limit(self.format())).then(|| {
            let truths = Vec::from_iter(case.truths.iter().map(|truth| truth.approximate()));
            format!("{}, which is {error:.2} ulp from {truths:?}", self.describe(case.row, results))
        })
    }

    fn disagreements(
        &self,
        contract: &Contract,
        cases: &[Case],
        place: &str,
        call: &Call,
    ) -> Vec<String> {
        let rows = Vec::from_iter(cases.iter().map(|case| case.row));
        let fault = |(case, results): (&Case, Row)| {
            let mut pairs = call.signature.results.iter().zip(case.scalar).zip(results);
            if pairs.all(|((ty, scalar), actual)| Expected::Value(scalar).admits(ty.format, actual))
            {
                return None;
            }
            let fault = match contract.grade {
                Grade::Full => {
                    let scalar = &case.scalar[..call.signature.results.len()];
                    format!("{}, not the scalar's {scalar:X?}", self.describe(case.row, results))
                }
                Grade::Half | Grade::Native => self.inaccuracy(contract, case, results)?,
            };
            Some(format!("at width {} {place} #[dispatch], {fault}", call.signature.width()))
        };
        cases.iter().zip(call.map(&rows)).filter_map(fault).collect()
    }

    fn describe(&self, row: Row, results: Row) -> String {
        let (name, bits, isa) = (self.name, self.format().bits(), Isa::current());
        let operands = &row[..self.scalar.signature.operands.len()];
        let results = &results[..self.scalar.signature.results.len()];
        format!("f{bits} {name} of {operands:X?} on {isa} is {results:X?}")
    }
}
