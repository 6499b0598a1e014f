//! How close a peer's results must be to ours.

use bytemuck::cast_slice;

#[derive(Clone, Copy)]
pub enum Agreement {
    SameBits,
    /// Floats may differ by this share of the largest in their buffer. The peers fuse products with
    /// sums and have their own math, and a sum that cancels has no useful error of its own in ulps.
    Within(f64),
    /// This share of the words may differ, by any amount.
    AllBut(f64),
}

impl Agreement {
    /// The largest difference between any pair of buffers, in the unit of the tolerance.
    pub fn check(self, ours: &[Vec<u32>], theirs: &[Vec<u32>]) -> Result<f64, String> {
        let mut largest = 0.0f64;
        for (index, (ours, theirs)) in ours.iter().zip(theirs).enumerate() {
            let (difference, limit) = match self {
                Self::SameBits => (share_unequal(ours, theirs), 0.0),
                Self::Within(limit) => (distance(cast_slice(ours), cast_slice(theirs)), limit),
                Self::AllBut(limit) => (share_unequal(ours, theirs), limit),
            };
            if difference > limit {
                return Err(format!("in output {index}, {}", self.describe(difference)));
            }
            largest = largest.max(difference);
        }
        Ok(largest)
    }

    pub fn describe(self, difference: f64) -> String {
        let percent = 100.0 * difference;
        match self {
            Self::SameBits if difference == 0.0 => "same bits".to_owned(),
            Self::SameBits => format!("{percent:.4}% unequal (limit 0)"),
            Self::Within(limit) => format!("{difference:.1e} of the largest (limit {limit:.0e})"),
            Self::AllBut(limit) => format!("{percent:.2}% unequal (limit {}%)", 100.0 * limit),
        }
    }
}

fn share_unequal(ours: &[u32], theirs: &[u32]) -> f64 {
    ours.iter().zip(theirs).filter(|(a, b)| a != b).count() as f64 / ours.len() as f64
}

fn distance(ours: &[f32], theirs: &[f32]) -> f64 {
    // `max` would skip a NaN, which is what an element that was never written holds.
    if !ours.iter().chain(theirs).all(|value| value.is_finite()) {
        return f64::INFINITY;
    }
    let largest = theirs.iter().map(|value| value.abs()).fold(f32::MIN_POSITIVE, f32::max);
    let furthest = ours.iter().zip(theirs).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max);
    f64::from(furthest) / f64::from(largest)
}
