// Any type can be passed and returned by value, directly, by pointer and through `...`: empty,
// aligned beyond 128 bytes, large, or an integer of an odd width.
// opt: -O0 -O1 -O2 -O3
// flags: -Wno-psabi
#include <assert.h>
#include <stdarg.h>
#include <stdint.h>

#define APART __attribute__((noinline))
// Keeps the compiler from seeing which function is called.
#define BY_POINTER(function)                                                                       \
    (*(__typeof__(function) *volatile *)&(__typeof__(function) *){function})

enum { CELLS = 4096 };

struct empty {};

struct line {
    _Alignas(256) double d[2];
};

struct half_line {
    _Alignas(128) int value;
};

struct board {
    unsigned char cell[CELLS];
};

struct mixed {
    char tag;
    long numbers[40];
    struct {
        float x, y;
    } point;
};

typedef int long_vector __attribute__((vector_size(256)));
typedef unsigned _BitInt(100) odd;

static struct empty nothing;
static int no_elements[0];

APART static int visit(struct empty first, int x, struct empty last) {
    (void)first, (void)last;
    return x + 1;
}

APART static struct empty note(int *place, int value) {
    *place = value;
    return nothing;
}

APART static struct line bump(struct line line) {
    volatile uintptr_t address = (uintptr_t)&line;
    assert(address % _Alignof(struct line) == 0);
    line.d[0] += 1;
    return line;
}

APART static struct half_line add_to_half(char addend, struct half_line half) {
    half.value += addend;
    return half;
}

APART static struct board step(struct board board, int k) {
    board.cell[k] += (unsigned char)k;
    board.cell[CELLS - 1]++;
    return board;
}

// The argument is a copy, even where the callee can reach the original.
APART static struct mixed swap_into(struct mixed copy, struct mixed *original) {
    original->numbers[39] = -1;
    copy.point.x = (float)copy.numbers[39];
    return copy;
}

APART static long_vector twice(long_vector vector) {
    return vector + vector;
}

APART static odd scale(int factor, odd value) {
    return value * (odd)factor;
}

APART static long sum_extras(int first, ...) {
    va_list extras;
    va_start(extras, first);
    (void)va_arg(extras, struct empty);
    long sum = first + va_arg(extras, struct board).cell[CELLS - 1];
    sum += va_arg(extras, int);
    sum += (long)va_arg(extras, struct line).d[1];
    sum += va_arg(extras, struct mixed).numbers[39];
    va_end(extras);
    return sum;
}

int main(void) {
    int noted = 0;
    void *volatile addresses[] = {&nothing, no_elements, &(struct empty){}};
    assert(addresses[0] && addresses[1] && addresses[2]);
    assert(visit(nothing, 1, nothing) == 2 &&
           BY_POINTER(visit)(nothing, 41, note(&noted, 3)) == 42);
    BY_POINTER(note)(&noted, noted + 1);
    assert(noted == 4);

    struct line line = BY_POINTER(bump)(bump((struct line){{1, 2}}));
    assert(line.d[0] == 3 && line.d[1] == 2);
    assert(BY_POINTER(add_to_half)(1, add_to_half(2, (struct half_line){3})).value == 6);

    static struct board board = {{1}};
    for (int i = 0; i < 3; i++)
        board = i == 1 ? BY_POINTER(step)(board, i) : step(board, i);
    assert(board.cell[0] == 1 && board.cell[2] == 2 && board.cell[CELLS - 1] == 3);

    struct mixed mixed = {.tag = 'm', .numbers[39] = 50, .point.y = 2};
    mixed = swap_into(mixed, &mixed);
    assert(mixed.tag == 'm' && mixed.numbers[39] == 50 && mixed.point.x == 50 &&
           mixed.point.y == 2);

    long_vector vector = {1};
    vector[63] = 5;
    vector = BY_POINTER(twice)(twice(vector));
    assert(vector[0] == 4 && vector[63] == 20);
    assert(BY_POINTER(scale)(2, scale(4, (odd)1 << 90)) >> 93 == 1);
    assert(sum_extras(1000, nothing, board, 100, line, mixed) == 1155);
}
