// The system's long double functions, which Rust cannot call.
#define _GNU_SOURCE
#include <float.h>
#include <math.h>

_Static_assert(LDBL_MANT_DIG >= 64, "the screen needs more digits than a double has");

// In the order of `SUBJECTS`.
static long double (*const FUNCTIONS[18])(long double) = {
    expl, exp2l, exp10l, expm1l, logl, log2l, log10l, log1pl, sinl,
    cosl, tanl, asinl, acosl, atanl, sinhl, coshl, tanhl, cbrtl,
};

// Gives the nearest double, and what the value exceeds that by.
double screen(unsigned function, double x, double *rest) {
    long double value = FUNCTIONS[function % 18](x);
    double nearest = value;
    *rest = isfinite(nearest) ? value - nearest : 0;
    return nearest;
}
