// A kernel with a little of everything that a module can hold, for the fuzzer to mutate.
#include <stdarg.h>

static int add_up(int count, ...) {
    va_list values;
    va_start(values, count);
    int sum = 0;
    while (count--)
        sum += va_arg(values, int);
    va_end(values);
    return sum;
}

struct __attribute__((packed)) Entry {
    char tag;
    int (*function)(int, ...);
    const char *name;
    double weight;
} entry = {1, add_up, "add up", 0.5};

static double weigh(struct Entry copy, int choice) {
    switch (choice) {
    case 0:
        return copy.weight;
    case 1:
        return copy.name[copy.tag];
    default:
        return copy.function(2, choice, 3);
    }
}

__attribute__((device_kernel)) void kernel(double *result, int choice) {
    *result = weigh(entry, choice);
}
