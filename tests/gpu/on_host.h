// Enough of CUDA to run the kernels, unchanged, on one CPU thread.
//
// Each thread of a block is a fiber. A warp runs as far as it can before the next one starts, and
// so does each lane within it, in an order that flips from block to block. A missing barrier thus
// gives a wrong sum, and a barrier that only some reach is reported.

#include <setjmp.h>
#include <ucontext.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <utility>

// AddressSanitizer would take each switch of fibers for a return up one stack, and slowly unwind it.
#define SWITCHING __attribute__((noinline, no_sanitize("address"))) static
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#define SAVE(place) __builtin_setjmp(place)
typedef void* Place[5];
SWITCHING void resume(Place place) { __builtin_longjmp(place, 1); }
#else
#define SAVE(place) _setjmp(place)
#define ASAN_POISON_MEMORY_REGION(start, size)
#define ASAN_UNPOISON_MEMORY_REGION(start, size)
typedef jmp_buf Place;
SWITCHING void resume(Place place) { _longjmp(place, 1); }
#endif

#define __device__
#define __global__
#define __shared__
#define __launch_bounds__(...)

using std::max;
using std::min;
struct alignas(16) uint4 { unsigned x, y, z, w; };
static struct { int x; } threadIdx, blockIdx;
uint4 shared_memory[1 << 14];

namespace host {

enum State { READY, AT_WARP, AT_BLOCK, DONE };
const int MOST_THREADS = 1024, STACK = 1 << 16;
static Place scheduler, fibers[MOST_THREADS];
static State states[MOST_THREADS];
static unsigned long long offered[32], agreed[32];
static unsigned votes;
static std::function<void()> kernel;

SWITCHING void pause(State state) {
    states[threadIdx.x] = state;
    if (!SAVE(fibers[threadIdx.x])) resume(scheduler);
}

SWITCHING void fiber() {
    for (;;) {
        pause(DONE);
        kernel();
    }
}

SWITCHING void run(int thread) {
    static bool started[MOST_THREADS];
    static ucontext_t context;
    threadIdx.x = thread;
    if (!started[thread] && !SAVE(scheduler)) {
        started[thread] = true;
        getcontext(&context);
        context.uc_stack.ss_sp = malloc(STACK);
        context.uc_stack.ss_size = STACK;
        makecontext(&context, fiber, 0);
        setcontext(&context);
    }
    if (!SAVE(scheduler)) resume(fibers[threadIdx.x]);
}

// Runs a warp to its next block barrier or its end. False if its lanes disagree on which.
static bool run_warp(int warp, int flip) {
    State* lanes = states + 32 * warp;
    while (lanes[0] != DONE || std::count(lanes, lanes + 32, DONE) < 32) {
        for (int lane = 0; lane < 32; lane++) run(32 * warp + (lane ^ (31 & flip)));
        if (std::count(lanes, lanes + 32, lanes[0]) < 32) return false;
        if (lanes[0] != AT_WARP) break;
        votes = 0;
        for (int lane = 0; lane < 32; lane++) votes |= (unsigned)((agreed[lane] = offered[lane]) != 0) << lane;
    }
    return true;
}

static bool run_block(int threads, int flip) {
    std::fill(states, states + threads, READY);
    while (states[0] != DONE) {
        for (int warp = 0; warp < threads / 32; warp++)
            if (!run_warp(warp ^ ((threads / 32 - 1) & flip), flip)) return false;
        if (std::count(states, states + threads, states[0]) < threads) return false;
    }
    return true;
}

// An argument comes with its size: that of an int, or of an array's elements, negated.
template <class T> struct Argument {
    static const int size = sizeof(T);
    static T from(long long value) { return value; }
};
template <class T> struct Argument<T*> {
    static const int size = -(int)sizeof(T);
    static T* from(long long value) { return (T*)value; }
};

template <class... Types, size_t... I>
static bool take(void (*entry)(Types...), const long long* values, const int* sizes, std::index_sequence<I...>) {
    kernel = [=] { entry(Argument<Types>::from(values[I])...); };
    return ((sizes[I] == Argument<Types>::size) && ...);
}

template <class... Types>
static const char* launch(void (*entry)(Types...), int blocks, int threads, int shared_bytes, int count,
                          const long long* values, const int* sizes) {
    static int launched;
    if (count != sizeof...(Types) || !take(entry, values, sizes, std::index_sequence_for<Types...>()))
        return "the arguments do not match the kernel's";
    char* shared = (char*)shared_memory;
    const int guard = 4096;
    for (blockIdx.x = 0; blockIdx.x < blocks; blockIdx.x++) {
        memset(shared, 0xa5, shared_bytes + guard);
        ASAN_POISON_MEMORY_REGION(shared + shared_bytes, guard);
        const bool agreed = run_block(threads, -(launched++ & 1));
        ASAN_UNPOISON_MEMORY_REGION(shared + shared_bytes, guard);
        if (!agreed) return "the threads do not all reach one barrier";
        if (std::count(shared + shared_bytes, shared + shared_bytes + guard, (char)0xa5) < guard)
            return "a write past the block's shared memory";
    }
    return nullptr;
}

}  // namespace host

inline void __syncthreads() { host::pause(host::AT_BLOCK); }
inline void __syncwarp() { host::pause(host::AT_WARP); }
inline unsigned __ballot_sync(unsigned, bool vote) {
    host::offered[threadIdx.x % 32] = vote;
    __syncwarp();
    return host::votes;
}
inline unsigned long long __shfl_xor_sync(unsigned, unsigned long long value, int step) {
    host::offered[threadIdx.x % 32] = value;
    __syncwarp();
    return host::agreed[(threadIdx.x % 32) ^ step];
}
template <class T> T atomicAdd(T* place, T amount) { return std::exchange(*place, *place + amount); }
template <class T> T __ldg(const T* place) { return *place; }
inline int __popc(unsigned bits) { return __builtin_popcount(bits); }
inline int __ffs(int bits) { return __builtin_ffs(bits); }
inline int __ffsll(long long bits) { return __builtin_ffsll(bits); }
inline int __clz(int bits) { return bits ? __builtin_clz(bits) : 32; }
inline uint4 make_uint4(unsigned x, unsigned y, unsigned z, unsigned w) { return {x, y, z, w}; }

#define ENTRY(name)                                                                              \
    extern "C" const char* launch_##name(int blocks, int threads, int shared_bytes, int count,   \
                                         const long long* values, const int* sizes) {            \
        return host::launch(name, blocks, threads, shared_bytes, count, values, sizes);          \
    }
