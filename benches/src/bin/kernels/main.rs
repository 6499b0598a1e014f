//! Times kernels beside Intel's OpenCL runtime and PoCL. An argument selects rows by name.
//! With `--alone` it needs no runtime, and times only ours: for comparing instruction sets.
//! `--races` only runs each kernel under `check`.

mod opencl;
mod ours;

use std::hint::black_box;

use bytemuck::{cast_slice, cast_slice_mut};
use gentype::kernel::{Grid, LaunchError};
use gentype::prelude::*;
use gentype_benches::opencl::Outcome;
use gentype_benches::timing::{best_time, geometric_mean};

use self::opencl::Peer;

/// The sides take turns this many times, so that all meet the same noise.
const ROUNDS: usize = 3;

/// Both buffers are 32-bit words, which a kernel sees as its own type.
type Launch = fn(Grid, &[u32], &mut [u32]) -> Result<(), LaunchError>;

pub struct Job {
    kernel: &'static str,
    ours: Launch,
    check: Launch,
    global: Vec<usize>,
    inputs: usize,
    outputs: usize,
}

impl Job {
    /// A kernel that cannot tell its groups apart lets each runtime have its best size, or choose.
    fn local_sizes(&self) -> &'static [Option<&'static [usize]>] {
        match self.kernel {
            "saxpy" | "sine" => &[Some(&[256]), Some(&[1024]), None],
            _ if self.global.len() == 1 => &[Some(&[256])],
            _ => &[Some(&[16, 16])],
        }
    }

    fn items(&self) -> usize {
        self.global.iter().product()
    }

    fn is_held_to_memory(&self) -> bool {
        let is_collective = self.kernel.starts_with("reduce") || self.kernel.starts_with("scan");
        is_collective && self.items() == 1 << 24
    }

    fn grid(&self) -> Grid {
        match self.global[..] {
            [width, height] => NdRange::new([width, height]).local([16, 16]).into(),
            _ => NdRange::new([self.items()]).local([256]).into(),
        }
    }

    /// Small whole numbers, whose sums are exact in any order, or else angles up to 100.
    fn input(&self) -> Vec<u32> {
        let is_integer = self.kernel.ends_with("int") || self.kernel == "broadcast";
        let mut input = vec![0; self.inputs];
        for (index, word) in (0u32..).zip(&mut input) {
            let noise = index.wrapping_mul(2_654_435_761);
            *word = match self.kernel {
                "sine" => (noise as i32 as f32 / i32::MAX as f32 * 100.0).to_bits(),
                _ if is_integer => noise >> 28,
                _ => ((noise >> 28) as f32).to_bits(),
            };
        }
        input
    }
}

macro_rules! job {
    ($kernel:literal, $ours:ident $(<$ty:ty>)?, $global:expr, $inputs:expr, $outputs:expr) => {
        Job {
            kernel: $kernel,
            ours: |grid, input, out| ours::$ours::launch $(::<$ty>)? (grid, cast_slice(input), cast_slice_mut(out)),
            check: |grid, input, out| ours::$ours::check $(::<$ty>)? (grid, cast_slice(input), cast_slice_mut(out)),
            global: $global.to_vec(),
            inputs: $inputs,
            outputs: $outputs,
        }
    };
}

fn jobs() -> Vec<Job> {
    let sized = |side: usize| {
        let n = side * side;
        [
            job!("saxpy", saxpy, [n], n, n),
            job!("reduce_int", reduce<i32>, [n], n, n / 256),
            job!("reduce_float", reduce<f32>, [n], n, n / 256),
            job!("scan_int", scan<i32>, [n], n, n),
            job!("scan_float", scan<f32>, [n], n, n),
            job!("broadcast", broadcast, [n], n, n),
            job!("tree", tree, [n], n, n / 256),
            job!("sine", sine, [n], n, n),
            job!("transpose", transpose, [side, side], n, n),
            job!("stencil", stencil, [side, side], (side + 2) * (side + 2), n),
        ]
    };
    let product = job!("product", product, [512, 512], 2 * 512 * 512, 512 * 512);
    let empty = Job {
        kernel: "empty",
        ours: |grid, _, _| ours::empty::launch(grid),
        check: |grid, _, _| ours::empty::check(grid),
        global: vec![256],
        inputs: 1,
        outputs: 1,
    };
    [1 << 10, 1 << 12].into_iter().flat_map(sized).chain([product, empty]).collect()
}

/// The time to read the input on all threads, or to copy it if the output is as long.
fn memory_time(input: &[u32], out: &mut [u32]) -> f64 {
    #[dispatch]
    fn pass(input: &[u32], out: &mut [u32]) {
        if out.len() == input.len() {
            out.copy_from_slice(input);
        } else {
            black_box(input.iter().fold(0, |all, word| all ^ word));
        }
    }
    let threads = rayon_core::current_num_threads();
    best_time(|| {
        let parts = input
            .chunks(input.len().div_ceil(threads))
            .zip(out.chunks_mut(out.len().div_ceil(threads)));
        rayon_core::scope(|scope| parts.for_each(|(input, out)| scope.spawn(|_| pass(input, out))));
    })
}

/// The times of ours, of each runtime and of the memory.
///
/// Where pages lie changes a stream's speed by a fifth, so ours runs on each runtime's own buffers.
fn round(job: &Job, [intel, pocl]: &[Peer; 2]) -> Outcome<[f64; 4]> {
    let ours = |input: &[u32], output: &mut [u32], theirs: &[u32]| {
        let launch =
            |output: &mut [u32]| (job.ours)(job.grid(), input, output).expect("it is valid");
        output.fill(0);
        launch(output);
        // Each side's sine may be 4 ulp off. All else is exact.
        let ulps = if job.kernel == "sine" { 8 } else { 0 };
        let agrees = output.iter().zip(theirs).all(|(a, b)| a.abs_diff(*b) <= ulps);
        assert!(agrees, "{} gives other results than a peer", job.kernel);
        let time = best_time(|| launch(output));
        (time, if job.is_held_to_memory() { memory_time(input, output) } else { f64::MAX })
    };
    let input = job.input();
    let ((intel, first), (pocl, second)) =
        (intel.run(job, &input, ours)?, pocl.run(job, &input, ours)?);
    Ok([first.0.min(second.0), intel, pocl, first.1.min(second.1)])
}

fn alone() {
    for job in jobs() {
        let (input, mut out) = (job.input(), vec![0; job.outputs]);
        let mut time =
            || best_time(|| (job.ours)(job.grid(), &input, &mut out).expect("it is valid"));
        let best = (0..ROUNDS).map(|_| time()).fold(f64::MAX, f64::min);
        println!("{:<14}{:>10}{:>9.3}", job.kernel, job.items(), best * 1e9 / job.items() as f64);
    }
}

fn seek_races() -> Outcome<()> {
    for job in jobs().iter().filter(|job| job.items() <= 1 << 20) {
        let (input, [mut launched, mut checked]) =
            (job.input(), [(); 2].map(|()| vec![0; job.outputs]));
        (job.ours)(job.grid(), &input, &mut launched)?;
        (job.check)(job.grid(), &input, &mut checked)?;
        assert!(launched == checked, "{} gives other results under `check`", job.kernel);
        println!("{}: no race", job.kernel);
    }
    Ok(())
}

fn main() -> Outcome<()> {
    let filter = std::env::args().nth(1).unwrap_or_default();
    if filter == "--alone" {
        alone();
        return Ok(());
    }
    if filter == "--races" {
        return seek_races();
    }
    let runtimes = [Peer::find("Intel")?, Peer::find("PoCL")?];
    println!(
        "gentype on {}, {} threads; times in ns per item\n",
        Isa::current(),
        rayon_core::current_num_threads()
    );
    println!(
        "{:<14}{:>10}{:>9}{:>9}{:>9}{:>9}  also",
        "kernel", "items", "ours", "Intel", "PoCL", "speed"
    );
    let mut speeds = Vec::new();
    for job in jobs().iter().filter(|job| job.kernel.contains(&filter)) {
        let rounds = (0..ROUNDS).map(|_| round(job, &runtimes)).collect::<Outcome<Vec<_>>>()?;
        let best = |side: usize| rounds.iter().map(|times| times[side]).fold(f64::MAX, f64::min);
        let [ours, intel, pocl, memory] = [0, 1, 2, 3].map(best);
        let speed = intel.min(pocl) / ours;
        let note = if job.kernel == "empty" {
            format!("{:.3} of Intel's time (limit 0.333)", ours / intel)
        } else {
            speeds.push(speed);
            let note = format!("{:.2} of the memory's time (limit 1.5)", ours / memory);
            if job.is_held_to_memory() { note } else { String::new() }
        };
        let [ours, intel, pocl] = [ours, intel, pocl].map(|time| time * 1e9 / job.items() as f64);
        println!(
            "{:<14}{:>10}{ours:>9.3}{intel:>9.3}{pocl:>9.3}{speed:>9.2}  {note}",
            job.kernel,
            job.items()
        );
    }
    let mean = geometric_mean(&speeds);
    println!(
        "\nspeed is against the faster runtime (limit 1, or 0.95 for saxpy); geometric mean {mean:.2} (limit 1.5)"
    );
    Ok(())
}
