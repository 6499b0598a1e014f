//! Measures launches by the card's own clock.

use std::time::Duration;

use cudarc::driver::result::{event, stream};
use cudarc::driver::sys::{CUevent, CUevent_flags};

use crate::Error;

/// Its card must have been entered for every call, and for the drop.
pub struct Timer {
    start: Event,
    end: Event,
    pub total: Duration,
}

struct Event(CUevent);

// SAFETY: any thread may use the driver's handles.
unsafe impl Send for Event {}

impl Timer {
    pub fn new() -> Result<Self, Error> {
        let event =
            || event::create(CUevent_flags::CU_EVENT_DEFAULT).map(Event).map_err(Error::driver);
        Ok(Self { start: event()?, end: event()?, total: Duration::ZERO })
    }

    /// Waits for what `start` gives the card to do, and adds the time that it takes.
    pub fn run(&mut self, start: impl FnOnce() -> Result<(), Error>) -> Result<(), Error> {
        // SAFETY: the event is live.
        unsafe { event::record(self.start.0, stream::null()) }.map_err(Error::driver)?;
        start()?;
        // SAFETY: both events are live, and have happened by the time that they are compared.
        let milliseconds = unsafe {
            let recorded = event::record(self.end.0, stream::null());
            // Whatever has failed, the work must end before its buffers are given back.
            let finished = stream::synchronize(stream::null());
            finished.and(recorded).and_then(|()| event::elapsed(self.start.0, self.end.0))
        };
        let seconds = f64::from(milliseconds.map_err(Error::driver)?) / 1e3;
        self.total += Duration::try_from_secs_f64(seconds).unwrap_or_default();
        Ok(())
    }
}

impl Drop for Event {
    fn drop(&mut self) {
        // SAFETY: this owns the event.
        let _ = unsafe { event::destroy(self.0) };
    }
}
