// A numeric loop, and one printf after it. With -DHUNGRY the loop keeps 100 values in registers.
#include <lanec/gpu.h>
#include <stdio.h>

#ifdef HUNGRY
enum { SUMS = 100 };
#else
enum { SUMS = 1 };
#endif

float a[1 << 20], b[1 << 20];

int main(int argc, char **argv) {
    (void)argv;
    float sums[SUMS] = {0}, total = 0;
    for (unsigned i = (unsigned)lanec_thread_index(); i < 1 << 20;
         i += (unsigned)lanec_thread_count()) {
        a[i] += (float)argc;
#pragma unroll
        for (int k = 0; k < SUMS; k++)
            sums[k] += a[i] * (k ? sums[k - 1] : b[i]);
        b[i] = sums[SUMS - 1];
    }
#pragma unroll
    for (int k = 0; k < SUMS; k++)
        total += sums[k];
    if (lanec_thread_index() == 0)
        printf("%f\n", total);
}
