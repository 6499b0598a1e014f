//! The asynchronous copies, and structs as elements.

use gentype::prelude::*;

use crate::collectives::groups;

/// Gathers `count` elements, and writes them out both adjacent and scattered.
#[kernel]
fn round_trip<T: Element>(input: &[T], count: usize, stride: usize, out: Global<T>) {
    let tile = local![input[0]; 2 * count];
    let event = async_work_group_copy(tile, input, count, Event::NONE);
    wait_group_events([async_work_group_strided_copy(tile.at(count), input, count, stride, event)]);
    let adjacent = async_work_group_copy(out, &tile[count], count, Event::NONE);
    let spaced = async_work_group_strided_copy(&out[count], tile, count, stride, Event::NONE);
    wait_group_events([adjacent, spaced]);
}

fn check_round_trip<T: Element + PartialEq + std::fmt::Debug>(value: fn(usize) -> T) {
    for (count, stride) in [(0, 1), (1, 9), (3, 3), (33, 1), (17, 4)] {
        // No more than the copies need.
        let length = (count.max(1) - 1) * stride + 1;
        let input: Vec<T> = (1..=length).map(value).collect();
        let out = vec![value(0); count + length];
        let mut expected = out.clone();
        for i in 0..count {
            (expected[i], expected[count + i * stride]) = (input[i * stride], input[i]);
        }
        for (range, size) in groups() {
            let mut out = out.clone();
            round_trip::launch(range, &input, count, stride, &mut out).unwrap();
            assert_eq!(out, expected, "{count} with stride {stride} in a group of {size:?}");
        }
    }
}

for_each_type! {
    types(all);
    #[test]
    fn [<both_ways_for_ $name>]() {
        check_round_trip::<Gen>(|i| {
            Gen::from_fn(|lane| bytemuck::pod_read_unaligned(&[((i + 7 * lane) % 120) as u8; size_of::<Gen::Elem>()]))
        });
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Element)]
struct Particle {
    position: Float2,
    id: u32,
    charge: [i16; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Element)]
struct Pair<T>(T, T);

#[test]
fn a_struct_is_copied_and_broadcast() {
    #[kernel]
    fn spread(pair: &mut Pair<u8>) {
        *pair = work_group_broadcast(*pair, 1);
    }

    check_round_trip(|i| Particle {
        position: Float2::splat(i as f32),
        id: i as u32,
        charge: [-1, i as i16],
    });
    let mut pairs = [Pair(1, 2), Pair(3, 4), Pair(5, 6)];
    spread::launch(NdRange::new([3]), &mut pairs).unwrap();
    assert_eq!(pairs, [Pair(3, 4); 3]);
}

#[test]
fn every_third_element_goes_through_local_memory() {
    #[kernel(local_size(64))]
    fn column(input: &[Float3], out: Global<Float3>) {
        let tile = local![Float3::splat(0.0); 64];
        let first = get_group_id(0) * 64;
        let e = async_work_group_strided_copy(tile.at(0), &input[first * 3..], 64, 3, Event::NONE);
        wait_group_events([e]);
        let e = async_work_group_copy(out.at(first), tile.at(0), 64, Event::NONE);
        wait_group_events([e]);
    }

    let input: Vec<_> = (0..382).map(|i| Float3::new(i as f32, 1.0, -i as f32)).collect();
    let mut out = [Float3::splat(0.0); 128];
    column::launch(NdRange::new([128]), &input, &mut out).unwrap();
    assert!(out.iter().eq(input.iter().step_by(3)));
}

#[test]
fn rectangles_and_boxes() {
    #[kernel]
    fn shapes(input: Global<u16>, flat: PerGroup<u16>, deep: Global<u16>) {
        let tile = local![0; 12];
        wait_group_events([async_work_group_copy_2D2D(
            tile,
            1,
            input,
            2,
            2,
            3,
            10,
            3,
            Event::NONE,
        )]);
        wait_group_events([async_work_group_copy_2D2D(flat, 1, tile, 1, 2, 3, 3, 4, Event::NONE)]);
        let event =
            async_work_group_copy_3D3D(tile, 0, input, 1, 3, 2, 2, 10, 50, 3, 6, Event::NONE);
        async_work_group_copy_fence(CLK_LOCAL_MEM_FENCE);
        prefetch(input, 4);
        wait_group_events([async_work_group_copy_3D3D(
            deep, 1, tile, 0, 3, 2, 2, 3, 6, 4, 8, event,
        )]);
    }

    let (mut input, mut flat, mut deep) = ((0..100).collect::<Vec<_>>(), [0; 11], [0; 16]);
    shapes::launch(NdRange::new([3]), &mut input, &mut flat, &mut deep).unwrap();
    assert_eq!(flat, [0, 2, 3, 0, 0, 12, 13, 0, 0, 22, 23]);
    assert_eq!(deep, [0, 1, 2, 3, 0, 11, 12, 13, 0, 51, 52, 53, 0, 61, 62, 63]);
}
