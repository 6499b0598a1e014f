// Loops of SLEEF's and glibc's vector functions, which stable Rust cannot call.

#include <immintrin.h>
#include <stddef.h>

// SLEEF has no 3.5 ulp class of exp and pow, so those are its 1 ulp ones.
#define UNARY(name, function, V) \
    V function(V); \
    void name(const V *x, const V *y, V *out, size_t length) { \
        for (size_t i = 0; i < length; i++) out[i] = function(x[i]); \
    }
#define BINARY(name, function, V) \
    V function(V, V); \
    void name(const V *x, const V *y, V *out, size_t length) { \
        for (size_t i = 0; i < length; i++) out[i] = function(x[i], y[i]); \
    }
#define PEERS(LOOP, name, class, operands) \
    LOOP(sleef_##name##_float, Sleef_##name##f8_##class##avx2, __m256) \
    LOOP(sleef_##name##_double, Sleef_##name##d4_##class##avx2, __m256d) \
    LOOP(glibc_##name##_float, _ZGVdN8##operands##_##name##f, __m256) \
    LOOP(glibc_##name##_double, _ZGVdN4##operands##_##name, __m256d)

PEERS(UNARY, sin, u35, v)
PEERS(UNARY, cos, u35, v)
PEERS(UNARY, exp, u10, v)
PEERS(UNARY, log, u35, v)
PEERS(UNARY, tanh, u35, v)
PEERS(BINARY, pow, u10, vv)
