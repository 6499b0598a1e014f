//! Compiles a port's ISPC twin while the benchmark runs, so that the build needs no `ispc`.

use std::collections::BTreeSet;
use std::fmt::{self, Display};
use std::io::ErrorKind;
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs, process};

use dlopen2::raw::Library;
use gentype::Isa;
use gentype_benches::opencl::Outcome;
use rayon::prelude::*;

use crate::port::{Launch, Port, Value};
use crate::side::{Memory, Side};

/// Enough parts of a range for each thread that uneven ones even out.
const PARTS: usize = 16;

pub struct Ispc {
    version: String,
    /// Our instruction set, at its own width and at one other.
    targets: [&'static str; 2],
    directory: PathBuf,
}

impl Ispc {
    pub fn find() -> Outcome<Option<Self>> {
        let version = match Command::new("ispc").arg("--version").output() {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            output => String::from_utf8(output?.stdout)?,
        };
        let number = version.split([' ', '\n']).find(|word| word.starts_with(char::is_numeric));
        let version = number.ok_or("`ispc --version` gave no version")?.to_owned();
        let targets = match Isa::current() {
            Isa::Avx512 | Isa::Avx512Fp16 => ["avx512skx-i32x16", "avx512skx-i32x8"],
            Isa::Avx2 => ["avx2-i32x8", "avx2-i32x16"],
            Isa::Neon | Isa::NeonFp16 => ["neon-i32x4", "neon-i32x8"],
            _ => ["sse2-i32x4", "sse2-i32x8"],
        };
        let directory = env::temp_dir().join(format!("gentype-ports-{}", process::id()));
        fs::create_dir(&directory)?;
        Ok(Some(Self { version, targets, directory }))
    }

    /// The port's twin for each target, if it has one.
    pub fn forms(&self, port: &Port) -> Outcome<Vec<Box<dyn Side>>> {
        let Some(source) = port.ispc else { return Ok(Vec::new()) };
        let entries = String::from_iter(BTreeSet::from_iter(port.launches.iter().map(entry)));
        fs::write(self.directory.join("twin.ispc"), source)?;
        fs::write(self.directory.join("entries.c"), format!("{PRELUDE}{entries}"))?;
        let mut forms = Vec::new();
        for target in self.targets {
            // The dynamic loader knows a library by its path, so each has its own.
            let file = format!("{}-{target}.so", port.launches[0].kernel);
            self.tool(&format!(
                "ispc -O3 --pic --wno-perf --target={target} twin.ispc -o twin.o -h twin.h"
            ))?;
            self.tool(&format!("cc -O2 -shared -fPIC entries.c twin.o -o {file}"))?;
            let library = Library::open(self.directory.join(file))?;
            let find = |launch: &Launch| {
                // SAFETY: `entry` gave the function this type, and the library is kept beside it.
                unsafe { library.symbol(&format!("enter_{}", launch.kernel)) }
            };
            let entries = port.launches.iter().map(find).collect::<Result<_, _>>()?;
            forms.push(Box::new(Form { target, entries, _library: library }) as _);
        }
        Ok(forms)
    }

    fn tool(&self, line: &str) -> Outcome<()> {
        let (program, arguments) = line.split_once(' ').expect("it has arguments");
        let status = Command::new(program)
            .args(arguments.split(' '))
            .current_dir(&self.directory)
            .status()?;
        if status.success() { Ok(()) } else { Err(format!("`{line}` failed").into()) }
    }
}

impl Display for Ispc {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}, the faster of {}", self.version, self.targets.join(" and "))
    }
}

impl Drop for Ispc {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.directory);
    }
}

const PRELUDE: &str = "#include \"twin.h\"\nunion slot { void *buffer; int whole; float real; };\n";

#[repr(C)]
union Slot {
    buffer: *mut u32,
    whole: i32,
    real: f32,
}

// SAFETY: a slot is only handed to the twins, whose threads share buffers as work-items do.
unsafe impl Sync for Slot {}

type Entry = unsafe extern "C" fn(first: i32, end: i32, arguments: *const Slot);

/// An [`Entry`] in C, which gives every twin one signature and has `cc` check the call.
fn entry(Launch { kernel, arguments, .. }: &Launch) -> String {
    let argument = |(index, value): (usize, &Value)| match value {
        Value::Buffer(_) => format!(", slots[{index}].buffer"),
        Value::Int(_) => format!(", slots[{index}].whole"),
        Value::Float(_) => format!(", slots[{index}].real"),
    };
    let call = format!(
        "{kernel}(first, end{})",
        String::from_iter(arguments.iter().enumerate().map(argument))
    );
    format!("void enter_{kernel}(int first, int end, const union slot *slots) {{ {call}; }}\n")
}

struct Form {
    target: &'static str,
    /// One for each launch.
    entries: Vec<Entry>,
    _library: Library,
}

impl Side for Form {
    fn name(&self) -> String {
        format!("ISPC for {}", self.target)
    }

    /// ISPC leaves its tasks to the host, so the twin runs on the threads that ours has.
    fn run(&self, port: &Port, memory: &mut Memory) -> Outcome<()> {
        let rows = *port.range().last().expect("a range has an axis");
        // A part of a single axis is a whole number of gangs.
        let multiple = if port.global.len() == 1 { 16 } else { 1 };
        let part = rows.div_ceil(PARTS * rayon::current_num_threads()).next_multiple_of(multiple);
        let starts = Vec::from_iter(memory.0.iter_mut().map(|buffer| buffer.as_mut_ptr()));
        let slot = |value: &Value| match *value {
            Value::Buffer(at) => Slot { buffer: starts[at] },
            Value::Int(whole) => Slot { whole },
            Value::Float(real) => Slot { real },
        };
        for (entry, launch) in self.entries.iter().zip(&port.launches) {
            let slots = Vec::from_iter(launch.arguments.iter().map(slot));
            (0..rows).into_par_iter().step_by(part).for_each(|first| {
                let end = rows.min(first + part);
                // SAFETY: the slots are those that the entry reads, and the twin indexes as ours
                // did, with bounds checked.
                unsafe { entry(first as i32, end as i32, slots.as_ptr()) };
            });
        }
        Ok(())
    }

    /// The clock runs within the pool, or each launch would pay for two threads to wake.
    fn seconds(&self, port: &Port, memory: &mut Memory) -> Outcome<f64> {
        let run = |memory: &mut Memory| self.run(port, memory).expect("it has run once");
        Ok(rayon::scope(|_| memory.best_time(port, run)))
    }
}
