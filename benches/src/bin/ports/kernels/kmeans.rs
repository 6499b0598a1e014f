//! The step of k-means that finds each point's nearest centre. Points are stored feature by feature.

use gentype::prelude::*;

#[cfg(not(target_arch = "nvptx64"))]
use super::{Agreement, Buffers, Port, Random, Size, launch};

const OPENCL: &str = "
kernel void assign(global const float *restrict points, global const float *restrict centres,
                   global int *restrict nearest, int count, int clusters, int features) {
    int i = get_global_id(0);
    float least = FLT_MAX;
    int best = 0;
    for (int c = 0; c < clusters; c++) {
        float square = 0.0f;
        for (int f = 0; f < features; f++) {
            float d = points[f * count + i] - centres[c * features + f];
            square += d * d;
        }
        if (square < least) {
            least = square;
            best = c;
        }
    }
    nearest[i] = best;
}
";

#[kernel]
fn assign(
    points: &[f32],
    centres: &[f32],
    nearest: &mut i32,
    count: i32,
    clusters: i32,
    features: i32,
) {
    let i = get_global_id(0) as i32;
    let mut least = f32::MAX;
    let mut best = 0;
    for c in 0..clusters {
        let mut square = 0.0f32;
        for f in 0..features {
            let d = points[(f * count + i) as usize] - centres[(c * features + f) as usize];
            square += d * d;
        }
        if square < least {
            least = square;
            best = c;
        }
    }
    *nearest = best;
}

const ISPC: &str = "
export void assign(uniform int first, uniform int end, const uniform float points[],
                   const uniform float centres[], uniform int nearest[], uniform int count,
                   uniform int clusters, uniform int features) {
    foreach (i = first ... end) {
        float least = floatbits(0x7f7fffff);
        int best = 0;
        for (uniform int c = 0; c < clusters; c++) {
            float square = 0.0f;
            for (uniform int f = 0; f < features; f++) {
                float d = points[f * count + i] - centres[c * features + f];
                square += d * d;
            }
            if (square < least) {
                least = square;
                best = c;
            }
        }
        nearest[i] = best;
    }
}
";

#[cfg(not(target_arch = "nvptx64"))]
pub fn port(size: Size) -> Port {
    let (mut buffers, mut random) = (Buffers::default(), Random::default());
    let (n, clusters, features) = size.pick((256, 5, 4), (1 << 16, 16, 24), (1 << 20, 16, 24));
    // With small whole numbers the squares are exact, so fusing cannot tip a near tie.
    let points = buffers.input((0..n * features).map(|_| random.below(256) as f32));
    let centres = buffers.input((0..clusters * features).map(|_| random.below(256) as f32));
    let nearest = buffers.output(n);
    Port {
        opencl: OPENCL,
        ispc: Some(ISPC),
        global: vec![n],
        local: None,
        buffers,
        launches: vec![launch!(assign(points, centres, nearest, n, clusters, features))],
        agreement: Agreement::SameBits,
    }
}
