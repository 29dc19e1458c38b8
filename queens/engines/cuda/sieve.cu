// Arranges placements in leaves, and slices each leaf by diagonal.
//
// The sieve tree splits the members on one diagonal after another, from the centre outwards, so a
// single sort builds it. The order is a Gray code's: neighbouring subtrees differ in one diagonal,
// and a leaf that straddles them loses only that one from what its members have in common.

KERNEL sieve_keys(int first_block, int count, const u64* masks, const int* diagonals, u32* keys) {
    const long long member = thread_number(first_block);
    if (member >= count) return;
    const u64 mask = masks[member];
    u32 key = 0;
    for (int level = 0; level < 32; level++) key = (key << 1) | ((key ^ (mask >> diagonals[level])) & 1);
    keys[member] = key;
}

// A warp takes a leaf. Slice d has a bit for each placement that leaves diagonal d free.
KERNEL slice_leaves(int first_block, int leaves, const u64* masks, u32* slices, u64* common) {
    const long long leaf = thread_number(first_block) / 32;
    const int lane = threadIdx.x % 32;
    if (leaf >= leaves) return;
    u32* own = slices + leaf * SLICES * 32;
    u64 shared_by_all = ABSENT;
    for (int word = 0; word < 32; word++) {
        const u64 mask = masks[leaf * LEAF + word * 32 + lane];
        const u32 present = __ballot_sync(ALL_LANES, mask != ABSENT);
        u32 rising = 0, falling = 0;
        for (int diagonal = 0; present && diagonal < 32; diagonal++) {
            const u32 low = __ballot_sync(ALL_LANES, !((mask >> diagonal) & 1));
            const u32 high = __ballot_sync(ALL_LANES, !((mask >> (32 + diagonal)) & 1));
            if (diagonal == lane) rising = low, falling = high;
        }
        own[lane * 32 + word] = rising;
        own[(32 + lane) * 32 + word] = falling;
        if (lane == 0) own[PRESENT * 32 + word] = present;
        shared_by_all &= mask;
    }
    for (int step = 16; step; step /= 2) shared_by_all &= __shfl_xor_sync(ALL_LANES, shared_by_all, step);
    if (lane == 0) common[leaf] = shared_by_all;
}
