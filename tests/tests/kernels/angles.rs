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
    beside_values_that_no_strip_could_hold: |x, n, out| {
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
    beside_places_that_are_borrowed: |x, n, out| {
        #[derive(Clone, Copy)]
        struct Walker(f32);
        impl Walker {
            fn step(&mut self, by: f32) {
                self.0 += by;
            }
        }
        struct Total(f32);
        impl Total {
            const ZERO: Self = Self(0.0);
        }
        const START: [Walker; 1] = [Walker(1.0)];
        let mut walkers = START;
        walkers[0].step(sin(x));
        let scaled = (x + n as f32) * cos(x);
        let mut total = Total::ZERO;
        total.0 += tan(scaled);
        *out = total.0 + walkers[0].0;
    }
    in_branches_that_give_no_value_or_another_type: |x, n, out| {
        let weights: &[f32] = if x > 0.0 {
            *out = sin(x);
            &[1.0]
        } else {
            &[1.0, 2.0]
        };
        *out += weights[n as usize % weights.len()];
    }
    with_a_function_of_the_same_name: |x, n, out| {
        fn sin(x: f32) -> u32 {
            x.to_bits()
        }
        if x < 9.0 {
            *out = (sin(x) % n) as f32;
        }
    }
}

#[test]
fn no_item_waits_for_a_lock_around_a_call() {
    #[kernel]
    fn locked(lock: Global<u32>, sum: Global<f32>) {
        assert_eq!(atomic_xchg(lock, 1), 0);
        sum[0] += cos(0.0f32);
        atomic_store(lock, 0);
    }

    let mut sum = [0.0];
    locked::launch(NdRange::new([4]), &mut [0], &mut sum).unwrap();
    assert_eq!(sum, [4.0]);
}

#[test]
fn nor_for_one_that_a_function_takes() {
    fn acquire(lock: Global<u32>) {
        assert_eq!(atomic_xchg(lock, 1), 0);
    }

    #[kernel]
    fn locked(lock: Global<u32>, total: Global<f32>) {
        let first = lock.at(0);
        acquire(first);
        let mut sum: f32 = total[0];
        for _ in 0..2 {
            sum += sqrt(4.0f32);
        }
        total[0] = sum;
        atomic_store(lock, 0);
    }

    let mut total = [0.0];
    locked::launch(NdRange::new([4]), &mut [0], &mut total).unwrap();
    assert_eq!(total, [16.0]);
}

#[test]
fn a_constant_need_not_be_copy() {
    const EMPTY: Vec<f32> = Vec::new();

    #[kernel]
    fn gather(out: &mut f32) {
        let mut roots = EMPTY;
        for _ in 0..2 {
            *out = sqrt(*out) + sin(0.0f32);
            roots.push(*out);
        }
        *out = roots.iter().sum();
    }

    let mut out = [16.0];
    gather::launch(NdRange::new([1]), &mut out).unwrap();
    assert_eq!(out, [6.0]);
}
