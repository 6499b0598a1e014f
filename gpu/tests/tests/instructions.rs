//! The PTX has the instructions that it should.

use gentype_gpu::include_ptx;

const TESTS: &str = include_ptx!("kernels");
const DIGESTS: &str = include_ptx!("digests");

/// The text of the entries whose names start with `kernel`.
fn entries(ptx: &str, kernel: &str) -> String {
    let entries = ptx.split(".entry ").filter(|entry| entry.starts_with(kernel));
    entries.filter_map(|entry| entry.split("\n}").next()).collect()
}

#[track_caller]
fn assert_has(code: &str, instructions: &str) {
    let missing = Vec::from_iter(instructions.split(' ').filter(|name| !code.contains(name)));
    assert!(missing.is_empty(), "missing: {missing:?}");
}

#[test]
fn the_mode_is_in_the_instruction() {
    for mode in ["rn", "rz", "rp", "rm"] {
        for float in ["f32", "f64"] {
            for operation in ["add", "sub", "mul", "div", "sqrt", "fma"] {
                assert_has(DIGESTS, &format!("{operation}.{mode}.{float}"));
            }
            assert_has(
                DIGESTS,
                &format!("cvt.{mode}.f16.{float} cvt.{mode}i.s64.{float} cvt.{mode}.{float}.u64"),
            );
        }
    }
}

#[test]
fn nothing_is_approximate_or_left_for_the_assembler_to_fuse() {
    for loose in [".approx", ".ftz", "div.full", "mul.f32", "mul.f64", "mul.f16"] {
        assert!(!TESTS.contains(loose) && !DIGESTS.contains(loose), "{loose}");
    }
}

#[test]
fn halves_go_in_pairs_and_a_third_alone() {
    assert_has(&entries(TESTS, "generated"), "fma.rn.f16x2 mul.rn.f16x2");
    assert!(entries(TESTS, "generated").contains("fma.rn.f16 "));
}

#[test]
fn groups_use_the_hardware() {
    assert_has(
        &entries(TESTS, "float_sums"),
        "shfl.sync.bfly shfl.sync.up barrier.sync ld.shared st.shared",
    );
    assert_has(&entries(TESTS, "integers"), "redux.sync.add redux.sync.min");
    assert_has(
        &entries(TESTS, "atomics"),
        "atom.shared.add atom.global.max fence.acq_rel.cta fence.sc.gpu",
    );
    assert_has(&entries(DIGESTS, "copies"), "cp.async.ca cp.async.cg cp.async.wait_all");
}

#[test]
fn only_a_kernel_with_non_uniform_functions_takes_turns() {
    assert_has(&entries(TESTS, "ballots"), "vote.sync.ballot shfl.sync.idx redux.sync.min.u32");
    assert_has(&entries(TESTS, "active_bits"), "redux.sync.xor");
    assert_has(&entries(TESTS, "paths"), "redux.sync.min.u32");
    assert!(!entries(TESTS, "float_sums").contains("redux"));
}

#[test]
fn a_barrier_has_the_fence_of_its_scope() {
    assert_has(&entries(TESTS, "last_group"), "fence.acq_rel.gpu");
    assert_has(&entries(TESTS, "scoped_to_the_group"), "fence.acq_rel.cta");
    assert!(!entries(TESTS, "scoped_to_the_group").contains("fence.acq_rel.gpu"));
    assert!(!entries(TESTS, "guarded").contains("fence"));
}

/// A warp may be split between two copies of a barrier, which the aligned form does not allow.
#[test]
fn no_barrier_is_aligned() {
    assert!(!TESTS.contains("bar.sync") && !TESTS.contains(".aligned"));
}
