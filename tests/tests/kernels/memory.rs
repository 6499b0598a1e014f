//! Local and global memory.

#![forbid(unsafe_code)]

use std::panic::catch_unwind;

use gentype::prelude::*;

#[test]
fn a_tree_sums_each_group() {
    #[kernel(local_size(256))]
    fn sum(input: &[f32], totals: Global<f32>) {
        let tile = local![0.0f32; 256];
        let lid = get_local_id(0);
        tile[lid] = input[get_global_id(0)];
        barrier(CLK_LOCAL_MEM_FENCE);
        let mut step = 128;
        while step > 0 {
            if lid < step {
                tile[lid] += tile[lid + step];
            }
            barrier(CLK_LOCAL_MEM_FENCE);
            step /= 2;
        }
        if lid == 0 {
            totals[get_group_id(0)] = tile[0];
        }
    }

    let (floats, mut totals) = ((0..1000).map(|i| i as f32).collect::<Vec<_>>(), [0.0; 4]);
    sum::launch(NdRange::new([1000]).local([256]), &floats, &mut totals).unwrap();
    assert!(totals.into_iter().eq(floats.chunks(256).map(|group| group.iter().sum::<f32>())));
}

#[test]
fn a_group_sees_only_its_own_local_memory() {
    #[kernel]
    fn neighbour(out: &mut [usize; 2]) {
        let (tile, lid) = (local![77; 2], get_local_id(0));
        let fresh = tile[lid];
        tile[lid] = get_group_id(0);
        barrier(CLK_LOCAL_MEM_FENCE);
        *out = [fresh, tile[1 - lid]];
    }

    let mut out = [[0; 2]; 128];
    neighbour::launch(NdRange::new([128]).local([2]), &mut out).unwrap();
    assert_eq!(out, std::array::from_fn(|i| [77, i / 2]));
}

#[test]
fn two_local_arrays_swap() {
    #[kernel]
    fn scan(size: usize, value: &mut u32) {
        let mut from = local![0; size];
        let mut to = local![0; size];
        let (lid, mut reach) = (get_local_id(0), 1);
        from[lid] = *value;
        while reach < size {
            barrier(CLK_LOCAL_MEM_FENCE);
            to[lid] = from[lid] + if lid >= reach { from[lid - reach] } else { 0 };
            if reach == 2 {
                std::mem::swap(&mut from, &mut to);
            } else {
                (from, to) = (to, from);
            }
            reach *= 2;
        }
        *value = from[lid];
    }

    let mut values = [1, 2, 3, 4, 5, 6, 7];
    scan::launch(NdRange::new([7]), 7, &mut values).unwrap();
    assert_eq!(values, [1, 3, 6, 10, 15, 21, 28]);
}

#[test]
fn part_of_an_element_is_assigned() {
    #[kernel]
    fn lanes(out: Global<Int2>) {
        let (tile, lid) = (local![Int2::splat(1); 2], get_local_id(0));
        tile[lid].x = 5;
        tile[lid][1] += lid as i32;
        barrier(CLK_LOCAL_MEM_FENCE);
        out[lid].y = tile[1 - lid].x * tile[1 - lid].y;
    }

    let mut out = [Int2::splat(9); 2];
    lanes::launch(NdRange::new([2]), &mut out).unwrap();
    assert_eq!(out, [Int2::new(9, 10), Int2::new(9, 5)]);
}

#[test]
fn two_writes_of_one_field_do_not_cancel() {
    #[kernel]
    fn twice(out: Global<[u32; 2]>) {
        // The inner write falls between the outer one's load and store, as another group's might.
        out[0][{
            out[0][1] = 5;
            1
        }] = 5;
    }

    let mut out = [[9, 0]];
    twice::launch(NdRange::new([1]), &mut out).unwrap();
    assert_eq!(out, [[9, 5]]);
}

#[test]
fn vectors_are_loaded_from_memory_and_stored_to_it() {
    #[kernel]
    fn triples(input: &[f32], out: Global<f32>) {
        let (tile, lid) = (local![0.0f32; 6], get_local_id(0));
        vstore3(vload3(lid, input) * 2.0, lid, tile);
        barrier(CLK_LOCAL_MEM_FENCE);
        vstore3(vload3(1 - lid, tile), lid, out.at(1));
    }

    let mut out = [0.0; 7];
    triples::launch(NdRange::new([2]), &[1.0, 2.0, 3.0, 4.0, 5.0, 6.0], &mut out).unwrap();
    assert_eq!(out, [0.0, 8.0, 10.0, 12.0, 2.0, 4.0, 6.0]);
}

#[test]
fn atomics_lose_no_update() {
    #[kernel(local_size(64))]
    fn tally(counts: Global<u32>, others: Global<i64>) {
        let (bins, lid, id) = (local![0u32; 4], get_local_id(0), get_global_id(0));
        atomic_inc(&bins[id % 4]);
        barrier(CLK_LOCAL_MEM_FENCE);
        if lid < 4 {
            atomic_add(&counts[lid], bins[lid]);
        }
        atomic_max(&others[0], id as i64);
        atomic_fetch_sub(others.at(1), 1);
        atomic_or(&others[2], 1 << (id % 40));
        atomic_add(&others[3], work_group_reduce_max(2));
        atomic_cmpxchg(&others[4], 0, 7);
    }

    let (mut counts, mut others) = ([0; 4], [0; 5]);
    tally::launch(NdRange::new([20_001]), &mut counts, &mut others).unwrap();
    assert_eq!(counts, [5001, 5000, 5000, 5000]);
    assert_eq!(others, [20_000, -20_001, (1 << 40) - 1, 40_002, 7]);
}

#[test]
fn an_index_past_the_end_panics() {
    #[kernel(local_size(4))]
    fn shifted(by: [usize; 4], input: &[u32], out: Global<u32>) {
        let ([read, keep, write, count], tile) = (by, local![0; 4]);
        barrier(CLK_LOCAL_MEM_FENCE);
        let lid = get_local_id(0);
        tile[lid + keep] = input[lid + read];
        out[lid + write] = tile[lid];
        atomic_inc(&out[lid + count]);
    }

    let run = |by| catch_unwind(|| shifted::launch(NdRange::new([4]), by, &[0; 4], &mut [0; 4]));
    assert_eq!(run([0; 4]).unwrap(), Ok(()));
    for by in [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]] {
        let message = run(by).unwrap_err().downcast::<String>().unwrap();
        assert!(message.contains("out of bounds"), "{message}");
    }
}

#[test]
fn many_buffers_and_every_fence() {
    #[kernel]
    fn relay(
        a: &[u8],
        b: &[u8],
        c: &[u8],
        d: &[u8],
        e: &[u8],
        f: &[u8],
        g: &[u8],
        shared: Global<u8>,
        out: &mut u8,
    ) {
        let id = get_global_id(0);
        shared[id] = a[id] + b[id] + c[id] + d[id] + e[id] + f[id] + g[id];
        write_mem_fence(CLK_GLOBAL_MEM_FENCE);
        mem_fence(CLK_GLOBAL_MEM_FENCE);
        work_group_barrier(CLK_GLOBAL_MEM_FENCE, memory_scope_work_group);
        read_mem_fence(CLK_GLOBAL_MEM_FENCE);
        *out = shared[1 - id];
    }

    let ([a, b, c, d, e, f, g], mut out) = ([1, 2, 4, 8, 16, 32, 64].map(|bit| [bit, 1]), [0; 2]);
    relay::launch(NdRange::new([2]), &a, &b, &c, &d, &e, &f, &g, &mut [0; 2], &mut out).unwrap();
    assert_eq!(out, [7, 127]);
}

#[test]
fn a_tile_of_rows_is_indexed_twice() {
    #[kernel(local_size(4, 4))]
    fn transpose(weights: &[f32], value: &mut f32) {
        let tile = local![[Float2::ZERO; 4]; 4];
        let order = local![[3usize, 2, 1, 0]; 1];
        let (x, y) = (get_local_id(0), get_local_id(1));
        for weight in weights {
            tile[y][order[0][x]].y += weight * *value;
            tile[y][order[0][x]][0] += weight;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        *value = tile[x][order[0][y]][1] + tile[x][..2].iter().map(|pair| pair.x).sum::<f32>();
    }

    let mut values: [f32; 16] = std::array::from_fn(|at| at as f32);
    transpose::launch(NdRange::new([4, 4]), &[0.5, 1.5], &mut values).unwrap();
    assert_eq!(values, std::array::from_fn(|at| 2.0 * (at % 4 * 4 + at / 4) as f32 + 4.0));
}

#[test]
fn one_function_takes_either_kind_of_memory_for_its_atomics() {
    fn count(memory: impl Memory<Element = u32>) {
        atomic_inc(memory.at(0));
    }

    #[kernel]
    fn both(total: Global<u32>) {
        let own = local![0u32; 1];
        count(own);
        barrier(CLK_LOCAL_MEM_FENCE);
        if own[0] == 3 {
            count(total);
        }
    }

    let mut total = [0];
    both::launch(NdRange::new([5]).local([3]), &mut total).unwrap();
    assert_eq!(total, [3]);
}

#[test]
fn elements_are_assigned_in_tuples_and_through_a_helper() {
    #[kernel(helper)]
    fn rotate_three(keys: impl Memory<Element = Int2>) {
        let mut spare = 0;
        ([keys[0], keys[1]], (keys[2].x, _), spare, ..) =
            ([keys[1], keys[2]], (keys[0].x, 7), keys[0].y + spare, 8, 9);
        swizzle!(keys[2].y = spare);
    }

    #[kernel(uses(rotate_three))]
    fn rotate_all(keys: Global<Int2>) {
        rotate_three(keys.at(3 * get_global_id(0)));
    }

    let mut keys = [1, 2, 3, 4, 5, 6].map(|key| Int2::new(key, -key));
    rotate_all::launch(NdRange::new([2]), &mut keys).unwrap();
    assert_eq!(keys, [2, 3, 1, 5, 6, 4].map(|key| Int2::new(key, -key)));
}

/// Three threads have all read the element before any writes its part.
#[test]
fn a_racing_store_to_a_part_is_whole_and_leaves_the_rest() {
    static ALL_HAVE_READ: std::sync::Barrier = std::sync::Barrier::new(3);

    #[derive(Clone, Copy, Element)]
    struct Gate(UInt2);

    impl std::ops::Index<()> for Gate {
        type Output = UInt2;

        fn index(&self, (): ()) -> &UInt2 {
            &self.0
        }
    }

    impl std::ops::IndexMut<()> for Gate {
        fn index_mut(&mut self, (): ()) -> &mut UInt2 {
            ALL_HAVE_READ.wait();
            &mut self.0
        }
    }

    #[kernel]
    fn race(cells: Global<Gate>) {
        std::thread::scope(|scope| {
            for value in [1, 2, 4] {
                scope.spawn(move || {
                    cells[0][()].x = value;
                    swizzle!(cells[1][()].y = value);
                });
            }
        });
    }

    let mut cells = [Gate(UInt2::new(0, 9)), Gate(UInt2::new(9, 0))];
    race::launch(NdRange::new([1]), &mut cells).unwrap();
    let parts = cells.map(|cell| cell.0.to_array());
    assert!(matches!(parts, [[1 | 2 | 4, 9], [9, 1 | 2 | 4]]), "{parts:?}");
}

#[test]
fn a_field_may_straddle_the_words_of_its_element() {
    #[derive(Clone, Copy, Element)]
    #[repr(C, packed)]
    struct Packed(u8, u32, [u8; 3]);

    #[derive(Clone, Copy, Element)]
    struct Outer(u32, Packed);

    #[kernel(__strips, vectorised)]
    fn bump(cells: Global<Outer>) {
        cells[get_global_id(0)].1.1 += cells[20].1.1;
    }

    let mut cells = [Outer(1, Packed(2, 0x0102_0304, [3; 3])); 21];
    bump::launch(NdRange::new([20]), &mut cells).unwrap();
    let Outer(first, Packed(tag, word, rest)) = cells[19];
    assert_eq!((first, tag, word, rest), (1, 2, 0x0204_0608, [3; 3]));
}

#[test]
fn a_part_may_be_packed_or_picked_by_a_key_that_is_not_copy() {
    #[derive(Clone, Copy, Element)]
    #[repr(C, packed)]
    struct Packed {
        tag: u8,
        words: [u32; 2],
    }

    struct Second;

    #[derive(Clone, Copy, Element)]
    struct Pair([u8; 2]);

    impl std::ops::Index<Second> for Pair {
        type Output = u8;

        fn index(&self, _: Second) -> &u8 {
            &self.0[1]
        }
    }

    impl std::ops::IndexMut<Second> for Pair {
        fn index_mut(&mut self, _: Second) -> &mut u8 {
            self.0[0] += 1;
            &mut self.0[1]
        }
    }

    #[kernel(__strips)]
    fn odd(packed: Global<Packed>, pairs: Global<Pair>) {
        packed[1].words[1] += packed[0].words[0];
        pairs[0][Second] = pairs[0][Second] + packed[1].tag;
    }

    let (mut packed, mut pairs) = ([Packed { tag: 3, words: [10, 20] }; 2], [Pair([0, 4])]);
    odd::launch(NdRange::new([1]), &mut packed, &mut pairs).unwrap();
    odd::check(NdRange::new([1]), &mut packed, &mut pairs).unwrap();
    assert_eq!(({ packed[1].words }, pairs[0].0), ([10, 40], [2, 10]));
}
