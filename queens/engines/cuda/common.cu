// What all the kernels share. card.py joins the files, and defines the constants of layout.py.
//
// Each kernel's first argument is the number of its launch's first block, so that the host can cut
// a grid into launches that are short. The host keeps every array of placements below 2^31 items.

typedef unsigned int u32;
typedef unsigned long long u64;

#define KERNEL extern "C" __global__ void
#define ALL_LANES 0xffffffffu
#define ABSENT (~0ull)  // the mask that pads a list: it leaves no diagonal free
#define PRESENT 64      // the slice after the diagonals', which has every placement but those

// The rows and the columns of a quarter. Line number i is first + i * step.
struct Quarter {
    int n, first_row, row_step, first_column, column_step;

    // The bits of a square's diagonals in a mask.
    __device__ int rising(int row, int column) const {
        return (first_row + row * row_step + first_column + column * column_step) / 2;
    }
    __device__ int falling(int row, int column) const {
        return 32 + (first_row + row * row_step - first_column - column * column_step + n - 1) / 2;
    }
    __device__ u64 diagonals(int row, int column) const {
        return 1ull << rising(row, column) | 1ull << falling(row, column);
    }
};

__device__ inline Quarter read_quarter(const int* numbers) {
    return Quarter{numbers[0], numbers[1], numbers[2], numbers[3], numbers[4]};
}

__device__ inline int lowest_bit(u32 bits) { return __ffs(bits) - 1; }

__device__ inline int nth_bit(u32 bits, int index) {
    for (; index > 0; index--) bits &= bits - 1;
    return lowest_bit(bits);
}

__device__ inline long long thread_number(int first_block) {
    return (long long)(first_block + blockIdx.x) * THREADS + threadIdx.x;
}
