//! An index may be of any integer type.

#![forbid(unsafe_code)]

use std::ops::Index;
use std::panic::catch_unwind;

use gentype::prelude::*;

const TABLE: [[u32; 2]; 2] = [[1, 2], [3, 4]];

#[derive(Clone, Copy)]
struct Weights {
    each: [u32; 2],
}

#[test]
fn each_kind_of_base_takes_each_integer() {
    #[kernel(__strips)]
    fn mixed(input: &[u32], weights: Weights, shared: Global<u32>, out: &mut [u32]) {
        let (tile, id) = (local![[0u32; 2]; 2], get_local_id(0));
        let (small, signed, long) = (id as u8, id as i32, id as i64);
        let mut own = [10, 20];
        own[signed] += input[long] + TABLE[small][signed] + weights.each[small];
        tile[signed][small] = own[id as i16] + UInt2::new(100, 200)[id];
        atomic_add(&shared[signed], tile[long][signed]);
        out[signed - signed] = shared[small];
    }

    let (mut shared, mut out) = ([0; 2], [0; 2]);
    mixed::launch(
        NdRange::new([2]),
        &[5, 6],
        Weights { each: [1000, 2000] },
        &mut shared,
        &mut out,
    )
    .unwrap();
    assert_eq!(out, [1116, 2230]);
}

#[test]
fn a_negative_index_is_out_of_bounds() {
    #[kernel(__strips)]
    fn shifted(by: [i8; 3], input: &[u8], shared: Global<u8>) {
        let id = get_local_id(0) as i8;
        shared[id + by[0]] = input[id + by[1]] + input[by[2]] + input[(id ^ 1) + by[2]];
    }

    let run =
        |by| catch_unwind(|| shifted::launch(NdRange::new([16]), by, &[0; 300], &mut [0; 300]));
    assert_eq!(run([0; 3]).unwrap(), Ok(()));
    for by in [[-1, 0, 0], [0, -1, 0], [0, 0, -1]] {
        let message = run(by).unwrap_err().downcast::<String>().unwrap();
        assert!(
            message.contains("out of bounds") && message.ends_with("the index is -1"),
            "{message}"
        );
    }
}

#[test]
fn an_index_that_wraps_is_not_consecutive() {
    #[kernel(__strips)]
    fn wraps(input: &[usize], start: u8, out: &mut usize) {
        let narrow = ((get_global_id(0) + start as usize) as u8) as usize;
        *out = input[narrow] + input[narrow + 1] + input[(get_global_id(0) + start as usize) as u8];
    }

    let (input, mut out) = (Vec::from_iter(0..400), [0; 32]);
    wraps::launch(NdRange::new([32]), &input, 250, &mut out).unwrap();
    assert_eq!(out, std::array::from_fn(|id| (id + 250) % 256 * 3 + 1));
}

#[test]
fn an_inferred_index_is_a_usize_and_a_users_own_is_left_alone() {
    #[derive(Clone, Copy)]
    struct Ring([usize; 2]);

    impl Index<i32> for Ring {
        type Output = usize;

        fn index(&self, index: i32) -> &usize {
            &self.0[index.rem_euclid(2) as usize]
        }
    }

    #[kernel(__strips)]
    fn inferred(input: &[usize], ring: Ring, out: &mut usize) {
        let (tile, back) = (local![1; 2], -1);
        for k in 0..2 {
            *out += input[k] * size_of_val(&k) + tile[k] * ring[back];
        }
    }

    let mut out = [0];
    inferred::launch(NdRange::new([1]), &[10, 100], Ring([0, 3]), &mut out).unwrap();
    assert_eq!(out, [110 * size_of::<usize>() + 6]);
}
