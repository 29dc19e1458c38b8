"""What this processor offers. Built with no special flags, so it is safe to import anywhere."""

cdef extern from *:
    """
    #include <unistd.h>
    #ifdef __APPLE__
    #include <sys/sysctl.h>
    #endif

    /* The compiler's probe also checks that the system saves the wide registers. */
    #ifdef __x86_64__
    #define HAS(feature) __builtin_cpu_supports(feature)
    #else
    #define HAS(feature) 0
    #endif
    #define RUNS_AVX2 (HAS("avx2") && HAS("bmi") && HAS("bmi2") && HAS("popcnt"))
    #define RUNS_AVX512 (RUNS_AVX2 && HAS("avx512f") && HAS("avx512bw") && HAS("avx512dq") && \\
        HAS("avx512vl") && HAS("avx512vbmi") && HAS("avx512vbmi2") && HAS("avx512bitalg") && \\
        HAS("avx512vnni"))

    static long level_2_cache(void) {
    #if defined(_SC_LEVEL2_CACHE_SIZE)
        return sysconf(_SC_LEVEL2_CACHE_SIZE);
    #elif defined(__APPLE__)
        long bytes = 0;
        size_t size = sizeof bytes;
        return sysctlbyname("hw.l2cachesize", &bytes, &size, NULL, 0) ? 0 : bytes;
    #else
        return 0;
    #endif
    }
    """
    const bint RUNS_AVX2, RUNS_AVX512
    long level_2_cache()


def instruction_sets():
    """Returns the instruction sets that this processor runs, fastest first."""
    if RUNS_AVX512:
        return ["avx512", "avx2", "portable"]
    return ["avx2", "portable"] if RUNS_AVX2 else ["portable"]


def cache_bytes():
    """Returns the size of the second-level cache, or 0 if the system does not say."""
    return max(0, level_2_cache())
