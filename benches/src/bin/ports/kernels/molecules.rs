//! Lennard-Jones forces from lists of neighbours: gathers of `Float4`, and a cutoff that diverges.

use gentype::prelude::*;

#[cfg(not(target_arch = "nvptx64"))]
use super::{Agreement, Buffers, Port, Random, Size, launch};

const OPENCL: &str = "
kernel void forces(global const float4 *restrict atoms, global const int *restrict neighbours,
                   global float4 *restrict force, int count, int listed, float cutoff) {
    int i = get_global_id(0);
    float3 own = atoms[i].xyz;
    float3 total = (float3)(0.0f);
    for (int j = 0; j < listed; j++) {
        float3 d = own - atoms[neighbours[j * count + i]].xyz;
        float r2 = d.x * d.x + d.y * d.y + d.z * d.z;
        if (r2 < cutoff * cutoff) {
            float inverse2 = 1.0f / r2;
            float inverse6 = inverse2 * inverse2 * inverse2;
            total += d * (inverse2 * inverse6 * (48.0f * inverse6 - 24.0f));
        }
    }
    force[i] = (float4)(total, 0.0f);
}
";

#[kernel]
fn forces(
    atoms: &[Float4],
    neighbours: &[i32],
    force: &mut Float4,
    count: i32,
    listed: i32,
    cutoff: f32,
) {
    let i = get_global_id(0) as i32;
    let own = atoms[i as usize].xyz();
    let mut total = Float3::splat(0.0);
    for j in 0..listed {
        let d = own - atoms[neighbours[(j * count + i) as usize] as usize].xyz();
        let r2 = d.x * d.x + d.y * d.y + d.z * d.z;
        if r2 < cutoff * cutoff {
            let inverse2 = 1.0 / r2;
            let inverse6 = inverse2 * inverse2 * inverse2;
            total += d * (inverse2 * inverse6 * (48.0 * inverse6 - 24.0));
        }
    }
    *force = Float4::from((total, 0.0));
}

const ISPC: &str = "
struct Float4 { float x, y, z, w; };

export void forces(uniform int first, uniform int end, const uniform Float4 atoms[],
                   const uniform int neighbours[], uniform Float4 force[], uniform int count,
                   uniform int listed, uniform float cutoff) {
    foreach (i = first ... end) {
        float<3> own = { atoms[i].x, atoms[i].y, atoms[i].z };
        float<3> total = { 0.0f, 0.0f, 0.0f };
        for (uniform int j = 0; j < listed; j++) {
            int at = neighbours[j * count + i];
            float<3> d = { own.x - atoms[at].x, own.y - atoms[at].y, own.z - atoms[at].z };
            float r2 = d.x * d.x + d.y * d.y + d.z * d.z;
            if (r2 < cutoff * cutoff) {
                float inverse2 = 1.0f / r2;
                float inverse6 = inverse2 * inverse2 * inverse2;
                total = total + d * (inverse2 * inverse6 * (48.0f * inverse6 - 24.0f));
            }
        }
        Float4 result = { total.x, total.y, total.z, 0.0f };
        force[i] = result;
    }
}
";

#[cfg(not(target_arch = "nvptx64"))]
pub fn port(size: Size) -> Port {
    let (mut buffers, mut random) = (Buffers::default(), Random::default());
    let (side, listed) = size.pick((8, 8), (32, 64), (96, 64));
    let n = side * side * side;
    let cell = |i: i32| [i % side, i / side % side, i / side / side];
    // A lattice, shaken in steps that keep squares exact, so that fusing cannot tip the cutoff.
    let atoms = buffers.input((0..n).map(|i| {
        let [x, y, z] = cell(i).map(|at| 1.125 * at as f32 + random.below(16) as f32 / 64.0);
        Float4::new(x, y, z, 0.0)
    }));
    let neighbours = buffers.input((0..listed * n).map(|at| {
        let [x, y, z] = cell(at % n).map(|at| (at + side - 2 + random.below(5)) % side);
        let other = (z * side + y) * side + x;
        if other == at % n { other ^ 1 } else { other }
    }));
    let force = buffers.output(n);
    Port {
        opencl: OPENCL,
        ispc: Some(ISPC),
        global: vec![n],
        local: None,
        buffers,
        launches: vec![launch!(forces(atoms, neighbours, force, n, listed, 2.5f32))],
        agreement: Agreement::Within(1e-5),
    }
}
