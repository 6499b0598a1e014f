//! The findings as Markdown.

use gentype_proof::oracle::Oracle;
use gentype_tests::format::{DOUBLE, FLOAT, HALF};

use crate::search::Worst;

/// One function, at each of its element types.
pub struct Line {
    pub name: &'static str,
    pub cells: Vec<(Oracle, Worst)>,
}

impl Line {
    /// Each broken limit, and each reference that MPFR disputes.
    pub fn faults(&self) -> Vec<String> {
        let mut faults = Vec::new();
        for (oracle, Worst { error, row, results, disputed, .. }) in &self.cells {
            let (what, limit) =
                (format!("{} f{}", self.name, oracle.format().bits()), oracle.limit());
            if *error > limit {
                let truths = Vec::from_iter(oracle.truths(*row).iter().map(rug::Float::to_f64));
                faults.push(format!(
                    "{what} of {row:X?} is {results:X?}, {error:.3} ulp from {truths:?}; the limit is {limit}"
                ));
            }
            if let Some(row) = disputed {
                faults.push(format!("a reference for {what} disagrees with MPFR at {row:X?}"));
            }
        }
        faults
    }

    fn is_exact(&self) -> bool {
        self.cells.iter().all(|(oracle, worst)| oracle.contract.is_none() && worst.error == 0.0)
    }

    fn markdown(&self) -> String {
        let cells = [HALF, FLOAT, DOUBLE].map(|format| {
            let cell = self.cells.iter().find(|(oracle, _)| oracle.format() == format);
            cell.map_or(String::new(), |(oracle, worst)| {
                let (error, limit) = ((worst.error * 100.0).ceil() / 100.0, oracle.limit());
                let mark = if worst.is_exhaustive { "**" } else { "" };
                format!("{mark}{error:.2}{mark} ({limit})")
            })
        });
        format!("| `{}` | {} |", self.name, cells.join(" | "))
    }
}

pub fn print(lines: &[Line]) {
    let (exact, others): (Vec<_>, Vec<_>) = lines.iter().partition(|line| line.is_exact());
    println!("| Function | half | float | double |\n|---|---|---|---|");
    others.iter().for_each(|line| println!("{}", line.markdown()));
    if !exact.is_empty() {
        let names = Vec::from_iter(exact.iter().map(|line| format!("`{}`", line.name)));
        println!("| {} | exact | exact | exact |", names.join(", "));
    }
}
