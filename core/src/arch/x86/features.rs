//! What an instruction set asks of the processor and the operating system.

/// Bits that must be set, in the order in which `detect` reads the registers.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Features {
    /// `cpuid` leaf 1, `ecx`.
    pub basic: u32,
    /// `cpuid` leaf 7, `ebx` and `edx`.
    pub structured: [u32; 2],
    /// `cpuid` leaf `0x8000_0001`, `ecx`.
    pub extended: u32,
    /// `XCR0`: the registers that the operating system saves.
    pub saved: u32,
}

impl Features {
    pub const NONE: Self = Self { basic: 0, structured: [0; 2], extended: 0, saved: 0 };
}
