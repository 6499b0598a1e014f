//! The correctly rounded functions and their arguments. The program `rounded` in `proof/` shares this.

use std::f64::consts::{FRAC_PI_2, LN_2, LOG10_2};

use gentype::{f16, slice};
use gentype_tests::format::DOUBLE;
use gentype_tests::inputs::Random;

use super::hard::{hard_cases, hard_floats};

/// A function of slices in each mode: to nearest, toward zero, upward and downward.
pub type Modes<T> = [fn(&[T], &mut [T]); 4];

pub struct Subject {
    pub name: &'static str,
    /// Where most arguments are taken.
    pub range: [f64; 2],
    pub halves: Modes<f16>,
    pub floats: Modes<f32>,
    pub doubles: Modes<f64>,
}

macro_rules! subjects {
    ($($name:literal $range:expr => $($function:ident)*;)*) => {
        [$(Subject {
            name: $name,
            range: $range,
            halves: [$(slice::$function),*],
            floats: [$(slice::$function),*],
            doubles: [$(slice::$function),*],
        }),*]
    };
}

pub static SUBJECTS: [Subject; 18] = subjects! {
    "exp" [-746.0, 710.0] => exp_rte exp_rtz exp_rtp exp_rtn;
    "exp2" [-1077.0, 1025.0] => exp2_rte exp2_rtz exp2_rtp exp2_rtn;
    "exp10" [-325.0, 309.0] => exp10_rte exp10_rtz exp10_rtp exp10_rtn;
    "expm1" [-45.0, 45.0] => expm1_rte expm1_rtz expm1_rtp expm1_rtn;
    "log" [0.0, 4.0] => log_rte log_rtz log_rtp log_rtn;
    "log2" [0.0, 4.0] => log2_rte log2_rtz log2_rtp log2_rtn;
    "log10" [0.0, 4.0] => log10_rte log10_rtz log10_rtp log10_rtn;
    "log1p" [-1.0, 3.0] => log1p_rte log1p_rtz log1p_rtp log1p_rtn;
    "sin" [-10.0, 10.0] => sin_rte sin_rtz sin_rtp sin_rtn;
    "cos" [-10.0, 10.0] => cos_rte cos_rtz cos_rtp cos_rtn;
    "tan" [-10.0, 10.0] => tan_rte tan_rtz tan_rtp tan_rtn;
    "asin" [-1.0, 1.0] => asin_rte asin_rtz asin_rtp asin_rtn;
    "acos" [-1.0, 1.0] => acos_rte acos_rtz acos_rtp acos_rtn;
    "atan" [-5.0, 5.0] => atan_rte atan_rtz atan_rtp atan_rtn;
    "sinh" [-711.0, 711.0] => sinh_rte sinh_rtz sinh_rtp sinh_rtn;
    "cosh" [-711.0, 711.0] => cosh_rte cosh_rtz cosh_rtp cosh_rtn;
    "tanh" [-21.0, 21.0] => tanh_rte tanh_rtz tanh_rtp tanh_rtn;
    "cbrt" [-8.0, 8.0] => cbrt_rte cbrt_rtz cbrt_rtp cbrt_rtn;
};

/// Where a result is exact, or some function changes its method or leaves a type's range.
fn landmarks() -> Vec<f64> {
    let mut marks = vec![0.0, 5e-324, f64::MIN_POSITIVE, f64::MAX, f64::INFINITY, f64::NAN];
    marks.extend([1.0, 2.0, 3.375, 10.0, 11.0, 20.0, 22.0, 23.0, 24.0, 27.0, 40.0, 1e22, 1e23]);
    marks.extend(
        [-1071, -960, -149, -55, -27, -24, 32, 55, 1020]
            .map(|power| gentype::builtins::math::ldexp(1.0, power)),
    );
    for doublings in [16.0, 25.0, 126.0, 128.0, 150.0, 1022.0, 1024.0, 1025.0, 1075.0] {
        marks.extend([doublings, doublings * LN_2, doublings * LOG10_2]);
    }
    // The last is the double nearest to a multiple of π/2.
    marks.extend([FRAC_PI_2, 2.0 * FRAC_PI_2, f64::from_bits(0x7506_AC5B_262C_A1FF)]);
    marks
}

impl Subject {
    /// The hard cases, and the landmarks with their neighbours, all with both signs.
    pub fn chosen(&self) -> Vec<f64> {
        let near = landmarks().into_iter().flat_map(|x| [x.next_down(), x, x.next_up()]);
        near.chain(hard_cases(self.name).0).flat_map(|x| [x, -x]).collect()
    }

    /// Runs of 64 are alike, so that whole vectors take each path. Few digits make results that are nearly exact.
    pub fn seeded(&self, seed: u64, count: usize) -> Vec<f64> {
        let (mut random, marks) = (Random(seed), landmarks());
        let [low, high] = self.range;
        let argument = |index: usize| {
            let fraction = (random.bits() >> 11) as f64 / (1u64 << 53) as f64;
            let mut near = |low: i32, high: i32| {
                let exponent = low + random.below((high - low) as u64) as i32;
                f64::from_bits(random.float_near(DOUBLE, exponent))
            };
            match index / 64 % 8 {
                0 | 1 => low + (high - low) * fraction,
                2 => near(-12, 4),
                3 => near(-60, 60),
                4 => near(-1074, 1024),
                5 => (1.0 + near(-53, -2)).copysign(near(0, 1)),
                6 => near(0, 34).round() * FRAC_PI_2,
                _ => {
                    marks[(fraction * marks.len() as f64) as usize].copysign(near(0, 1))
                        * (1.0 + near(-53, -6))
                }
            }
        };
        (0..count).map(argument).collect()
    }

    /// What `cargo test` tries, for half, float and double. Each is a value of its type.
    pub fn quick(&self) -> [Vec<f64>; 3] {
        let doubles = [self.chosen(), self.seeded(0, 512)].concat();
        let floats = doubles.iter().map(|&x| x as f32).chain(hard_floats(self.name));
        let floats = floats.map(f64::from).collect();
        let halves = (0..=u16::MAX).step_by(257).chain((0..64).map(|field| field << 10));
        [halves.map(|bits| f16::from_bits(bits).into()).collect(), floats, doubles]
    }
}

/// The results of each mode, as doubles.
pub fn results<T: Copy + Into<f64>>(modes: &Modes<T>, arguments: &[T]) -> Vec<[f64; 4]> {
    let columns = modes.map(|function| {
        let mut out = arguments.to_vec();
        function(arguments, &mut out);
        out
    });
    (0..arguments.len()).map(|row| columns.each_ref().map(|column| column[row].into())).collect()
}

/// The bits, with every NaN made the same.
pub fn canonical(results: [f64; 4]) -> [u64; 4] {
    results.map(|result| if result.is_nan() { u64::MAX } else { result.to_bits() })
}

pub fn digest(results: &[[f64; 4]]) -> u64 {
    let bits = results.iter().copied().flat_map(canonical);
    bits.fold(0, |digest, bits| Random(digest ^ bits).bits())
}
