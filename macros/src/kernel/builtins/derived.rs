//! The sub-group functions that are written in terms of other built-ins, and so need no back end.

use proc_macro2::{Span, TokenStream};
use quote::ToTokens;

use super::syncs::{Parameter, Use, parameter};
use crate::kernel::ir::hole;
use crate::tokens::locate;

pub struct Derived {
    pub parameters: Vec<Parameter>,
    /// An expression, with one hole for each argument.
    pub template: TokenStream,
}

impl Derived {
    pub fn named(name: &str, root: &impl ToTokens, at: Span) -> Option<Self> {
        let (own, u32) =
            (hidden!(#root::__private::kernel::built_ins), hidden!(::core::primitive::u32));
        let (first, second, lane) = (hole(0), hole(1), hidden!(#own::get_sub_group_local_id()));
        let all = hidden!((0xFFFF_FFFFu32 >> (32u32 - #own::get_max_sub_group_size())));
        let (from_here, after_here) =
            (hidden!((0xFFFF_FFFFu32 << #lane)), hidden!((0xFFFF_FFFEu32 << #lane)));
        let ballot = |bits: TokenStream| hidden!(#root::Vector::<#u32, 4>::new(#bits, 0, 0, 0));
        let of_ballot =
            |template: TokenStream| (vec![parameter("ballot", Use::Each, "ballot")], template);
        let (bits, value) =
            (hidden!((#first.x & #all)), || parameter("value", Use::Each, "any_value"));
        let (parameters, template) = match name {
            "get_sub_group_eq_mask" => (vec![], ballot(hidden!(1u32 << #lane))),
            "get_sub_group_ge_mask" => (vec![], ballot(hidden!(#from_here & #all))),
            "get_sub_group_gt_mask" => (vec![], ballot(hidden!(#after_here & #all))),
            "get_sub_group_le_mask" => (vec![], ballot(hidden!(!#after_here))),
            "get_sub_group_lt_mask" => (vec![], ballot(hidden!(!#from_here))),
            "sub_group_elect" => {
                (vec![], hidden!(#u32::trailing_zeros(#own::__ballot(true)) == #lane))
            }
            "sub_group_ballot" => (
                vec![parameter("predicate", Use::Each, "any_value")],
                ballot(hidden!(#own::__ballot(#first))),
            ),
            "sub_group_inverse_ballot" => of_ballot(hidden!((#first.x >> #lane) & 1u32 == 1u32)),
            "sub_group_ballot_bit_count" => of_ballot(hidden!(#u32::count_ones(#bits))),
            "sub_group_ballot_inclusive_scan" => {
                of_ballot(hidden!(#u32::count_ones(#first.x & !#after_here)))
            }
            "sub_group_ballot_exclusive_scan" => {
                of_ballot(hidden!(#u32::count_ones(#first.x & !#from_here)))
            }
            "sub_group_ballot_find_lsb" => of_ballot(hidden!(#u32::trailing_zeros(#bits))),
            "sub_group_ballot_find_msb" => {
                of_ballot(hidden!(#u32::wrapping_sub(31u32, #u32::leading_zeros(#bits))))
            }
            "sub_group_ballot_bit_extract" => (
                vec![
                    parameter("ballot", Use::Each, "ballot"),
                    parameter("id", Use::Each, "bit_of_lane"),
                ],
                hidden!(#bits & #second != 0u32),
            ),
            "sub_group_non_uniform_all_equal" => (
                vec![parameter("value", Use::Each, "scalar")],
                hidden!({ let __value = #first; #own::sub_group_non_uniform_all(__value == #own::sub_group_broadcast_first(__value)) }),
            ),
            "sub_group_rotate" => (
                vec![value(), parameter("delta", Use::Each, "any_value")],
                hidden!(#own::sub_group_clustered_rotate(#first, #second, 32usize)),
            ),
            _ => {
                let clustered = match name.strip_prefix("sub_group_non_uniform_")? {
                    "all" => "reduce_logical_and",
                    "any" => "reduce_logical_or",
                    other => other,
                };
                let clustered = quote::format_ident!("sub_group_clustered_{clustered}");
                super::syncs::Sync::named(&clustered.to_string())?.fold?;
                (vec![value()], hidden!(#own::#clustered(#first, 32usize)))
            }
        };
        Some(Self { parameters, template: locate(hidden!((#template)), at) })
    }
}
