// Multiplies each cell of the table by its tuple's weight, from the keys and multiples that
// queens/engines/split/rules.py gives the sets. The table goes by A, then V, then C, then U.

// An axis is `count` sets, then their keys, then their multiples.
struct Set {
    u32 key, multiple;
    __device__ Set(const u32* axis, int count, int index)
        : key(axis[count + index]), multiple(axis[2 * count + index]) {}
};

// A warp takes a row of U's. `overflowed` is set if a product does not fit in its cell.
KERNEL weigh_table(int first_block, int rows, int weight, const u32* a_axis, int a_count, int first_a,
                   const u32* v_axis, int v_count, const u32* c_axis, int c_count,
                   const u32* u_axis, int u_count, u32* table, u64* overflowed) {
    const long long row = thread_number(first_block) / 32;
    if (row >= rows) return;
    const int place = row;
    const Set a(a_axis, a_count, first_a + place / c_count / v_count);
    const Set v(v_axis, v_count, place / c_count % v_count), c(c_axis, c_count, place % c_count);
    const u32 factor = a.key > c.key || v.key > c.key ? 0 : weight * a.multiple * v.multiple * c.multiple;
    const u32 ties = 1 + (a.key == c.key) + (v.key == c.key);
    const u32 usual = factor / ties, tied = factor / (ties + 1);
    u32* cells = table + row * u_count;
    for (int index = threadIdx.x % 32; index < u_count; index += 32) {
        const Set u(u_axis, u_count, index);
        const u64 weighed = (u64)cells[index] * u.multiple * (u.key < c.key ? usual : u.key == c.key ? tied : 0);
        if (weighed >> 32) *overflowed = 1;
        cells[index] = weighed;
    }
}
