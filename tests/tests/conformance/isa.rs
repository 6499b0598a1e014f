//! Choosing and capping the instruction set.

use std::process::Output;

use gentype::Isa;
use gentype_tests::check::this_program;

/// Runs one ignored test of this file in a process where nothing has been chosen yet.
fn alone(test: &str, variable: &str) -> Output {
    let mut command = this_program();
    command.args(["--ignored", "--exact", &format!("isa::{test}")]).env("GENTYPE_ISA", variable);
    let output = command.output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("1 passed"), "{output:?}");
    output
}

#[test]
#[ignore = "run by `a_cap_holds_only_before_the_first_use`"]
fn cap_first() {
    let lowest = Isa::available().next().unwrap();
    Isa::cap(lowest).unwrap();
    assert_eq!(std::thread::spawn(Isa::current).join().unwrap(), lowest);
    assert_eq!(Isa::cap(Isa::available().next_back().unwrap()), Ok(()));
    assert_eq!(Isa::current(), lowest);
}

#[test]
#[ignore = "run by `a_cap_holds_only_before_the_first_use`"]
fn cap_late() {
    let best = std::thread::spawn(Isa::current).join().unwrap();
    assert_eq!(Some(best), Isa::available().next_back());
    let lowest = Isa::available().next().unwrap();
    let refusal = Isa::cap(lowest).err();
    assert_eq!(refusal.map(|error| error.in_use), (best != lowest).then_some(best));
    assert_eq!(Isa::current(), best);
}

#[test]
fn a_cap_holds_only_before_the_first_use() {
    alone("cap_first", "");
    alone("cap_late", "");
}

#[test]
fn a_variable_that_rules_out_nothing_leaves_the_cap_to_the_program() {
    alone("cap_first", Isa::available().next_back().unwrap().name());
}

#[test]
fn an_unknown_name_in_the_environment_is_reported_and_ignored() {
    let warning = String::from_utf8(alone("cap_late", "sse9").stderr).unwrap();
    assert!(warning.starts_with("gentype: ignoring GENTYPE_ISA=sse9: unknown instruction set"));
}

#[test]
fn a_name_of_another_architecture_is_reported_and_ignored() {
    let name = if cfg!(target_arch = "aarch64") { "avx2" } else { "neon" };
    let warning = String::from_utf8(alone("cap_late", name).stderr).unwrap();
    let has_a_choice = Isa::available().any(|isa| isa != Isa::Portable);
    assert_eq!(warning.ends_with("it is for another architecture\n"), has_a_choice);
}

#[test]
fn names_round_trip() {
    assert!(Isa::available().all(|isa| isa.to_string().to_uppercase().parse() == Ok(isa)));
}

#[test]
#[cfg(target_arch = "x86_64")]
fn detection_agrees_with_the_standard_library() {
    use std::arch::is_x86_feature_detected as has;
    let simd = has!("avx2") && has!("fma") && has!("f16c");
    let bits = has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt");
    let wide = has!("avx512f") && has!("avx512bw") && has!("avx512cd") && has!("avx512dq");
    let (avx2, avx512) = (simd && bits, simd && bits && wide && has!("avx512vl"));
    let found =
        [Isa::Avx2, Isa::Avx512, Isa::Avx512Fp16].map(|isa| Isa::available().any(|it| it == isa));
    assert_eq!(found, [avx2, avx512, avx512 && has!("avx512fp16")]);
}

#[test]
#[cfg(target_arch = "aarch64")]
fn detection_agrees_with_the_standard_library() {
    let has_halves = std::arch::is_aarch64_feature_detected!("fp16");
    assert_eq!(
        Isa::available().next_back(),
        Some(if has_halves { Isa::NeonFp16 } else { Isa::Neon })
    );
    assert!(Isa::available().all(|isa| isa != Isa::Portable));
}
