// Finds the members of a leaf that fit a probe, by tables in shared memory.
//
// An entry has a bit for each member that a probe's queen in one square leaves alone, or that two
// queens in a pair of rows do. Eight lanes read an entry, 128 bits each.

extern __shared__ uint4 shared_memory[];

__device__ inline uint4 both(uint4 a, uint4 b) {
    return make_uint4(a.x & b.x, a.y & b.y, a.z & b.z, a.w & b.w);
}

struct Tables {
    uint4 *singles, *entries;
    int width, rows, lookups, stride, code_bits;

    // They start at `memory`. A probe with no queen, or an odd number, gets a row that attacks none.
    __device__ Tables(uint4* memory, int queens, int columns, bool paired) {
        width = max(columns, 1);
        lookups = max(paired ? (queens + 1) / 2 : queens, 1);
        rows = paired ? 2 * lookups : lookups;
        stride = 8 * (paired ? width * width : width);
        code_bits = paired ? 8 : 4;
        singles = memory;
        entries = paired ? memory + 8 * rows * width : memory;
    }

    // For the whole block, which must be done with the last leaf's.
    __device__ void build(const Quarter& quarter, u32 row_set, const u32* leaf_slices) const {
        const uint4* slices = (const uint4*)leaf_slices + threadIdx.x % 8;
#pragma unroll 1
        for (int at = threadIdx.x; at < 8 * rows * width; at += THREADS) {
            const int index = at / 8 / width, column = at / 8 % width;
            const bool has_queen = index < __popc(row_set);
            // No probe stands on a closed square, so its entry is never used.
            if (const u64 diagonals = has_queen ? quarter.diagonals(nth_bit(row_set, index), column) : 0) {
                singles[at] = both(slices[8 * lowest_bit(diagonals)],
                                   slices[8 * (32 + lowest_bit(diagonals >> 32))]);
            } else {
                singles[at] = slices[8 * PRESENT];
            }
        }
        __syncthreads();
        if (entries == singles) return;
#pragma unroll 1
        for (int at = threadIdx.x; at < lookups * stride; at += THREADS) {
            const int entry = at % stride / 8;
            const uint4* pair = singles + at / stride * 16 * width + at % 8;
            entries[at] = both(pair[8 * (entry % width)], pair[8 * (width + entry / width)]);
        }
        __syncthreads();
    }

    // This lane's 128 members. PAIRS is the number of look-ups in paired tables, or 0 for any case.
    template <int PAIRS>
    __device__ uint4 fitting(u64 code) const {
        const uint4* table = entries + threadIdx.x % 8;
        const int bits = PAIRS ? 8 : code_bits, count = PAIRS ? PAIRS : lookups;
        uint4 members = table[8 * (code & ((1 << bits) - 1))];
#pragma unroll 4
        for (int lookup = 1; lookup < count; lookup++) {
            const int entry = (code >> (bits * lookup)) & ((1 << bits) - 1);
            members = both(members, table[lookup * stride + 8 * entry]);
        }
        return members;
    }
};

// Runs `action<PAIRS>(...)`, with the usual numbers of look-ups unrolled.
#define FOR_TABLES(tables, action, ...)                             \
    switch (tables.code_bits == 8 ? tables.lookups : 0) {           \
        case 2: action<2>(__VA_ARGS__); break;                      \
        case 3: action<3>(__VA_ARGS__); break;                      \
        case 4: action<4>(__VA_ARGS__); break;                      \
        default: action<0>(__VA_ARGS__);                            \
    }
