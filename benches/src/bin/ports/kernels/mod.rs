//! One file for each row: the OpenCL C, its port, its ISPC twin and its data.
//!
//! A port follows the C statement for statement, as docs/porting.md tells a new user to write it.
//! Do not tune one: a slow row is the library's to mend.
//!
//! The GPU's benchmark builds these files too, and for PTX it leaves out the data.

mod bitonic;
mod convolution;
mod fourier;
mod histogram;
mod kmeans;
mod mandelbrot;
mod molecules;
mod nbody;
mod options;
mod pathfinder;
mod paths;
mod product;
mod search;
mod sparse;
mod stencil;

#[cfg(not(target_arch = "nvptx64"))]
use crate::{
    agreement::Agreement,
    launch::launch,
    port::{Buffers, Make, Port, Size},
    random::Random,
};

#[cfg(not(target_arch = "nvptx64"))]
pub const ALL: [(&str, Make); 15] = [
    ("options", options::port),
    ("fourier", fourier::port),
    ("paths", paths::port),
    ("stencil", stencil::port),
    ("sparse", sparse::port),
    ("histogram", histogram::port),
    ("bitonic", bitonic::port),
    ("product", product::port),
    ("mandelbrot", mandelbrot::port),
    ("nbody", nbody::port),
    ("kmeans", kmeans::port),
    ("molecules", molecules::port),
    ("search", search::port),
    ("convolution", convolution::port),
    ("pathfinder", pathfinder::port),
];
