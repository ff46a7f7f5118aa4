// The rest of Stockfish 19's network, as in `teacher/stockfish19.rs`.

// `Head` in `teacher/plain.rs`.
struct alignas(16) TeacherHead {
    int first_biases[32], second_biases[32], output_bias[4];
    i8 second_weights[32][64], output_weights[128];
};

INLINE int clipped(int value, int bits) { return clamp(value >> bits, 0, 127); }

INLINE int squared(int value, int bits) {
    int limit = (128 << bits) - 1, held = clamp(value, -limit, limit);
    return held * held >> (2 * bits + 7);
}

// How much more some rows add straight to the mover's score than to the opponent's.
INLINE i64 lead(const u16 (*rows)[2], int count, const int* material, int bucket) {
    i64 sum = 0;
#pragma unroll 4
    for (int i = 0; i < count; i++) {
        u32 both = *(const u32*)rows[i];
        sum += (i64)material[(both & 0xffff) * OUTPUT_BUCKETS + bucket] - material[(both >> 16) * OUTPUT_BUCKETS + bucket];
    }
    return sum;
}

INLINE i64 positional(const TeacherHead& head, const int* first_sums) {
    int words[16] = {};
#pragma unroll
    for (int i = 0; i < 32; i++) {
        int sum = first_sums[i] + head.first_biases[i];
        words[i / 4] |= squared(sum, 7) << 8 * (i % 4), words[8 + i / 4] |= clipped(sum, 7) << 8 * (i % 4);
    }
    auto add_hidden = [&](const i8* weights, int sum) {
#pragma unroll
        for (int i = 0; i < 16; i += 4)
            sum = dot(int4{words[i], words[i + 1], words[i + 2], words[i + 3]}, *(const int4*)(weights + 4 * i), sum);
        return sum;
    };
    int output = add_hidden(head.output_weights, head.output_bias[0]);
#pragma unroll 4
    for (int o = 0; o < 32; o++) {
        int sum = add_hidden(head.second_weights[o], head.second_biases[o]);
        output += squared(sum, 6) * head.output_weights[64 + o] + clipped(sum, 6) * head.output_weights[96 + o];
    }
    i64 skip = (i64)(first_sums[30] + head.first_biases[30]) - (first_sums[31] + head.first_biases[31]);
    return (output + skip) * 9600 / 16384;
}

// Copies each record, with the teacher's label as its score.
KERNEL label(const Record ONLY records, const List ONLY lists, const Summary ONLY summaries, int positions,
        const int ONLY first_sums, const TeacherHead ONLY heads, const int ONLY piece_material,
        const int ONLY relation_material, Record ONLY labelled) {
    int at = thread_number();
    if (at >= positions) return;
    Summary summary = summaries[at];
    i64 material = lead(lists[at].rows, summary.pieces, piece_material, summary.bucket)
                 + lead(lists[at].rows + MAX_PIECES, summary.relations, relation_material, summary.bucket);
    i64 score = (material / 2 + positional(heads[summary.bucket], first_sums + 32 * at)) / TEACHER_SCALE;
    Record record = records[at];
    record.score = clamp((int)(score * LABEL_NUMERATOR / LABEL_DENOMINATOR), -32767, 32767);
    labelled[at] = record;
}
