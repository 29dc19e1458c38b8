// What all the kernels share. layout.py joins the files, and defines its constants for them.
//
// Each kernel's first argument is the number of its launch's first block, so that the host can cut
// a grid into launches that are short. The host keeps every array of placements below 2^31 items.

typedef unsigned int u32;
typedef unsigned long long u64;

#define KERNEL extern "C" __global__ void
#define ALL_LANES 0xffffffffu
#define ABSENT (~0ull)  // the mask that pads a list: it leaves no diagonal free
#define PRESENT 64      // the slice after the diagonals', which has every placement but those

// The squares of a quarter, WIDEST to a row, by the places of their row and column among its lines.
struct Quarter {
    const u64* squares;

    // A mask with the square's two diagonals, one in each half; 0 if the square is closed.
    __device__ u64 diagonals(int row, int column) const {
        return __ldg(squares + row * WIDEST + column);
    }
};

__device__ inline int lowest_bit(u32 bits) { return __ffs(bits) - 1; }

__device__ inline int nth_bit(u32 bits, int index) {
    for (; index > 0; index--) bits &= bits - 1;
    return lowest_bit(bits);
}

__device__ inline long long thread_number(int first_block) {
    return (long long)(first_block + blockIdx.x) * THREADS + threadIdx.x;
}
