//! `sin` and its siblings, which a kernel runs as vectors across its items, against plain calls.

use std::cell::RefCell;

use gentype::prelude::*;

/// A partial group and a partial vector, with huge angles among ordinary ones.
const ITEMS: usize = 300;

fn angles<T: GenFloat>() -> Vec<T> {
    let angle = |item: usize| if item % 37 == 5 { 7e21 } else { item as f64 * 0.37 - 40.0 };
    (0..ITEMS).map(|item| T::literal(angle(item))).collect()
}

#[kernel]
fn each_function<T: GenFloat + Primitive>(input: &[T], out: &mut [T; 5]) {
    let x = input[get_global_id(0)];
    let (sine, cosine) = sincos(x);
    *out = [sin(x), cos(x), tan(x), sine, cosine];
}

fn check_each_function<T: GenFloat + Primitive>() {
    let (input, mut out) = (angles::<T>(), vec![[T::ZERO; 5]; ITEMS]);
    each_function::launch(NdRange::new([ITEMS]), &input, &mut out).unwrap();
    for (x, found) in input.into_iter().zip(out) {
        let expected = [sin(x), cos(x), tan(x), sin(x), cos(x)];
        assert_eq!(format!("{found:?}"), format!("{expected:?}"), "of {x:?}");
    }
}

#[test]
fn every_type_gives_what_a_plain_call_does() {
    check_each_function::<f16>();
    check_each_function::<f32>();
    check_each_function::<f64>();
    check_each_function::<Float2>();
}

/// Defines a kernel and a plain function with one body, and compares them.
macro_rules! agree {
    ($($test:ident: |$x:ident, $n:ident, $out:ident| $body:block)*) => {$(
        #[test]
        fn $test() {
            #[kernel]
            fn cut(input: &[f32], $n: u32, $out: &mut f32) {
                let $x = input[get_global_id(0)];
                $body
            }

            fn plain($x: f32, $n: u32, $out: &mut f32) $body

            let (input, mut found, mut expected) = (angles(), [1.0; ITEMS], [1.0; ITEMS]);
            cut::launch(NdRange::new([ITEMS]), &input, 3, &mut found).unwrap();
            input.iter().zip(&mut expected).for_each(|(&x, out)| plain(x, 3, out));
            assert_eq!(found, expected);
        }
    )*};
}

agree! {
    in_branches_that_only_some_items_take: |x, n, out| {
        if x > 60.0 {
            return;
        }
        *out += if x.to_bits().is_multiple_of(n) { native_sin(x) } else { half_cos(x) * sin(n as f32) };
    }
    in_a_loop_of_one_length: |x, n, out| {
        let mut sum = 0.0;
        for k in 1..=n {
            sum += sin(x * k as f32) / cos(sin(sum));
        }
        *out = sum;
    }
    in_a_loop_of_many_lengths: |x, n, out| {
        let mut left = x.to_bits() % n;
        while left > 0 {
            *out += tan(x + *out);
            left -= 1;
        }
        *out *= cos(x);
    }
    beside_values_that_no_cut_could_keep: |x, n, out| {
        let first = sin(x);
        let mut terms = vec![first; n as usize];
        for term in &mut terms {
            *term = cos(*term);
        }
        terms.push(tan(x));
        *out = terms.iter().map(|&term| sin(term)).sum();
    }
    inside_a_guard_that_must_outlive_it: |x, n, out| {
        struct Finish<'a>(&'a RefCell<f32>);
        impl Drop for Finish<'_> {
            fn drop(&mut self) {
                *self.0.borrow_mut() *= 2.0;
            }
        }
        let total = RefCell::new(n as f32);
        {
            let _finish = Finish(&total);
            total.replace(sin(x));
        }
        *out = total.take();
    }
    with_a_function_of_the_same_name: |x, n, out| {
        mod own {
            pub fn sin(x: f32) -> u32 {
                x.to_bits()
            }
        }
        if x < 9.0 {
            *out = (own::sin(x) % n) as f32;
        }
    }
}

#[test]
fn the_items_reach_a_call_before_any_goes_on() {
    #[kernel]
    fn order(clock: Global<u32>, times: &mut [u32; 2], x: &mut f32) {
        times[0] = atomic_inc(clock);
        *x = sin(*x);
        times[1] = atomic_inc(clock);
    }

    let mut times = [[0; 2]; 2];
    order::launch(NdRange::new([2]), &mut [0], &mut times, &mut [0.0; 2]).unwrap();
    assert_eq!(times, [[0, 2], [1, 3]]);
}
