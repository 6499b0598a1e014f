//! The errors that misuse gives. After a deliberate change, rewrite the snapshots with
//! `TRYBUILD=overwrite cargo test --test ui`, and read the difference.

#[test]
fn each_mistake_gives_one_error() {
    trybuild::TestCases::new().compile_fail("tests/ui/*.rs");
}
