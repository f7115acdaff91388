// Initialisers that form cycles, aliases, weak symbols, and names that PTX has no spelling for.
// opt: -O0 -O2
#include <assert.h>

struct node {
    int value;
    const struct node *next;
};

extern const struct node ring[2];
const struct node single = {1, &single};
const struct node outside = {4, &ring[0]};
const struct node ring[2] = {{2, &ring[1]}, {3, &outside}};

struct __attribute__((packed)) odd {
    char tag;
    struct odd *self;
} packed = {'p', &packed};

static _Thread_local const struct node *start = &outside;

int counter = 5;
extern int counter_alias __attribute__((alias("counter")));

int triple(int value) {
    return 3 * value;
}

int strong_alias(int) __attribute__((alias("triple")));
int weak_alias(int) __attribute__((weak, alias("triple")));
extern int absent_function(void) __attribute__((weak));
extern int absent_variable __attribute__((weak));
int (*volatile table[])(int) = {strong_alias, weak_alias};

__attribute__((weak)) int weak_definition(void) {
    return 9;
}

volatile int größe = 1, WARP_SZ = 2, _ = 3, function_name = 4, inlined_at = 5;
volatile int dotted __asm__("with.dot") = 6;

__attribute__((noinline)) int naïve(int value) {
    return value + größe;
}

static int value_seen_by_constructor;

__attribute__((constructor)) static void walk_early(void) {
    const struct node *volatile node = &single;
    value_seen_by_constructor = node->next->value;
}

int main(void) {
    int digits = 0;
    const struct node *volatile node = start;
    for (int i = 0; i < 6; i++, node = node->next)
        digits = digits * 10 + node->value;
    assert(digits == 423423 && value_seen_by_constructor == 1);
    struct odd *volatile odd = &packed;
    assert(odd->self->self->tag == 'p');

    *(volatile int *)&counter_alias += 1;
    assert(*(volatile int *)&counter == 6);
    assert(strong_alias(1) + weak_alias(2) + table[0](3) + table[1](4) == 30);
    assert(!absent_function && !&absent_variable && weak_definition() == 9);
    assert(naïve(WARP_SZ) + _ + function_name + inlined_at + dotted == 21);
}
