//! Memory on the card.

use gentype::prelude::*;
use gentype_gpu::{Error, Gpu};
use gentype_gpu_test_kernels::ranges::number;
use gentype_gpu_tests::{GPU, KERNELS};

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn parts_of_a_buffer_are_written_and_launched_on() -> Result<(), Error> {
    let mut buffer = GPU.zeroed::<usize>(8)?;
    let (front, back) = buffer.split_at_mut(3);
    GPU.write(&[7, 8], &mut front[1..])?;
    // SAFETY: the kernel has no barrier and no local memory.
    unsafe { number::launch_on(&*KERNELS, NdRange::new([3]).offset([4]), &mut back[1..=3])? };
    assert_eq!(GPU.download(&buffer)?, [0, 7, 8, 0, 4, 5, 6, 0]);
    assert_eq!(GPU.download(&buffer[8..])?, []);
    assert_eq!(GPU.download(&GPU.upload::<u8>(&[])?)?, []);
    assert!(KERNELS.busy_time() > std::time::Duration::ZERO);
    Ok(())
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
#[should_panic = "out of range"]
fn a_range_past_the_end_panics() {
    let _ = &GPU.zeroed::<u8>(4).unwrap()[2..5];
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn unequal_transfers_write_nothing() -> Result<(), Error> {
    let (mut buffer, mut host) = (GPU.upload(&[1, 2, 3])?, [9; 2]);
    assert_eq!(GPU.write(&host, &mut buffer), Err(Error::Lengths { host: 2, card: 3 }));
    assert_eq!(GPU.read(&buffer, &mut host), Err(Error::Lengths { host: 2, card: 3 }));
    assert_eq!((GPU.download(&buffer)?, host), (vec![1, 2, 3], [9; 2]));
    Ok(())
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn exhausted_memory_is_an_error() {
    for length in [1 << 42, usize::MAX] {
        let error = GPU.zeroed::<f32>(length).unwrap_err();
        assert!(matches!(error, Error::OutOfMemory { bytes, free } if bytes > free), "{error}");
    }
    assert_eq!(GPU.zeroed::<f32>(1).unwrap().len(), 1);
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn a_missing_card_and_bad_text_are_errors() {
    assert!(matches!(Gpu::with_index(999), Err(Error::NoCard { index: 999, count: 1.. })));
    for text in ["", "nonsense", "\x7fELF", "a\0b"] {
        assert!(matches!(GPU.load(text), Err(Error::InvalidPtx { .. })), "{:?}", GPU.load(text));
    }
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn threads_share_a_module() {
    let work = |first| {
        let mut out = GPU.zeroed(2).unwrap();
        // SAFETY: the kernel has no barrier and no local memory.
        unsafe { number::launch_on(&*KERNELS, NdRange::new([2]).offset([first]), &mut out) }
            .unwrap();
        assert_eq!(GPU.download(&out).unwrap(), [first, first + 1]);
    };
    std::thread::scope(|scope| (0..8).for_each(|first| drop(scope.spawn(move || work(first)))));
}
