//! Black-Scholes prices of European options. The normal distribution is a plain function.

use gentype::prelude::*;

#[cfg(not(target_arch = "nvptx64"))]
use super::{Agreement, Buffers, Port, Random, Size, launch};

const OPENCL: &str = "
float normal(float d) {
    float k = 1.0f / (1.0f + 0.2316419f * fabs(d));
    float series = k * (0.31938154f + k * (-0.35656378f + k * (1.7814779f + k * (-1.8212559f + k * 1.3302745f))));
    float tail = 0.3989423f * exp(-0.5f * d * d) * series;
    return d > 0.0f ? 1.0f - tail : tail;
}

kernel void price(global const float *restrict spots, global const float *restrict strikes,
                  global const float *restrict years, global float *restrict call,
                  global float *restrict put, float rate, float volatility) {
    int i = get_global_id(0);
    float spot = spots[i], strike = strikes[i], t = years[i];
    float spread = volatility * sqrt(t);
    float d1 = (log(spot / strike) + (rate + 0.5f * volatility * volatility) * t) / spread;
    float n1 = normal(d1), n2 = normal(d1 - spread);
    float discounted = strike * exp(-rate * t);
    call[i] = spot * n1 - discounted * n2;
    put[i] = discounted * (1.0f - n2) - spot * (1.0f - n1);
}
";

fn normal(d: f32) -> f32 {
    let k = 1.0 / (1.0 + 0.2316419 * fabs(d));
    let series =
        k * (0.31938154 + k * (-0.35656378 + k * (1.7814779 + k * (-1.8212559 + k * 1.3302745))));
    let tail = 0.3989423 * exp(-0.5 * d * d) * series;
    if d > 0.0 { 1.0 - tail } else { tail }
}

#[kernel]
fn price(
    spots: &[f32],
    strikes: &[f32],
    years: &[f32],
    call: &mut f32,
    put: &mut f32,
    rate: f32,
    volatility: f32,
) {
    let i = get_global_id(0) as i32;
    let (spot, strike, t) = (spots[i as usize], strikes[i as usize], years[i as usize]);
    let spread = volatility * sqrt(t);
    let d1 = (log(spot / strike) + (rate + 0.5 * volatility * volatility) * t) / spread;
    let (n1, n2) = (normal(d1), normal(d1 - spread));
    let discounted = strike * exp(-rate * t);
    *call = spot * n1 - discounted * n2;
    *put = discounted * (1.0 - n2) - spot * (1.0 - n1);
}

const ISPC: &str = "
static inline float normal(float d) {
    float k = 1.0f / (1.0f + 0.2316419f * abs(d));
    float series = k * (0.31938154f + k * (-0.35656378f + k * (1.7814779f + k * (-1.8212559f + k * 1.3302745f))));
    float tail = 0.3989423f * exp(-0.5f * d * d) * series;
    return d > 0.0f ? 1.0f - tail : tail;
}

export void price(uniform int first, uniform int end, const uniform float spots[],
                  const uniform float strikes[], const uniform float years[], uniform float call[],
                  uniform float put[], uniform float rate, uniform float volatility) {
    foreach (i = first ... end) {
        float spot = spots[i], strike = strikes[i], t = years[i];
        float spread = volatility * sqrt(t);
        float d1 = (log(spot / strike) + (rate + 0.5f * volatility * volatility) * t) / spread;
        float n1 = normal(d1), n2 = normal(d1 - spread);
        float discounted = strike * exp(-rate * t);
        call[i] = spot * n1 - discounted * n2;
        put[i] = discounted * (1.0f - n2) - spot * (1.0f - n1);
    }
}
";

#[cfg(not(target_arch = "nvptx64"))]
pub fn port(size: Size) -> Port {
    let (mut buffers, mut random) = (Buffers::default(), Random::default());
    let n = size.pick(1 << 10, 1 << 20, 1 << 24);
    let spots = buffers.input(random.floats(n, 10.0, 100.0));
    let strikes = buffers.input(random.floats(n, 10.0, 100.0));
    let years = buffers.input(random.floats(n, 0.25, 10.0));
    let (call, put) = (buffers.output(n), buffers.output(n));
    Port {
        opencl: OPENCL,
        ispc: Some(ISPC),
        global: vec![n],
        local: None,
        buffers,
        launches: vec![launch!(price(spots, strikes, years, call, put, 0.02f32, 0.3f32))],
        agreement: Agreement::Within(1e-5),
    }
}
