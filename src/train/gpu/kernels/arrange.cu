// Sorts a batch, and lists the rows that each of its positions uses.

// The middle of a counting sort: gives each bin its start, within a segment of `segment_bins` bins.
// A thread takes a group of bins. They stay together, but the groups come in any order.
KERNEL allot(const int ONLY counts, int bins, int segment_bins, int ONLY totals, int ONLY starts) {
    int first = thread_number() * GROUP_BINS, sum = 0;
    if (first >= bins) return;
    for (int i = 0; i < GROUP_BINS; i++) sum += counts[first + i];
    int start = atomicAdd(totals + first / segment_bins, sum);
    for (int i = 0; i < GROUP_BINS; i++) starts[first + i] = start, start += counts[first + i];
}

// Neighbours with one output bucket read the same weights, and with the same kings the same rows.
INLINE int bin_of(const Record& record) {
    return (OUTPUT_BUCKET[__popcll(record.occupied)] * 64 + record.king) * 64 + record.flipped_enemy_king;
}

KERNEL count_positions(const Record ONLY records, int positions, int ONLY counts, int ONLY ranks) {
    int at = thread_number();
    if (at < positions) ranks[at] = atomicAdd(counts + bin_of(records[at]), 1);
}

KERNEL place_positions(const Record ONLY records, int positions, const int ONLY starts,
        const int ONLY ranks, Record ONLY sorted) {
    int at = thread_number();
    if (at >= positions) return;
    Record record = records[at];
    sorted[starts[bin_of(record)] + ranks[at]] = record;
}

// `features.rs` fills and describes this.
struct Tables {
    u64 targets[FEATURES], between[64][64];
    u8 orientations[2][64];
    u16 relation_rows[FEATURES][FEATURES][4];
};

KERNEL list_rows(const Record ONLY records, int positions, const Tables ONLY tables,
        const u16 ONLY piece_rows, int most_relations, List ONLY lists, Summary ONLY summaries) {
    int at = thread_number(), pieces = 0, relations = 0;
    if (at >= positions) return;
    Record record = records[at];
    int king = record.king, enemy_king = record.flipped_enemy_king ^ 56;
    int ours = 16 * tables->orientations[0][king], theirs = 16 * tables->orientations[1][enemy_king];
    u32* list = (u32*)lists[at].rows;
    for (u64 rest = record.occupied; rest; rest &= rest - 1) {
        int from = lowest(rest), code = code_on(record, from), source = 64 * code + from;
        u32 enemy_row = piece_rows[(64 + enemy_king) * FEATURES + source];
        list[pieces++] = piece_rows[king * FEATURES + source] | enemy_row << 16;
        for (u64 targets = tables->targets[source] & record.occupied; targets; targets &= targets - 1) {
            int to = lowest(targets);
            u64 rows = *(const u64*)tables->relation_rows[source][64 * code_on(record, to) + to];
            bool is_blocked = code % 8 != PAWN && (tables->between[from][to] & record.occupied);
            if (rows && !is_blocked && relations < most_relations)
                list[MAX_PIECES + relations++] = (rows >> ours & 0xffff) | (rows >> theirs & 0xffff) << 16;
        }
    }
    summaries[at] = Summary{(u8)pieces, (u8)relations, OUTPUT_BUCKET[pieces], 0};
}
