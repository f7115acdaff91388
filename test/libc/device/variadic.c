// A variadic integer takes eight bytes, as on a 64-bit CPU, and other types still find their place.
// opt: -O0 -O2
// flags: -Wno-format
#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

struct three {
    char bytes[3];
};
struct pair {
    int first, second;
};
enum colour { RED = 7 };

__attribute__((noinline)) static long weigh(int count, ...) {
    va_list list, copy;
    va_start(list, count);
    va_copy(copy, list);
    long sum = 0;
    for (int i = 0; i < count; i++)
        sum = 10 * sum + va_arg(list, int);
    assert(va_arg(copy, const unsigned) == 1);
    va_end(copy);
    va_end(list);
    return sum;
}

__attribute__((noinline)) static void take_mixed(va_list list) {
    assert(va_arg(list, struct three).bytes[2] == 3 && va_arg(list, int) == -4);
    assert(va_arg(list, double) == 5.5 && va_arg(list, enum colour) == RED);
    assert(va_arg(list, struct pair).second == 9 && va_arg(list, void *) == NULL);
    assert(__imag__ va_arg(list, _Complex int) == 11 && va_arg(list, __int128) >> 64 == 12);
    assert(va_arg(list, long) == 13);
}

static void mixed(int unused, ...) {
    va_list list;
    va_start(list, unused);
    take_mixed(list);
    va_end(list);
}

int main(void) {
    char text[32];
    snprintf(text, sizeof text, "%d %d %ld %c %s", (size_t)17, 16, 15, 'x', "y");
    assert(strcmp(text, "17 16 15 x y") == 0);
    assert(weigh(4, (size_t)1, 2, 3L, (char)4) == 1234);
    long (*volatile by_pointer)(int, ...) = weigh;
    assert(by_pointer(2, 1L, 5) == 15);
    mixed(0, (struct three){{1, 2, 3}}, -4, 5.5, RED, (struct pair){8, 9}, 0,
          (_Complex int){10, 11}, (__int128)12 << 64, 13);
    assert(__builtin_printf("%d %d %.1f\n", 1, 22, 3.0) == 9);
}
