// The optimiser, as in `fit/adam.rs`, and the rounding of its values for the forward pass.
// It works on the cells of Rust's `Model`, and `gpu/layout.rs` says where each parameter is in them.

// The floats from a parameter of one row to that of the next.
const int ROW_FLOATS = 3 * CELL;

struct Stride {
    float length, keep, epsilon;
};

// A column of the accumulator, and the place of its parameter in the first row.
struct alignas(8) Column {
    int place, column;
};

// A parameter of the first output bucket. A bias has the scale 0, and is not rounded.
struct DenseParameter {
    int place;
    float scale, limit;
};

INLINE float direction(float mean, float square, Stride stride) { return __fdividef(mean, sqrtf(square) + stride.epsilon); }

// Folds a gradient into the moments of the parameter at `value`, and returns their direction.
INLINE float observe(float* value, float gradient, Stride stride) {
    float mean = value[CELL] * MEAN_MEMORY + (gradient * (1 - MEAN_MEMORY) + MOMENT_FLOOR);
    float square = value[2 * CELL] * SQUARE_MEMORY + (gradient * gradient * (1 - SQUARE_MEMORY) + MOMENT_FLOOR);
    value[CELL] = mean, value[2 * CELL] = square;
    return direction(mean, square, stride);
}

INLINE float stepped(float value, float rising, Stride stride, float limit) {
    return clamp(value * stride.keep - stride.length * rising, -limit, limit);
}

// Takes the parameter's own step, and a `common` one.
INLINE void descend(float* value, float gradient, float common, Stride stride, float limit) {
    float before = *value;
    *value = stepped(before, observe(value, gradient, stride) + common, stride, limit);
}

// A thread has one column of one feature in all king buckets. It also sums the biases' gradient.
KERNEL step_pieces(float ONLY cells, const Column ONLY columns, int width, int bias_row,
        float ONLY gradients, Stride stride) {
    int feature = thread_number() / width;
    if (feature >= ROWS_PER_BUCKET) return;
    Column own = columns[thread_number() % width];
    float* shared = cells + own.place + (bias_row + 1 + feature) * ROW_FLOATS;
    float common = direction(shared[CELL], shared[2 * CELL], stride), total = 0;
    for (int row = feature; row < bias_row; row += ROWS_PER_BUCKET) {
        float gradient = gradients[row * width + own.column];
        descend(cells + own.place + row * ROW_FLOATS, gradient, common, stride, PIECE_LIMIT);
        total += gradient;
    }
    observe(shared, total, stride);
    if (feature / 64 == OWN_KING / 64) atomicAdd(gradients + bias_row * width + own.column, total);
}

KERNEL step_biases(float ONLY cells, const Column ONLY columns, int width, int bias_row,
        const float ONLY gradients, Stride stride) {
    if (thread_number() >= width) return;
    Column own = columns[thread_number()];
    descend(cells + own.place + bias_row * ROW_FLOATS, gradients[bias_row * width + own.column], 0, stride, PIECE_LIMIT);
}

// A thread has one column of a family. `first_rows` has each family's first row, and then the end.
// `counts` is what `count_uses` left.
KERNEL step_relations(float ONLY cells, const Column ONLY columns, int relation_width, int width,
        const int ONLY first_rows, int families, const int ONLY counts, int chunks,
        const float ONLY gradients, Stride own_stride, Stride common_stride) {
    int family = thread_number() / relation_width;
    if (family >= families) return;
    Column own = columns[thread_number() % relation_width];
    int first = first_rows[family], size = first_rows[family + 1] - first;
    u32 used = 0;
    float total = 0;
#pragma unroll 4
    for (int i = 0; i < size; i++) total += gradients[(first + i) * width + own.column];
    for (int chunk = 0; chunk < chunks; chunk++)
#pragma unroll 4
        for (int i = 0; i < size; i++) used |= (u32)(counts[(2 * chunk + 1) * SEGMENT_ROWS + first + i] > 0) << i;
    if (!used) return;
    float common = observe(cells + own.place + (RELATION_ROWS + family) * ROW_FLOATS, total, common_stride);
    for (int i = 0; i < size; i++) {
        float *place = cells + own.place + (first + i) * ROW_FLOATS, value = *place;
        if (used >> i & 1) {
            float rising = observe(place, gradients[(first + i) * width + own.column], own_stride);
            value = stepped(value, rising, own_stride, RELATION_LIMIT);
        }
        *place = stepped(value, common, common_stride, RELATION_LIMIT);
    }
}

// A thread has one of `count` parameters in all output buckets. Their cells are `bucket_floats`
// apart, and their gradients `pitch`.
KERNEL step_dense(float ONLY cells, const DenseParameter ONLY parameters, int count, int bucket_floats,
        const float ONLY gradients, int pitch, Stride stride) {
    int at = thread_number();
    if (at >= count) return;
    DenseParameter own = parameters[at];
    float total = 0;
    for (int bucket = 0; bucket < OUTPUT_BUCKETS; bucket++) total += gradients[bucket * pitch + at];
    float common = observe(cells + own.place + OUTPUT_BUCKETS * bucket_floats, total, stride);
    for (int bucket = 0; bucket < OUTPUT_BUCKETS; bucket++)
        descend(cells + own.place + bucket * bucket_floats, gradients[bucket * pitch + at], common, stride, own.limit);
}

// A thread has one of `count` columns in ROUNDED_ROWS rows.
template <class T> INLINE void round_rows(const float* cells, const Column* columns, int count, int rows, int width, T* rounded) {
    Column own = columns[thread_number() % count];
    int first = thread_number() / count * ROUNDED_ROWS;
    float values[ROUNDED_ROWS];
#pragma unroll
    for (int i = 0; i < ROUNDED_ROWS; i++) values[i] = cells[own.place + min(first + i, rows - 1) * ROW_FLOATS];
#pragma unroll
    for (int i = 0; i < ROUNDED_ROWS; i++)
        if (first + i < rows) rounded[(first + i) * width + own.column] = (int)rintf(values[i] * ROW_SCALE);
}

KERNEL round_pieces(const float ONLY cells, const Column ONLY columns, int count, int rows, int width, short ONLY rounded) {
    round_rows(cells, columns, count, rows, width, rounded);
}

KERNEL round_relations(const float ONLY cells, const Column ONLY columns, int count, int rows, int width, i8 ONLY rounded) {
    round_rows(cells, columns, count, rows, width, rounded);
}

// A row of the grid has one output bucket. Of its `count` parameters, the first weights come first.
KERNEL round_dense(const float ONLY cells, const DenseParameter ONLY parameters, int count, int bucket_floats,
        int width, i8 ONLY first_weights, float ONLY heads) {
    int at = thread_number(), bucket = blockIdx.y, weights = FIRST_OUTPUTS * width;
    if (at >= count) return;
    DenseParameter own = parameters[at];
    float value = cells[own.place + bucket * bucket_floats], whole = rintf(value * own.scale);
    if (at < weights) first_weights[bucket * weights + at] = (int)whole;
    else heads[bucket * HEAD_FLOATS + at - weights] = own.scale > 0 ? whole / own.scale : value;
}
