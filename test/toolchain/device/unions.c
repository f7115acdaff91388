// A union keeps all its bytes as an argument or a result, even those that one member pads.
// opt: -O0 -O2
#include <assert.h>
#include <string.h>

#define PADDED(Type, count)                                                                        \
    struct {                                                                                       \
        char tag;                                                                                  \
        Type values[count];                                                                        \
    } padded

typedef union {
    PADDED(int, 1);
    short halves[4];
} small;

typedef union {
    char tag;
    PADDED(double, 1);
} medium;

typedef union {
    PADDED(double, 9);
    int word;
} large;

typedef union __attribute__((aligned(32))) {
    struct {
        long flag : 3;
        double value;
    } with_bits;
    char tag;
} aligned;

typedef struct {
    int first;
    small inner[2];
} nested;

_Static_assert(sizeof(small) == 8 && _Alignof(small) == 4, "the layout is C's");
_Static_assert(sizeof(medium) == 16 && _Alignof(medium) == 8 && sizeof(nested) == 20, "");

// Bytes 1 to 3 of the first union in each type are padding in its most aligned member.
#define CHECK(Type, offset)                                                                        \
    __attribute__((noinline)) static Type pass_##Type(int before, Type value, int after) {         \
        assert(before + after == 3);                                                               \
        return value;                                                                              \
    }                                                                                              \
    static void check_##Type(int byte) {                                                           \
        Type (*volatile by_pointer)(int, Type, int) = pass_##Type;                                 \
        Type value;                                                                                \
        memset(&value, byte, sizeof value);                                                        \
        Type copy = by_pointer(1, pass_##Type(1, value, 2), 2);                                    \
        assert(memcmp((char *)&copy + (offset), (char *)&value + (offset), 8) == 0);               \
    }

CHECK(small, 0)
CHECK(medium, 0)
CHECK(large, 0)
CHECK(aligned, 0)
CHECK(nested, 4)

static const medium constants[] = {{'a'}, {.padded = {'b', {2.5}}}, {0}};
static nested zeroed;

int main(int argc, char **argv) {
    (void)argv;
    check_small(argc + 40);
    check_medium(argc + 41);
    check_large(argc + 42);
    check_aligned(argc + 44);
    check_nested(argc + 45);

    const medium *volatile constant = constants;
    assert(constant[0].tag == 'a' && constant[1].padded.values[0] == 2.5 && !constant[2].tag);
    assert(((volatile nested *)&zeroed)->inner[1].halves[3] == 0);
}
