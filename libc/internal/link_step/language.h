// What generated code calls where a GPU lacks a piece of C or C++.
#ifndef LIBC_INTERNAL_LINK_STEP_LANGUAGE_H
#define LIBC_INTERNAL_LINK_STEP_LANGUAGE_H

#include <stdbool.h>
#include <stdint.h>

// Long copies and fills, math intrinsics and frem become calls of the C functions of their names.
// These two, and the same with f for floats, stand in for intrinsics that C has no function for.
double __lanec_fraction(double value);
double __lanec_powi(double base, int exponent);

// Where -ffast-math allows it, a float intrinsic becomes the function of this prefix instead.
#define APPROXIMATE_PREFIX "__lanec_approximate_"
#define APPROXIMATED_FUNCTIONS                                                                     \
    "cos", "exp", "exp10", "exp2", "log", "log10", "log2", "pow", "sin", "tan"

// The quotient of integers of over 64 bits. A divisor of zero gives any number.
__uint128_t __lanec_divide_unsigned(__uint128_t dividend, __uint128_t divisor);
__int128_t __lanec_divide_signed(__int128_t dividend, __int128_t divisor);

// Runs an atomic access that no instruction can do, under the lock of all such objects.
void __lanec_run_atomically(void (*access)(void *), void *operands);

// A driver of musttail calls offers its record to the function that it is about to call. That
// function takes it on entry, and gets NULL if it was called in another way.
void __lanec_offer_record(const void *callee, void *record);
void *__lanec_take_record(const void *function);

// C++'s statics. The plugin has each thread try, construct if it won, and then wait. The wait is in
// vain if the constructor has thrown.
int __lanec_guard_try(uint64_t *guard);
bool __lanec_guard_wait(const uint64_t *guard);

#endif
