//! Times each step of the manual's tutorial. Without a card, it ends in an error at the last one.

use std::hint::black_box;
use std::time::Instant;

use gentype::prelude::*;
use gentype::slice;
use gentype_gpu::{Gpu, include_ptx};
use gentype_gpu_bench_kernels::tutorial::{BLOCK, activate, sigmoid};
use gentype_gpu_benches::{Outcome, best};

const LENGTH: usize = 1 << 24;
const GAIN: f32 = 1.5;

fn scalar(xs: &[f32], gain: f32, ys: &mut [f32], peaks: &mut [f32]) {
    for ((xs, ys), peak) in xs.chunks(BLOCK).zip(ys.chunks_mut(BLOCK)).zip(peaks) {
        *peak = 0.0;
        for (x, y) in xs.iter().zip(ys) {
            *y = 1.0 / (1.0 + (-gain * x).exp());
            *peak = peak.max(*y);
        }
    }
}

#[dispatch]
fn vectors(xs: &[f32], gain: f32, ys: &mut [f32], peaks: &mut [f32]) {
    for ((xs, ys), peak) in xs.chunks(BLOCK).zip(ys.chunks_mut(BLOCK)).zip(peaks) {
        let mut highest = Float16::ZERO;
        for index in 0..BLOCK / 16 {
            let y = sigmoid(vload16(index, xs), gain);
            vstore16(y, index, ys);
            highest = fmax(highest, y);
        }
        *peak = reduce_max(highest);
    }
}

fn slices(xs: &[f32], gain: f32, ys: &mut [f32], peaks: &mut [f32]) {
    for ((xs, ys), peak) in xs.chunks(BLOCK).zip(ys.chunks_mut(BLOCK)).zip(peaks) {
        sigmoid::map(xs, gain, ys);
        *peak = slice::max(ys);
    }
}

fn time(name: &str, mut work: impl FnMut() -> Outcome) -> Outcome {
    let fastest = best(|| {
        let start = Instant::now();
        work().map(|()| start.elapsed())
    })?;
    println!("{name:<24}{fastest:>12.3?}");
    Ok(())
}

/// Times a step, and returns its values followed by its peaks.
fn step(name: &str, mut work: impl FnMut(&mut [f32], &mut [f32]) -> Outcome) -> Outcome<Vec<f32>> {
    let mut results = vec![0.0; LENGTH + LENGTH / BLOCK];
    let (ys, peaks) = results.split_at_mut(LENGTH);
    time(name, || work(ys, peaks))?;
    Ok(results)
}

fn main() -> Outcome {
    println!("{}, {} threads", Isa::current(), std::thread::available_parallelism()?);
    let xs = Vec::from_iter((0..LENGTH).map(|index| (index % 1999) as f32 / 250.0 - 4.0));
    let (range, gain) = (NdRange::new([LENGTH]), black_box(GAIN));
    let plain = |name, function: fn(&[f32], f32, &mut [f32], &mut [f32])| {
        step(name, |ys, peaks| {
            function(&xs, gain, ys, peaks);
            Ok(())
        })
    };
    let (by_std, ours) = (plain("scalar loop", scalar)?, plain("overload", vectors)?);
    assert!(by_std.iter().zip(&ours).all(|(a, b)| (a - b).abs() <= 1e-6 * a));
    assert!(ours == plain("slices", slices)?);
    assert!(
        ours == step("kernel", |ys, peaks| Ok(activate::launch(range, &xs, gain, ys, peaks)?))?
    );
    assert!(ours == step("check", |ys, peaks| Ok(activate::check(range, &xs, gain, ys, peaks)?))?);

    let gpu = Gpu::new()?;
    let module = gpu.load(include_ptx!("kernels"))?;
    let (mut card_xs, mut card_ys) = (gpu.upload(&xs)?, gpu.zeroed(LENGTH)?);
    let mut card_peaks = gpu.zeroed(LENGTH / BLOCK)?;
    let launch = |xs: &_, ys: &mut _, peaks: &mut _| {
        // SAFETY: `check` has found no race and no divergence.
        unsafe { activate::launch_on(&module, range, xs, gain, ys, peaks) }
    };
    time(gpu.name(), || Ok(launch(&card_xs, &mut card_ys, &mut card_peaks)?))?;
    let with_copies = step("with its copies", |ys, peaks| {
        gpu.write(&xs, &mut card_xs)?;
        launch(&card_xs, &mut card_ys, &mut card_peaks)?;
        Ok(gpu.read(&card_ys, ys).and(gpu.read(&card_peaks, peaks))?)
    })?;
    assert!(ours == with_copies);
    Ok(())
}
