#ifndef LIBC_STDLIB_RANDOM_STATE_H
#define LIBC_STDLIB_RANDOM_STATE_H

#include <stdbool.h>

// Linked only with initstate and setstate. Each returns false if the program has given no array.
bool __lanec_draw_from_array(int *number);
bool __lanec_seed_array(unsigned seed);

#endif
