//! The kernel examples, against plain loops.

use gentype::prelude::*;
use gentype_example_kernels as kernels;
use gentype_examples::kernels::{compact, equalise, prefix_sum, product};

#[test]
fn prefix_sums_of_one_two_and_three_levels() {
    for length in [0, 1, 256, 257, 70_000] {
        let mut values: Vec<_> =
            (0..length).map(|index: u32| index.wrapping_mul(2_654_435_761)).collect();
        let mut total = 0u32;
        let expected: Vec<_> = values
            .iter()
            .map(|&value| {
                total = total.wrapping_add(value);
                total
            })
            .collect();
        prefix_sum::prefix_sum(&mut values).unwrap();
        assert_eq!(values, expected);
    }
}

#[test]
fn products_of_whole_and_partial_tiles() {
    for n in [1, 16, 37] {
        let [a, b] = [5, 9].map(|period| {
            (0..n * n).map(|index| (index % period) as f32 - 3.0).collect::<Vec<_>>()
        });
        let element =
            |at: usize| (0..n).map(|k| a[at / n * n + k] * b[k * n + at % n]).sum::<f32>();
        assert_eq!(
            product::product(n, &a, &b).unwrap(),
            (0..n * n).map(element).collect::<Vec<_>>()
        );
    }
}

#[test]
fn equalising_ranks_the_samples_and_blurs_up_to_the_edges() {
    let (width, height) = (35usize, 17usize);
    let samples: Vec<_> = (0..width * height).map(|index| (index * index % 9001) as u16).collect();
    let tone = |x: usize, y: usize| {
        let bin = samples[(y.clamp(1, height) - 1) * width + x.clamp(1, width) - 1] >> 8;
        let rank: usize = samples
            .iter()
            .map(|other| usize::from(other >> 8 < bin) + usize::from(other >> 8 <= bin))
            .sum();
        65535.0 * rank as f64 / (2 * samples.len()) as f64
    };
    let result = equalise::equalise(std::slice::from_ref(&samples), width, height).unwrap();
    for (at, &actual) in result[0].iter().enumerate() {
        let weight = [0.25, 0.5, 0.25];
        let part =
            |n: usize| weight[n % 3] * weight[n / 3] * tone(at % width + n % 3, at / width + n / 3);
        assert!((f64::from(actual) - (0..9).map(part).sum::<f64>()).abs() < 0.52, "sample {at}");
    }
}

#[test]
fn compaction_keeps_the_order() {
    for (length, limit) in [(0, 5), (1, 1), (31, 0), (300, u32::MAX), (9000, 1 << 30)] {
        let values: Vec<_> =
            (0..length).map(|index: u32| index.wrapping_mul(2_654_435_761)).collect();
        let expected: Vec<_> = values.iter().copied().filter(|&value| value < limit).collect();
        assert_eq!(compact::compact(&values, limit).unwrap(), expected);
    }
}

/// Each has whole groups and a partial one.
#[test]
fn no_kernel_races() -> Result<(), LaunchError> {
    let (line, picture, square) =
        (NdRange::new([600]), NdRange::new([30, 20]), NdRange::new([32, 32]));
    let (samples, mut counts, mut tones) =
        (Vec::from_iter((0..600).map(|it| it * 100)), [0; 256], [0.0; 256]);
    kernels::equalise::histogram::check(NdRange::new([512]), &samples, &mut counts)?;
    kernels::equalise::tones::check(NdRange::new([256]), &counts, &mut tones)?;
    kernels::equalise::blur::check(picture, &samples, &tones, &mut [0; 600])?;
    kernels::product::tiled::check(square, 20, &[1.0; 400], &[1.0; 400], &mut [0.0; 400])?;

    let (mut values, mut totals, mut ends) = ([1; 600], [0; 3], [0; 19]);
    kernels::prefix_sum::scan_groups::check(line, &mut values, &mut totals)?;
    kernels::prefix_sum::add_earlier_groups::check(line, &mut values, &totals)?;
    kernels::compact::count_kept::check(line, &values, 300, &mut ends)?;
    prefix_sum::prefix_sum(&mut ends)?;
    kernels::compact::move_kept::check(line, &values, 300, &ends, &mut [0; 600])
}

#[test]
fn the_programs_report_and_refuse() {
    let mut report = Vec::new();
    prefix_sum::run(&["20".into()], &mut report).unwrap();
    assert!(String::from_utf8(report).unwrap().ends_with("the last is 90\n"));
    assert!(product::run(&["0".into()], &mut Vec::new()).unwrap_err().starts_with("give one size"));
    let missing = equalise::run(&["absent.png".into(), "out.png".into()], &mut Vec::new());
    assert!(missing.unwrap_err().starts_with("cannot read absent.png"));
}
