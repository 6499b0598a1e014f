//! Each fault gives an error, after which the card still works.

#![allow(
    clippy::undocumented_unsafe_blocks,
    reason = "no kernel here races, or diverges but by a fault"
)]

use gentype::prelude::*;
use gentype_gpu::{Cause, Error, Stop};
use gentype_gpu_test_kernels::collectives::moves;
use gentype_gpu_test_kernels::faults::*;
use gentype_gpu_test_kernels::memory::sized;
use gentype_gpu_test_kernels::ranges::number;
use gentype_gpu_tests::{GPU, KERNELS};

#[track_caller]
fn stop(outcome: Result<(), Error>) -> Stop {
    match outcome {
        Err(Error::Stopped(stop))
            if stop.location.as_ref().is_some_and(|at| at.contains("faults.rs:")) =>
        {
            *stop
        }
        other => panic!("not a stop in the kernel's source: {other:?}"),
    }
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn an_index_out_of_bounds_names_the_item() -> Result<(), Error> {
    let (range, table) = (NdRange::new([5]).local([3]), GPU.upload(&[10, 20])?);
    let (mut indices, mut out) = (GPU.upload(&[0, 1, 0, 1, 7])?, GPU.zeroed(5)?);
    let read = stop(unsafe { gather::launch_on(&*KERNELS, range, &indices, &table, &mut out) });
    let text =
        ", group [1, 0, 0], item [1, 0, 0]: index out of bounds: the len is 2 but the index is 7";
    assert!(
        read.to_string().starts_with("kernel `gather` at ") && read.to_string().ends_with(text),
        "{read}"
    );
    let written = stop(unsafe { scatter::launch_on(&*KERNELS, range, &indices, &mut out) });
    assert_eq!(written.cause, Cause::Index { index: 7, length: 5 });

    GPU.write(&[1], &mut indices[4..])?;
    unsafe { gather::launch_on(&*KERNELS, range, &indices, &table, &mut out)? };
    assert_eq!(GPU.download(&out)?, [10, 20, 10, 20, 20]);
    Ok(())
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn a_group_does_not_wait_for_an_item_that_has_stopped() -> Result<(), Error> {
    for culprit in [64, 100, 127] {
        let stop = stop(unsafe {
            strand::launch_on(&*KERNELS, NdRange::new([128]), culprit, &mut GPU.zeroed(128)?)
        });
        assert_eq!((stop.group, stop.item), ([1, 0, 0], [culprit - 64, 0, 0]));
        assert_eq!(stop.cause, Cause::Index { index: 64, length: 64 });
    }
    Ok(())
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn a_panic_gives_its_place_and_any_plain_message() -> Result<(), Error> {
    for (divisor, message) in
        [(0, Some("attempt to divide by zero")), (1, Some("one is too easy")), (2, None)]
    {
        let outcome = unsafe {
            complain::launch_on(&*KERNELS, NdRange::new([40]), divisor, &mut GPU.zeroed(40)?)
        };
        assert_eq!(stop(outcome).cause, Cause::Panic { message: message.map(str::to_owned) });
    }
    Ok(())
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn misused_copies_and_broadcasts_are_the_faults_that_the_cpu_finds() -> Result<(), Error> {
    let (range, input) = (NdRange::new([4]), [0; 12]);
    for (source, count) in [(4, 8), (0, 9), (0, 13)] {
        let expected = misuse::launch(range, source, count, &input, &mut [0; 4]).unwrap_err();
        let (input, mut out) = (GPU.upload(&input)?, GPU.zeroed(4)?);
        let stop =
            stop(unsafe { misuse::launch_on(&*KERNELS, range, source, count, &input, &mut out) });
        assert_eq!(stop.cause, Cause::Fault(expected.fault()));
    }
    Ok(())
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn too_much_local_memory_runs_nothing() -> Result<(), Error> {
    let mut out = GPU.upload(&[5])?;
    for length in [250_000, 1 << 32, usize::MAX] {
        let error = unsafe { sized::launch_on(&*KERNELS, NdRange::new([1]), length, &mut out) }
            .unwrap_err();
        assert!(
            matches!(error, Error::LocalMemoryLimit { bytes, limit, .. } if bytes >= length && limit < length)
        );
    }
    assert_eq!(GPU.download(&out)?, [5]);
    Ok(())
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn arguments_are_checked_as_on_the_cpu() -> Result<(), Error> {
    let mut out = GPU.zeroed(130)?;
    for range in
        [NdRange::new([129]), NdRange::new([130]).local([0]), NdRange::new([130]).local([2000])]
    {
        let expected = number::launch(range, &mut [0; 130]).unwrap_err();
        assert_eq!(
            unsafe { number::launch_on(&*KERNELS, range, &mut out) },
            Err(Error::Refused(expected))
        );
    }
    let deep = NdRange::new([1, 1, 130]).local([1, 1, 65]);
    let outcome = unsafe { number::launch_on(&*KERNELS, deep, &mut out) };
    assert_eq!(outcome, Err(Error::GroupTooDeep { kernel: "number", depth: 65, limit: 64 }));
    Ok(())
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn a_kernel_or_an_instance_that_was_not_compiled_is_named() -> Result<(), Error> {
    #[kernel]
    fn number(out: &mut usize) {
        *out = 0;
    }

    let (range, input) = (NdRange::new([1]), GPU.zeroed::<i64>(1)?);
    let outcome = unsafe { number::launch_on(&*KERNELS, range, &mut GPU.zeroed(1)?) };
    assert_eq!(outcome, Err(Error::NoSuchKernel { kernel: "number" }));
    let outcome = unsafe { moves::launch_on(&*KERNELS, range, &input, &mut GPU.zeroed(1)?) };
    assert_eq!(outcome, Err(Error::NoSuchInstance { kernel: "moves" }));
    Ok(())
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn no_one_uses_the_broadcast_of_an_item_that_has_stopped() -> Result<(), Error> {
    let (steps, mut out) = (GPU.upload(&[1])?, GPU.zeroed(64)?);
    let stop = stop(unsafe { march::launch_on(&*KERNELS, NdRange::new([64]), &steps, &mut out) });
    assert_eq!(stop.cause, Cause::Index { index: 1, length: 1 });
    Ok(())
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn types_that_differ_between_the_two_builds_are_refused() -> Result<(), Error> {
    let outcome =
        unsafe { two_faced::launch_on(&*KERNELS, NdRange::new([1]), &mut GPU.zeroed(1)?) };
    assert_eq!(outcome, Err(Error::BuiltDifferently { kernel: "two_faced" }));
    Ok(())
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn a_struct_with_other_offsets_is_refused() -> Result<(), Error> {
    let (range, value) = (NdRange::new([1]), Reordered { count: 1, weight: 2.0 });
    let outcome =
        unsafe { reordered_value::launch_on(&*KERNELS, range, value, &mut GPU.zeroed(1)?) };
    assert_eq!(outcome, Err(Error::BuiltDifferently { kernel: "reordered_value" }));
    let outcome =
        unsafe { swap::launch_on(&*KERNELS, range, &mut GPU.upload(&[Holder([value; 2])])?) };
    assert_eq!(outcome, Err(Error::BuiltDifferently { kernel: "swap" }));
    let (samples, mut out) = (GPU.upload(&[value])?, GPU.zeroed(1)?);
    let outcome = unsafe { first_sample::launch_on::<u8, _>(&*KERNELS, range, &samples, &mut out) };
    assert_eq!(outcome, Err(Error::BuiltDifferently { kernel: "first_sample" }));

    let (samples, mut out) = (GPU.upload(&[7])?, GPU.zeroed(1)?);
    unsafe { first_sample::launch_on::<u64, _>(&*KERNELS, range, &samples, &mut out)? };
    assert_eq!(GPU.download(&out)?, [7]);
    let mut alike = GPU.upload(&[Holder([1u64, 2])])?;
    unsafe { swap::launch_on(&*KERNELS, range, &mut alike)? };
    assert_eq!(GPU.download(&alike)?[0].0, [2, 1]);
    Ok(())
}
