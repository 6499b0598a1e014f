//! Measures launches by the card's own clock.

use std::time::Duration;

use cudarc::driver::result::{event, stream};
use cudarc::driver::sys::{CUevent, CUevent_flags, CUstream};

use crate::{Error, driver};

/// A point in a stream's work. Its context must have been entered to make it, and must outlive it.
pub struct Event(CUevent);

// SAFETY: any thread may use the driver's handles.
unsafe impl Send for Event {}

impl Event {
    /// One that keeps no time, which makes it cheaper.
    pub fn untimed() -> Result<Self, Error> {
        Ok(Self(event::create(CUevent_flags::CU_EVENT_DISABLE_TIMING)?))
    }

    fn timed() -> Result<Self, Error> {
        Ok(Self(event::create(CUevent_flags::CU_EVENT_DEFAULT)?))
    }

    /// # Safety
    ///
    /// The stream must be live.
    pub unsafe fn record(&self, stream: CUstream) -> Result<(), Error> {
        // SAFETY: the event is live too.
        Ok(unsafe { event::record(self.0, stream) }?)
    }

    pub fn has_happened(&self) -> bool {
        // SAFETY: the event is live.
        unsafe { event::query(self.0) }.is_ok()
    }

    pub fn wait(&self) -> Result<(), Error> {
        // SAFETY: the event is live.
        Ok(unsafe { event::synchronize(self.0) }?)
    }
}

impl Drop for Event {
    fn drop(&mut self) {
        // SAFETY: this owns the event.
        let _ = unsafe { event::destroy(self.0) };
    }
}

/// Its context must have been entered for every call.
pub struct Timer {
    start: Event,
    end: Event,
    pub total: Duration,
}

impl Timer {
    pub fn new() -> Result<Self, Error> {
        Ok(Self { start: Event::timed()?, end: Event::timed()?, total: Duration::ZERO })
    }

    /// Waits for what `start` puts on the default stream, and adds the time that it takes.
    pub fn run(&mut self, start: impl FnOnce() -> Result<(), Error>) -> Result<(), Error> {
        // SAFETY: the default stream is always live, and so are the events.
        let milliseconds = unsafe {
            self.start.record(stream::null())?;
            start()?;
            let recorded = self.end.record(stream::null());
            // Whatever has failed, the work must end before its buffers are given back.
            stream::synchronize(stream::null())?;
            recorded?;
            driver::milliseconds_between(self.start.0, self.end.0)?
        };
        let seconds = f64::from(milliseconds) / 1e3;
        self.total += Duration::try_from_secs_f64(seconds).unwrap_or_default();
        Ok(())
    }
}
