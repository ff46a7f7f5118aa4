// Each row gathers its gradient from the accumulators that use it.
//
// The uses are sorted by row, in segments. Each chunk of CHUNK perspectives has two: one for its
// piece rows and one for its relation rows. A use is stored as row << 16 | perspective % CHUNK.

static_assert(CHUNK <= 1 << 16 && SEGMENT_ROWS <= 1 << 16, "");

// Calls `visit` with the perspective, the place in its list, the segment and the row of each use
// that falls to this thread. A warp has one perspective.
template <class Visit> INLINE void for_uses(const List* lists, const Summary* summaries, int positions, Visit visit) {
    int at = thread_number() / 32;
    if (at >= 2 * positions) return;
    Summary summary = summaries[at / 2];
    for (int i = thread_number() % 32; i < summary.pieces + summary.relations; i += 32) {
        int is_relation = i >= summary.pieces, place = is_relation ? MAX_PIECES + i - summary.pieces : i;
        visit(at, place, at / CHUNK * 2 + is_relation, lists[at / 2].rows[place][at % 2]);
    }
}

KERNEL count_uses(const List ONLY lists, const Summary ONLY summaries, int positions, int ONLY counts, List ONLY ranks) {
    for_uses(lists, summaries, positions, [&](int at, int place, int segment, u32 row) {
        ranks[at / 2].rows[place][at % 2] = atomicAdd(counts + segment * SEGMENT_ROWS + row, 1);
    });
}

// Each segment has `room` for its uses.
KERNEL place_uses(const List ONLY lists, const Summary ONLY summaries, int positions, const int ONLY starts,
        const List ONLY ranks, int room, u32 ONLY uses) {
    for_uses(lists, summaries, positions, [&](int at, int place, int segment, u32 row) {
        int rank = ranks[at / 2].rows[place][at % 2];
        uses[segment * room + starts[segment * SEGMENT_ROWS + row] + rank] = row << 16 | at % CHUNK;
    });
}

// Moves eight sums to memory.
INLINE void flush(float* target, float* sums) {
#pragma unroll
    for (int k = 0; k < 8; k += 4) {
#if __CUDA_ARCH__ >= 900
        asm volatile("red.global.add.v4.f32 [%0], {%1, %2, %3, %4};" ::"l"(target + k),
                     "f"(sums[k]), "f"(sums[k + 1]), "f"(sums[k + 2]), "f"(sums[k + 3]) : "memory");
#else
        for (int i = k; i < k + 4; i++) atomicAdd(target + i, sums[i]);
#endif
    }
    for (int k = 0; k < 8; k++) sums[k] = 0;
}

// Sums eight columns over the uses from `start` to `end`, with eight loads in flight.
INLINE void gather_run(const u32* uses, int start, int end, int width, const u16* at_accumulators, float* gradients) {
    u32 row = uses[start] >> 16;
    float sums[8] = {};
#pragma unroll 1
    for (int i = start; i < end; i += 8) {
        uint4 a = *(const uint4*)(uses + i), b = *(const uint4*)(uses + i + 4), loaded[8];
        u32 eight[8] = {a.x, a.y, a.z, a.w, b.x, b.y, b.z, b.w};
#pragma unroll
        for (int j = 0; j < 8; j++)
            loaded[j] = *(const uint4*)(at_accumulators + (i + j < end ? eight[j] & 0xffff : 0) * width);
#pragma unroll
        for (int j = 0; j < 8; j++) {
            if (i + j >= end) break;
            if (eight[j] >> 16 != row) flush(gradients + row * width, sums), row = eight[j] >> 16;
            u32 words[4] = {loaded[j].x, loaded[j].y, loaded[j].z, loaded[j].w};
            for (int k = 0; k < 8; k++) sums[k] += __uint_as_float(k % 2 ? words[k / 2] & 0xffff0000 : words[k / 2] << 16);
        }
    }
    flush(gradients + row * width, sums);
}

// A row of the grid has 128 columns of one chunk, which the cache can hold. Half a warp takes runs
// of 64 uses.
KERNEL gather(const u32 ONLY uses, const int ONLY totals, int room, int width,
        const u16 ONLY at_accumulators, float ONLY piece_gradients, float ONLY relation_gradients) {
    int chunk = blockIdx.y / (width / 128), column = blockIdx.y % (width / 128) * 128 + threadIdx.x % 16 * 8;
    at_accumulators += (u64)chunk * CHUNK * width + column;
#pragma unroll 1
    for (int segment = 2 * chunk; segment < 2 * chunk + 2; segment++) {
        float* gradients = (segment % 2 ? relation_gradients : piece_gradients) + column;
        int total = totals[segment];
        for (int start = thread_number() / 16 * 64; start < total; start += gridDim.x * BLOCK / 16 * 64)
            gather_run(uses + segment * room, start, min(start + 64, total), width, at_accumulators, gradients);
    }
}
