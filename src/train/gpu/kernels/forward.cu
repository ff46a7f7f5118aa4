// The wide layers, which the teacher and the student have alike. They use the engine's integers.

// Adds up a perspective's rows, and multiplies the two halves in pairs. A thread has eight columns
// of each half. The sums are kept in `clamped` unless that is null.
KERNEL accumulate(const List ONLY lists, const Summary ONLY summaries, int positions, int width,
        const short ONLY pieces, int bias_row, const i8 ONLY relations, int ceiling, int rounding,
        int shift, u8 ONLY products, u8 ONLY clamped) {
    int half = width / 2, at = thread_number() / (half / 8), column = thread_number() % (half / 8) * 8;
    if (at >= 2 * positions) return;
    const u16* rows = lists[at / 2].rows[0] + at % 2;
    Summary summary = summaries[at / 2];
    int sums[2][8] = {};
    // A dot product with a single 1 picks a number out of a word, widens it and adds it at once.
    auto add_piece_row = [&](int row) {
        for (int h = 0; h < 2; h++) {
            int4 v = *(const int4*)(pieces + row * width + h * half + column);
            int words[4] = {v.x, v.y, v.z, v.w};
            for (int k = 0; k < 8; k++) sums[h][k] = __dp2a_lo(words[k / 2], 1 << 8 * (k % 2), sums[h][k]);
        }
    };
    add_piece_row(bias_row);
#pragma unroll 4
    for (int i = 0; i < summary.pieces; i++) add_piece_row(rows[2 * i]);
#pragma unroll 4
    for (int i = 0; i < summary.relations; i++)
        for (int h = 0; h < 2; h++) {
            int2 v = *(const int2*)(relations + rows[2 * (MAX_PIECES + i)] * width + h * half + column);
            for (int k = 0; k < 8; k++) sums[h][k] = __dp4a(k < 4 ? v.x : v.y, 1 << 8 * (k % 4), sums[h][k]);
        }
    u64 lows = 0, highs = 0, multiplied = 0;
    for (int k = 0; k < 8; k++) {
        int low = clamp(sums[0][k], 0, ceiling), high = clamp(sums[1][k], 0, ceiling);
        lows |= (u64)low << 8 * k, highs |= (u64)high << 8 * k;
        multiplied |= (u64)((low * high + rounding) >> shift) << 8 * k;
    }
    *(u64*)(products + (u64)at * half + column) = multiplied;
    if (!clamped) return;
    *(u64*)(clamped + (u64)at * width + column) = lows;
    *(u64*)(clamped + (u64)at * width + half + column) = highs;
}

// An output bucket's first layer, without its biases. `weights` is [bucket][output][input].
// A thread has one position, and each row of the grid FIRST_OUTPUTS of the outputs.
KERNEL first_layer(const u8 ONLY products, const Summary ONLY summaries, int positions, int width,
        const i8 ONLY weights, int ONLY outputs) {
    int at = thread_number(), sums[FIRST_OUTPUTS] = {};
    if (at >= positions) return;
    weights += (summaries[at].bucket * gridDim.y + blockIdx.y) * FIRST_OUTPUTS * width;
#pragma unroll 2
    for (int input = 0; input < width; input += 16) {
        int4 inputs = *(const int4*)(products + (u64)at * width + input);
#pragma unroll
        for (int o = 0; o < FIRST_OUTPUTS; o++) sums[o] = dot(inputs, *(const int4*)(weights + o * width + input), sums[o]);
    }
    outputs += (at * gridDim.y + blockIdx.y) * FIRST_OUTPUTS;
#pragma unroll
    for (int o = 0; o < FIRST_OUTPUTS; o += 4) *(int4*)(outputs + o) = int4{sums[o], sums[o + 1], sums[o + 2], sums[o + 3]};
}
