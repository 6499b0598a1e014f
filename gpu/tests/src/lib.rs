//! What the tests that need a card share.

use std::fmt::Debug;
use std::sync::LazyLock;

use gentype::kernel::Element;
use gentype_gpu::{Buffer, Gpu, Module, include_ptx};

/// The first card. Without one, a test that uses it fails.
pub static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::new().unwrap());

/// The kernels of `gentype-gpu-test-kernels`.
pub static KERNELS: LazyLock<Module> = LazyLock::new(|| GPU.load(include_ptx!("kernels")).unwrap());

/// The kernels of `gentype-gpu-digests` and `gentype-digest`.
pub static DIGESTS: LazyLock<Module> = LazyLock::new(|| {
    // They call each function through a pointer.
    GPU.set_stack_bytes(16 << 10).unwrap();
    GPU.load(include_ptx!("digests")).unwrap()
});

/// Elements of seeded bits.
pub fn noise<T: Element>(length: usize) -> Vec<T> {
    let mut state = length as u64;
    let mut byte = || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 56) as u8
    };
    let bytes: Vec<_> = (0..length * size_of::<T>()).map(|_| byte()).collect();
    // SAFETY: any bits are an element.
    bytes
        .chunks(size_of::<T>())
        .map(|bits| unsafe { bits.as_ptr().cast::<T>().read_unaligned() })
        .collect()
}

/// Panics unless the two have the same bits.
#[track_caller]
pub fn assert_same_bits<T: Element + Debug>(on_gpu: &Buffer<T>, on_cpu: &[T], case: impl Debug) {
    let on_gpu = GPU.download(on_gpu).unwrap();
    // SAFETY: an element has no padding.
    let bytes = |value: &T| unsafe {
        std::slice::from_raw_parts((&raw const *value).cast::<u8>(), size_of::<T>())
    };
    assert_eq!(on_gpu.len(), on_cpu.len());
    for (index, (gpu, cpu)) in on_gpu.iter().zip(on_cpu).enumerate() {
        assert!(bytes(gpu) == bytes(cpu), "{case:?}, element {index}:\nGPU {gpu:?}\nCPU {cpu:?}");
    }
}

/// Runs a kernel on the CPU and then on the card, which must agree. The kernel's parameters are the
/// values, the buffers that it reads and those that it writes, which keep the results.
#[macro_export]
macro_rules! on_both {
    ($kernel:ident $(::<$size:literal>)?, $range:expr $(, $value:expr)*; $($input:ident),*; $($out:ident),*) => {{
        let (range, uploaded) = ($range, ($($crate::GPU.upload(&$out).unwrap(),)*));
        $kernel::launch $(::<$size>)? (range, $($value,)* $(&$input,)* $(&mut $out),*).unwrap();
        let check = |results: &[&dyn std::any::Any]| {
            let mut results = results.iter();
            $($crate::assert_same_bits(results.next().unwrap().downcast_ref().unwrap(), &$out, range);)*
        };
        $(let $input = $crate::GPU.upload(&$input).unwrap();)*
        let (module, ($(mut $out,)*)) = (&*$crate::KERNELS, uploaded);
        // SAFETY: the CPU has found no divergence, and the tests' kernels do not race.
        unsafe { $kernel::launch_on $(::<$size, _>)? (module, range, $($value,)* $(&$input,)* $(&mut $out),*) }.unwrap();
        check(&[$(&$out),*]);
    }};
}

/// Compiles the Rust blocks of the manual's page on GPUs.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/gpu.md")]
struct Manual;
