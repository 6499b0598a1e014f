//! OpenCL's name for each conversion. The [parent module](super) has the rules.

use super::{SameWidth, convert, convert_rounded, convert_sat, convert_sat_rounded};
use crate::for_each_type;
use crate::types::mode::{Rte, Rtn, Rtp, Rtz};

macro_rules! fronts {
    ($set:ident: $([$($suffix:ident)?] $generic:ident($($mode:ident)?), $doc:literal;)*) => {
        for_each_type! {
            types($set);
            $(
                #[doc = concat!("Converts to `$type`", $doc, ".")]
                #[inline(always)]
                #[must_use]
                pub fn [<convert_ $name $($suffix)?>](x: impl SameWidth<Gen>) -> Gen {
                    $generic(x $(, $mode)?)
                }
            )*
        }
    };
}

fronts! {
    all:
    [] convert(), "";
    [_rte] convert_rounded(Rte), ", rounding to nearest even";
    [_rtz] convert_rounded(Rtz), ", rounding toward zero";
    [_rtp] convert_rounded(Rtp), ", rounding upward";
    [_rtn] convert_rounded(Rtn), ", rounding downward";
}

fronts! {
    integers:
    [_sat] convert_sat(), ", saturating";
    [_sat_rte] convert_sat_rounded(Rte), ", rounding to nearest even and saturating";
    [_sat_rtz] convert_sat_rounded(Rtz), ", rounding toward zero and saturating";
    [_sat_rtp] convert_sat_rounded(Rtp), ", rounding upward and saturating";
    [_sat_rtn] convert_sat_rounded(Rtn), ", rounding downward and saturating";
}
