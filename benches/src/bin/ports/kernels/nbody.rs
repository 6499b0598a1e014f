//! A step of gravity between all pairs of bodies, on `Float4`. A body's `w` is its mass.

use gentype::prelude::*;

#[cfg(not(target_arch = "nvptx64"))]
use super::{Agreement, Buffers, Port, Random, Size, launch};

const OPENCL: &str = "
kernel void attract(global const float4 *restrict bodies, global float4 *restrict velocity,
                    global float4 *restrict moved, int count, float dt, float softening) {
    int i = get_global_id(0);
    float4 body = bodies[i];
    float4 pull = (float4)(0.0f);
    for (int j = 0; j < count; j++) {
        float4 other = bodies[j];
        float4 d = other - body;
        d.w = 0.0f;
        float inverse = rsqrt(dot(d, d) + softening);
        pull += d * (other.w * inverse * inverse * inverse);
    }
    velocity[i] += pull * dt;
    moved[i] = body + velocity[i] * dt;
}
";

#[kernel]
fn attract(
    bodies: &[Float4],
    velocity: &mut Float4,
    moved: &mut Float4,
    count: i32,
    dt: f32,
    softening: f32,
) {
    let i = get_global_id(0) as i32;
    let body = bodies[i as usize];
    let mut pull = Float4::splat(0.0);
    for j in 0..count {
        let other = bodies[j as usize];
        let mut d = other - body;
        d.w = 0.0;
        let inverse = rsqrt(dot(d, d) + softening);
        pull += d * (other.w * inverse * inverse * inverse);
    }
    *velocity += pull * dt;
    *moved = body + *velocity * dt;
}

const ISPC: &str = "
struct Float4 { float x, y, z, w; };

export void attract(uniform int first, uniform int end, const uniform Float4 bodies[],
                    uniform Float4 velocity[], uniform Float4 moved[], uniform int count,
                    uniform float dt, uniform float softening) {
    foreach (i = first ... end) {
        Float4 body = bodies[i];
        float<4> pull = { 0.0f, 0.0f, 0.0f, 0.0f };
        for (uniform int j = 0; j < count; j++) {
            uniform Float4 other = bodies[j];
            float<4> d = { other.x - body.x, other.y - body.y, other.z - body.z, 0.0f };
            float inverse = rsqrt(d.x * d.x + d.y * d.y + d.z * d.z + d.w * d.w + softening);
            pull = pull + d * (other.w * inverse * inverse * inverse);
        }
        Float4 v = velocity[i];
        v.x += pull.x * dt; v.y += pull.y * dt; v.z += pull.z * dt; v.w += pull.w * dt;
        body.x += v.x * dt; body.y += v.y * dt; body.z += v.z * dt; body.w += v.w * dt;
        velocity[i] = v;
        moved[i] = body;
    }
}
";

#[cfg(not(target_arch = "nvptx64"))]
pub fn port(size: Size) -> Port {
    let (mut buffers, mut random) = (Buffers::default(), Random::default());
    let n = size.pick(128, 4096, 1 << 15);
    let mut vector = |w| Float4::from((Float3::from_fn(|_| random.between(-1.0, 1.0)), w));
    let bodies = buffers.input((0..n).map(|i| vector((1 + i % 8) as f32 / 256.0)));
    let velocity = buffers.updated((0..n).map(|_| vector(0.0)));
    let moved = buffers.output(n);
    Port {
        opencl: OPENCL,
        ispc: Some(ISPC),
        global: vec![n],
        local: None,
        buffers,
        launches: vec![launch!(attract(bodies, velocity, moved, n, 0.05f32, 0.01f32))],
        agreement: Agreement::Within(1e-5),
    }
}
