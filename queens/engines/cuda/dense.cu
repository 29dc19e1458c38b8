// Fills the table where many pairs fit. The members of a 32-bit word are of one list, so a
// population count takes them all at once, and a list of probes adds to each cell only once.

template <int PAIRS>
__device__ void count_list(const Tables& tables, const u64* codes, u32 length, u32* counts) {
    for (u32 probe = 0; probe < length; probe++) {
        const uint4 members = tables.fitting<PAIRS>(codes[probe]);
        counts[0] += __popc(members.x);
        counts[1] += __popc(members.y);
        counts[2] += __popc(members.z);
        counts[3] += __popc(members.w);
    }
}

// A block takes one leaf against all the probes of one A. Each eight lanes take a list of them.
KERNEL __launch_bounds__(THREADS, RESIDENT)
fill_densely(int first_block, const u64* squares, const u32* row_sets, int width, int paired,
             int leaves, const u32* slices, const u32* member_cells, int lists,
             const u32* list_starts, const u32* list_lengths, const u64* codes,
             const u32* probe_cells, int cells_per_a, u32* table) {
    const int a = (first_block + blockIdx.x) / leaves;
    const int leaf = (first_block + blockIdx.x) % leaves;
    const Tables tables(shared_memory, __popc(row_sets[a]), width, paired);
    tables.build(Quarter{squares}, row_sets[a], slices + leaf * SLICES * 32);
    u32 cells[4];  // a word of padding has no members, so its cell is never used
#pragma unroll
    for (int word = 0; word < 4; word++)
        cells[word] = member_cells[leaf * LEAF + (threadIdx.x % 8 * 4 + word) * 32];
    for (int list = a * lists + threadIdx.x / 8; list < (a + 1) * lists; list += THREADS / 8) {
        const u32 start = list_starts[list], length = list_lengths[list];
        if (!length) continue;
        u32 counts[4] = {0, 0, 0, 0};
        FOR_TABLES(tables, count_list, tables, codes + start, length, counts)
        u32* row = table + (size_t)a * cells_per_a + probe_cells[start];
#pragma unroll
        for (int word = 0; word < 4; word++)
            if (counts[word]) atomicAdd(row + cells[word], counts[word]);
    }
}
