// Visits each fitting pair where few fit: it adds 1 to the pair's cell, or the cell to the total.
//
// A block takes a branch of the sieve tree against a stretch of one A's probes. The probes are
// sliced too, so one AND drops, from 32 of them, those on a diagonal that all the members share:
// first for the whole branch, then for each of its leaves. The rest wait in a queue for each warp.

// Those of a word of probes that leave all these diagonals free.
__device__ inline u32 avoiding(u32 probes, const u32* slices, u64 diagonals) {
    for (; diagonals && probes; diagonals &= diagonals - 1)
        probes &= slices[32 * (__ffsll(diagonals) - 1)];
    return probes;
}

// The first word, which moves to the end. Unlike an index, this keeps the words in registers.
template <int COUNT>
__device__ u32 next_word(u32 (&words)[COUNT]) {
    const u32 first = words[0];
#pragma unroll
    for (int i = 1; i < COUNT; i++) words[i - 1] = words[i];
    return words[COUNT - 1] = first;
}

struct Visitor {
    const u32* member_cells;  // of the leaf, in shared memory
    u64* queued_codes;        // this warp's
    u32* queued_cells;
    u32* table;
    bool filling;
    u64 total;
    u32 loading;  // the last cell is added only with the next, so that nothing waits for it

    __device__ void visit(u32* row, const u32* cells, u64 members) {
        if (filling) {
            for (; members; members &= members - 1) atomicAdd(row + cells[__ffsll(members) - 1], 1u);
            return;
        }
        for (; members; members &= members - 1) {
            total += loading;
            loading = __ldg(row + cells[__ffsll(members) - 1]);
        }
    }

    template <int PAIRS>
    __device__ void match_with(const Tables& tables, int first, int end) {
        const u32* cells = member_cells + threadIdx.x % 8 * 128;
        for (int at = first + threadIdx.x % 32 / 8; at < end; at += 4) {
            const uint4 members = tables.fitting<PAIRS>(queued_codes[at]);
            if (!(members.x | members.y | members.z | members.w)) continue;
            u32* row = table + queued_cells[at];
            visit(row, cells, members.x | ((u64)members.y << 32));
            visit(row, cells + 64, members.z | ((u64)members.w << 32));
        }
    }

    // For the whole warp.
    __device__ void match(const Tables& tables, int first, int end) {
        __syncwarp();
        FOR_TABLES(tables, match_with, tables, first, end)
        __syncwarp();
    }
};

// `total` is two words, low and high. A block adds less than 2^61.
__device__ inline void add_to_total(u64* total, u64 amount) {
    for (int step = 16; step; step /= 2) amount += __shfl_xor_sync(ALL_LANES, amount, step);
    if (threadIdx.x % 32 == 0 && amount && atomicAdd(total, amount) + amount < amount)
        atomicAdd(total + 1, 1ull);
}

// Blocks go by A, then stretch, then branch, so that those that run together share a table.
// The probes of each A start a leaf: `first_leaves` has that of each, and then the end.
KERNEL __launch_bounds__(THREADS, RESIDENT)
visit_sparsely(int first_block, const u64* squares, const u32* row_sets, int width, int paired,
               int leaves, const u32* slices, const u32* member_cells, const u64* common,
               int stretches, const u32* first_leaves, const u32* probe_slices, const u64* codes,
               const u32* probe_cells, int cells_per_a, u32* table, int filling, u64* total) {
    const int block = first_block + blockIdx.x, branches = (leaves + BRANCH - 1) / BRANCH;
    const int a = block / branches / stretches, lane = threadIdx.x % 32, warp = threadIdx.x / 32;
    const int first_leaf = block % branches * BRANCH, end_leaf = min(first_leaf + BRANCH, leaves);
    const u32 stretch_start = first_leaves[a] + block / branches % stretches * STRETCH;
    if (stretch_start >= first_leaves[a + 1]) return;

    u64* queued_codes = (u64*)shared_memory;
    u32* queued_cells = (u32*)(queued_codes + THREADS / 32 * QUEUE);
    u32* leaf_cells = queued_cells + THREADS / 32 * QUEUE;
    const Tables tables((uint4*)(leaf_cells + LEAF), __popc(row_sets[a]), width, paired);
    Visitor visitor{leaf_cells, queued_codes + warp * QUEUE, queued_cells + warp * QUEUE,
                    table + (size_t)a * cells_per_a, filling != 0, 0, 0};

    // A warp has several leaves of probes, and each of its lanes one word of each.
    const int rounds = STRETCH / (THREADS / 32);
    const auto leaf_in = [&](int round) { return stretch_start + round * (THREADS / 32) + warp; };
    const auto slices_in = [&](int round) {
        return probe_slices + (leaf_in(round) * SLICES * 32 + lane);
    };
    u64 branch_common = ABSENT;
    for (int leaf = first_leaf; leaf < end_leaf; leaf++) branch_common &= common[leaf];
    u32 reaching[rounds];
#pragma unroll
    for (int round = 0; round < rounds; round++) {
        const u32 present = leaf_in(round) < first_leaves[a + 1] ? slices_in(round)[32 * PRESENT] : 0;
        reaching[round] = avoiding(present, slices_in(round), branch_common);
    }

    for (int leaf = first_leaf; leaf < end_leaf; leaf++) {
        __syncthreads();
        for (int at = threadIdx.x; at < LEAF; at += THREADS)
            leaf_cells[at] = member_cells[leaf * LEAF + at];
        tables.build(Quarter{squares}, row_sets[a], slices + leaf * SLICES * 32);
        int queued = 0;
#pragma unroll 1
        for (int round = 0; round < rounds; round++) {
            u32 probes = avoiding(next_word(reaching), slices_in(round), common[leaf] ^ branch_common);
            while (const u32 lanes = __ballot_sync(ALL_LANES, probes != 0)) {
                if (probes) {
                    const u32 probe = leaf_in(round) * LEAF + lane * 32 + lowest_bit(probes);
                    const int place = queued + __popc(lanes & ((1u << lane) - 1));
                    visitor.queued_codes[place] = codes[probe];
                    visitor.queued_cells[place] = probe_cells[probe];
                    probes &= probes - 1;
                }
                queued += __popc(lanes);
                if (queued >= QUEUE / 2) {
                    visitor.match(tables, queued - QUEUE / 2, queued);
                    queued -= QUEUE / 2;
                }
            }
        }
        visitor.match(tables, 0, queued);
    }
    add_to_total(total, visitor.total + visitor.loading);
}
