//! Makes the twins: each port's OpenCL C, in CUDA's words.

/// Macros cannot do these, since CUDA's own headers use the same words.
const SPELLINGS: [(&str, &str); 8] = [
    ("kernel void", "extern \"C\" __global__ void"),
    ("global ", ""),
    ("local ", "__shared__ "),
    ("restrict", "__restrict__"),
    ("\nfloat ", "\n__device__ float "),
    ("(float3)(", "float3_of("),
    ("(float4)(", "float4_of("),
    (".xyz", " * XYZ()"),
];

pub fn translate<'a>(programs: impl Iterator<Item = &'a str>) -> String {
    let lines = programs.flat_map(str::lines).filter(|line| !line.starts_with("__attribute__"));
    let opencl = Vec::from_iter(lines).join("\n");
    let cuda = SPELLINGS.iter().fold(opencl, |text, (old, new)| text.replace(old, new));
    include_str!("opencl.cuh").to_owned() + &cuda
}
