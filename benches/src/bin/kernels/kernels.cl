// The twins of the kernels in ours.rs. Each reads `in` and writes `out`.

kernel void saxpy(global const float *restrict in, global float *restrict out) {
    size_t i = get_global_id(0);
    out[i] = 2.0f * in[i] + out[i];
}

#define COLLECTIVES(T) \
    kernel void reduce_##T(global const T *restrict in, global T *restrict out) { \
        T total = work_group_reduce_add(in[get_global_id(0)]); \
        if (get_local_id(0) == 0) out[get_group_id(0)] = total; \
    } \
    kernel void scan_##T(global const T *restrict in, global T *restrict out) { \
        out[get_global_id(0)] = work_group_scan_inclusive_add(in[get_global_id(0)]); \
    }
COLLECTIVES(int)
COLLECTIVES(float)

kernel void broadcast(global const int *restrict in, global int *restrict out) {
    out[get_global_id(0)] = work_group_broadcast(in[get_global_id(0)], 7);
}

__attribute__((reqd_work_group_size(256, 1, 1)))
kernel void tree(global const float *restrict in, global float *restrict out) {
    local float tile[256];
    size_t lid = get_local_id(0);
    tile[lid] = in[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (size_t step = 128; step > 0; step /= 2) {
        if (lid < step) tile[lid] += tile[lid + step];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (lid == 0) out[get_group_id(0)] = tile[0];
}

__attribute__((reqd_work_group_size(16, 16, 1)))
kernel void transpose(global const float *restrict in, global float *restrict out) {
    local float rows[256], columns[256];
    size_t n = get_global_size(0), left = get_group_id(0) * 16, top = get_group_id(1) * 16;
    event_t event = 0;
    for (size_t row = 0; row < 16; row++)
        event = async_work_group_copy(rows + row * 16, in + (top + row) * n + left, 16, event);
    wait_group_events(1, &event);
    size_t x = get_local_id(0), y = get_local_id(1);
    columns[y * 16 + x] = rows[x * 16 + y];
    barrier(CLK_LOCAL_MEM_FENCE);
    event_t written = 0;
    for (size_t row = 0; row < 16; row++)
        written = async_work_group_copy(out + (left + row) * n + top, columns + row * 16, 16, written);
    wait_group_events(1, &written);
}

// The input has a border of one element.
__attribute__((reqd_work_group_size(16, 16, 1)))
kernel void stencil(global const float *restrict in, global float *restrict out) {
    local float tile[18 * 18];
    size_t n = get_global_size(0), left = get_group_id(0) * 16, top = get_group_id(1) * 16;
    event_t event = 0;
    for (size_t row = 0; row < 18; row++)
        event = async_work_group_copy(tile + row * 18, in + (top + row) * (n + 2) + left, 18, event);
    wait_group_events(1, &event);
    size_t at = (get_local_id(1) + 1) * 18 + get_local_id(0) + 1;
    out[get_global_linear_id()] = tile[at - 18] + tile[at - 1] + tile[at + 1] + tile[at + 18] - 4.0f * tile[at];
}

// The input is two square matrices.
__attribute__((reqd_work_group_size(16, 16, 1)))
kernel void product(global const float *restrict in, global float *restrict out) {
    local float a[256], b[256];
    size_t n = get_global_size(0), x = get_local_id(0), y = get_local_id(1);
    size_t column = get_global_id(0), row = get_global_id(1);
    float sum = 0.0f;
    for (size_t tile = 0; tile < n / 16; tile++) {
        a[y * 16 + x] = in[row * n + tile * 16 + x];
        b[y * 16 + x] = in[(n + tile * 16 + y) * n + column];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (size_t k = 0; k < 16; k++) sum = mad(a[y * 16 + k], b[k * 16 + x], sum);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[row * n + column] = sum;
}

kernel void sine(global const float *restrict in, global float *restrict out) {
    out[get_global_id(0)] = sin(in[get_global_id(0)]);
}

kernel void empty(global const float *restrict in, global float *restrict out) {}
