#!/usr/bin/env python3
"""Derives the numbers of the math functions, and prints them as Rust. Needs `pip install mpmath`.

    tools/coefficients.py plain | rustfmt --edition 2024 > core/src/builtins/math/elementary/numbers.rs
    tools/coefficients.py rounded | rustfmt --edition 2024 > core/src/rounding/elementary/numbers.rs

Each polynomial is a least-squares fit of the relative error at Chebyshev nodes, which is close to
the minimax one. Its coefficients are rounded one at a time, lowest power first, and the rest are
fitted again to make up for the rounding.
"""

import sys

from mpmath import mp, mpf

mp.prec = 300
DIGITS = (24, 53)
NODES = 64
HALF = mpf(0.5)
# How far a mantissa times its inverse from the table of logarithms may be from one.
LOG_REACH = mpf(2) ** -8.2


def rounded(value, digits, rounding="n"):
    return mpf(value, prec=digits, rounding=rounding)


def literal(value, digits=53):
    """The shortest Rust literal that reads back as the value."""
    texts = (mp.nstr(value, length, min_fixed=-2, max_fixed=9) for length in range(1, 18))
    return next(text for text in texts if rounded(mpf(text), digits) == value)


def array(values, digits=53):
    return "[" + ", ".join(literal(value, digits) for value in values) + "]"


def show(name, meaning, float_and_double):
    floats, doubles = map(array, float_and_double, DIGITS)
    print(f"\n/// {meaning}")
    print(f"pub const {name}: Numbers = Numbers {{ float: &{floats}, double: &{doubles} }};")


def parts(value, count, digits, rounding="n"):
    """Floats whose sum is as near to the value as it can be."""
    first = rounded(value, digits, rounding)
    return [first] + (parts(value - first, count - 1, digits, rounding) if count > 1 else [])


def constant(name, meaning, value, count, rounding="n"):
    show(name, meaning, [parts(+value, count, digits, rounding) for digits in DIGITS])


def nodes(interval, count):
    low, high = interval
    turns = ((index + HALF) / count for index in range(count))
    return [(low + high + (high - low) * mp.cospi(turn)) / 2 for turn in turns]


def evaluate(terms, x):
    return mp.fsum(coefficient * x**power for power, coefficient in terms)


def fit(function, interval, fixed, powers, digits, unit):
    """Adds terms of these powers to the fixed ones. Errors count as multiples of `unit(x)`."""
    terms = [(power, rounded(mpf(coefficient), digits)) for power, coefficient in fixed]
    samples = [(x, function(x), unit(x)) for x in nodes(interval, NODES)]
    for index, power in enumerate(powers):
        basis = mp.matrix([[x**later / size for later in powers[index:]] for x, _, size in samples])
        missing = mp.matrix([(y - evaluate(terms, x)) / size for x, y, size in samples])
        solution = mp.lu_solve(basis.T * basis, basis.T * missing)
        terms.append((power, rounded(solution[0], digits)))
    return terms


def largest_error(terms, function, interval, unit):
    dense = nodes(interval, 8 * NODES)
    error = max(abs((evaluate(terms, x) - function(x)) / unit(x)) for x in dense)
    return f"2^{float(mp.log(error, 2)):.1f}"


def series(name, formula, function, reach, fixed, first, step, counts, unit=None, sign=1, lift=0):
    """Fits `counts` coefficients of the powers `first`, `first + step` and so on.

    `reach` is a distance from zero, or else an interval for each of the two types. Each
    coefficient is multiplied by `sign` once more than the one before it. The last one
    raises the value at the end of the interval by `lift` units in the last place just below one.
    """
    unit = unit or function
    intervals = reach if isinstance(reach, list) else [(-reach, reach)] * 2
    coefficients, errors = [], []
    for digits, count, interval in zip(DIGITS, counts, intervals):
        powers = range(first, first + step * count, step)
        terms = fit(function, interval, fixed, powers, digits, unit)
        power, last = terms.pop()
        terms.append((power, rounded(last + mp.ldexp(lift, -digits) / interval[1] ** power, digits)))
        fitted = enumerate(terms[len(fixed) :], 1)
        coefficients.append([coefficient * sign**place for place, (_, coefficient) in fitted])
        errors.append(largest_error(terms, function, interval, unit))
    show(name, f"`{formula}`, to {' and '.join(errors)}.", coefficients)


def exponentials():
    constant("LN_2", "`ln 2` as a sum.", mp.ln2, 2)
    constant("LN_10", "`ln 10` as a sum.", mp.ln10, 2)
    constant("LOG10_2", "`log10 2` as a sum.", mp.log10(2), 2)
    reach = mp.ln2 / 2 * 1.001
    series("EXP", "e^x - 1 = x + x² P(x)", mp.expm1, reach, [(1, 1)], 2, 1, (5, 10))
    series("EXP2", "2^x = 1 + x P(x)", lambda x: 2**x, HALF, [(0, 1)], 1, 1, (6, 11))
    series("SINH", "sinh x = x + x³ P(x²)", mp.sinh, reach, [(1, 1)], 3, 2, (3, 5))
    series("COSH", "cosh x = 1 + x² P(x²)", mp.cosh, reach, [(0, 1)], 2, 2, (3, 5))


def logarithms():
    reach, slope = 3 - 2 * mp.sqrt(2), 2 / mp.ln2
    natural, binary = lambda x: 2 * mp.atanh(x), lambda x: slope * mp.atanh(x)
    series("LOG", "2 atanh x = 2x + x³ P(x²)", natural, reach, [(1, 2)], 3, 2, (3, 7))
    formula = "k atanh x = kx + x P(x²)`, for `k = 2 / ln 2"
    series("LOG2", formula, binary, reach, [(1, slope)], 1, 2, (4, 8))
    formula, fixed = "k atanh x = kx + kx³/3 + x P(x²)", [(1, slope), (3, slope / 3)]
    series("PRECISE_LOG2", formula, binary, reach, fixed, 1, 2, (5, 9))


def trigonometry():
    constant("HALF_PI", "`π/2` as a sum of positive parts.", mp.pi / 2, 3, "f")
    reach = mp.pi / 4 * 1.01
    series("SIN", "sin x = x + x³ P(x²)", mp.sin, reach, [(1, 1)], 3, 2, (3, 6))
    series("COS", "cos x = 1 + x² P(x²)", mp.cos, reach, [(0, 1)], 2, 2, (4, 7))
    formula = "sin x = x - x³ P(-x²)"
    reach = mp.pi / 2 * 1.005
    series("WIDE_SIN", formula, mp.sin, reach, [(1, 1)], 3, 2, (4, 8), sign=-1, lift=0.6)
    sine, cosine = lambda x: mp.sinpi(x / 2), lambda x: mp.cospi(x / 2)
    formula, fixed = "sin(xπ/2) = xπ/2 + x P(x²)", [(1, mp.pi / 2)]
    series("SIN_QUARTERS", formula, sine, HALF, fixed, 1, 2, (5, 7))
    formula, fixed = "cos(xπ/2) = 1 - x²π²/8 + x² P(x²)", [(0, 1), (2, -mp.pi**2 / 8)]
    series("COS_QUARTERS", formula, cosine, HALF, fixed, 2, 2, (4, 7))
    series("ASIN", "asin x = x + x³ P(x²)", mp.asin, HALF, [(1, 1)], 3, 2, (5, 12))
    series("ATAN", "atan x = x + x³ P(x²)", mp.atan, mpf(1), [(1, 1)], 3, 2, (8, 19))


def others():
    around_one = [(mp.sqrt(HALF) - 1, mp.sqrt(2) - 1)] * 2
    cube_root = lambda x: mp.cbrt(1 + x)
    series("CBRT", "cbrt(1 + x) = P(x)", cube_root, around_one, [], 0, 1, (3, 7))
    series("ERF", "erf x = x + x P(x²)", mp.erf, mpf(1), [(1, 1)], 1, 2, (7, 12))
    # An error in the logarithm matters only as much as erfc does beside one.
    tail, unit = lambda x: mp.log(mp.erfc(1 + x), 2), lambda x: 1 / mp.erfc(1 + x)
    series("ERFC", "log2 erfc(1 + x) = P(x)", tail, [(0, 3), (0, 5)], [], 0, 1, (7, 18), unit)


def centred(value):
    return value - mp.nint(value)


def limbs(fraction, count):
    """The leading 64-bit words of a number below one."""
    bits = int(mp.floor(mp.ldexp(fraction, 64 * count)))
    words = (bits >> 64 * index & (1 << 64) - 1 for index in reversed(range(count)))
    return "[" + ", ".join(f"0x{word:019_X}" for word in words) + "]"


def huge_angles():
    """What is left of 2/π for the floats of each 16 exponents, once whole turns are dropped."""
    print("\n/// For floats from `2^(16 row + 1)` on: `2/π` as a sum, less what makes whole turns.")
    rows = []
    for row in range(8):
        period = mp.ldexp(4, 23 - 16 * row - 1)
        rows.append(array(parts(centred(2 / mp.pi / period) * period, 2, 53)))
    print(f"pub const FLOAT_QUARTERS: &[[f64; 2]; 8] = &[{', '.join(rows)}];")

    print("\n/// For doubles from `2^(16 row + 1)` on: the fraction of a turn in the last place of the")
    print("/// first, as a sum. Its first part is a multiple of `2^-40`, and its second exceeds `2^-51`.")
    rows = []
    for row in range(64):
        turns = centred(mp.ldexp(1, 16 * row + 1 - 52) / (2 * mp.pi))
        head = mp.ldexp(mp.nint(mp.ldexp(turns, 40)), -40)
        assert abs(turns - head) > 2**-51 or row == 0
        rows.append(array([head] + parts(turns - head, 3, 53)))
    print(f"pub const DOUBLE_TURNS: &[[f64; 4]; 64] = &[{', '.join(rows)}];")

    print("\n/// The fraction bits of `2/π`.")
    print(f"pub const TWO_OVER_PI: [u64; 23] = {limbs(2 / mp.pi, 23)};")


def plain():
    print("//! Numbers from `tools/coefficients.py`. Errors are relative, for float and double.")
    print('\n#![allow(clippy::approx_constant, reason = "a first part or coefficient may be one")]')
    print("\nuse super::series::Numbers;")
    for group in (exponentials, logarithms, trigonometry, others):
        group()
    with mp.workprec(1600):
        huge_angles()


def doubles(name, meaning, values):
    print(f"\n/// {meaning}")
    print(f"pub const {name}: [f64; {len(values)}] = {array(values)};")


def polynomial(name, formula, function, reach, fixed, powers):
    interval = reach if isinstance(reach, tuple) else (-reach, reach)
    terms = fit(function, interval, fixed, powers, 53, function)
    meaning = f"`{formula}`, to {largest_error(terms, function, interval, function)}."
    doubles(name, meaning, [coefficient for _, coefficient in terms[len(fixed) :]])


def table(name, meaning, rows):
    print(f"\n/// {meaning}")
    kind = f"[[f64; {len(rows[0])}]; {len(rows)}]"
    print(f"pub static {name}: {kind} = [{', '.join(map(array, rows))}];")


def rough_polynomials():
    in_twos = lambda function: lambda x: function(x * mp.ln2)
    polynomial("ROUGH_EXPM1", "2^x - 1 = x P(x)", in_twos(mp.expm1), HALF, [], range(1, 9))
    polynomial("ROUGH_SINH", "sinh(x ln 2) = x P(x²)", in_twos(mp.sinh), HALF, [], range(1, 9, 2))
    polynomial("ROUGH_COSH", "cosh(x ln 2) = P(x²)", in_twos(mp.cosh), HALF, [], range(0, 10, 2))
    around_one = (mp.sqrt(HALF) - 1, mp.sqrt(2) - 1)
    polynomial("ROUGH_LOG1P", "ln(1 + x) = x P(x)", mp.log1p, around_one, [], range(1, 15))
    reach = mp.pi / 2 * 1.0001
    polynomial("ROUGH_SIN", "sin x = x P(x²)", mp.sin, reach, [], range(1, 15, 2))
    over_tangent = lambda x: x * mp.cot(x)
    polynomial("ROUGH_COT", "x / tan x = P(x²)", over_tangent, reach / 2, [], range(0, 14, 2))
    polynomial("ROUGH_ASIN", "asin x = x P(x²)", mp.asin, HALF, [], range(1, 19, 2))
    polynomial("ROUGH_ATAN", "atan x = x P(x²)", mp.atan, mpf(1), [], range(1, 29, 2))
    correction = lambda x: mp.cbrt(1 - x) ** -2
    polynomial("ROUGH_CBRT", "(1 - x)^(-2/3) = P(x)", correction, mpf(0.1022), [], range(9))


def precise_polynomials():
    formula, fixed = "e^x - 1 = x + x²/2 + x³ P(x)", [(1, 1), (2, HALF)]
    polynomial("EXPM1", formula, mp.expm1, mp.ln2 / 256 * 1.001, fixed, range(3, 8))
    formula, fixed = "ln(1 + x) = x - x²/2 + x³ P(x)", [(1, 1), (2, -HALF)]
    polynomial("LOG1P", formula, mp.log1p, LOG_REACH, fixed, range(3, 9))
    reach = mp.pi / 512 * 1.001
    polynomial("SIN", "sin x = x + x³ P(x²)", mp.sin, reach, [(1, 1)], range(3, 9, 2))
    formula, fixed = "cos x = 1 - x²/2 + x⁴ P(x²)", [(0, 1), (2, -HALF)]
    polynomial("COS", formula, mp.cos, reach, fixed, range(4, 8, 2))
    polynomial("ATAN", "atan x = x + x³ P(x²)", mp.atan, mpf(1.003) / 512, [(1, 1)], range(3, 9, 2))


def on_a_grid(value):
    """A sum whose first part is a multiple of 2^-42, so that adding such parts is exact."""
    head = mp.ldexp(mp.nint(mp.ldexp(value, 42)), -42)
    return [head, rounded(value - head, 53)]


def logarithm_row(index):
    """The cell of the mantissas that round to this index in eight fraction bits."""
    centre = 1 + mpf(index) / 256
    centre, width = (centre / 2, 2**-9) if index > 106 else (centre, 2**-8)
    ends = (centre - (width / 4 if index == 0 else width / 2), centre + width / 2)
    # Just below one, any other inverse would make the sum cancel.
    inverse = mpf(1) if index == 255 else rounded(1 / centre, 9)
    reach = max(abs(end * inverse - 1) for end in ends)
    assert reach <= LOG_REACH
    # The polynomial's value is never the larger term, and its cubic part is small beside the sum.
    assert inverse == 1 or reach < abs(mp.log(inverse))
    assert all(abs((end * inverse - 1) ** 3 / 3 / mp.log(end)) < 2**-18.4 for end in ends)
    return [inverse] + on_a_grid(-mp.log(inverse))


def tables():
    sums = lambda function, count: [parts(function(mpf(row)), 2, 53) for row in range(count)]
    table("POWERS_OF_TWO", "`2^(row/128)` as a sum.", sums(lambda row: 2 ** (row / 128), 128))
    meaning = "For the mantissas near each of 256 values: an inverse of 9 bits, and minus its logarithm\n"
    meaning += "/// as a sum whose first part is a multiple of `2^-42`."
    table("LOGARITHMS", meaning, [logarithm_row(index) for index in range(256)])
    table("SINES", "`sin(π row/256)` as a sum.", sums(lambda row: mp.sinpi(row / 256), 256))
    table("ARCTANGENTS", "`atan(row/256)` as a sum.", sums(lambda row: mp.atan(row / 256), 256))


def correctly_rounded():
    print("//! Numbers from `tools/coefficients.py`. Errors are relative.")
    print('\n#![allow(clippy::approx_constant, reason = "a first part or coefficient may be one")]')
    sums = {"LN_2": mp.ln2, "LN_10": mp.ln10, "LOG2_E": 1 / mp.ln2, "LOG10_E": 1 / mp.ln10, "LOG10_2": mp.log10(2)}
    for name, value in sums.items():
        doubles(name, "The constant as a sum.", parts(+value, 2, 53))
    doubles("PI", "The constant as a sum.", parts(+mp.pi, 3, 53))
    doubles("LN_2_ON_GRID", "A sum whose first part is a multiple of `2^-42`.", on_a_grid(mp.ln2))
    with mp.workprec(400):
        for name, value in {"LN_2": mp.ln2, "LN_10": mp.ln10, "PI": mp.pi}.items():
            print("\n/// The fraction bits of a quarter of the constant.")
            print(f"pub const LONG_{name}: [u64; 6] = {limbs(value / 4, 6)};")
    for group in (rough_polynomials, precise_polynomials, tables):
        group()


if __name__ == "__main__":
    files = {"plain": plain, "rounded": correctly_rounded}
    if len(sys.argv) != 2 or sys.argv[1] not in files:
        sys.exit(f"usage: {sys.argv[0]} {' | '.join(files)}")
    files[sys.argv[1]]()
