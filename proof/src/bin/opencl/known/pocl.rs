use super::Known;
pub const DEPARTURES: &[Known] = &[];
