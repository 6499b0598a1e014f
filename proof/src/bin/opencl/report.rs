//! Finds the differences between the two sides, and sorts them by their explanations.

use std::collections::{BTreeMap, BTreeSet};

use gentype_proof::call::Row;
use gentype_proof::contract::operand_values;
use gentype_proof::oracle::Oracle;
use gentype_tests::format::Format;

use crate::case::Case;
use crate::known::{self, Known};

/// A lane that one side has wrong, or that differs where no judge can say which is right.
pub struct Difference<'a> {
    pub case: &'a Case,
    /// The operands of every lane of the call.
    pub call: &'a [Row],
    pub lane: usize,
    pub row: Row,
    pub ours: Row,
    pub theirs: Row,
}

impl Difference<'_> {
    /// The format of the first operand.
    pub fn format(&self) -> Format {
        self.case.signature.operands[0].format
    }

    pub fn result_format(&self) -> Format {
        self.case.signature.results[0].format
    }

    pub fn operands(&self) -> [f64; 4] {
        operand_values(self.case.signature, self.row)
    }

    /// Every lane of the first two operands.
    pub fn vectors(&self) -> impl Iterator<Item = [f64; 2]> {
        self.call.iter().map(|&row| operand_values(self.case.signature, row))
    }

    /// Whether the two first results differ in their signs alone.
    pub fn is_negated(&self) -> bool {
        self.ours[0] ^ self.theirs[0] == self.result_format().top_bit()
    }

    /// The runtime's error in ulp, by MPFR, as a result of the math function with this name.
    pub fn their_error(&self, name: &'static str) -> f64 {
        Oracle::new(name, self.case.signature).error(self.row, self.theirs)
    }

    fn describe(&self) -> String {
        let (operands, results) = (self.case.signature.operands, self.case.signature.results);
        let whole_call = results[0].width < self.call.len() || self.case.name.contains("normalize");
        let rows = if whole_call { self.call } else { std::slice::from_ref(&self.row) };
        format!(
            "{} of {:X?} is {:X?} here and {:X?} there",
            self.case.title(),
            Vec::from_iter(rows.iter().map(|row| &row[..operands.len()])),
            &self.ours[..results.len()],
            &self.theirs[..results.len()],
        )
    }
}

/// The differences that have one explanation, or that one overload has without any.
#[derive(Default)]
struct Tally {
    lanes: usize,
    names: BTreeSet<String>,
    examples: Vec<String>,
}

impl Tally {
    fn add(&mut self, difference: &Difference, examples: usize) {
        self.lanes += 1;
        self.names.insert(difference.case.name.clone());
        if self.examples.len() < examples {
            self.examples.push(difference.describe());
        }
    }

    fn print(&self, heading: &str) {
        println!("\n{heading}\n    lanes: {}, functions: {}", self.lanes, self.names.len());
        self.examples.iter().for_each(|example| println!("    {example}"));
    }
}

pub struct Report {
    explained: Vec<(&'static Known, Tally)>,
    unexplained: BTreeMap<String, Tally>,
}

impl Report {
    pub fn new(platform: &str) -> Self {
        let explained = known::on(platform).map(|known| (known, Tally::default())).collect();
        Self { explained, unexplained: BTreeMap::new() }
    }

    pub fn add_unbuilt(&mut self, case: &Case, log: &str) {
        let title = case.title();
        let examples =
            log.lines().filter(|line| line.contains("error")).map(String::from).collect();
        let tally = Tally { examples, ..Tally::default() };
        self.unexplained.insert(format!("error: {title}: it does not build"), tally);
    }

    pub fn add(&mut self, case: &Case, rows: &[Row], theirs: &[Row]) {
        let (ours, width) = ((case.ours)(rows), case.signature.width());
        let is_nan = |bits| case.nan_format.is_some_and(|format| format.is_nan(bits));
        for ((call, ours), theirs) in
            rows.chunks(width).zip(ours.chunks(width)).zip(theirs.chunks(width))
        {
            for lane in 0..case.signature.results[0].width {
                let mut pairs = case.signature.results.iter().zip(ours[lane]).zip(theirs[lane]);
                let are_equal = pairs.all(|((ty, ours), theirs)| {
                    let may_be_nan = ty == &case.signature.results[0];
                    ours == theirs || may_be_nan && is_nan(ours) && is_nan(theirs)
                });
                let difference = Difference {
                    case,
                    call,
                    lane,
                    row: call[lane],
                    ours: ours[lane],
                    theirs: theirs[lane],
                };
                match &case.judge {
                    Some(judge) if !judge(call, ours, lane) => {
                        self.fail("ours is wrong", &difference)
                    }
                    _ if are_equal => {}
                    Some(judge) if judge(call, theirs, lane) => {}
                    Some(_) => self.explain("the runtime is wrong", &difference),
                    None => self.explain("the two differ", &difference),
                }
            }
        }
    }

    fn explain(&mut self, verdict: &str, difference: &Difference) {
        match self.explained.iter_mut().find(|(known, _)| known.explains(difference)) {
            Some((_, tally)) => tally.add(difference, 1),
            None => self.fail(verdict, difference),
        }
    }

    fn fail(&mut self, verdict: &str, difference: &Difference) {
        let heading = format!("error: {}: {verdict}", difference.case.title());
        self.unexplained.entry(heading).or_default().add(difference, 4);
    }

    /// Says whether every difference has an explanation.
    pub fn print(&self) -> bool {
        for (known, tally) in self.explained.iter().filter(|(_, tally)| tally.lanes > 0) {
            tally.print(&known.heading());
        }
        self.unexplained.iter().for_each(|(heading, tally)| tally.print(heading));
        println!("\n{} overloads have unexplained differences", self.unexplained.len());
        self.unexplained.is_empty()
    }
}
