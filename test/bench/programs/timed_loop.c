// Every thread runs the loop that -DLOOP names, so that main's kernel holds nothing else. Prints on
// stderr the nanoseconds from the start of the first block to the end of the last.
// Arguments: a function for math_loops, and how many steps each thread takes.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "test/bench/programs/memory_loops.h"

#include "test/bench/programs/math_loops.h"

#ifndef LOOP
#define LOOP quiet_loop
#endif

#define TIMED_FUNCTIONS(X) X(sinf) X(expf) X(logf) X(powf) X(sin) X(exp) X(log) X(pow)
#define NUMBER_OF(name) name##_number,
enum { TIMED_FUNCTIONS(NUMBER_OF) NO_FUNCTION };

static unsigned function = NO_FUNCTION, amount;
static uint64_t start, end, blocks_done;
static volatile double kept;

LANEC_INLINE void math_loops(unsigned steps) {
#define RUN(name)                                                                                  \
    case name##_number:                                                                            \
        kept = name##_loop(steps, lanec_index_in_block() % MATH_POINTS);                           \
        return;
    switch (function) { TIMED_FUNCTIONS(RUN) }
    __builtin_trap();
}

__attribute__((constructor)) static void prepare(int argc, char **argv) {
    if (argc != 3)
        exit(EXIT_FAILURE);
#define CHOOSE(name) function = strcmp(argv[1], #name) == 0 ? name##_number : function;
    TIMED_FUNCTIONS(CHOOSE)
    amount = (unsigned)atoi(argv[2]);
}

int main(void) {
    if (lanec_index_in_block() == 0)
        lanec_compare_swap64(&start, 0, lanec_nanoseconds());
    LOOP(amount);
    lanec_sync_block();
    if (lanec_index_in_block() == 0 &&
        lanec_fetch_add64(&blocks_done, 1) + 1 == lanec_block_count())
        end = lanec_nanoseconds();
}

__attribute__((destructor)) static void report(void) {
    fprintf(stderr, "%llu\n", (unsigned long long)(end - start));
}
