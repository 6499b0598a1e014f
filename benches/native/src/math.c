// Loops of SLEEF's and glibc's vector functions, which stable Rust cannot call.

#include <immintrin.h>
#include <stddef.h>

// The 512-bit loops are built on any processor, and called only where AVX-512 is in use.
#define WIDE __attribute__((target("avx512f")))

#define UNARY(name, function, V, TARGET) \
    V function(V); \
    TARGET void name(const V *x, const V *y, V *out, size_t length) { \
        for (size_t i = 0; i < length; i++) out[i] = function(x[i]); \
    }
#define BINARY(name, function, V, TARGET) \
    V function(V, V); \
    TARGET void name(const V *x, const V *y, V *out, size_t length) { \
        for (size_t i = 0; i < length; i++) out[i] = function(x[i], y[i]); \
    }
// The output is twice as long: all the first results, then all the second.
#define PAIR(name, function, V, TARGET) \
    struct name##_pair { V first, second; } function(V); \
    TARGET void name(const V *x, const V *y, V *out, size_t length) { \
        for (size_t i = 0; i < length; i++) { \
            struct name##_pair pair = function(x[i]); \
            out[i] = pair.first; \
            out[length + i] = pair.second; \
        } \
    }
#define PEERS(LOOP, name, class, operands) \
    LOOP(sleef_##name##_float, Sleef_##name##f8_##class##avx2, __m256, ) \
    LOOP(sleef_##name##_double, Sleef_##name##d4_##class##avx2, __m256d, ) \
    LOOP(glibc_##name##_float, _ZGVdN8##operands##_##name##f, __m256, ) \
    LOOP(glibc_##name##_double, _ZGVdN4##operands##_##name, __m256d, ) \
    LOOP(sleef_##name##_float_512, Sleef_##name##f16_##class##avx512f, __m512, WIDE) \
    LOOP(sleef_##name##_double_512, Sleef_##name##d8_##class##avx512f, __m512d, WIDE) \
    LOOP(glibc_##name##_float_512, _ZGVeN16##operands##_##name##f, __m512, WIDE) \
    LOOP(glibc_##name##_double_512, _ZGVeN8##operands##_##name, __m512d, WIDE)

// SLEEF has no 3.5 ulp class of exp and pow, so those are its 1 ulp ones.
PEERS(UNARY, sin, u35, v)
PEERS(UNARY, cos, u35, v)
PEERS(UNARY, exp, u10, v)
PEERS(UNARY, log, u35, v)
PEERS(UNARY, tanh, u35, v)
PEERS(BINARY, pow, u10, vv)

// glibc's sincos is left out: it takes a pointer for each lane.
PAIR(sleef_sincos_float, Sleef_sincosf8_u35avx2, __m256, )
PAIR(sleef_sincos_float_512, Sleef_sincosf16_u35avx512f, __m512, WIDE)
