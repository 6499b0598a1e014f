//! `#[dispatch]` leaves the meaning of any function as it was.

use std::cell::RefCell;
use std::fmt::Debug;
use std::num::ParseIntError;
use std::pin::Pin;
use std::rc::Rc;

use gentype::prelude::*;

#[test]
fn generic_and_nested_functions() {
    #[dispatch]
    fn dot<V: GenFloat, const N: usize>(a: [V; N], b: &[V]) -> V {
        a.into_iter().zip(b).fold(V::literal(0), |sum, (a, &b)| fma(a, b, sum))
    }
    #[dispatch]
    fn outer(depth: u32) -> (Float8, Isa) {
        if depth > 0 {
            return outer(depth - 1);
        }
        (dot([Float8::ONE; 2], &[Float8::splat(2.0); 2]), Isa::current())
    }
    assert_eq!(outer(2), (Float8::splat(4.0), Isa::current()));
}

#[derive(Debug, PartialEq)]
struct Stack(Vec<i32>);

impl Stack {
    #[dispatch]
    fn new() -> Self {
        Self(vec![1])
    }
    #[dispatch]
    fn top(&self, _hint: &str) -> &i32 {
        &self.0[0]
    }
    #[dispatch]
    fn top_mut(&mut self) -> &mut i32 {
        &mut self.0[0]
    }
    #[dispatch]
    fn with(mut self, value: i32) -> Self {
        self.0.push(value);
        self
    }
    #[dispatch]
    fn boxed(self: Box<Self>) -> Self {
        *self
    }
    #[dispatch]
    fn shared(self: Rc<Self>) -> usize {
        self.0.len()
    }
    #[dispatch]
    fn pinned(mut self: Pin<&mut Self>) {
        self.0.push(3);
    }
}

#[test]
fn every_kind_of_self() {
    let mut stack = Box::new(Stack::new().with(2)).boxed();
    *stack.top_mut() += 4;
    Pin::new(&mut stack).pinned();
    assert_eq!(*stack.top(&0.to_string()), 5);
    assert_eq!(Rc::new(stack).shared(), 3);
}

#[test]
fn trait_methods() {
    trait Sum {
        fn sum(&self) -> i32;
        #[dispatch]
        fn twice(&self) -> i32 {
            self.sum() * 2
        }
    }
    impl Sum for Stack {
        #[dispatch]
        fn sum(&self) -> i32 {
            self.0.iter().sum()
        }
    }
    assert_eq!((&Stack(vec![1, 2]) as &dyn Sum).twice(), 6);
}

#[test]
#[allow(clippy::too_many_arguments, clippy::toplevel_ref_arg)]
fn patterns_and_many_arguments() {
    #[dispatch]
    fn sum(
        (a, b): (i32, i32),
        &c: &i32,
        [d, ..]: [i32; 2],
        mut r#in: i32,
        _: i32,
        ref f: i32,
        whole @ (g, _): (i32, i32),
        #[cfg(false)] absent: i32,
        h: i32,
        mut i: i32,
        Stack(j): Stack,
    ) -> i32 {
        r#in += 1;
        i += 1;
        a + b + c + d + r#in + f + g + whole.1 + h + i + j[0]
    }
    assert_eq!(sum((1, 1), &1, [1, 0], 1, 0, 1, (1, 1), 1, 1, Stack::new()), 13);
}

#[test]
fn results_of_every_kind() {
    #[dispatch]
    fn parse(text: &str) -> Result<Box<dyn Debug>, ParseIntError> {
        Ok(Box::new(text.parse::<i32>()?))
    }
    #[dispatch]
    fn mapped(values: &[i32], f: impl Fn(i32) -> i32) -> impl Iterator<Item = i32> {
        values.iter().map(move |&x| f(x))
    }
    #[dispatch]
    fn split<'a>(values: &'a mut Vec<i32>, _: &str) -> (&'a mut [i32], usize) {
        values.push(0);
        (values, 1)
    }
    #[dispatch]
    fn tail(values: &mut [i32]) -> &mut [i32] {
        &mut values[1..]
    }
    assert!(parse("1").is_ok() && parse("x").is_err());
    assert!(mapped(&[1, 2], |x| x * 2).eq([2, 4]));
    assert_eq!(tail(split(&mut vec![1], "").0), [0]);
}

#[test]
fn closures_keep_their_meaning() {
    #[dispatch]
    fn run(rows: &[Vec<i32>]) -> (Vec<Option<&i32>>, i32, i32) {
        let mut visited = 0;
        let found = rows.iter().map(|row| {
            for value in row {
                visited += 1;
                if *value < 0 {
                    return Some(value);
                }
            }
            None
        });
        let found = found.collect();
        let length = |row: &[i32]| row.iter().fold(0, |count, _| count + 1);
        let pointer: fn(i32) -> i32 = |n| (0..n).fold(1, |product, i| product * 2 + i);
        let on_thread = std::thread::scope(|scope| scope.spawn(|| length(&rows[0])).join());
        (found, visited, pointer(on_thread.unwrap()))
    }
    assert_eq!(run(&[vec![1, 2], vec![-3, 4]]), (vec![None, Some(&-3)], 3, 5));
}

#[test]
fn a_panic_unwinds_and_drops_the_arguments() {
    struct Note<'a>(&'a RefCell<Vec<u8>>, u8);
    impl Drop for Note<'_> {
        fn drop(&mut self) {
            self.0.borrow_mut().push(self.1);
        }
    }
    #[dispatch]
    fn fail(_first: Note<'_>, _second: Note<'_>) -> ! {
        panic!("on purpose")
    }
    let dropped = RefCell::default();
    let call = std::panic::AssertUnwindSafe(|| fail(Note(&dropped, 1), Note(&dropped, 2)));
    assert_eq!(std::panic::catch_unwind(call).unwrap_err().downcast_ref(), Some(&"on purpose"));
    assert_eq!(dropped.into_inner(), [2, 1]);
}

#[test]
fn a_closure_still_coerces_to_the_expected_type() {
    fn is_odd(x: i32) -> bool {
        x % 2 == 1
    }
    fn call<R>(closure: impl Fn(i32) -> R) -> R {
        closure(1)
    }
    #[dispatch]
    fn run(given: Option<&[u8]>) -> (&[u8], String, usize) {
        let bytes = given.unwrap_or_else(|| if is_odd(1) { b"a" } else { b"bc" });
        let boxed = call::<Result<Box<dyn Debug>, String>>(|x| Ok(Box::new(is_odd(x))));
        let length = call::<fn(&str) -> usize>(|x| {
            assert!(is_odd(x));
            is_odd(x);
            |text| text.len()
        });
        (bytes, format!("{boxed:?}"), length("four"))
    }
    assert_eq!(run(None), (&b"a"[..], "Ok(true)".to_owned(), 4));
}

#[test]
fn a_closure_drops_its_parameters_in_the_usual_order() {
    struct Note<'a>(&'a RefCell<Vec<u8>>, u8);
    impl Drop for Note<'_> {
        fn drop(&mut self) {
            self.0.borrow_mut().push(self.1);
        }
    }
    #[dispatch]
    fn run(dropped: &RefCell<Vec<u8>>) {
        let closure = |first: Note<'_>, second: Note<'_>, _: Note<'_>| {
            if std::hint::black_box(second.1) == 0 {
                drop(first);
            }
        };
        closure(Note(dropped, 1), Note(dropped, 2), Note(dropped, 3));
    }
    let dropped = RefCell::default();
    run(&dropped);
    assert_eq!(dropped.into_inner(), [3, 2, 1]);
}
