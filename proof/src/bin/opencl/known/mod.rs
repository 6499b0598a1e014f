//! The differences that have been tracked down. None of them excuses a wrong result of ours.

mod intel;
mod open;
mod pocl;

use crate::report::Difference;

/// One cause of differences.
pub struct Known {
    /// The functions that it affects. A name that ends in `_` stands for all that begin so.
    functions: &'static [&'static str],
    reason: &'static str,
    applies: fn(&Difference) -> bool,
}

impl Known {
    pub fn explains(&self, difference: &Difference) -> bool {
        let name = difference.case.name.as_str();
        let names = |&own: &&str| own == name || own.ends_with('_') && name.starts_with(own);
        self.functions.iter().any(names) && (self.applies)(difference)
    }

    pub fn heading(&self) -> String {
        format!("{}: {}", self.functions.join(", "), self.reason)
    }
}

const GAMMA_SIGN: Known = Known {
    functions: &["lgamma_r"],
    reason: "the sign at zero and the negative integers is ±1 as in C, not 0",
    applies: |it| it.ours[0] == it.theirs[0] && it.ours[1] == 0,
};

/// What the specification leaves open, and then where this platform departs from it.
pub fn on(platform: &str) -> impl Iterator<Item = &'static Known> {
    let departures = match platform {
        _ if platform.contains("Intel") => intel::DEPARTURES,
        _ if platform.contains("Portable Computing Language") => pocl::DEPARTURES,
        _ => &[],
    };
    open::CHOICES.iter().chain(departures)
}

/// Why the platform cannot build the overload with this title, though it claims to have it.
pub fn obstacle(platform: &str, title: &str) -> Option<&'static str> {
    let found = intel::UNBUILDABLE.iter().find(|(own, _)| *own == title);
    found.filter(|_| platform.contains("Intel")).map(|(_, reason)| *reason)
}
