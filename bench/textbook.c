/* The usual counter, as a yardstick: bit masks, one row at a time, half of the first row.
 * Prints the count and the seconds that it took. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

typedef unsigned long long count_t;

static count_t completions(unsigned untaken, unsigned rising, unsigned falling, unsigned choices) {
    count_t total = 0;
    while (choices) {
        unsigned queen = choices & -choices, rest = untaken ^ queen;
        unsigned up = (rising | queen) << 1, down = (falling | queen) >> 1;
        unsigned safe = rest & ~(up | down);
        total += safe ? completions(rest, up, down, safe) : !rest;
        choices ^= queen;
    }
    return total;
}

int main(int argc, char **argv) {
    int n = argc > 1 ? atoi(argv[1]) : 0;
    if (n < 1 || n > 24) return fprintf(stderr, "usage: textbook N, for N from 1 to 24\n"), 2;
    unsigned columns = (1u << n) - 1, middle = 1u << n / 2;
    clock_t start = clock();
    count_t total = 2 * completions(columns, 0, 0, middle - 1);
    if (n % 2) total += completions(columns, 0, 0, middle);
    printf("%llu %f\n", total, (double)(clock() - start) / CLOCKS_PER_SEC);
}
