// As much of OpenCL C as the ports use.
#include <cfloat>
#include <climits>

typedef unsigned uint;

#define M_PI_F 3.14159265358979f
#define barrier(flags) __syncthreads()
#define atomic_inc(place) atomicAdd(place, 1u)
#define atomic_add atomicAdd

#define ALONG(sizes, axis) ((axis) == 0 ? sizes.x : sizes.y)
#define get_local_id(axis) ALONG(threadIdx, axis)
#define get_group_id(axis) ALONG(blockIdx, axis)
#define get_global_id(axis) (ALONG(blockIdx, axis) * ALONG(blockDim, axis) + ALONG(threadIdx, axis))
#define get_global_size(axis) (ALONG(gridDim, axis) * ALONG(blockDim, axis))

__device__ float3 float3_of(float all) { return {all, all, all}; }
__device__ float3 operator-(float3 a, float3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
__device__ float3 operator*(float3 a, float b) { return {a.x * b, a.y * b, a.z * b}; }
__device__ void operator+=(float3 &a, float3 b) { a = {a.x + b.x, a.y + b.y, a.z + b.z}; }

__device__ float4 float4_of(float all) { return {all, all, all, all}; }
__device__ float4 float4_of(float3 a, float w) { return {a.x, a.y, a.z, w}; }
__device__ float4 operator+(float4 a, float4 b) { return {a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w}; }
__device__ float4 operator-(float4 a, float4 b) { return {a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w}; }
__device__ float4 operator*(float4 a, float b) { return {a.x * b, a.y * b, a.z * b, a.w * b}; }
__device__ void operator+=(float4 &a, float4 b) { a = a + b; }
__device__ float dot(float4 a, float4 b) { return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }

// `v.xyz` becomes `v * XYZ()`.
struct XYZ {};
__device__ float3 operator*(float4 a, XYZ) { return {a.x, a.y, a.z}; }
