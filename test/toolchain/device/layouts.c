// Structs with padding, packing or extra alignment, as variadic arguments and as variables.
// opt: -O0 -O2
#include <assert.h>
#include <stdarg.h>

struct wide {
    _Alignas(32) long first;
    long second;
};

struct padded {
    int first;
    double middle;
    char last;
};

union overlaid {
    struct padded padded;
    char bytes[sizeof(struct padded)];
};

struct letters {
    _Alignas(4) char text[3];
};

#pragma pack(push, 2)
struct tight {
    short tag;
    long value;
};
#pragma pack(1)
struct fields {
    int low : 15, high : 29;
};
#pragma pack(pop)

__attribute__((noinline)) static void check_arguments(int skipped, ...) {
    va_list arguments;
    va_start(arguments, skipped);
    while (skipped--)
        assert(va_arg(arguments, int) == 9);
    assert(va_arg(arguments, struct padded).middle == 7);
    assert(va_arg(arguments, int) == 3);
    assert(va_arg(arguments, union overlaid).bytes[5] == 8);
    assert(va_arg(arguments, struct wide).second == 2);
    assert(va_arg(arguments, struct letters).text[2] == 5);
    assert(va_arg(arguments, struct tight).value == 4);
    assert(va_arg(arguments, struct letters).text[2] == 5);
    assert(va_arg(arguments, __int128) == 6);
    va_end(arguments);
}

// The optimiser turns the one element that is used into a variable of 48 bits.
static struct fields table[6] = {{-2, 77}};
int changes = 1, place;

int main(void) {
    struct wide wide = {1, 2};
    struct padded padded = {.middle = 7};
    union overlaid overlaid = {.bytes[5] = 8};
    struct tight tight = {0, 4};
    struct letters letters = {{0, 0, 5}};
    void (*volatile by_pointer)(int, ...) = check_arguments;
#define ARGUMENTS padded, 3, overlaid, wide, letters, tight, letters, (__int128)6
    check_arguments(0, ARGUMENTS);
    check_arguments(1, 9, ARGUMENTS);
    by_pointer(3, 9, 9, 9, ARGUMENTS);

    if (changes)
        table[place].high += 1;
    assert(table[0].low == -2 && table[0].high == 78);
}
