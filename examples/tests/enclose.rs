//! The `enclose` program: its printed bounds against exact fractions, and the files it reads.

use std::ffi::OsString;
use std::path::Path;

use gentype_examples::enclose::run;
use num_rational::BigRational;

fn enclose(arguments: &str, input: impl AsRef<[u8]>) -> Result<String, String> {
    let arguments = Vec::from_iter(arguments.split_whitespace().map(OsString::from));
    let mut report = Vec::new();
    run(&arguments, input.as_ref(), &mut report).map(|()| String::from_utf8(report).unwrap())
}

/// The printed bounds of a row such as `sum half`.
fn bounds<'a>(report: &'a str, row: &str) -> [&'a str; 2] {
    let mut rows = report.lines().map(|line| Vec::from_iter(line.split_whitespace()));
    let words = rows.find(|words| words[..2].join(" ") == row).unwrap();
    [words[2], words[3]]
}

fn exact(x: f64) -> BigRational {
    BigRational::from_float(x).unwrap()
}

fn decimal(text: &str) -> BigRational {
    let (mantissa, exponent) = text.split_once('e').unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits: BigRational = format!("{whole}{fraction}").parse().unwrap();
    digits * exact(10.0).pow(exponent.parse::<i32>().unwrap() - fraction.len() as i32)
}

/// Checks every row, and returns the report.
fn assert_encloses(numbers: &[f64]) -> String {
    let report =
        enclose("", String::from_iter(numbers.iter().map(|x| format!("{x:e}\n")))).unwrap();
    let sum: BigRational = numbers.iter().map(|&x| exact(x)).sum();
    let mean = &sum / exact(numbers.len() as f64);
    let squares: BigRational = numbers.iter().map(|&x| exact(x).pow(2)).sum();
    for (statistic, truth, power) in [("sum", sum, 1), ("mean", mean, 1), ("norm", squares, 2)] {
        for name in ["half", "float", "double"] {
            let [low, high] = bounds(&report, &format!("{statistic} {name}"));
            assert!(low == "-inf" || decimal(low).pow(power) <= truth, "{numbers:?}\n{report}");
            assert!(high == "inf" || decimal(high).pow(power) >= truth, "{numbers:?}\n{report}");
        }
    }
    if numbers.iter().any(|&x| x < 0.0) {
        assert!(report.ends_with("geomean is undefined, since a number is negative\n"));
    } else if numbers.len() <= 4 {
        let (product, count): (BigRational, _) =
            (numbers.iter().map(|&x| exact(x)).product(), numbers.len() as i32);
        for name in ["half", "float", "double"] {
            let [low, high] = bounds(&report, &format!("geomean {name}"));
            assert!(decimal(low).pow(count) <= product, "{numbers:?}\n{report}");
            assert!(high == "inf" || decimal(high).pow(count) >= product, "{numbers:?}\n{report}");
        }
    }
    report
}

#[test]
fn the_geometric_mean_is_enclosed() {
    for numbers in
        [&[1e-300, 1e300][..], &[0.0, 1e9], &[5e-324, 3.0, f64::MAX], &[0.3, 0.7, 11.0, 7e4]]
    {
        assert_encloses(numbers);
    }
    let report = assert_encloses(&[2.0, 8.0]);
    assert!(
        bounds(&report, "geomean double")
            .iter()
            .all(|bound| (bound.parse::<f64>().unwrap() - 4.0).abs() < 4e-15)
    );
    assert_eq!(bounds(&assert_encloses(&[1.0; 3]), "geomean half"), ["1", "1"]);
}

#[test]
fn seeded_numbers_of_every_size_are_enclosed() {
    let mut state = 1u64;
    let mut unit = || {
        state = state.wrapping_mul(0xD134_2543_DE82_EF95).wrapping_add(1);
        (state >> 11) as f64 / (1u64 << 52) as f64 - 1.0
    };
    for size in [1e-320, 1e-160, 1e-42, 1e-7, 1e-3, 1.0, 300.0, 7e4, 3e38, 1e160, f64::MAX] {
        for count in [1, 1, 2, 3, 10] {
            assert_encloses(&Vec::from_iter((0..count).map(|_| size * unit())));
        }
    }
}

#[test]
fn hard_cases_are_enclosed() {
    let (largest, least) = (f64::MAX, f64::from_bits(1));
    let cases: [&[f64]; 7] = [
        &[0.0, -0.0],
        &[1e16, 1.0, -1e16],
        &[largest, largest, -largest, -largest],
        &[least, -least, least],
        &[65504.0, 1e-9],
        &[-0.999_999_999_999, 1e-30],
        // A half cannot hold this count.
        &[0.5; 2049],
    ];
    for numbers in cases {
        assert_encloses(numbers);
    }
}

#[test]
fn bounds_are_tight_and_printed_outward() {
    let report = assert_encloses(&[300.0, -400.0]);
    assert_eq!(bounds(&report, "sum half"), ["-100", "-100"]);
    assert_eq!(bounds(&report, "mean float"), ["-50", "-50"]);
    assert_eq!(bounds(&report, "norm double"), ["500", "500"]);
    assert_eq!(bounds(&report, "norm half"), ["499.75", "500.25"]);

    let report = assert_encloses(&[0.1]);
    assert_eq!(bounds(&report, "sum half"), ["0.099975", "0.10004"]);
    assert_eq!(bounds(&report, "sum double"), ["0.1", "0.10000000000000001"]);
}

#[test]
fn overflow_gives_an_infinite_bound() {
    assert_eq!(bounds(&assert_encloses(&[6e4, 6e4]), "sum half"), ["65504", "inf"]);
    assert_eq!(bounds(&assert_encloses(&[-1e5]), "mean half"), ["-inf", "-65504"]);
    let more_than_a_half_can_count = enclose("", "1\n".repeat(66_000)).unwrap();
    assert_eq!(bounds(&more_than_a_half_can_count, "mean half"), ["0", "inf"]);
}

#[test]
fn lists_and_spreadsheets_give_the_same_numbers() {
    let files = [
        ("", "1234.5\n-2.25"),
        ("-", "\u{FEFF} +1.2345E3 \r\n\r\n−2.25\r\n"),
        ("", "1234.5\r(2.25)\r"),
        ("--decimal comma", "1234,5\n-2,25\n"),
        ("--decimal point", "1,234.5\n-2.25\n"),
        ("--column mass --decimal comma", "mass\n1234,5\n-2,25\n"),
        ("--column 2", "a,1234.5\nb,-2.25\n"),
        ("--column=2", "Samples\n\nname,mass\na,1234.5\n,\nb,-2.25\n"),
        ("--column mass", "name,Mass\n\"a, \"\"b\"\"\nc\",\"1,234.50\"\nd,-2.25\n"),
        ("--column mass", "sep=;\r\nname;mass\r\na,b;1.234,5\r\nc;-2,25\r\n;\r\n"),
        ("--column mass", "name\tmass\na\t1\u{A0}234,5\nb\t-2,25\n"),
        ("--column mass", "name,mass\na,\"1234,5\"\nb,\"-2,25\"\n"),
        ("--column 3", "item,2023,2024\na,1,1234.5\nb,2,-2.25\n"),
        ("--column 2 --heading yes", "item,10\na,1234.5\nb,-2.25\n"),
        ("--column 2 --heading no", "n/a,1234.5\n7,-2.25\n"),
        ("--column 2", "\"Population, total\",1234.5\n\"Population, total\",-2.25\n"),
        ("--column 2 --every-row", "Alien,1234.5\nTotal Recall,-2.25\n"),
        ("--column 1", "n,size\n1234.5,5\" nail\n-2.25,b\n"),
        ("--column 2024", "name,2024\na,1234.5\nb,-2.25\n"),
    ];
    for (arguments, text) in files {
        let wide = text.trim_start_matches('\u{FEFF}').encode_utf16();
        let utf16 = [0xFEFF].into_iter().chain(wide).flat_map(u16::to_le_bytes).collect();
        for bytes in [Vec::from(text), utf16] {
            let report =
                enclose(arguments, bytes).unwrap_or_else(|error| panic!("{text}: {error}"));
            assert!(report.starts_with("2 numbers"), "{text}");
            assert_eq!(bounds(&report, "sum double"), ["1232.25"; 2], "{text}");
        }
    }
}

#[test]
fn a_file_is_read_in_place_of_standard_input() {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("numbers=.txt");
    std::fs::write(&path, "3\n4\n").unwrap();
    let mut report = Vec::new();
    run(&[path.into()], &b"ignored"[..], &mut report).unwrap();
    assert_eq!(bounds(str::from_utf8(&report).unwrap(), "norm half"), ["5", "5"]);
}

#[test]
fn errors_name_the_line_the_value_and_the_fix() {
    let cases = [
        ("", "1\r\n\r\n\r\n2x\r\n", "line 4: \"2x\" is no number"),
        ("", "1\nNaN\n", "line 2: \"NaN\" is no number"),
        ("--column 1", "inf\n1\n", "line 1: \"inf\" is no number"),
        ("", "1e999\n", "line 1: \"1e999\" is no number that a double can hold"),
        ("", "1 2\n", "line 1: \"1 2\" is no number"),
        ("", "mass\n1\n", "line 1: \"mass\" is no number; if it is a heading, give it to --column"),
        ("", "1,5\n2,5\n", "line 1: \"1,5\" is not one number; choose a column with --column, or"),
        ("--column b", "a,b\n\"x\ny\",1\nz,\n", "line 4: \"\" is no number; fill"),
        ("--column b", "a,b\nx,1,5\n", "line 2: \"x,1,5\" has more cells than the first row"),
        ("--column b", "a;b\nx;1.234\n", "line 2: \"1.234\" could be 1.234 or 1234; add --decimal"),
        ("--column b", "a,b\nx,\"1,234\"\n", "line 2: \"1,234\" could be 1234 or 1.234; add"),
        ("--column b", "a;b\nx;1,5\ny;2.5\n", "line 3: \"2.5\" has the other decimal mark"),
        ("--column b", "a,b\nx,1\nTotal,1\n", "line 3: \"Total\" seems to label a total; remove"),
        ("--column b", "a,b\nx,1\nTotal,1\ny,2\n", "line 3: \"Total\" seems to label a total"),
        ("--column a", "a,b\n1,x\n1,Total\n", "line 3: \"Total\" seems to label a total"),
        (
            "--column c",
            "a,b,c\n1,x,1\n2,Sub-total:,1\n3,Sub-total:,1\n",
            "line 3: \"Sub-total:\" seems",
        ),
        (
            "--column n",
            "n,item\n1,\"5 inch\n3,b\n5,c",
            "line 2: \"5 inch\" follows a quote that is not closed",
        ),
        ("--column n", "n,item\n1,\"5 inch\n3,\"b\"\n5,c\n", "line 2: \"5 inch\" follows a quote"),
        ("--column n", "n,a,b\n1,\"x\ny\",\"z\n3,b,c\n", "line 3: \"z\" follows a quote"),
        ("--column 2", "item,2024\na,1\n", "line 1: \"2024\" could be a heading; add --heading"),
        ("--column 2", "item,2024\na,1999\nb,30\n", "line 1: \"2024\" could be a heading"),
        ("--column 3", "item,2020,2025\na,1500,1900\n", "line 1: \"2025\" could be a heading"),
        ("--column 3", "item,2023,2024\na,1,2\nb,5,2000\n", "line 1: \"2024\" could be a heading"),
        ("--column b", "a,b\nx,1\nSum,1\ny,2\nSum,2\n", "line 3: \"Sum\" seems to label a total"),
        ("--column 2", "id,10\n1,5\n", "line 1: \"10\" could be a heading"),
        ("--column 2", "week,1,2,3\na,5,9,2\n", "line 1: \"1\" could be a heading"),
        ("--column a", "a,a\n1,2\n", "line 1: \"a\" heads columns 1 and 2"),
        ("--column c", "a,b\n1,2\n", "there is no column \"c\"; give a number from 1 to 2"),
        ("--column 0", "a,b\n0,2\n", "there is no column \"0\""),
        ("--column a", "a,b\n", "there are no numbers"),
        ("", "", "there are no numbers"),
        ("--column 1", " \n\n", "there are no numbers"),
        ("absent.csv", "", "cannot read absent.csv"),
        ("--column", "", "--column needs a value"),
        ("--colum a", "", "unknown option --colum"),
        ("a b", "", "give one file at most"),
    ];
    for (arguments, text, expected) in cases {
        let error = enclose(arguments, text).unwrap_err();
        assert!(error.starts_with(expected) && !error.contains('\n'), "{text:?}: {error}");
    }
}
