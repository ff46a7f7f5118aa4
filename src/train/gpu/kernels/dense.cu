// The student's output buckets, forward and backward, as in `fit/dense.rs`.

// An output bucket's parameters after its first weights, in the order of `Parameter::dense`.
struct alignas(16) Head {
    float first_biases[16], second_weights[32][32], second_biases[32], output_weights[32], output_bias;
};

// A position's activations, and the loss's gradients at the sums of each layer.
struct alignas(16) Trace {
    float first[32], second[32], at_first[16], at_second[32], at_output, loss;
};

static_assert(FIRST_OUTPUTS == 16 && sizeof(Head) == 4 * HEAD_FLOATS && sizeof(Trace) == 4 * TRACE_FLOATS, "");

INLINE float sigmoid(float log_odds) { return 1 / (1 + expf(-log_odds)); }

// Returns the output without the skip. `unclamped` gets a bit for each second sum within its clamp.
INLINE float later_layers(const Head& head, const float* first, Trace& trace, u32& unclamped) {
    float output = head.output_bias;
#pragma unroll 1
    for (int group = 0; group < 32; group += 4) {
        float sums[4], weights[32];
        load<4>(sums, head.second_biases + group);
#pragma unroll
        for (int o = 0; o < 4; o++) {
            load<32>(weights, head.second_weights[group + o]);
#pragma unroll
            for (int i = 0; i < 32; i++) sums[o] += weights[i] * first[i];
            unclamped |= (u32)(sums[o] > 0 && sums[o] < 1) << (group + o);
            sums[o] = clamp(sums[o], 0.0f, 1.0f);
            output += sums[o] * head.output_weights[group + o];
        }
        store<4>(trace.second + group, sums);
    }
    return output;
}

// Adds the gradients at the second layer's inputs to `at_inputs`.
INLINE void later_layers_backward(const Head& head, float at_output, u32 unclamped, Trace& trace, float* at_inputs) {
#pragma unroll 1
    for (int group = 0; group < 32; group += 4) {
        float at_second[4], weights[32];
#pragma unroll
        for (int o = 0; o < 4; o++) {
            at_second[o] = unclamped >> (group + o) & 1 ? at_output * head.output_weights[group + o] : 0;
            load<32>(weights, head.second_weights[group + o]);
#pragma unroll
            for (int i = 0; i < 32; i++) at_inputs[i] += weights[i] * at_second[o];
        }
        store<4>(trace.at_second + group, at_second);
    }
}

// Takes a position from the first sums to the loss, and back. It has the weight `share`.
KERNEL judge(const Record ONLY records, const Summary ONLY summaries, int positions,
        const int ONLY first_sums, const Head ONLY heads, float share, Trace ONLY traces) {
    int at = thread_number();
    if (at >= positions) return;
    const Head& head = heads[summaries[at].bucket];
    Trace& trace = traces[at];
    float sums[16], first[32], at_inputs[32] = {}, at_first[16];
#pragma unroll
    for (int i = 0; i < 16; i++) {
        sums[i] = first_sums[16 * at + i] / (PRODUCT_SCALE * FIRST_SCALE) + head.first_biases[i];
        first[i] = clamp(sums[i], 0.0f, 1.0f), first[16 + i] = fminf(sums[i] * sums[i], 1);
    }
    store<32>(trace.first, first);
    u32 unclamped = 0;
    float expected = sigmoid((later_layers(head, first, trace, unclamped) + sums[15]) * LOG_ODDS_PER_OUTPUT);
    float error = expected - sigmoid(records[at].score / SCORE_SCALE);
    float at_output = 2 * error * expected * (1 - expected) * LOG_ODDS_PER_OUTPUT * share;
    later_layers_backward(head, at_output, unclamped, trace, at_inputs);
#pragma unroll
    for (int i = 0; i < 16; i++)
        at_first[i] = fabsf(sums[i]) < 1 ? (sums[i] > 0 ? at_inputs[i] : 0) + 2 * sums[i] * at_inputs[16 + i] : 0;
    at_first[15] += at_output;
    store<16>(trace.at_first, at_first);
    trace.at_output = at_output, trace.loss = error * error;
}

// Where the positions from `at` on stop having its output bucket, or `end` if that is sooner.
INLINE int end_of_bucket(const Summary* summaries, int at, int end) {
    int bucket = summaries[at].bucket;
    while (at < end && summaries[at].bucket == bucket) at++;
    return at;
}

// Sums the heads' gradients, and the loss. A thread has one of the 32 inputs, and a run of positions.
KERNEL head_gradients(const Trace ONLY traces, const Summary ONLY summaries, int positions,
        Head ONLY gradients, float ONLY loss) {
    int lane = thread_number() % 32, at = thread_number() / 32 * HEAD_RUN, end = min(at + HEAD_RUN, positions);
    while (at < end) {
        int bucket = summaries[at].bucket;
        float weights[32] = {}, first_bias = 0, second_bias = 0, output_weight = 0, output_bias = 0, losses = 0;
#pragma unroll 2
        for (int stop = end_of_bucket(summaries, at, end); at < stop; at++) {
            const Trace& trace = traces[at];
            float at_second[32], input = trace.first[lane];
            load<32>(at_second, trace.at_second);
#pragma unroll
            for (int o = 0; o < 32; o++) weights[o] += at_second[o] * input;
            first_bias += trace.at_first[lane % 16], second_bias += trace.at_second[lane];
            output_weight += trace.at_output * trace.second[lane];
            output_bias += trace.at_output, losses += trace.loss;
        }
        Head& sum = gradients[bucket];
#pragma unroll
        for (int o = 0; o < 32; o++) atomicAdd(&sum.second_weights[o][lane], weights[o]);
        atomicAdd(sum.second_biases + lane, second_bias), atomicAdd(sum.output_weights + lane, output_weight);
        if (lane < 16) atomicAdd(sum.first_biases + lane, first_bias);
        if (lane == 0) atomicAdd(&sum.output_bias, output_bias), atomicAdd(loss, losses);
    }
}

// The gradient at one value of an accumulator as a bfloat16, from that at its product.
INLINE u32 through_product(int own, int partner, float gradient) {
    float found = own > 0 && own < CEILING ? partner * (gradient / ROW_SCALE) : 0;
    return (__float_as_uint(found) + 0x8000) >> 16;
}

// Sums the first weights' gradients, and finds those at the accumulators. A thread has two
// neighbouring products and a run of positions, and keeps their weights and sums in registers.
KERNEL first_layer_backward(const Trace ONLY traces, const Summary ONLY summaries, int positions, int width,
        const u8 ONLY clamped, const i8 ONLY first_weights, float penalty, float ONLY gradients,
        u16 ONLY at_accumulators) {
    int half = width / 2, input = thread_number() % half * 2, column = input < half ? input : input + half;
    int at = thread_number() / half * FIRST_RUN, end = min(at + FIRST_RUN, positions);
    while (at < end) {
        int bucket = summaries[at].bucket, first = bucket * 16 * width + input;
        float weights[16][2], sums[16][2] = {};
#pragma unroll
        for (int i = 0; i < 32; i++) weights[i / 2][i % 2] = first_weights[first + i / 2 * width + i % 2] / FIRST_SCALE;
#pragma unroll 2
        for (int stop = end_of_bucket(summaries, at, end); at < stop; at++) {
            u64 place = (u64)at * 2 * width + column;
            u32 lows = *(const u16*)(clamped + place), highs = *(const u16*)(clamped + place + half);
            u32 at_lows = 0, at_highs = 0;
            float at_first[16];
            load<16>(at_first, traces[at].at_first);
#pragma unroll
            for (int k = 0; k < 2; k++) {
                int low = lows >> 8 * k & 255, high = highs >> 8 * k & 255;
                float product = ((low * high + PRODUCT_ROUNDING) >> PRODUCT_SHIFT) / PRODUCT_SCALE, gradient = penalty;
#pragma unroll
                for (int o = 0; o < 16; o++) sums[o][k] += at_first[o] * product, gradient += at_first[o] * weights[o][k];
                at_lows |= through_product(low, high, gradient) << 16 * k;
                at_highs |= through_product(high, low, gradient) << 16 * k;
            }
            *(u32*)(at_accumulators + place) = at_lows, *(u32*)(at_accumulators + place + half) = at_highs;
        }
#pragma unroll
        for (int i = 0; i < 32; i++) atomicAdd(gradients + first + i / 2 * width + i % 2, sums[i / 2][i % 2]);
    }
}
