// The CUDA side of each row. It checks no bounds, and indexes with 32 bits.
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cuda_fp16.h>

constexpr int GROUP = 256, TILE = 16;

#define KERNEL extern "C" __global__ __launch_bounds__(GROUP) void

__device__ unsigned id() { return blockIdx.x * GROUP + threadIdx.x; }

template <class T, cub::BlockReduceAlgorithm A> __device__ void reduce(const T *__restrict__ input, T *totals) {
    using Reduce = cub::BlockReduce<T, GROUP, A>;
    __shared__ typename Reduce::TempStorage storage;
    T total = Reduce(storage).Sum(input[id()]);
    if (threadIdx.x == 0) totals[blockIdx.x] = total;
}

template <class T, cub::BlockScanAlgorithm A> __device__ void scan(const T *__restrict__ input, T *out) {
    using Scan = cub::BlockScan<T, GROUP, A>;
    __shared__ typename Scan::TempStorage storage;
    T value = input[id()];
    Scan(storage).InclusiveSum(value, value);
    out[id()] = value;
}

#define ALGORITHM(function, name, algorithm) \
    KERNEL function##_i32_##name(const int *input, int *out) { function<int, cub::algorithm>(input, out); } \
    KERNEL function##_f32_##name(const float *input, float *out) { function<float, cub::algorithm>(input, out); }

ALGORITHM(reduce, warps, BLOCK_REDUCE_WARP_REDUCTIONS)
ALGORITHM(reduce, raking, BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY)
ALGORITHM(scan, warps, BLOCK_SCAN_WARP_SCANS)
ALGORITHM(scan, raking, BLOCK_SCAN_RAKING_MEMOIZE)

KERNEL copy(const float4 *__restrict__ x, float4 *y) { y[id()] = x[id()]; }

KERNEL saxpy(const float *__restrict__ x, float *y) { y[id()] = fmaf(x[id()], 3.0f, y[id()]); }

KERNEL half_loop(const __half2 *__restrict__ input, __half2 *out, unsigned steps) {
    __half2 x = input[id()], a = x, b = x;
    for (unsigned step = 0; step < steps; step++) {
        a = __hfma2(a, x, b);
        b = __hfma2(b, x, x);
    }
    out[id()] = a;
}

KERNEL tiled(const float *__restrict__ a, const float *__restrict__ b, float *out, unsigned n) {
    __shared__ float a_tile[TILE * TILE], b_tile[TILE * TILE];
    unsigned x = threadIdx.x, y = threadIdx.y, column = blockIdx.x * TILE + x, row = blockIdx.y * TILE + y;
    float sum = 0.0f;
    for (unsigned first = 0; first < n; first += TILE) {
        float from_a = row < n && first + x < n ? a[row * n + first + x] : 0.0f;
        float from_b = first + y < n && column < n ? b[(first + y) * n + column] : 0.0f;
        a_tile[y * TILE + x] = from_a;
        b_tile[y * TILE + x] = from_b;
        __syncthreads();
        for (unsigned k = 0; k < TILE; k++) sum = fmaf(a_tile[y * TILE + k], b_tile[k * TILE + x], sum);
        __syncthreads();
    }
    if (column < n && row < n) out[row * n + column] = sum;
}
