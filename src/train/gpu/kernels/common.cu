// What all kernels share. `kernels.rs` joins these files, after the constants that Rust defines.
//
// No thread waits for another, and threads meet only in atomic additions. So a kernel gives the
// same result if its threads run one by one, which is how the tests run it on a processor.

typedef signed char i8;
typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned u32;
typedef long long i64;
typedef unsigned long long u64;

#define KERNEL extern "C" __global__ void __launch_bounds__(BLOCK)
#define INLINE __device__ __forceinline__
// A pointer to memory that the kernel reaches in no other way.
#define ONLY *__restrict__

enum { PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING };

// A bulletformat `ChessBoard`. The mover plays upwards, and a piece's code is 8 * enemy + kind.
struct alignas(16) Record {
    u64 occupied, first_codes, last_codes;
    short score;
    u8 result, king, flipped_enemy_king, spare[3];
};

// The lengths of a position's two lists of rows, and its output bucket.
struct alignas(4) Summary {
    u8 pieces, relations, bucket, spare;
};

// A position's rows: the pieces', and from MAX_PIECES on the relations'. Each is there for the
// mover and for the opponent. A perspective's number is 2 * position + side.
struct alignas(4) List {
    u16 rows[MAX_PIECES + MAX_RELATIONS][2];
};

INLINE int thread_number() { return blockIdx.x * BLOCK + threadIdx.x; }
INLINE int lowest(u64 set) { return __ffsll(set) - 1; }
INLINE int clamp(int value, int low, int high) { return min(max(value, low), high); }
INLINE float clamp(float value, float low, float high) { return fminf(fmaxf(value, low), high); }

// The code of the piece on an occupied square.
INLINE int code_on(const Record& record, int square) {
    int index = __popcll(record.occupied & ((1ULL << square) - 1));
    return (index < 16 ? record.first_codes : record.last_codes) >> 4 * (index % 16) & 15;
}

// Copies N floats from memory to registers, four at a time.
template <int N> INLINE void load(float* to, const float* from) {
#pragma unroll
    for (int i = 0; i < N; i += 4) {
        float4 four = *(const float4*)(from + i);
        to[i] = four.x, to[i + 1] = four.y, to[i + 2] = four.z, to[i + 3] = four.w;
    }
}

// The same from registers to memory.
template <int N> INLINE void store(float* to, const float* from) {
#pragma unroll
    for (int i = 0; i < N; i += 4)
        *(float4*)(to + i) = float4{from[i], from[i + 1], from[i + 2], from[i + 3]};
}

// Adds the products of sixteen pairs of signed bytes to `sum`.
INLINE int dot(int4 a, int4 b, int sum) {
    return __dp4a(a.w, b.w, __dp4a(a.z, b.z, __dp4a(a.y, b.y, __dp4a(a.x, b.x, sum))));
}
