//! The kernels of the examples and the benchmarks that have barriers, with each barrier taken out in turn.

use gentype::prelude::*;

#[allow(unused, clippy::all, reason = "each copy is only part of its file")]
mod copies {
    include!(concat!(env!("OUT_DIR"), "/barriers.rs"));
}

/// Checks the kernel as it is, and then each copy of it that lacks one barrier.
macro_rules! needs_each_barrier {
    ($($copies:ident: $range:expr $(, $argument:expr)*;)*) => {$(
        #[test]
        fn $copies() {
            macro_rules! check {
                ($kernel:path) => {{
                    use $kernel as kernel;
                    kernel::check($range $(, $argument)*)
                }};
            }
            let [whole, lacking @ ..] = copies::$copies!(check);
            assert_eq!(whole, Ok(()));
            assert!(!lacking.is_empty());
            for (number, outcome) in lacking.into_iter().enumerate() {
                let error = outcome.expect_err(&format!("barrier {number} goes unmissed"));
                assert!(error.to_string().contains("put `barrier(CLK_LOCAL_MEM_FENCE)`"), "{error}");
            }
        }
    )*};
}

const LINE: NdRange<1> = NdRange::new([256]);
const SQUARE: NdRange<2> = NdRange::new([32, 32]);
const PICTURE: &[f32] = &[1.0; 1024];

needs_each_barrier! {
    equalise_histogram: LINE, &[300; 500], &mut [0; 256];
    equalise_blur: SQUARE, &[0; 1024], PICTURE, &mut [0; 1024];
    product_tiled: SQUARE, 32, PICTURE, PICTURE, &mut [0.0; 1024];
    ours_tree: LINE, PICTURE, &mut [0.0];
    ours_transpose: SQUARE, PICTURE, &mut [0.0; 1024];
    ours_product: SQUARE, &[1.0; 2048], &mut [0.0; 1024];
    convolution_rows: SQUARE, PICTURE, PICTURE, &mut [0.0; 1024], 32;
    convolution_columns: SQUARE, PICTURE, PICTURE, &mut [0.0; 1024], 32, 32;
    histogram_histogram: LINE, &[0x0102_0304; 500], &mut [0; 256], 500;
    pathfinder_descend: LINE, &[1; 1024], &[0; 256], &mut [0; 256], 256, 0, 4;
}
