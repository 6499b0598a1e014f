//! What AVX-512 has an instruction for, where that set is in use.

use std::arch::x86_64::*;

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use gentype::prelude::*;
use gentype::rounding::{self, Rounding, Rte, Rtn, Rtp, Rtz};

use crate::data::{fill, inputs};
use crate::report::{Agreement, Limit, Peer, Report};

type Work<V> = fn(&[V], &[V], &[V], &mut [V]);

fn row<V: Primitive + Pod>(report: &mut Report, name: &str, ours: Work<V>, peer: Peer<Work<V>>) {
    let [a, b, c] = inputs::<V>(0.01, 100.0);
    let Peer { name: theirs, limit, agreement, run } = peer;
    let peer = Peer { name: theirs, limit, agreement, run: |out: &mut [V]| run(&a, &b, &c, out) };
    report.row(name, a.len(), |out| ours(&a, &b, &c, out), peer);
}

fn directed<R: Rounding>(report: &mut Report) {
    macro_rules! operations {
        (|$a:ident, $b:ident, $c:ident| $($operation:ident $operands:tt;)*) => {$({
            #[dispatch]
            fn work<V: GenFloat, R: Rounding>($a: &[V], $b: &[V], $c: &[V], out: &mut [V]) {
                fill!(out, |$a, $b, $c| operations!(@call $operation $operands));
            }
            for_each_type! {
                types(f32, f64), widths(f32(16), f64(8));
                let name = format!("{} {:?}, {} lanes", stringify!($operation), R::default(), Gen::LANES);
                let (limit, agreement) = (Limit::Time(1.15), Agreement::Ulps(1));
                let nearest = Peer { name: "ours, to nearest", limit, agreement, run: work::<Gen, Rte> as _ };
                row(report, &name, work::<Gen, R>, nearest);
            }
        })*};
        (@call $operation:ident($($operand:ident),*)) => { rounding::$operation($($operand,)* R::default()) };
    }
    operations! {
        |a, b, c|
        add_rounded(a, b);
        sub_rounded(a, b);
        mul_rounded(a, b);
        div_rounded(a, b);
        sqrt_rounded(a);
        fma_rounded(a, b, c);
    }
}

macro_rules! half_fma {
    ($report:ident, $V:ident, $register:ty, $instruction:ident, $as_halves:ident, $as_bits:ident) => {{
        #[dispatch]
        fn ours(a: &[$V], b: &[$V], c: &[$V], out: &mut [$V]) {
            fill!(out, |a, b, c| fma(a, b, c));
        }

        #[target_feature(enable = "avx512fp16,avx512vl")]
        fn bare(a: &[$register], b: &[$register], c: &[$register], out: &mut [$register]) {
            fill!(out, |a, b, c| $as_bits($instruction(
                $as_halves(a),
                $as_halves(b),
                $as_halves(c)
            )));
        }

        let run: Work<$V> = |a, b, c, out| {
            // SAFETY: the instruction set in use has these features.
            unsafe { bare(cast_slice(a), cast_slice(b), cast_slice(c), cast_slice_mut(out)) }
        };
        let (limit, agreement) = (Limit::Time(1.1), Agreement::SameBits);
        let peer = Peer { name: "the instruction", limit, agreement, run };
        row($report, concat!("fma, ", stringify!($V)), ours, peer);
    }};
}

pub fn run(report: &mut Report) {
    report.section("AVX-512");
    if matches!(Isa::current(), Isa::Avx512 | Isa::Avx512Fp16) {
        directed::<Rtz>(report);
        directed::<Rtp>(report);
        directed::<Rtn>(report);
    }
    if Isa::current() == Isa::Avx512Fp16 {
        half_fma!(report, Half8, __m128i, _mm_fmadd_ph, _mm_castsi128_ph, _mm_castph_si128);
        half_fma!(
            report,
            Half16,
            __m256i,
            _mm256_fmadd_ph,
            _mm256_castsi256_ph,
            _mm256_castph_si256
        );
    }
}
