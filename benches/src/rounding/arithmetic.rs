//! The rounded operations against round-to-nearest AVX2, and against SoftFloat.

use std::arch::x86_64::*;
use std::hint::black_box;

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use gentype::prelude::*;
use gentype::rounding::{self, Rounding, Rte, Rtn, Rtp, Rtz};
use gentype::slice;

use super::softfloat::{Operation, SoftFloat};
use crate::data::{fill, inputs_of};
use crate::report::{Agreement, Limit, Peer, Report};

type Work<V> = fn(&[V], &[V], &[V], &mut [V]);

/// One operation in one mode.
struct Rows<'a> {
    report: &'a mut Report,
    name: String,
    operation: Operation,
    mode: rounding::Mode,
    /// The size of each slice. All of them together take three quarters of a 32 KiB cache.
    bytes: usize,
}

impl Rows<'_> {
    fn row<V: Primitive + Pod>(
        &mut self,
        form: &str,
        ours: Work<V>,
        peer: Peer<impl Fn([&[V]; 3], &mut [V])>,
    ) {
        let [a, b, c] = inputs_of::<V>(self.bytes, 0.01, 100.0);
        let Peer { name, limit, agreement, run } = peer;
        let peer = Peer { name, limit, agreement, run: |out: &mut [V]| run([&a, &b, &c], out) };
        self.report.row(
            &format!("{}, {form}", self.name),
            a.len(),
            |out| ours(&a, &b, &c, out),
            peer,
        );
    }

    fn against_nearest<V: Primitive + Pod>(
        &mut self,
        form: &str,
        limit: f64,
        ours: Work<V>,
        theirs: Work<V::Elem>,
    ) where
        V::Elem: Pod,
    {
        let run = |[a, b, c]: [&[V]; 3], out: &mut [V]| {
            theirs(cast_slice(a), cast_slice(b), cast_slice(c), cast_slice_mut(out));
        };
        let (limit, agreement) = (Limit::Time(limit), Agreement::Ulps(1));
        self.row(form, ours, Peer { name: "AVX2, to nearest", limit, agreement, run });
    }

    fn against_softfloat<V: Primitive<Elem: SoftFloat + Pod> + Pod>(
        &mut self,
        form: &str,
        limit: f64,
        ours: Work<V>,
    ) {
        let (operation, mode) = (self.operation, self.mode);
        let run = |inputs: [&[V]; 3], out: &mut [V]| {
            V::Elem::soft(operation, mode, inputs.map(cast_slice), cast_slice_mut(out));
        };
        let (limit, agreement) = (Limit::Speed(limit), Agreement::SameBits);
        self.row(form, ours, Peer { name: "SoftFloat", limit, agreement, run });
    }
}

macro_rules! nearest {
    ($float:ty, $register:ty, $intrinsic:ident($($operand:ident),*), |$a:ident, $b:ident, $c:ident|) => {{
        #[target_feature(enable = "avx2,fma")]
        fn simd($a: &[$register], $b: &[$register], $c: &[$register], out: &mut [$register]) {
            fill!(out, |$a, $b, $c| $intrinsic($($operand),*));
        }
        // SAFETY: `main` has checked that the processor has these features.
        |a: &[$float], b: &[$float], c: &[$float], out: &mut [$float]| unsafe {
            simd(cast_slice(a), cast_slice(b), cast_slice(c), cast_slice_mut(out))
        }
    }};
}

macro_rules! operations {
    (|$a:ident, $b:ident, $c:ident| $($name:ident: $operation:ident, $generic:ident($($operand:ident),*), $ps:ident, $pd:ident;)*) => {$(
        fn $name<R: Rounding>(report: &mut Report) {
            #[allow(unused_variables, reason = "not every operation has three operands")]
            fn slices<T: Primitive<Elem: gentype::FloatScalar>, R: Rounding>($a: &[T], $b: &[T], $c: &[T], out: &mut [T]) {
                slice::$generic($($operand,)* out, R::default());
            }
            #[dispatch]
            fn vectors<V: GenFloat, R: Rounding>($a: &[V], $b: &[V], $c: &[V], out: &mut [V]) {
                fill!(out, |$a, $b, $c| rounding::$generic($($operand,)* R::default()));
            }
            /// The `black_box` keeps the loop from being vectorised.
            #[dispatch]
            fn scalars<V: GenFloat, R: Rounding>($a: &[V], $b: &[V], $c: &[V], out: &mut [V]) {
                fill!(out, |$a, $b, $c| { black_box(()); rounding::$generic($($operand,)* R::default()) });
            }
            let floats = nearest!(f32, __m256, $ps($($operand),*), |$a, $b, $c|);
            let doubles = nearest!(f64, __m256d, $pd($($operand),*), |$a, $b, $c|);

            let name = format!("{}_{:?}", stringify!($name), R::default()).to_lowercase();
            let bytes = 24 * 1024 / (1 + [$(stringify!($operand)),*].len());
            let mut rows = Rows { report, name, operation: Operation::$operation, mode: R::MODE, bytes };
            rows.against_nearest("f32 slice", 1.1, slices::<f32, R>, floats);
            rows.against_nearest("f64 slice", 1.1, slices::<f64, R>, doubles);
            rows.against_nearest("Float8", 5.0, vectors::<Float8, R>, floats);
            rows.against_nearest("Double4", 5.0, vectors::<Double4, R>, doubles);
            rows.against_softfloat("Float8", 15.0, vectors::<Float8, R>);
            rows.against_softfloat("Double4", 15.0, vectors::<Double4, R>);
            rows.against_softfloat("Half8", 15.0, vectors::<Half8, R>);
            rows.against_softfloat("f16 slice", 15.0, slices::<f16, R>);
            rows.against_softfloat("one f16", 3.0, scalars::<f16, R>);
            rows.against_softfloat("one f32", 3.0, scalars::<f32, R>);
            rows.against_softfloat("one f64", 3.0, scalars::<f64, R>);
        })*

        pub fn run(report: &mut Report) {
            report.section("Rounded arithmetic");
            $(
                $name::<Rte>(report);
                $name::<Rtz>(report);
                $name::<Rtp>(report);
                $name::<Rtn>(report);
            )*
        }
    };
}

operations! {
    |a, b, c|
    add: Add, add_rounded(a, b), _mm256_add_ps, _mm256_add_pd;
    sub: Sub, sub_rounded(a, b), _mm256_sub_ps, _mm256_sub_pd;
    mul: Mul, mul_rounded(a, b), _mm256_mul_ps, _mm256_mul_pd;
    div: Div, div_rounded(a, b), _mm256_div_ps, _mm256_div_pd;
    sqrt: Sqrt, sqrt_rounded(a), _mm256_sqrt_ps, _mm256_sqrt_pd;
    fma: Fma, fma_rounded(a, b, c), _mm256_fmadd_ps, _mm256_fmadd_pd;
}
