//! Faulty kernels and their sound twins, each in OpenCL C too, for Oclgrind to judge.
//!
//! Each runs two groups of 64 items. `l` and `i` are the local and the global id, `t` is a local array
//! and `g` a buffer. `sound` picks the twin.

use std::process::Command;

use gentype::prelude::{CLK_GLOBAL_MEM_FENCE as G, CLK_LOCAL_MEM_FENCE as L, *};

const RANGE: NdRange<1> = NdRange::new([128]).local([64]);
const LENGTH: usize = 512;

struct Pair {
    name: &'static str,
    check: fn(&mut [i32], bool) -> Result<(), LaunchError>,
    opencl: &'static str,
}

macro_rules! pairs {
    (|$g:ident, $t:ident, $l:ident, $i:ident, $sound:ident| $($name:ident { $($body:tt)* } $opencl:literal)*) => {
        &[$({
            #[kernel]
            #[allow(unused_variables)]
            fn $name($g: Global<i32>, $sound: bool) {
                let $t = local![0i32; 64];
                let ($l, $i) = (get_local_id(0) as i32, get_global_id(0) as i32);
                $($body)*
            }
            Pair { name: stringify!($name), check: |buffer, sound| $name::check(RANGE, buffer, sound), opencl: $opencl }
        }),*]
    };
}

const PAIRS: &[Pair] = pairs! {
    |g, t, l, i, sound|

    neighbour_after_a_write {
        t[l] = 1; if sound { barrier(L); } g[i] = t[(l + 1) % 64];
    }
    "t[l] = 1; if (sound) barrier(L); g[i] = t[(l + 1) % 64];"

    write_after_a_neighbours_read {
        let x = t[63 - l]; if sound { barrier(L); } t[l] = x + 1;
    }
    "int x = t[63 - l]; if (sound) barrier(L); t[l] = x + 1;"

    one_item_tells_all {
        if l == 0 { t[0] = 5; } if sound { barrier(L); } g[i] = t[0];
    }
    "if (l == 0) t[0] = 5; if (sound) barrier(L); g[i] = t[0];"

    last_item_collects {
        t[l] = l; if sound { barrier(L); } if l == 63 { for k in 0..64 { g[i] += t[k]; } }
    }
    "t[l] = l; if (sound) barrier(L); if (l == 63) for (int k = 0; k < 64; k++) g[i] += t[k];"

    tree {
        t[l] = l; barrier(L); for s in [32, 16, 8, 4, 2, 1] { if l < s { t[l] += t[l + s];
        } if sound { barrier(L); } }
    }
    "t[l] = l; barrier(L); for (int s = 32; s; s /= 2) { if (l < s) t[l] += t[l + s];
     if (sound) barrier(L); }"

    scan_in_place {
        t[l] = l; for s in [1, 2, 4] { barrier(L); let x = if l >= s { t[l - s] } else { 0 };
        if sound { barrier(L); } t[l] += x; }
    }
    "t[l] = l; for (int s = 1; s < 8; s *= 2) { barrier(L); int x = l >= s ? t[l - s] : 0;
     if (sound) barrier(L); t[l] += x; }"

    tile_used_again {
        for k in 0..2 { t[l] = k + l; barrier(L); g[i] += t[l ^ 1]; if sound { barrier(L); } }
    }
    "for (int k = 0; k < 2; k++) { t[l] = k + l; barrier(L); g[i] += t[l ^ 1];
     if (sound) barrier(L); }"

    two_writes {
        t[l] = l; if sound { barrier(L); } t[63 - l] = 100 + l;
    }
    "t[l] = l; if (sound) barrier(L); t[63 - l] = 100 + l;"

    global_flag_for_local_memory {
        t[l] = l; barrier(if sound { L } else { G }); g[i] = t[l ^ 1];
    }
    "t[l] = l; barrier(sound ? L : G); g[i] = t[l ^ 1];"

    local_flag_for_global_memory {
        g[i] = l; barrier(if sound { G } else { L }); g[128 + i] = g[i ^ 1];
    }
    "g[i] = l; barrier(sound ? G : L); g[128 + i] = g[i ^ 1];"

    neighbour_in_another_group {
        g[i] = l; barrier(G); g[128 + i] = g[i ^ if sound { 1 } else { 64 }];
    }
    "g[i] = l; barrier(G); g[128 + i] = g[i ^ (sound ? 1 : 64)];"

    groups_write_one_place {
        if l == 0 { g[if sound { i } else { 0 }] = i + 1; }
    }
    "if (l == 0) g[sound ? i : 0] = i + 1;"

    stencil_in_place {
        g[if sound { 256 + i } else { i }] = g[i] + g[i + 1] + 1;
    }
    "g[sound ? 256 + i : i] = g[i] + g[i + 1] + 1;"

    global_counter {
        if sound { atomic_inc(g); } else { g[0] += 1; }
    }
    "if (sound) atomic_inc(g); else g[0] += 1;"

    local_histogram {
        if sound { atomic_inc(&t[l % 4]); } else { t[l % 4] += 1; }
    }
    "if (sound) atomic_inc(&t[l % 4]); else t[l % 4] += 1;"

    read_after_atomics {
        atomic_add(t, l); if sound { barrier(L); } g[i] = t[0];
    }
    "atomic_add(t, l); if (sound) barrier(L); g[i] = t[0];"

    atomics_after_a_clearing {
        t[l] = 0; if sound { barrier(L); } atomic_inc(&t[(l + 1) % 64]);
    }
    "t[l] = 0; if (sound) barrier(L); atomic_inc(&t[(l + 1) % 64]);"

    read_of_a_global_counter {
        atomic_inc(g); barrier(G); g[1 + i] = if sound { atomic_add(g, 0) } else { g[0] };
    }
    "atomic_inc(g); barrier(G); g[1 + i] = sound ? atomic_add(g, 0) : g[0];"

    vectors_that_overlap {
        vstore2(Int2::splat(i), 0, g.at(get_global_id(0) * if sound { 2 } else { 1 }));
    }
    "vstore2((int2)(i), 0, g + i * (sound ? 2 : 1));"

    lanes_of_one_element {
        let v = local![Int4::ZERO; 1]; if l == 0 { v[0].x = 1;
        } if l == 1 { if sound { v[0].y = 2; } else { v[0].x = 2; } } barrier(L); g[i] = v[0].x;
    }
    "local int4 v[1]; local int *p = (local int *)v; if (l == 0) p[0] = 1;
     if (l == 1) { if (sound) p[1] = 2; else p[0] = 2; } barrier(L); g[i] = v[0].x;"

    copy_out_after_writes {
        t[l] = l; if sound { barrier(L);
        } wait_group_events([async_work_group_copy(&g[i - l], t, 64, Event::NONE)]);
    }
    "t[l] = l; if (sound) barrier(L); event_t e = async_work_group_copy(g + i - l, t, 64, 0);
     wait_group_events(1, &e);"

    copies_of_two_groups_overlap {
        t[l] = i; barrier(L);
        wait_group_events([async_work_group_copy(&g[(i - l) / if sound { 1 } else { 2 }], t, 64, Event::NONE)]);
    }
    "t[l] = i; barrier(L);
     event_t e = async_work_group_copy(g + (i - l) / (sound ? 1 : 2), t, 64, 0);
     wait_group_events(1, &e);"

    read_before_the_wait {
        let e = async_work_group_copy(t, g, 64, Event::NONE); if !sound { g[128 + i] = t[l];
        } wait_group_events([e]); g[256 + i] = t[l];
    }
    "event_t e = async_work_group_copy(t, g, 64, 0); if (!sound) g[128 + i] = t[l];
     wait_group_events(1, &e); g[256 + i] = t[l];"

    write_to_the_source_of_a_copy {
        let e = async_work_group_copy(&g[i - l], t, 64, Event::NONE); barrier(L);
        if !sound { t[l] = 1; } wait_group_events([e]);
    }
    "event_t e = async_work_group_copy(g + i - l, t, 64, 0); barrier(L); if (!sound) t[l] = 1;
     wait_group_events(1, &e);"

    copy_with_no_wait {
        let e = async_work_group_strided_copy(t, g, 64, 2, Event::NONE);
        if sound { wait_group_events([e]); }
    }
    "event_t e = async_work_group_strided_copy(t, g, 64, 2, 0);
     if (sound) wait_group_events(1, &e);"

    barrier_in_a_branch {
        if sound || l < 32 { barrier(L); } g[i] = l;
    }
    "if (sound || l < 32) barrier(L); g[i] = l;"
};

#[test]
fn each_fault_is_found_and_no_twin_is_blamed() {
    for Pair { name, check, .. } in PAIRS {
        assert_eq!(check(&mut [0; LENGTH], true), Ok(()), "{name}");
        assert!(check(&mut [0; LENGTH], false).is_err(), "{name}");
    }
}

/// What Oclgrind complains of. It starts the local array with zeros, as `local!` does.
fn complaints(body: &str, sound: bool) -> String {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR"));
    let source = format!(
        "#define L CLK_LOCAL_MEM_FENCE\n#define G CLK_GLOBAL_MEM_FENCE\n\
         kernel void pair(global int *g, int sound) {{
             local int t[64];
             int l = get_local_id(0), i = get_global_id(0);
             t[l] = 0;
             barrier(L);
             {body}
         }}"
    );
    let launch = format!(
        "pair.cl\npair\n128 1 1\n64 1 1\n<size={} fill=0>\n<size=4 fill={}>\n",
        4 * LENGTH,
        u8::from(sound)
    );
    std::fs::write(folder.join("pair.cl"), source).unwrap();
    std::fs::write(folder.join("pair.sim"), launch).unwrap();
    let output = Command::new("oclgrind-kernel")
        .args(["--data-races", "--uniform-writes", "pair.sim"])
        .current_dir(folder)
        .output();
    let output = output.expect("`oclgrind-kernel` is on the PATH");
    let text = String::from_utf8_lossy(&output.stderr).into_owned();
    assert!(output.status.success(), "{text}");
    text
}

/// So the test above shows that `check` finds all that Oclgrind does, and blames nothing that is sound.
#[test]
#[ignore = "needs Oclgrind"]
fn oclgrind_agrees() {
    let mut missed = Vec::new();
    for Pair { name, opencl, .. } in PAIRS {
        assert_eq!(complaints(opencl, true), "", "{name}");
        missed.extend(complaints(opencl, false).is_empty().then_some(*name));
    }
    println!(
        "Oclgrind finds {} of {} faults, and misses {missed:?}",
        PAIRS.len() - missed.len(),
        PAIRS.len()
    );
    assert!(PAIRS.len() - missed.len() >= 20);
}
