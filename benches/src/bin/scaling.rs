//! Times a kernel that only computes, on pools of more and more threads.

use std::time::Instant;

use gentype::prelude::*;
use rayon_core::ThreadPoolBuilder;

const ITEMS: usize = 1 << 20;
const ROUNDS: usize = 15;

/// Each step needs the whole group, so that nothing leaves the first-level cache.
#[kernel(local_size(256))]
fn relax(steps: u32, out: &mut f32) {
    let mut x = get_global_id(0) as f32 / ITEMS as f32;
    for _ in 0..steps {
        let mean = work_group_reduce_add(x) / 256.0;
        x = tanh(exp(x) - mean);
    }
    *out = x;
}

/// The best time of a launch, in seconds, and its output.
fn time_on(threads: usize, steps: u32) -> (f64, Vec<f32>) {
    let pool = ThreadPoolBuilder::new().num_threads(threads).build().expect("threads start");
    let mut out = vec![0.0; ITEMS];
    let mut launch = || {
        let start = Instant::now();
        relax::launch(NdRange::new([ITEMS]), steps, &mut out).expect("the range is valid");
        start.elapsed().as_secs_f64()
    };
    let best = pool.install(|| (0..ROUNDS).map(|_| launch()).fold(f64::MAX, f64::min));
    (best, out)
}

fn main() {
    let most = std::thread::available_parallelism().map_or(1, usize::from);
    println!("gentype on {}; the limit is 85% of linear on physical cores", Isa::current());
    for steps in [4, 64] {
        println!("\n{steps} steps\n{:>8}{:>10}{:>9}{:>11}", "threads", "ms", "speed", "of linear");
        let (alone, expected) = time_on(1, steps);
        for threads in (0..).map(|power| 1 << power).take_while(|&threads| threads <= most) {
            let (time, found) = time_on(threads, steps);
            assert!(found == expected, "{threads} threads give other results than one");
            let (speed, milliseconds) = (alone / time, time * 1e3);
            let share = 100.0 * speed / threads as f64;
            println!("{threads:>8}{milliseconds:>10.2}{speed:>9.2}{share:>10.0}%");
        }
    }
}
