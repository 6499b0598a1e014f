#!/usr/bin/env python3
"""Derives the library's polynomial coefficients and the bits of 2/pi. Needs `pip install mpmath`.

Each polynomial is a least-squares fit of the relative error at Chebyshev nodes, which is close to
the minimax one. Its coefficients are rounded one at a time, lowest power first, and the rest are
fitted again to make up for the rounding.
"""

from mpmath import mp, mpf

mp.prec = 300
DIGITS = {"f32": 24, "f64": 53}
NODES = 64


def rounded(value, digits):
    with mp.workprec(digits):
        return +value


def literal(value, digits):
    """The shortest Rust literal that reads back as the value."""
    texts = (mp.nstr(value, length, min_fixed=-2) for length in range(1, 18))
    return next(text for text in texts if rounded(mpf(text), digits) == value)


def nodes(reach, count):
    return [reach * mp.cospi((index + mpf(0.5)) / count) for index in range(count)]


def evaluate(terms, x):
    return mp.fsum(coefficient * x**power for power, coefficient in terms)


def fit(function, reach, fixed, powers, digits):
    """Adds terms of these powers to the fixed ones, to approximate within `reach` of zero."""
    terms = [(power, rounded(mpf(coefficient), digits)) for power, coefficient in fixed]
    samples = [(x, function(x)) for x in nodes(reach, NODES)]
    for index, power in enumerate(powers):
        basis = mp.matrix([[x**later / y for later in powers[index:]] for x, y in samples])
        missing = mp.matrix([1 - evaluate(terms, x) / y for x, y in samples])
        solution = mp.lu_solve(basis.T * basis, basis.T * missing)
        terms.append((power, rounded(solution[0], digits)))
    return terms


def show(name, function, reach, fixed, powers):
    print(name)
    for element, digits in DIGITS.items():
        terms = fit(function, reach, fixed, list(powers[element]), digits)
        error = max(abs(evaluate(terms, x) / function(x) - 1) for x in nodes(reach, 16 * NODES))
        texts = [literal(coefficient, digits) for _, coefficient in terms]
        print(f"  {element}, relative error 2^{float(mp.log(error, 2)):.1f}")
        print("    fixed: ", ", ".join(texts[: len(fixed)]))
        print("    fitted:", ", ".join(texts[len(fixed) :]))


def show_two_over_pi(words):
    with mp.workprec(64 * words + 64):
        bits = int(mp.floor(mp.ldexp(2 / mp.pi, 64 * words)))
    print("The fraction bits of 2/pi")
    for index in reversed(range(words)):
        print(f"    0x{bits >> 64 * index & (1 << 64) - 1:019_X},")


def main():
    half = mpf(0.5)
    show("2^x", lambda x: 2**x, half, [(0, 1)], {"f32": range(1, 7), "f64": range(1, 12)})
    show(
        "log2((1 + x) / (1 - x))",
        lambda x: mp.log((1 + x) / (1 - x), 2),
        3 - 2 * mp.sqrt(2),
        [(1, 2 / mp.ln2)],
        {"f32": range(1, 8, 2), "f64": range(1, 16, 2)},
    )
    show(
        "sin(x pi/2)",
        lambda x: mp.sinpi(x / 2),
        half,
        [(1, mp.pi / 2)],
        {"f32": range(1, 10, 2), "f64": range(1, 14, 2)},
    )
    show(
        "cos(x pi/2)",
        lambda x: mp.cospi(x / 2),
        half,
        [(0, 1), (2, -mp.pi**2 / 8)],
        {"f32": range(2, 9, 2), "f64": range(2, 15, 2)},
    )
    show_two_over_pi(19)


if __name__ == "__main__":
    main()
