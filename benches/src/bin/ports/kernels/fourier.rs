//! A Fourier sum at scattered points, as in MRI reconstruction: a loop over an array of structs.

use gentype::prelude::*;

#[cfg(not(target_arch = "nvptx64"))]
use super::{Agreement, Buffers, Port, Random, Size, launch};

const OPENCL: &str = "
typedef struct { float x, y, z, weight; } Wave;

kernel void fourier(global const Wave *restrict waves, global const float *restrict xs,
                    global const float *restrict ys, global const float *restrict zs,
                    global float *restrict real, global float *restrict imaginary, int count) {
    int i = get_global_id(0);
    float x = xs[i], y = ys[i], z = zs[i];
    float re = 0.0f, im = 0.0f;
    for (int k = 0; k < count; k++) {
        Wave wave = waves[k];
        float phase = 2.0f * M_PI_F * (wave.x * x + wave.y * y + wave.z * z);
        re += wave.weight * cos(phase);
        im += wave.weight * sin(phase);
    }
    real[i] = re;
    imaginary[i] = im;
}
";

#[derive(Clone, Copy, Element)]
#[repr(C)]
struct Wave {
    x: f32,
    y: f32,
    z: f32,
    weight: f32,
}

// SAFETY: it is four floats, with no padding.
#[cfg(not(target_arch = "nvptx64"))]
unsafe impl bytemuck::Zeroable for Wave {}
// SAFETY: as above.
#[cfg(not(target_arch = "nvptx64"))]
unsafe impl bytemuck::Pod for Wave {}

#[kernel]
fn fourier(
    waves: &[Wave],
    xs: &[f32],
    ys: &[f32],
    zs: &[f32],
    real: &mut f32,
    imaginary: &mut f32,
    count: i32,
) {
    let i = get_global_id(0) as i32;
    let (x, y, z) = (xs[i as usize], ys[i as usize], zs[i as usize]);
    let (mut re, mut im) = (0.0f32, 0.0f32);
    for k in 0..count {
        let wave = waves[k as usize];
        let phase = 2.0 * core::f32::consts::PI * (wave.x * x + wave.y * y + wave.z * z);
        re += wave.weight * cos(phase);
        im += wave.weight * sin(phase);
    }
    *real = re;
    *imaginary = im;
}

const ISPC: &str = "
struct Wave { float x, y, z, weight; };

export void fourier(uniform int first, uniform int end, const uniform Wave waves[],
                    const uniform float xs[], const uniform float ys[], const uniform float zs[],
                    uniform float real[], uniform float imaginary[], uniform int count) {
    foreach (i = first ... end) {
        float x = xs[i], y = ys[i], z = zs[i];
        float re = 0.0f, im = 0.0f;
        for (uniform int k = 0; k < count; k++) {
            uniform Wave wave = waves[k];
            float phase = 2.0f * PI * (wave.x * x + wave.y * y + wave.z * z);
            re += wave.weight * cos(phase);
            im += wave.weight * sin(phase);
        }
        real[i] = re;
        imaginary[i] = im;
    }
}
";

#[cfg(not(target_arch = "nvptx64"))]
pub fn port(size: Size) -> Port {
    let (mut buffers, mut random) = (Buffers::default(), Random::default());
    let (n, count) = size.pick((256, 16), (1 << 14, 256), (1 << 20, 256));
    let waves = buffers.input((0..count).map(|_| {
        let [x, y, z] = [(); 3].map(|()| random.between(-8.0, 8.0));
        Wave { x, y, z, weight: random.between(0.0, 1.0) }
    }));
    let [xs, ys, zs] = [(); 3].map(|()| buffers.input(random.floats(n, -0.5, 0.5)));
    let (real, imaginary) = (buffers.output(n), buffers.output(n));
    Port {
        opencl: OPENCL,
        ispc: Some(ISPC),
        global: vec![n],
        local: None,
        buffers,
        launches: vec![launch!(fourier(waves, xs, ys, zs, real, imaginary, count))],
        agreement: Agreement::Within(1e-4),
    }
}
