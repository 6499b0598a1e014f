//! References and helpers for the conformance suites. None of it shares code with the library.
