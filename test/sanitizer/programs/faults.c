// A comment beside a fault is the pattern of its report.
// clang-format off
// NOLINTBEGIN(bugprone-*): they are on purpose
#include <errno.h>
#include <limits.h>
#include <stdbool.h>
#include <stddef.h>

static volatile long sink;
static volatile int one = 1, zero;
static long words[4];
static char *volatile bytes = (char *)words, *volatile null;

__attribute__((nonnull(2))) static void takes(int number, const char *text) {
    sink = number + (long)text;
}

__attribute__((returns_nonnull)) static char *gives(void) {
    return null; // null pointer returned from a function that must not return one
}

static void arithmetic(void) {
    sink = LONG_MIN - one; // signed integer overflow: -9223372036854775808 - 1 does not fit in 'long'
    sink = (one << 20) * -4096; // signed integer overflow: 1048576 \* -4096 does not fit in 'int'
    sink = -(INT_MIN * one); // the negation of -2147483648 does not fit in 'int'
    sink = INT_MIN / -one; // signed integer overflow: -2147483648 / -1 does not fit in 'int'
    sink = (long)(1.0 / zero > 0); // division by zero
    sink = one << 32 * one; // shift of 1 by 32 places is out of range for 'int'
    sink = (int)(3e9f * (float)one); // 3e\+09 does not fit in 'int'
    sink = (long)(((__int128)one << 126) * 2); // .*0x40{31} \* 2 does not fit in '__int128'
    sink = (_BitInt(9))(-256 * one) - (_BitInt(9))1; // .*-256 - 1 does not fit in '_BitInt\(9\)'
    sink = zero - 1u; // unsigned integer overflow: 0 - 1 does not fit in 'unsigned int'
    char small = 300 * one; // implicit conversion from 'int' to 'char' changed 300 to 44
    sink = small + __builtin_ctz((unsigned)zero); // zero passed to __builtin_ctz
}

static void memory(void) {
    static struct {
        int first[2], second;
    } pair;
    *bytes = 2;
    sink = *(bool *)bytes; // load of 2, which is no value of 'bool'
    sink = pair.first[2 * one]; // index 2 is out of bounds for 'int\[2\]'
    sink = (long)(null + one); // offset 1 added to a null pointer
    sink = (long)&((struct { int member; } *)(bytes + 1))->member; // misaligned .* multiple of 4
    sink = (long)__builtin_assume_aligned(bytes + 2, 8); // address 0x.* a multiple of 8
    sink = sizeof(char[zero]); // variable-length array of length 0
    takes(1, null); // null pointer passed as argument 2, which must not be null
    sink = (long)gives();
}

int main(void) {
    errno = EDOM;
    for (int round = 0; round < 2; round++)
        arithmetic(), memory();
    return errno != EDOM;
}
// NOLINTEND(bugprone-*)
