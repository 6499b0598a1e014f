//! Rust keeps its meaning across a cut.

#![forbid(unsafe_code)]

use gentype::prelude::*;

/// A test that runs a body in a group of four. It is a kernel from a macro, inside a function.
macro_rules! gives {
    ($($test:ident: |$lid:ident, $out:ident| $body:block => $expected:expr;)*) => {$(
        #[test]
        fn $test() {
            #[kernel]
            fn body($out: &mut usize) {
                // Spelled like the caller's variable, but another one.
                let (lid, $lid) = (100, get_local_id(0));
                $body
                assert_eq!(lid, 100);
            }

            let mut out = [0; 4];
            body::launch(NdRange::new([4]), &mut out).unwrap();
            assert_eq!(out, $expected);
        }
    )*};
}

#[derive(Clone, Copy, Default)]
struct Span {
    start: usize,
    end: usize,
}

impl Span {
    fn clamp(&mut self, end: usize) {
        self.end = self.end.min(end);
    }

    fn advance(&mut self) -> usize {
        self.start += 1;
        self.start
    }
}

gives! {
    shadowing: |lid, out| {
        let mut x = lid;
        {
            let x = x * 10;
            barrier(CLK_LOCAL_MEM_FENCE);
            *out = x;
        }
        x += 1;
        let x = x as u8;
        barrier(CLK_LOCAL_MEM_FENCE);
        *out += usize::from(x);
    } => [1, 12, 23, 34];

    patterns: |lid, out| {
        let (Span { start, mut end }, [first, rest @ ..]) = (Span { start: lid, end: 1 }, [5, lid, 7]);
        let Some(total @ 1..) = work_group_reduce_add(start).checked_sub(1) else { return };
        if let (0, step) | (2, step) = (lid & 4, lid) {
            barrier(CLK_LOCAL_MEM_FENCE);
            end += step;
        }
        *out = total * 100 + end * 10 + first + rest[0];
    } => [515, 526, 537, 548];

    a_guard_chooses_among_alternatives: |lid, out| {
        match (1, 2) {
            (x, _) | (_, x) if x % 2 == lid % 2 => *out = work_group_reduce_add(0) + x,
            _ => {}
        }
    } => [2, 1, 2, 1];

    format_strings_capture: |lid, out| {
        let (value, width) = (lid * 5, lid);
        barrier(CLK_LOCAL_MEM_FENCE);
        *out = format!("{value:width$}{}", work_group_reduce_max(value)).len();
    } => [3, 3, 4, 5];

    operands_are_evaluated_in_order: |lid, out| {
        let mut span = Span { start: lid, end: 0 };
        *out = span.start * 100 + work_group_reduce_add(span.advance()) + span.advance() * 1000;
    } => [2010, 3110, 4210, 5310];

    a_skipped_operand_is_no_barrier: |lid, out| {
        *out = usize::from(lid < 9 || work_group_all(false)) + usize::from(lid > 9 && work_group_any(true));
    } => [1; 4];

    loops_and_blocks_have_values: |lid, out| {
        let mut x = lid;
        let turns = 'search: {
            for turn in 0.. {
                if work_group_all(x > 4) {
                    break 'search turn;
                }
                x += 2;
            }
            0
        };
        *out = turns + loop {
            x += work_group_reduce_min(x);
            if work_group_any(x > 20) {
                break x;
            }
        };
    } => [27, 28, 29, 30];

    a_method_named_like_a_pure_one_changes_its_receiver: |lid, out| {
        let mut span = Span { start: 0, end: 2 };
        barrier(CLK_LOCAL_MEM_FENCE);
        span.clamp(lid);
        barrier(CLK_LOCAL_MEM_FENCE);
        *out = span.end;
    } => [0, 1, 2, 2];

    guards_follow_one_another: |lid, out| {
        let low = get_local_size(0).min(1);
        barrier(CLK_LOCAL_MEM_FENCE);
        if lid < low {
            *out += 1;
        }
        let (high, own) = (get_local_size(0).min(3), lid ^ 1);
        barrier(CLK_LOCAL_MEM_FENCE);
        if lid < high {
            *out += 10;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        if lid < own {
            *out += 100;
        }
    } => [111, 10, 110, 0];
}

#[test]
fn a_field_is_read_before_a_later_call_changes_it() {
    #[kernel]
    fn both(span: &mut Span) {
        span.end = span.start + work_group_reduce_add(Span::advance(span));
    }

    let mut spans = [Span::default(); 2];
    both::launch(NdRange::new([2]), &mut spans).unwrap();
    assert_eq!(spans.map(|span| span.end), [2, 2]);
}

#[test]
fn a_users_names_keep_their_meaning() {
    fn atomic_sum_explicit(a: u32, b: u32, c: u32, d: u32) -> u32 {
        a + b + c + d
    }

    #[kernel]
    fn lookalikes(input: &[u32], out: &mut u32) {
        let get_local_id = |_: u32| 3usize;
        *out = atomic_sum_explicit(input[get_local_id(0)], 10, 20, 30);
    }

    let mut out = [0; 2];
    lookalikes::launch(NdRange::new([2]), &[1, 2, 3, 4], &mut out).unwrap();
    assert_eq!(out, [64; 2]);
}
