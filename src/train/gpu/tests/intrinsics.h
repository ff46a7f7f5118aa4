// What a processor's compiler needs in order to read the kernels.

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

#define __global__
#define __device__
#define __forceinline__ inline
#define __launch_bounds__(threads)

using std::max;
using std::min;

// These are aligned as in CUDA, where a misaligned access is a fault.
struct alignas(8) int2 { int x, y; };
struct alignas(16) int4 { int x, y, z, w; };
struct alignas(16) uint4 { unsigned x, y, z, w; };
struct alignas(16) float4 { float x, y, z, w; };

static thread_local struct { unsigned x, y; } gridDim, blockIdx, threadIdx;

template <class T> T atomicAdd(T* sum, T addend) { return std::exchange(*sum, *sum + addend); }

inline int __ffsll(long long set) { return __builtin_ffsll(set); }
inline int __popcll(unsigned long long set) { return __builtin_popcountll(set); }
inline unsigned long long __umul64hi(unsigned long long a, unsigned long long b) { return (unsigned __int128)a * b >> 64; }
inline float __fdividef(float a, float b) { return a / b; }
inline unsigned __float_as_uint(float value) { return __builtin_bit_cast(unsigned, value); }
inline float __uint_as_float(unsigned bits) { return __builtin_bit_cast(float, bits); }

inline int __dp2a_lo(int a, int b, int sum) {
    return sum + (short)a * (signed char)b + (short)(a >> 16) * (signed char)(b >> 8);
}

inline int __dp4a(int a, int b, int sum) {
    auto product = [=](int shift) { return (signed char)(a >> shift) * (signed char)(b >> shift); };
    return sum + product(0) + product(8) + product(16) + product(24);
}

// The threads run backwards, so that a kernel which counts on their natural order goes wrong.
template <class... Types, size_t... Places>
void run_grid(void (*kernel)(Types...), const unsigned* sizes, void** arguments, std::index_sequence<Places...>) {
    gridDim = {sizes[0], sizes[1]};
    for (blockIdx.y = sizes[1]; blockIdx.y--;)
        for (blockIdx.x = sizes[0]; blockIdx.x--;)
            for (threadIdx.x = sizes[2]; threadIdx.x--;) kernel(*(Types*)arguments[Places]...);
}

template <class... Types> void run_grid(void (*kernel)(Types...), const unsigned* sizes, void** arguments) {
    run_grid(kernel, sizes, arguments, std::index_sequence_for<Types...>());
}

// The emulator adds one of these for each kernel.
#define EXPORT(kernel) \
    extern "C" void launch_##kernel(const unsigned* sizes, void** arguments) { run_grid(kernel, sizes, arguments); }
