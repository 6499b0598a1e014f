//! Inputs that are the same on every run.

#[derive(Default)]
pub struct Random(u64);

impl Random {
    pub fn word(&mut self) -> u32 {
        self.0 = self.0.wrapping_add(1).wrapping_mul(6_364_136_223_846_793_005);
        (self.0 >> 32) as u32
    }

    /// From zero to just under `end`.
    pub fn below(&mut self, end: i32) -> i32 {
        ((i64::from(self.word()) * i64::from(end)) >> 32) as i32
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * (self.word() as f32 / u32::MAX as f32)
    }

    pub fn floats(&mut self, count: i32, low: f32, high: f32) -> Vec<f32> {
        (0..count).map(|_| self.between(low, high)).collect()
    }

    /// Where each of `count` lists of 1 to `longest` elements starts, and then where the last ends.
    pub fn starts(&mut self, count: i32, longest: i32) -> Vec<i32> {
        let next = |start: &i32| Some(start + 1 + self.below(longest));
        std::iter::successors(Some(0), next).take(count as usize + 1).collect()
    }
}
