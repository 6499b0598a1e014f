//! What runs a port, and the memory that it runs on.

use gentype_benches::data::Buffer;
use gentype_benches::opencl::Outcome;
use gentype_benches::timing::{best_of, timed};

use crate::port::{Port, Role};

/// Where pages lie changes a stream's speed by a fifth, so all sides work on the same ones.
pub struct Memory(pub Vec<Buffer<u32>>);

impl Memory {
    pub fn new(port: &Port) -> Self {
        Self(port.buffers.0.iter().map(|(_, words)| Buffer::zeroed(words.len())).collect())
    }

    /// Puts back the first contents of the buffers that have one of these roles.
    pub fn restore(&mut self, port: &Port, roles: &[Role]) {
        for (buffer, (role, words)) in self.0.iter_mut().zip(&port.buffers.0) {
            if roles.contains(role) {
                buffer.copy_from_slice(words);
            }
        }
    }

    /// The best time of `run`, for a side that works on this memory directly.
    pub fn best_time(&mut self, port: &Port, run: impl Fn(&mut Self)) -> f64 {
        best_of(|| {
            self.restore(port, &[Role::Updated]);
            timed(|| run(self))
        })
    }
}

/// Ours, or one form of a peer.
pub trait Side {
    fn name(&self) -> String;

    /// Makes all the port's launches once.
    fn run(&self, port: &Port, memory: &mut Memory) -> Outcome<()>;

    /// The best time for all the port's launches.
    fn seconds(&self, port: &Port, memory: &mut Memory) -> Outcome<f64> {
        Ok(memory.best_time(port, |memory| self.run(port, memory).expect("it has run once")))
    }

    /// The buffers that one run writes.
    fn results(&self, port: &Port, memory: &mut Memory) -> Outcome<Vec<Vec<u32>>> {
        memory.restore(port, &[Role::Input, Role::Output, Role::Updated]);
        self.run(port, memory)?;
        let buffers = memory.0.iter().zip(&port.buffers.0);
        let written = buffers.filter(|(_, (role, _))| *role != Role::Input);
        Ok(written.map(|(buffer, _)| buffer.to_vec()).collect())
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Ours {
    Launch,
    Check,
}

impl Side for Ours {
    fn name(&self) -> String {
        "ours".to_owned()
    }

    fn run(&self, port: &Port, memory: &mut Memory) -> Outcome<()> {
        let grid = port.grid();
        for launch in &port.launches {
            let mut buffers = Vec::from_iter(memory.0.iter_mut().map(|buffer| &mut buffer[..]));
            (launch.ours)(*self, grid, &mut buffers)?;
        }
        Ok(())
    }
}
