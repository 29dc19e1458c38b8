/* Times the textbook counters for the variants below the given first rows.
 *
 * variants.c is in the folder that QUEENS_BASELINES names. Usage: N torus|superqueens, and on
 * standard input a line for each prefix: its length, then its columns.
 */
#include <time.h>

#define main count_whole_board
#include "variants.c"
#undef main

int main(int argc, char **argv) {
    long long total = 0;
    int rows, column, wraps = argv[2][0] == 't';
    n = atoi(argv[1]);
    all = (1u << n) - 1;
    clock_t start = clock();
    while (scanf("%d", &rows) == 1) {
        uint32_t columns = 0, left = 0, right = 0, last = 0, before = 0;
        while (rows-- && scanf("%d", &column) == 1) {
            before = last, last = 1u << column;
            columns |= last, left |= last, right |= last;
            left = (left << 1 | (wraps ? left >> (n - 1) : 0)) & all;
            right = (right >> 1 | (wraps ? right << (n - 1) : 0)) & all;
        }
        total += wraps ? torus(columns, left, right) : superqueens(columns, left, right, last, before);
    }
    printf("%lld %f\n", total, (double)(clock() - start) / CLOCKS_PER_SEC);
}
