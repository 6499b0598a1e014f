//! Checks two implementations against each other, times them and prints a row.

use std::hint::black_box;
use std::time::{Duration, Instant};

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use gentype::Primitive;

/// Each side's figure is its best round. Rounds alternate, so that both meet the same noise.
const ROUNDS: usize = 300;
const ROUND_TIME: Duration = Duration::from_micros(150);

/// Fills a buffer.
pub type Side<'a, V> = &'a dyn Fn(&mut [V]);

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
        let Peer { name: peer, limit, agreement, run } = peer;
        self.race(name, [length, elements], &ours, &[(peer, agreement, &run)], limit);
    }

    /// Prints a row against the fastest of the peers, and returns its time over ours.
    pub fn race<V: Primitive + Pod>(
        &mut self,
        name: &str,
        [length, elements]: [usize; 2],
        ours: Side<V>,
        peers: &[(&str, Agreement, Side<V>)],
        limit: Limit,
    ) -> Option<f64> {
        let names = || peers.iter().map(|peer| peer.0).chain([name]);
        if !self.filters.iter().all(|word| names().any(|name| name.contains(word))) {
            return None;
        }
        let mut buffer = crate::data::Buffer::<V>::zeroed(length);
        let mut output = |side: Side<V>| {
            cast_slice_mut::<V, u8>(&mut buffer).fill(0xA5);
            side(&mut buffer);
            cast_slice::<V, u8>(&buffer).to_vec()
        };
        for &(peer, agreement, side) in peers {
            let name = format!("{name} beside {peer}");
            check(&name, &[output(ours), output(side)], size_of::<V::Elem>(), agreement);
        }
        let sides = Vec::from_iter(peers.iter().map(|peer| peer.2).chain([ours]));
        let mut seconds = best_times(sides.len(), &mut |side| sides[side](black_box(&mut buffer)));
        let ours = seconds.pop()?;
        let (theirs, peer) = seconds.into_iter().zip(names()).min_by(|a, b| a.0.total_cmp(&b.0))?;
        self.print(name, peer, [ours, theirs].map(|time| time * 1e9 / elements as f64), limit);
        Some(theirs / ours)
    }

    /// Prints the geometric mean of some rows' speeds, if there are any.
    pub fn mean(&mut self, speeds: &[f64], least: f64) {
        if !speeds.is_empty() {
            let logarithms = speeds.iter().map(|speed| speed.ln());
            let mean = (logarithms.sum::<f64>() / speeds.len() as f64).exp();
            self.print("geometric mean", "the same, scaled", [1.0, mean], Limit::Speed(least));
        }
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
            "  {name:<36} {ours:>7.4}  {peer:<22} {theirs:>7.4}  {wanted:<13} {ratio:.2}{verdict}"
        );
        self.rows += 1;
        self.misses += usize::from(!met);
    }

    pub fn finish(self) {
        println!("\n{} of {} rows meet their limit", self.rows - self.misses, self.rows);
    }
}

/// Reads back the start of a printed row.
pub fn name_and_time(line: &str) -> Option<(String, f64)> {
    let (name, rest) = line.strip_prefix("  ")?.split_at_checked(36)?;
    Some((name.trim_end().to_owned(), rest.split_whitespace().next()?.parse().ok()?))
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
fn best_times(sides: usize, run: &mut dyn FnMut(usize)) -> Vec<f64> {
    let mut time = |side: usize, calls: u32| {
        let start = Instant::now();
        (0..calls).for_each(|_| run(side));
        start.elapsed()
    };
    let calls = Vec::from_iter((0..sides).map(|side| {
        let mut doubling = (0..).map(|power| 1 << power);
        doubling.find(|&calls| time(side, calls) >= ROUND_TIME).unwrap_or(1)
    }));
    let mut best = vec![f64::INFINITY; sides];
    for side in (0..sides * ROUNDS).map(|round| round % sides) {
        best[side] = best[side].min(time(side, calls[side]).as_secs_f64() / f64::from(calls[side]));
    }
    best
}
