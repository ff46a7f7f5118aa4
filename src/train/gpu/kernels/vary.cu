// Draws positions, and makes random quiet moves and even trades in them.

const u64 A_FILE = 0x0101010101010101ULL, H_FILE = A_FILE << 7, LAST_RANK = 0xffULL << 56;

// Its arrays are indexed only by constants, so that they stay in registers.
struct Board {
    u64 side[2], kind[6];
};

INLINE u64 occupied(const Board& board) { return board.side[0] | board.side[1]; }

INLINE int kind_on(const Board& board, u64 bit) {
    int found = 0;
    for (int kind = 1; kind < 6; kind++) found += board.kind[kind] & bit ? kind : 0;
    return found;
}

INLINE void toggle(Board& board, int side, int kind, u64 squares) {
    for (int s = 0; s < 2; s++) board.side[s] ^= s == side ? squares : 0;
    for (int k = 0; k < 6; k++) board.kind[k] ^= k == kind ? squares : 0;
}

INLINE Board decode(const Record& record) {
    Board board = {};
    for (u64 rest = record.occupied; rest; rest &= rest - 1) {
        int code = code_on(record, lowest(rest));
        toggle(board, code >> 3, code & 7, rest & -rest);
    }
    return board;
}

// The record has no score yet, and a draw for its result.
INLINE Record encode(const Board& board) {
    Record record = {};
    int index = 0;
    for (u64 rest = record.occupied = occupied(board); rest; rest &= rest - 1, index++) {
        u64 bit = rest & -rest, code = (board.side[1] & bit ? 8 : 0) + kind_on(board, bit);
        record.first_codes |= index < 16 ? code << 4 * (index % 16) : 0;
        record.last_codes |= index < 16 ? 0 : code << 4 * (index % 16);
    }
    record.result = 1;
    record.king = lowest(board.side[0] & board.kind[KING]);
    record.flipped_enemy_king = lowest(board.side[1] & board.kind[KING]) ^ 56;
    return record;
}

INLINE u64 flip_ranks(u64 set) {
    set = (set >> 8 & 0x00ff00ff00ff00ffULL) | (set & 0x00ff00ff00ff00ffULL) << 8;
    set = (set >> 16 & 0x0000ffff0000ffffULL) | (set & 0x0000ffff0000ffffULL) << 16;
    return set >> 32 | set << 32;
}

// The board as the other side sees it.
INLINE Board turned(const Board& board) {
    Board other;
    for (int side = 0; side < 2; side++) other.side[side] = flip_ranks(board.side[1 - side]);
    for (int kind = 0; kind < 6; kind++) other.kind[kind] = flip_ranks(board.kind[kind]);
    return other;
}

INLINE u64 east(u64 set) { return (set & ~H_FILE) << 1; }
INLINE u64 west(u64 set) { return (set & ~A_FILE) >> 1; }
INLINE u64 shifted(u64 set, int squares) { return squares > 0 ? set << squares : set >> -squares; }

// What the sliders in `set` attack in one direction, by a Kogge-Stone fill.
INLINE u64 slide(u64 set, u64 empty, int files, int ranks) {
    u64 allowed = files > 0 ? ~A_FILE : files < 0 ? ~H_FILE : ~0ULL, open = empty & allowed;
    int step = 8 * ranks + files;
#pragma unroll
    for (int doublings = 0; doublings < 3; doublings++) {
        set |= open & shifted(set, step * (1 << doublings));
        open &= shifted(open, step * (1 << doublings));
    }
    return shifted(set, step) & allowed;
}

INLINE u64 diagonal(u64 set, u64 empty) {
    return slide(set, empty, 1, 1) | slide(set, empty, 1, -1) | slide(set, empty, -1, 1) | slide(set, empty, -1, -1);
}

INLINE u64 straight(u64 set, u64 empty) {
    return slide(set, empty, 1, 0) | slide(set, empty, -1, 0) | slide(set, empty, 0, 1) | slide(set, empty, 0, -1);
}

// What some pieces attack with pawns, with minor pieces or less, with rooks or less, and at all.
struct Reach {
    u64 pawns, minors, rooks, all;
};

INLINE Reach reach(const Board& board, u64 pieces, int forward) {
    u64 empty = ~occupied(board), pawns = pieces & board.kind[PAWN], knights = pieces & board.kind[KNIGHT];
    u64 queens = pieces & board.kind[QUEEN], king = pieces & board.kind[KING];
    u64 one = east(knights) | west(knights), two = east(east(knights)) | west(west(knights));
    u64 beside = east(king) | west(king);
    Reach found;
    found.pawns = shifted(east(pawns) | west(pawns), 8 * forward);
    found.minors = found.pawns | one << 16 | one >> 16 | two << 8 | two >> 8 | diagonal(pieces & board.kind[BISHOP], empty);
    found.rooks = found.minors | straight(pieces & board.kind[ROOK], empty);
    found.all = found.rooks | diagonal(queens, empty) | straight(queens, empty)
              | beside | (beside | king) << 8 | (beside | king) >> 8;
    return found;
}

// No king is attacked, and the mover can neither promote nor plainly win material.
INLINE bool is_quiet(const Board& board) {
    Reach ours = reach(board, board.side[0], 1);
    u64 theirs = reach(board, board.side[1], -1).all;
    u64 loose = (ours.all & (~theirs | board.kind[KING])) | (ours.pawns & ~board.kind[PAWN])
              | (ours.minors & board.kind[ROOK]) | (ours.rooks & board.kind[QUEEN]);
    u64 promotions = (board.side[0] & board.kind[PAWN]) << 8 & LAST_RANK & ~occupied(board) & ~theirs;
    return !(loose & board.side[1]) && !promotions && !(theirs & board.side[0] & board.kind[KING]);
}

// SplitMix64.
INLINE u64 next_random(u64& state) {
    u64 z = state += 0x9e3779b97f4a7c15ULL;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9ULL;
    z = (z ^ z >> 27) * 0x94d049bb133111ebULL;
    return z ^ z >> 31;
}

INLINE u64 below(u64& state, u64 limit) { return __umul64hi(next_random(state), limit); }

INLINE u64 any_of(u64 set, u64& state) {
    for (int skip = below(state, __popcll(set)); skip; skip--) set &= set - 1;
    return set & -set;
}

// Takes the mover's piece on `bit` off the board, with a like one of the opponent's, if there is one.
INLINE Board after_trade(Board board, u64 bit, u64& state) {
    int kind = kind_on(board, bit);
    u64 file = A_FILE << lowest(bit) % 8, like = 0;
    if (kind == PAWN) like = board.kind[PAWN] & (file | east(file) | west(file));
    if (kind == KNIGHT || kind == BISHOP) like = board.kind[KNIGHT] | board.kind[BISHOP];
    if (kind == ROOK) like = board.kind[ROOK];
    if (kind == QUEEN) like = board.kind[QUEEN];
    if (!(like & board.side[1]) || __popcll(occupied(board)) <= FEWEST_PIECES) return board;
    u64 other = any_of(like & board.side[1], state);
    toggle(board, 1, kind_on(board, other), other);
    toggle(board, 0, kind, bit);
    return board;
}

// Moves the mover's piece on `bit` to an empty square, if it reaches one.
INLINE Board after_move(Board board, u64 bit, u64& state) {
    int kind = kind_on(board, bit);
    u64 empty = ~occupied(board), targets = reach(board, bit, 1).all & empty;
    if (kind == PAWN) {
        targets = bit << 8 & empty & ~LAST_RANK;
        targets |= (targets & 0xffULL << 16) << 8 & empty;
    }
    if (!targets) return board;
    toggle(board, 0, kind, bit | any_of(targets, state));
    return turned(board);
}

// Each thread draws one of the `stored` positions, and tries up to `most_tries` changes on it.
// One in five is a trade. A change stands if the position is quiet after it.
KERNEL draw(const Record ONLY ring, u64 stored, int most_tries, u64 seed, int positions, Record ONLY drawn) {
    int at = thread_number();
    if (at >= positions) return;
    u64 state = seed ^ at;
    state = next_random(state);
    Record record = ring[below(state, stored)];
    Board board = decode(record);
    for (int tries = below(state, most_tries + 1); tries; tries--) {
        u64 bit = any_of(board.side[0], state);
        Board next = below(state, 5) ? after_move(board, bit, state) : after_trade(board, bit, state);
        if (is_quiet(next)) board = next;
    }
    drawn[at] = encode(board);
}
