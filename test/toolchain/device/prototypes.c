// Calls that disagree with the definition in the ways that old C relies on.
// opt: -O0 -O2
// flags: -Wno-deprecated-non-prototype -Wno-main-return-type -Wno-cast-function-type
#include <assert.h>
#include <stdarg.h>

#define NOINLINE __attribute__((noinline))

struct triple {
    long a, b, c;
};

static int calls;

NOINLINE int add(int left, int right) {
    calls++;
    return left + right;
}

NOINLINE int first_if(int use_second, int second) {
    return use_second ? second : 1;
}

NOINLINE long sum(int count, ...) {
    va_list arguments;
    va_start(arguments, count);
    long total = va_arg(arguments, struct triple).c + (long)va_arg(arguments, double);
    while (count--)
        total += va_arg(arguments, int);
    va_end(arguments);
    return total;
}

NOINLINE double old_style(letter, ratio, text)
char letter;
float ratio;
const char *text;
{
    return (float)(text[1] - letter) * ratio;
}

NOINLINE void count_call(void) {
    calls++;
}

NOINLINE int count_and_return(int *counter) {
    return ++*counter;
}

// The labels stand in for declarations in another file.
int add_unprototyped() __asm__("add");
long sum_unprototyped() __asm__("sum");
int first_if_unprototyped() __asm__("first_if");
void add_and_forget(long, long) __asm__("add");

void main(void) {
    assert(add_unprototyped(1, 2, 3.0, "extra") == 3);
    assert(first_if_unprototyped(0) == 1);
    assert(sum_unprototyped(2, (struct triple){1, 2, 300}, 40.0, 5, 6) == 351);
    assert(old_style('a', 1.5f, "ac") == 3.0);
    add_and_forget(1, 2);
    assert(calls == 2);

    int (*volatile unprototyped)() = add;
    assert(unprototyped(20, 22) == 42);
    void (*volatile with_argument)(void *) = (void (*)(void *))count_call;
    with_argument(&calls);
    with_argument = (void (*)(void *))count_and_return;
    with_argument(&calls);
    assert(calls == 5);
}
