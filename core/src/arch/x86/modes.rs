//! Rounding modes as the constants that intrinsics take.

/// Calls an intrinsic whose const argument is a rounding mode.
macro_rules! in_mode {
    ($mode:expr, $intrinsic:ident $operands:tt $(| $flags:ident)?) => {
        match $mode {
            Mode::NearestEven => $intrinsic::<{ _MM_FROUND_TO_NEAREST_INT $(| $flags)? }> $operands,
            Mode::TowardZero => $intrinsic::<{ _MM_FROUND_TO_ZERO $(| $flags)? }> $operands,
            Mode::Upward => $intrinsic::<{ _MM_FROUND_TO_POS_INF $(| $flags)? }> $operands,
            Mode::Downward => $intrinsic::<{ _MM_FROUND_TO_NEG_INF $(| $flags)? }> $operands,
        }
    };
}
pub(super) use in_mode;
