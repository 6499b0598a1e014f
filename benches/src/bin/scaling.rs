//! Times a kernel that only computes, on pools of more and more threads.

use std::time::Instant;

use gentype::prelude::*;
use rayon_core::ThreadPoolBuilder;

const ITEMS: usize = 1 << 20;
const ROUNDS: usize = 31;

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

/// The median time of a launch, in seconds, and its output.
fn time_on(threads: usize, steps: u32) -> (f64, Vec<f32>) {
    let pool = ThreadPoolBuilder::new().num_threads(threads).build().expect("threads start");
    let mut out = vec![0.0; ITEMS];
    let mut launch = || {
        let start = Instant::now();
        relax::launch(NdRange::new([ITEMS]), steps, &mut out).expect("the range is valid");
        start.elapsed().as_secs_f64()
    };
    let mut times = pool.install(|| Vec::from_iter((0..ROUNDS).map(|_| launch())));
    times.sort_by(f64::total_cmp);
    (times[ROUNDS / 2], out)
}

/// How many times one thread's work the machine does on this many, when they share nothing. It is
/// less than their number where they share cores, or the clock drops.
fn capacity(threads: usize, steps: u32, alone: f64) -> f64 {
    std::thread::scope(|scope| {
        let runs = Vec::from_iter((0..threads).map(|_| scope.spawn(|| time_on(1, steps).0)));
        runs.into_iter().map(|run| alone / run.join().expect("a launch succeeds")).sum()
    })
}

fn main() {
    let most = std::thread::available_parallelism().map_or(1, usize::from);
    println!("gentype on {}; the limit is 85% of linear on physical cores", Isa::current());
    for steps in [4, 64] {
        println!("\n{steps} steps\nthreads        ms    speed  of linear  capacity  of that");
        let (alone, expected) = time_on(1, steps);
        for threads in (0..).map(|power| 1 << power).take_while(|&threads| threads <= most) {
            let (time, found) = time_on(threads, steps);
            assert!(found == expected, "{threads} threads give other results than one");
            let (speed, capacity) = (alone / time, capacity(threads, steps, alone));
            println!(
                "{threads:>7}{:>10.2}{speed:>9.2}{:>10.0}%{capacity:>10.2}{:>8.0}%",
                time * 1e3,
                100.0 * speed / threads as f64,
                100.0 * speed / capacity
            );
        }
    }
}
