// Makes quarter lists: the non-attacking placements on one set of rows and one set of columns.
//
// A thread backtracks through one list, below one choice of columns for its first rows. The search
// runs twice: once to count, so that every thread can be given its place, and once to write.

// Calls found(mask, columns) for each placement. `columns` has four bits for each row, lowest first.
template <class Found>
__device__ void search_list(const Quarter& quarter, u32 rows, u32 free, int prefix, int prefix_rows,
                            Found found) {
    const int queens = __popc(rows);
    const u32 all_rows = rows, all_columns = free;
    u64 mask = 0, columns = 0;
    int depth = 0;
    for (; depth < prefix_rows; depth++, prefix /= queens, rows &= rows - 1) {
        const int column = nth_bit(all_columns, prefix % queens);
        const u64 diagonals = quarter.diagonals(lowest_bit(rows), column);
        if (!((free >> column) & 1) || !diagonals || (mask & diagonals)) return;
        mask |= diagonals;
        free ^= 1u << column;
        columns |= (u64)column << (4 * depth);
    }
    for (u32 untried = free;;) {
        if (depth == queens) found(mask, columns);
        if (untried) {
            const int column = lowest_bit(untried);
            const u64 diagonals = quarter.diagonals(lowest_bit(rows), column);
            untried &= untried - 1;
            if (!diagonals || (mask & diagonals)) continue;
            mask |= diagonals;
            untried = free ^= 1u << column;
            columns |= (u64)column << (4 * depth++);
            rows &= rows - 1;
        } else if (depth > prefix_rows) {
            const int row = 31 - __clz(all_rows ^ rows), column = (columns >> (4 * --depth)) & 15;
            mask ^= quarter.diagonals(row, column);
            free |= 1u << column;
            untried = free & (~1u << column);
            columns ^= (u64)column << (4 * depth);
            rows |= 1u << row;
        } else {
            return;
        }
    }
}

// Threads go by row set, then column set, then prefix.
KERNEL count_lists(int first_block, int threads, const u64* squares, const u32* row_sets,
                   const u32* column_sets, int column_count, int prefixes, int prefix_rows,
                   u32* counts) {
    if (thread_number(first_block) >= threads) return;
    const int thread = thread_number(first_block), list = thread / prefixes;
    u32 count = 0;
    search_list(Quarter{squares}, row_sets[list / column_count],
                column_sets[list % column_count], thread % prefixes, prefix_rows,
                [&](u64, u64) { count++; });
    counts[thread] = count;
}

// A placement's cell is its list's share of a place in the table. A probe also gets a code: the
// entry to look up for each of its rows (4 bits), or for each pair of rows (8 bits) if `width` > 0.
KERNEL write_lists(int first_block, int threads, const u64* squares, const u32* row_sets,
                   const u32* column_sets, int column_count, int prefixes, int prefix_rows,
                   const u32* places, int row_stride, int column_stride, int coded, int width,
                   u64* masks, u32* cells, u64* codes) {
    if (thread_number(first_block) >= threads) return;
    const int thread = thread_number(first_block), list = thread / prefixes;
    const u32 cell = list / column_count * row_stride + list % column_count * column_stride;
    const u64 low_halves = 0x0f0f0f0f0f0f0f0full;
    u32 place = places[thread];
    search_list(Quarter{squares}, row_sets[list / column_count],
                column_sets[list % column_count], thread % prefixes, prefix_rows,
                [&](u64 mask, u64 columns) {
                    if (width) columns = (columns & low_halves) + ((columns >> 4) & low_halves) * width;
                    if (coded) codes[place] = columns;
                    masks[place] = mask;
                    cells[place++] = cell;
                });
}
