//! Work that does not wait, and streams and buffers of cudarc's.

#![allow(clippy::undocumented_unsafe_blocks, reason = "no kernel races, and queues keep an order")]

use gentype::prelude::*;
use gentype_gpu::cudarc::driver::{CudaContext, result, sys};
use gentype_gpu::{Cause, Error, Gpu, Slice, include_ptx};
use gentype_gpu_test_kernels::faults::{gather, scatter};
use gentype_gpu_test_kernels::memory::sized;
use gentype_gpu_test_kernels::queues::*;
use gentype_gpu_tests::{GPU, KERNELS};

fn items(count: usize) -> NdRange<1> {
    NdRange::new([count])
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn launches_and_copies_run_in_order() -> Result<(), Error> {
    let (queue, mut host) = (KERNELS.queue()?, GPU.pinned::<u32>(900)?);
    let (mut card, mut copy) = (GPU.zeroed(300)?, GPU.zeroed(300)?);
    host[300..600].iter_mut().zip(0..).for_each(|(value, number)| *value = number);
    let mut expected = host[300..600].to_vec();
    queue.write(&host, 300..600, &mut card)?;
    for factor in 0..200 {
        advance::launch(items(300), 2 * factor + 1, &mut expected)?;
        unsafe { advance::launch_on(&queue, items(300), 2 * factor + 1, &mut card)? };
    }
    queue.copy(&card, &mut copy)?;
    queue.read(&copy, &mut host, 600..)?;
    queue.wait()?;
    assert_eq!((&host[..300], &host[600..]), (&[0; 300][..], &expected[..]));
    Ok(())
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn whatever_needs_a_result_waits_for_it() -> Result<(), Error> {
    let (first, second) = (KERNELS.queue()?, KERNELS.queue()?);
    let (mut card, mut host) = (GPU.upload(&[1])?, GPU.pinned(1)?);
    let dawdle = |card: &mut Slice<u32>| unsafe { dawdle::launch_on(&first, items(1), card) };
    dawdle(&mut card)?;
    assert!(!first.stream().record_event(None)?.is_complete(), "the launch has waited");
    first.read(&card, &mut host, ..)?;
    assert_eq!(host[0], 4);

    dawdle(&mut card)?;
    assert_eq!(GPU.download(&card)?, [13]);

    dawdle(&mut card)?;
    unsafe { advance::launch_on(&*KERNELS, items(1), 2, &mut card)? };
    assert_eq!(GPU.download(&card)?, [81]);

    dawdle(&mut card)?;
    second.follow(&first)?;
    second.read(&card, &mut host, ..)?;
    assert_eq!(host[0], 244);

    dawdle(&mut card)?;
    first.read(&card, &mut host, ..)?;
    drop((host, card));
    first.wait()
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn a_fault_arrives_at_the_next_wait_of_its_own_queue() -> Result<(), Error> {
    let (queue, other) = (KERNELS.queue()?, KERNELS.queue()?);
    let (indices, table) = (GPU.upload(&[0, 1, 0, 1, 7])?, GPU.upload(&[10, 20])?);
    let (range, mut out, mut unrelated) = (items(5).local([3]), GPU.zeroed(5)?, GPU.zeroed(5)?);
    unsafe {
        gather::launch_on(&queue, range, &indices, &table, &mut out)?;
        advance::launch_on(&queue, items(5), 1, &mut out)?;
        sized::launch_on(&queue, items(1), 9, &mut GPU.zeroed(1)?)?;
        advance::launch_on(&other, range, 1, &mut unrelated)?;
    }
    other.wait()?;
    let Err(Error::Stopped(stop)) = queue.wait() else { panic!("the fault is lost") };
    assert_eq!((stop.kernel, stop.group, stop.item), ("gather", [1, 0, 0], [1, 0, 0]));
    assert_eq!((stop.cause, stop.alternatives), (Cause::Index { index: 7, length: 2 }, vec![]));
    queue.wait()?;

    unsafe {
        advance::launch_on(&queue, range, 1, &mut out)?;
        scatter::launch_on(&queue, range, &indices, &mut out)?;
    }
    let text = queue.wait().unwrap_err().to_string();
    assert!(
        ["`advance`", "`scatter`", "faults.rs:"].iter().all(|part| text.contains(part)),
        "{text}"
    );
    Ok(())
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn local_memory_follows_the_arguments() -> Result<(), Error> {
    let (queue, mut expected) = (KERNELS.queue()?, [1; 70]);
    let mut out = GPU.upload(&expected)?;
    for (length, size) in [(5, 32), (100_000, 32), (5, 64), (77, 7)].repeat(3) {
        sized::launch(items(70).local([size]), length, &mut expected)?;
        unsafe { sized::launch_on(&queue, items(70).local([size]), length, &mut out)? };
    }
    queue.wait()?;
    assert_eq!(GPU.download(&out)?, expected);

    let (mut lengths, mut found) = (GPU.zeroed(1)?, GPU.zeroed(1)?);
    for length in [10, 3000, 10] {
        GPU.write(&[length], &mut lengths)?;
        unsafe { length_of_tile::launch_on(&queue, items(1), &lengths, &mut found)? };
        queue.wait()?;
        assert_eq!(GPU.download(&found)?, [length]);
    }

    let mut both = GPU.zeroed(1)?;
    for length in [10, 200, 10] {
        unsafe {
            raw_tile::launch_on(&queue, items(1), length, &mut found)?;
            two_tiles::launch_on(&queue, items(1), Pair(length as u8, 7), &mut both)?;
        }
        queue.wait()?;
        assert_eq!((GPU.download(&found)?[0], GPU.download(&both)?[0]), (length, [length, 7]));
    }
    Ok(())
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn the_streams_and_buffers_of_cudarc_are_shared() -> Result<(), Error> {
    let context = CudaContext::new(0)?;
    let (stream, other) = (context.new_stream()?, context.new_stream()?);
    let module = Gpu::from_context(context)?.load(include_ptx!("kernels"))?;
    let (queue, mut values) = (module.queue_on(&stream)?, stream.clone_htod(&[1u32, 2, 3])?);
    unsafe {
        advance::launch_on(&queue, items(3), 10, &mut queue.view_mut(&mut values)?)?;
        dawdle::launch_on(&queue, items(2), &mut queue.view_mut(&mut values.slice_mut(1..))?)?;
    }
    assert_eq!(other.clone_dtoh(&values)?, [11, 64, 94]);

    let empty = stream.null::<u32>()?;
    unsafe {
        assert_eq!(module.gpu().download(&queue.view(&values)?[1..])?, [64, 94]);
        assert_eq!(module.gpu().download(&*queue.view(&empty)?)?, []);
    }
    queue.wait()
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn a_view_keeps_its_order_with_a_context_that_tracks_nothing() -> Result<(), Error> {
    let (queue, stream) = (KERNELS.queue()?, CudaContext::new(0)?.default_stream());
    let mut values = stream.clone_htod(&[1u32])?;
    for expected in [4, 13] {
        unsafe { dawdle::launch_on(&queue, items(1), &mut queue.view_mut(&mut values)?)? };
        assert_eq!(stream.clone_dtoh(&values)?, [expected]);
    }
    queue.wait()
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn the_stream_of_another_library_is_not_waited_for() -> Result<(), Error> {
    extern "C" fn linger(_: *mut std::ffi::c_void) {
        std::thread::sleep(std::time::Duration::from_secs(1));
    }
    let (stream, mut card) = (GPU.context().new_stream()?, GPU.upload(&[1])?);
    unsafe {
        advance::launch_on(&*KERNELS, items(1), 2, &mut card)?;
        result::stream::launch_host_function(stream.cu_stream(), linger, std::ptr::null_mut())?;
        advance::launch_on(&*KERNELS, items(1), 2, &mut card)?;
    }
    assert_eq!(GPU.download(&card)?, [7]);
    assert!(!stream.record_event(None)?.is_complete());
    Ok(stream.synchronize()?)
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn a_per_thread_stream_and_a_capture_are_refused() -> Result<(), Error> {
    let outcome = KERNELS.queue_on(&GPU.context().per_thread_stream());
    assert_eq!(outcome.unwrap_err(), Error::PerThreadStream);

    let (queue, mut host, mut card) = (KERNELS.queue()?, GPU.pinned(1)?, GPU.upload(&[1])?);
    queue.stream().begin_capture(sys::CUstreamCaptureMode::CU_STREAM_CAPTURE_MODE_RELAXED)?;
    let read = queue.read(&card, &mut host, ..);
    let launch = unsafe { advance::launch_on(&queue, items(1), 2, &mut card) };
    unsafe { result::graph::destroy(result::stream::end_capture(queue.stream().cu_stream())?) }?;
    assert_eq!((read, launch), (Err(Error::Capturing), Err(Error::Capturing)));
    queue.wait()
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn unequal_copies_and_exhausted_memory_are_errors() -> Result<(), Error> {
    let (queue, mut host) = (KERNELS.queue()?, GPU.pinned::<u32>(4)?);
    let (short, mut long) = (GPU.upload(&[1, 2])?, GPU.upload(&[3, 4, 5])?);
    assert_eq!(queue.write(&host, .., &mut long), Err(Error::Lengths { host: 4, card: 3 }));
    assert_eq!(queue.read(&long, &mut host, 3..), Err(Error::Lengths { host: 1, card: 3 }));
    assert_eq!(queue.copy(&short, &mut long), Err(Error::CopyLengths { from: 2, to: 3 }));
    assert_eq!(GPU.copy(&short, &mut long), Err(Error::CopyLengths { from: 2, to: 3 }));
    assert_eq!((GPU.download(&long)?, &host[..]), (vec![3, 4, 5], &[0; 4][..]));
    GPU.copy(&short, &mut long[1..])?;
    assert_eq!(GPU.download(&long)?, [3, 1, 2]);
    queue.read(&long[3..], &mut GPU.pinned(0)?, ..)?;
    assert_eq!(
        GPU.pinned::<u32>(usize::MAX).unwrap_err(),
        Error::OutOfPinnedMemory { bytes: usize::MAX }
    );
    queue.wait()
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn another_context_is_refused() -> Result<(), Error> {
    let (queue, mut ours) = (KERNELS.queue()?, GPU.zeroed::<u32>(1)?);
    let (card, mut handle) = (result::device::get(0)?, std::ptr::null_mut());
    // cudarc has the function that makes a context only for some versions of CUDA.
    let context = unsafe {
        let driver = libloading::Library::new("libcuda.so.1").unwrap();
        type Create =
            unsafe extern "C" fn(*mut sys::CUcontext, u32, sys::CUdevice) -> sys::CUresult;
        driver.get::<Create>("cuCtxCreate_v2").unwrap()(&raw mut handle, 0, card).result()?;
        CudaContext::from_raw_context(0, card, handle)?
    };
    let gpu = Gpu::from_context(context.clone())?;
    let mut theirs = gpu.upload(&[5u32])?;
    assert_eq!(queue.copy(&theirs, &mut ours), Err(Error::OtherCard));
    assert_eq!(KERNELS.queue_on(&context.default_stream()).unwrap_err(), Error::OtherCard);
    assert_eq!(
        unsafe { advance::launch_on(&queue, items(1), 2, &mut theirs) },
        Err(Error::OtherCard)
    );

    unsafe { advance::launch_on(&gpu.load(include_ptx!("kernels"))?, items(1), 2, &mut theirs)? };
    assert_eq!((gpu.download(&theirs)?, GPU.download(&ours)?), (vec![11], vec![0]));
    Ok(())
}
