//! Loops over bytes, in intrinsics.

use bytemuck::{cast, cast_slice, cast_slice_mut, pod_read_unaligned};

use super::{BYTE_POLYNOMIAL, GREY_WEIGHTS, map, split};

/// A register of 32-bit lanes, worked out at compile time.
macro_rules! table {
    (|$lane:ident| $value:expr) => {
        cast::<_, Integers>(
            const {
                let (mut table, mut $lane) = ([0u32; LANES], 0);
                while $lane < LANES {
                    table[$lane] = $value as u32;
                    $lane += 1;
                }
                table
            },
        )
    };
}

for_each_width!(
    pub fn find(bytes: &[u8], needle: u8) -> Option<usize> {
        let needles = splat_8(needle as i8);
        let blocks = split::<[Integers; 4], _>(bytes).0;
        let clear = blocks.iter().take_while(|&&block| !any_equal_byte(block, needles)).count();
        let (whole, rest) = split::<Integers, _>(bytes);
        for (index, &register) in whole.iter().enumerate().skip(4 * clear) {
            let found = equal_bytes(register, needles);
            if found != 0 {
                return Some(index * BYTES + found.trailing_zeros() as usize);
            }
        }
        Some(whole.len() * BYTES + rest.iter().position(|&byte| byte == needle)?)
    }

    pub fn count(bytes: &[u8], needle: u8) -> usize {
        let (needles, mut total) = (splat_8(needle as i8), 0);
        // A byte counts no further than 255.
        for run in cast_slice::<_, [Integers; 4]>(bytes).chunks(255) {
            let mut counts = [splat_8(0); 4];
            for block in run {
                for (count, &register) in counts.iter_mut().zip(block) {
                    *count = count_equal_bytes(*count, register, needles);
                }
            }
            for count in counts {
                total += sum_of_bytes(count);
            }
        }
        total as usize
    }

    /// There is no byte multiplication, so even and odd bytes take turns in 16-bit lanes.
    pub fn multiply(a: &[u8], b: &[u8], out: &mut [u8]) {
        let inputs = cast_slice(a).iter().zip(cast_slice(b));
        for (out, (&a, &b)) in cast_slice_mut(out).iter_mut().zip(inputs) {
            let odd = mul_16(right_16::<8>(a), and(b, splat_16(!0xFF)));
            *out = or(and(mul_16(a, b), splat_16(0xFF)), odd);
        }
    }

    /// High bytes never reach low ones, so the even and the odd are parted only once.
    pub fn polynomial(xs: &[u8], out: &mut [u8]) {
        let horner = |x| {
            let mut total = splat_16(BYTE_POLYNOMIAL[0].into());
            for &next in &BYTE_POLYNOMIAL[1..] {
                total = add_16(mul_16(total, x), splat_16(next.into()));
            }
            total
        };
        map(xs, out, |x| {
            or(and(horner(x), splat_16(0xFF)), left_16::<8>(horner(right_16::<8>(x))))
        });
    }

    pub fn brighten(xs: &[i8], by: i8, out: &mut [i8]) {
        map(xs, out, |x| add_saturating_8(x, splat_8(by)));
    }

    pub fn grey(rgb: &[u8], out: &mut [u8]) {
        // Each pixel becomes red, green, green, blue. Green's weight is shared out so that each pair's
        // is 128, which cannot saturate.
        let [red, _, blue] = GREY_WEIGHTS.map(|weight| weight as u8);
        let weights = splat_32(i32::from_le_bytes([red, 128 - red, 128 - blue, blue]));
        let channels = table!(|i| 0x0201_0100 + i % 4 * 0x0303_0303);
        // Bytes are shuffled only within 128 bits, so each such part first gets its four pixels.
        const PARTS: usize = LANES / 4;
        let from_start = table!(|i| i / 4 * 3 + i % 4);
        let to_end = table!(|i| PARTS + i / 4 * 3 + i % 4);
        let order = table!(|i| i % PARTS * 4 + i / PARTS);
        for (out, block) in cast_slice_mut(out).iter_mut().zip(rgb.as_chunks::<{ 3 * BYTES }>().0) {
            let sums = |start: usize, spread| {
                let pixels = permute_32(pod_read_unaligned(&block[start..][..BYTES]), spread);
                dot_16(dot_8(shuffle_8(pixels, channels), weights), splat_16(1))
            };
            let low = pack_32(sums(0, from_start), sums(3 * LANES, from_start));
            // The last load starts early, to stay inside the block.
            let high = pack_32(sums(6 * LANES, from_start), sums(2 * BYTES, to_end));
            *out = permute_32(pack_16(right_16::<8>(low), right_16::<8>(high)), order);
        }
    }
);
