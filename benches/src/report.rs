//! Checks two implementations against each other, times them and prints a row.

use std::hint::black_box;
use std::time::{Duration, Instant};

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use gentype::Primitive;

/// Each side's figure is its best round. Rounds alternate, so that both meet the same noise.
const ROUNDS: usize = 300;
const ROUND_TIME: Duration = Duration::from_micros(150);

/// Fills a buffer.
type Side<'a, V> = &'a dyn Fn(&mut [V]);

#[derive(Clone, Copy)]
pub enum Limit {
    /// Our time over the peer's is at most this.
    Time(f64),
    /// The peer's time over ours is at least this.
    Speed(f64),
}

/// How the two outputs must agree.
#[derive(Clone, Copy)]
pub enum Agreement {
    SameBits,
    /// The peer rounds differently, so lanes may be this many representable values apart.
    Ulps(u64),
}

pub struct Peer<F> {
    pub name: &'static str,
    pub limit: Limit,
    pub agreement: Agreement,
    pub run: F,
}

pub struct Report {
    filters: Vec<String>,
    heading: Option<&'static str>,
    rows: usize,
    misses: usize,
}

impl Report {
    pub fn new(filters: Vec<String>) -> Self {
        Self { filters, heading: None, rows: 0, misses: 0 }
    }

    /// Starts a table, which is printed if any of its rows is selected.
    pub fn section(&mut self, heading: &'static str) {
        self.heading = Some(heading);
    }

    /// Both sides fill the same `length` values, so that they have the same addresses too.
    pub fn row<V: Primitive + Pod>(
        &mut self,
        name: &str,
        length: usize,
        ours: impl Fn(&mut [V]),
        peer: Peer<impl Fn(&mut [V])>,
    ) {
        self.row_of(name, length, length * V::LANES, ours, peer);
    }

    /// As `row`, for work on a number of elements other than the output's.
    pub fn row_of<V: Primitive + Pod>(
        &mut self,
        name: &str,
        length: usize,
        elements: usize,
        ours: impl Fn(&mut [V]),
        peer: Peer<impl Fn(&mut [V])>,
    ) {
        if !self.filters.iter().all(|word| name.contains(word) || peer.name.contains(word)) {
            return;
        }
        let mut buffer = crate::data::Buffer::<V>::zeroed(length);
        let sides: [Side<V>; 2] = [&ours, &peer.run];
        let outputs = sides.map(|side| {
            cast_slice_mut::<V, u8>(&mut buffer).fill(0xA5);
            side(&mut buffer);
            cast_slice::<V, u8>(&buffer).to_vec()
        });
        check(name, &outputs, size_of::<V::Elem>(), peer.agreement);
        let seconds = best_times(&mut |side| sides[side](black_box(&mut buffer)));
        self.print(name, peer.name, seconds.map(|time| time * 1e9 / elements as f64), peer.limit);
    }

    fn print(&mut self, name: &str, peer: &str, [ours, theirs]: [f64; 2], limit: Limit) {
        if let Some(heading) = self.heading.take() {
            println!(
                "\n{heading:<38} {:>7}  {:<22} {:>7}  {:<13} ratio",
                "ours", "peer", "", "limit"
            );
        }
        // The verdict is on the ratio as printed; finer differences are noise.
        let ratio_of = |a: f64, b: f64| (100.0 * a / b).round() / 100.0;
        let (time, speed) = (ratio_of(ours, theirs), ratio_of(theirs, ours));
        let (wanted, ratio, met) = match limit {
            Limit::Time(most) => (format!("time <= {most}"), time, time <= most),
            Limit::Speed(least) => (format!("speed >= {least}"), speed, speed >= least),
        };
        let verdict = if met { "" } else { "  MISSED" };
        println!(
            "  {name:<36} {ours:>7.3}  {peer:<22} {theirs:>7.3}  {wanted:<13} {ratio:.2}{verdict}"
        );
        self.rows += 1;
        self.misses += usize::from(!met);
    }

    pub fn finish(self) {
        println!("\n{} of {} rows meet their limit", self.rows - self.misses, self.rows);
    }
}

fn check(name: &str, [ours, theirs]: &[Vec<u8>; 2], lane_size: usize, agreement: Agreement) {
    let allowed = match agreement {
        Agreement::SameBits => 0,
        Agreement::Ulps(count) => count,
    };
    let value = |lane: &[u8]| lane.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
    for (index, (a, b)) in ours.chunks(lane_size).zip(theirs.chunks(lane_size)).enumerate() {
        let (a, b) = (value(a), value(b));
        assert!(
            a.abs_diff(b) <= allowed,
            "{name}: lane {index} is {a:#x}, and the peer has {b:#x}"
        );
    }
}

/// The seconds that one call of each side takes.
fn best_times(run: &mut dyn FnMut(usize)) -> [f64; 2] {
    let mut time = |side: usize, calls: u32| {
        let start = Instant::now();
        (0..calls).for_each(|_| run(side));
        start.elapsed()
    };
    let calls = [0, 1].map(|side| {
        let mut doubling = (0..).map(|power| 1 << power);
        doubling.find(|&calls| time(side, calls) >= ROUND_TIME).unwrap_or(1)
    });
    let mut best = [f64::INFINITY; 2];
    for side in (0..2 * ROUNDS).map(|round| round % 2) {
        best[side] = best[side].min(time(side, calls[side]).as_secs_f64() / f64::from(calls[side]));
    }
    best
}
