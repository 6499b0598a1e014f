//! Long and deep input. `benches/build-time` measures the time; this checks the output's size.

use super::{Use, has_error, on_compiler_stack, parse, token_count};

fn size(name: &str, options: &str, input: &str) -> usize {
    let code = Use {
        name: name.to_owned(),
        options: options.parse().unwrap(),
        input: input.parse().unwrap(),
    }
    .expand();
    assert!(!has_error(&code), "{input}");
    parse(code.clone()).unwrap();
    token_count(code)
}

#[track_caller]
fn assert_linear(shape: &str, small: usize, size: impl Fn(usize) -> usize) {
    let [once, twice, fourfold] = [1, 2, 4].map(|factor| size(factor * small) as f64);
    let growth = (fourfold - twice) / (twice - once);
    assert!(growth < 2.1, "twice as much of `{shape}` gives {growth:.2} times the code");
}

fn kernel(body: &str) -> usize {
    let head = "fn k(input: &[f32], out: &mut f32)";
    size(
        "kernel",
        "",
        &format!("{head} {{ let tile = local![0.0; 64]; let mut x0 = *out; {body} }}"),
    )
}

fn overload(body: &str) -> usize {
    size("overload", "types(f16, i32), widths(1, 4)", &format!("fn f(mut x0: Gen) {{ {body} }}"))
}

/// `@` is the number of the repeat, and `#` that of the next.
fn repeated(text: &str, count: usize) -> String {
    (0..count)
        .map(|at| text.replace('@', &at.to_string()).replace('#', &(at + 1).to_string()))
        .collect()
}

fn nested(text: &str, depth: usize) -> String {
    (0..depth).fold("x0".to_owned(), |inner, _| text.replace('@', &inner))
}

#[test]
fn code_grows_in_step_with_length() {
    on_compiler_stack(|| {
        for statements in [
            "let x# = x@ + input[get_global_id(0) + @]; tile[get_local_id(0)] = x#; barrier(CLK_LOCAL_MEM_FENCE);",
            "let x# = x@ * work_group_reduce_add(x0 + x@);",
            "let x#: f32 = sin(x@);",
            "if x0 > 0.0 { barrier(CLK_LOCAL_MEM_FENCE); } else { return; }",
        ] {
            assert_linear(statements, 10, |count| kernel(&repeated(statements, count)));
        }
        // Formulas of the ids are computed again in each region, which must not repeat them all.
        let formulas = "let i# = i@ + i@; barrier(CLK_LOCAL_MEM_FENCE); tile[i#] = x0;";
        assert_linear(formulas, 10, |count| {
            kernel(&format!("let i0 = get_local_id(0); {}", repeated(formulas, count)))
        });
        assert_linear("+", 50, |count| {
            kernel(&format!("x0 = x0 {};", repeated("+ tile[@]", count)))
        });
        assert_linear("+", 50, |count| {
            overload(&format!("x0 = x0 {};", repeated("+ x0 * @", count)))
        });
        assert_linear("slices", 10, |count| {
            let input = format!("fn f({}) -> Gen {{ x0 }}", repeated("x@: Gen, ", count));
            size("overload", "types(f16, i32), widths(1, 4), slices", &input)
        });
    });
}

#[test]
fn code_grows_in_step_with_depth() {
    on_compiler_stack(|| {
        for expression in [
            "{ for _ in 0..2 { barrier(CLK_LOCAL_MEM_FENCE); x0 += @; } x0 }",
            "if get_local_id(0) < 9 { @ } else { x0 }",
            "work_group_reduce_add(x0 + @)",
            "tile[(@) as usize]",
            "{ tile[0] += @; x0 }",
            "sin(@)",
            "{ assert!(@ > 0.0); x0 }",
            "{ let f = |y: f32| y + @; f(x0) }",
        ] {
            assert_linear(expression, 5, |depth| {
                kernel(&format!("*out = {};", nested(expression, depth)))
            });
        }
        for expression in [
            "(@ + 1) * x0",
            "{ x0 += @; x0 }",
            "match Gen { _ => @ }",
            "{ assert!(@ > x0); x0 }",
            "max(-@, 1)",
        ] {
            assert_linear(expression, 5, |depth| {
                overload(&format!("{};", nested(expression, depth)))
            });
        }
    });
}
