//! `check`: what it reports, what it lets pass, and what it says.

mod barriers;
mod ordering;
mod pairs;

use gentype::kernel::Fault;
use gentype::prelude::*;

/// The array and the index of the race, if there is one.
#[track_caller]
fn race(outcome: Result<(), LaunchError>) -> Option<(&'static str, usize)> {
    outcome.err().map(|error| match error.fault() {
        Fault::Race { array, index } => (array, index),
        _ => panic!("this is no race: {error}"),
    })
}

#[test]
fn the_message_names_both_sides_and_the_cure() {
    const LINE: u32 = line!();
    #[kernel(local_size(2, 2))]
    fn swap(value: &mut i32) {
        let tile = local![0; 4];
        tile[get_local_linear_id()] = *value;
        *value = tile[3 - get_local_linear_id()];
    }

    let error = swap::check(NdRange::new([2, 2]), &mut [1, 2, 3, 4]).unwrap_err();
    let (write, read) = (error.location().unwrap(), error.other_location().unwrap());
    assert_eq!([write.line(), read.line()], [LINE + 4, LINE + 5]);
    assert_eq!([error.item(), error.other_item()], [Some([0, 1, 0]), Some([1, 0, 0])]);
    assert_eq!([error.group(), error.other_group()], [Some([0; 3]); 2]);
    let expected = format!(
        "kernel `swap` at {write}, group [0, 0, 0], item [0, 1, 0]: a data race on `tile[2]`\n  \
         item [1, 0, 0] of group [0, 0, 0] reads it at {read}\n  \
         item [0, 1, 0] of group [0, 0, 0] writes it at {write}\n  \
         help: put `barrier(CLK_LOCAL_MEM_FENCE)` between the two; the flag matters. For a counter, use an atomic"
    );
    assert_eq!(error.to_string(), expected);
    assert_eq!(swap::check(NdRange::new([2, 2]), &mut [1, 2, 3, 4]), Err(error));
}

#[test]
fn an_access_to_a_part_names_its_own_line() {
    const LINE: u32 = line!();
    #[kernel]
    fn parts(bodies: Global<Body>, out: &mut u16) {
        bodies[0].links[get_local_id(0)][0] = 1;
        *out = bodies[0].links[1][0];
    }

    let error = parts::check(NdRange::new([2]), &mut [Body::default()], &mut [0; 2]).unwrap_err();
    assert_eq!(
        [error.location(), error.other_location()].map(|it| it.unwrap().line()),
        [LINE + 3, LINE + 4]
    );
}

/// The last group is narrower, and numbers its items differently.
#[test]
fn items_of_different_groups_are_told_apart() {
    #[kernel]
    fn corners(out: Global<u8>) {
        if get_global_id(1) == 1 && get_global_id(0) % 4 == 0 {
            out.at(2)[1] = 7;
        }
    }

    let error = corners::check(NdRange::new([5, 2]).local([4, 2]), &mut [0; 4]).unwrap_err();
    assert_eq!(error.fault(), Fault::Race { array: "out", index: 3 });
    assert_eq!([error.group(), error.other_group()], [Some([1, 0, 0]), Some([0; 3])]);
    assert_eq!([error.item(), error.other_item()], [Some([0, 1, 0]); 2]);
    assert!(error.to_string().ends_with("use atomics for both accesses, or two launches"));
}

#[test]
fn it_sees_into_helpers_functions_closures_and_vector_accesses() {
    #[kernel(helper)]
    fn in_helper(memory: PerGroup<u32>, at: usize) {
        memory[at] = 1;
    }

    fn in_function(memory: impl Memory<Element = u32>, at: usize) {
        memory.swap(at, at + 1);
    }

    #[kernel(uses(in_helper))]
    fn ways(chunk: PerGroup<u32>, way: u32, step: usize) {
        let at = get_local_id(0) * step;
        match way {
            0 => in_helper(chunk, at / 2),
            1 => in_function(chunk, at),
            2 => (0..2).for_each(|offset| chunk[at + offset] += 1),
            _ => vstore2(vload2(0, chunk.at(at)) + 1, 0, chunk.at(at)),
        }
    }

    for way in 0..4 {
        let run = |step| race(ways::check(NdRange::new([8]).local([4]), &mut [0; 16], way, step));
        assert_eq!([run(2), run(1)], [None, Some(("chunk", way.min(1) as usize))], "way {way}");
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Element)]
struct Body {
    place: Float4,
    links: [[u16; 2]; 2],
    mass: f32,
    charge: f32,
}

/// Each of two items touches one part. Cases 0 to 3 write, and each of 4 to 7 reads some of what the case four before writes.
#[test]
fn different_fields_and_lanes_do_not_conflict() {
    #[kernel]
    fn touch(bodies: Global<Body>, parts: [u32; 2], is_local: bool, out: &mut f32) {
        let tile = local![Body::default(); 2];
        match (parts[get_global_id(0)], is_local) {
            (0, false) => bodies[1].mass += 1.0,
            (1, false) => bodies[1].links[1][0] = 5,
            (2, false) => bodies[1].place.y = 2.0,
            (3, false) => swizzle!(bodies[1].place.wx = Float2::ONE),
            (4, false) => *out = bodies[1].mass,
            (5, false) => *out = f32::from(bodies[1].links[1][0]),
            (6, false) => *out = swizzle!(bodies[1].place.zy).x + bodies[1].charge,
            (7, false) => *out = bodies[1].place.w() + f32::from(bodies[1].links[0][1]),
            (0, true) => tile[1].mass += 1.0,
            (1, true) => tile[1].links[1][0] = 5,
            (2, true) => tile[1].place[1] = 2.0,
            (3, true) => swizzle!(tile[1].place.wx = Float2::ONE),
            (4, true) => *out = tile[1].mass,
            (5, true) => *out = f32::from(tile[1].links[1].iter().sum::<u16>()),
            (6, true) => *out = tile[1].place.y + tile[1].place.z,
            _ => *out = tile[1].place.hi().x,
        }
    }

    for (is_local, array) in [(false, "bodies"), (true, "tile")] {
        for parts @ [a, b] in (0..64).map(|both| [both / 8, both % 8]) {
            let mut bodies = [Body::default(); 2];
            let outcome =
                touch::check(NdRange::new([2]), &mut bodies, parts, is_local, &mut [0.0; 2]);
            let conflict = a % 4 == b % 4 && a.min(b) < 4;
            assert_eq!(race(outcome), conflict.then_some((array, 1)), "{parts:?} of {array}");
        }
    }
}

#[test]
fn a_sound_kernel_gives_what_launch_does_and_a_fault_is_the_same_fault() {
    #[kernel]
    fn stages(out: Global<f32>, quitter: usize) {
        let tile = local![0.0f32; 48];
        if get_global_id(0) == quitter {
            return;
        }
        tile[get_local_id(0)] = sin(get_global_id(0) as f32);
        barrier(CLK_LOCAL_MEM_FENCE);
        let opposite = tile[get_local_size(0) - 1 - get_local_id(0)];
        out[get_global_id(0)] = work_group_scan_inclusive_add(opposite);
    }

    let (range, mut launched, mut checked) =
        (NdRange::new([100]).local([48]), [0.0; 100], [0.0; 100]);
    stages::launch(range, &mut launched, 100).unwrap();
    stages::check(range, &mut checked, 100).unwrap();
    assert_eq!(launched.map(f32::to_bits), checked.map(f32::to_bits));
    for (range, quitter) in [(range, 50), (range.local([0]), 100)] {
        let error = stages::launch(range, &mut launched, quitter).unwrap_err();
        assert_eq!(stages::check(range, &mut checked, quitter), Err(error));
    }
}

#[test]
fn a_panic_and_a_check_within_a_check_leave_the_detector_whole() {
    #[kernel]
    fn inner(out: Global<u32>) {
        out[get_global_id(0)] = 1;
    }

    #[kernel]
    fn outer(out: Global<u32>) {
        assert!(std::panic::catch_unwind(|| inner::check(NdRange::new([3]), &mut [0; 2])).is_err());
        out[0] = 1;
    }

    assert_eq!(race(outer::check(NdRange::new([2]), &mut [0])), Some(("out", 0)));
}
