//! The correctly rounded functions, against digests of what MPFR gives.

mod cases;
mod hard;

use gentype::prelude::*;
use gentype::rounding::{Elementary, Rounding, log_rounded};
use gentype::slice;

use self::cases::{SUBJECTS, Subject, canonical, digest, results};
use self::hard::hard_cases;

/// `cargo run --release --manifest-path proof/Cargo.toml --bin rounded -- digests` prints this.
const FROM_MPFR: &str = include_str!("digests.txt");

#[test]
fn each_function_gives_what_mpfr_does() {
    let line = |subject: &Subject| {
        let [halves, floats, doubles] = subject.quick();
        let halves = Vec::from_iter(halves.into_iter().map(f16::from_f64));
        let floats = Vec::from_iter(floats.into_iter().map(|x| x as f32));
        let [halves, floats, doubles] = [
            digest(&results(&subject.halves, &halves)),
            digest(&results(&subject.floats, &floats)),
            digest(&results(&subject.doubles, &doubles)),
        ];
        format!("{} {halves:016X} {floats:016X} {doubles:016X}", subject.name)
    };
    assert_eq!(FROM_MPFR.lines().count(), SUBJECTS.len());
    for (subject, expected) in SUBJECTS.iter().zip(FROM_MPFR.lines()) {
        assert_eq!(
            line(subject),
            expected,
            "the program `rounded` in `proof/` can name the argument"
        );
    }
}

#[test]
fn every_width_gives_what_slices_do() {
    fn check<V: Primitive<Elem: gentype::FloatScalar + Into<f64>> + GenFloat>() {
        let sine = SUBJECTS.iter().find(|subject| subject.name == "sin").unwrap();
        let arguments = Vec::from_iter(sine.chosen().into_iter().step_by(5).map(V::Elem::literal));
        let mut expected = [arguments.clone(), arguments.clone()];
        slice::sin_rte(&arguments, &mut expected[0]);
        slice::sin_rtn(&arguments, &mut expected[1]);
        for start in (0..arguments.len() - V::LANES).step_by(V::LANES) {
            let x = V::from_fn(|lane| arguments[start + lane]);
            let (nearest, below) = (sin_rte(x), sin_rtn(x));
            for lane in 0..V::LANES {
                let four = [
                    nearest.lane(lane),
                    below.lane(lane),
                    expected[0][start + lane],
                    expected[1][start + lane],
                ];
                let bits = canonical(four.map(Into::into));
                assert_eq!(bits[..2], bits[2..], "lane {lane} of {x:?}");
            }
        }
    }
    for_each_type!(types(f16, f32, f64), widths(f16(1, 3), f32(1, 2, 3), f64(1, 3, 4, 16)); check::<Gen>(););
}

#[test]
fn a_mode_can_be_a_parameter_and_a_struct_an_argument() {
    #[derive(Clone, Copy, Gentype)]
    struct Point {
        x: f32,
        y: f32,
    }
    fn entropy<V: Elementary>(odds: V, mode: impl Rounding) -> V {
        log_rounded(odds, mode)
    }
    let (low, high) =
        (entropy(Point { x: 1.0, y: 2.0 }, Rtn), entropy(Point { x: 1.0, y: 2.0 }, Rtp));
    // The float nearest to ln 2 is above it.
    assert_eq!([low.x, high.x, low.y.next_up(), high.y], [0.0, 0.0, M_LN2_F, M_LN2_F]);
}

#[kernel(vectorised, __strips)]
fn enclosures(arguments: &[f64], out: &mut Double2) {
    let x = arguments[get_global_id(0)];
    *out = Double2::new(exp_rtn(x), exp_rtp(x));
}

#[test]
fn a_kernel_gives_what_slices_do() {
    let (arguments, _) = hard_cases("exp");
    let (mut bounds, mut low, mut high) = ([Double2::ZERO; 24], [0.0; 24], [0.0; 24]);
    enclosures::launch(NdRange::new([24]), &arguments, &mut bounds).unwrap();
    slice::exp_rtn(&arguments, &mut low);
    slice::exp_rtp(&arguments, &mut high);
    assert_eq!((bounds.map(|pair| pair.x), bounds.map(|pair| pair.y)), (low, high));
}

#[test]
#[should_panic(expected = "length")]
fn slices_of_different_lengths_are_refused() {
    slice::exp_rtp(&[1.0f64; 3], &mut [0.0; 2]);
}
