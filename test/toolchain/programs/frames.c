// Three frames of 10,000 bytes, one on top of the other, reached in the way that WAY names.
enum { DIRECTLY, BY_POINTER, IN_A_CYCLE, WITH_ALLOCA };

#ifndef WAY
#define WAY DIRECTLY
#endif

#define APART __attribute__((noinline))

int outer(int depth);

APART int inner(int depth) {
    volatile char bytes[10000];
    bytes[0] = bytes[sizeof bytes - (unsigned)depth] = 1;
    if (WAY == WITH_ALLOCA)
        *(volatile char *)__builtin_alloca((unsigned)depth) = 1;
    return (WAY == IN_A_CYCLE && depth > 1 ? outer(depth - 1) : 0) + bytes[0];
}

// Beside the others, not on top of them.
APART int aside(int depth) {
    volatile char bytes[10000];
    bytes[0] = bytes[sizeof bytes - (unsigned)depth] = (char)depth;
    return bytes[0];
}

static int (*volatile next)(int) = inner;

APART int middle(int depth) {
    volatile char bytes[10000];
    bytes[0] = bytes[sizeof bytes - (unsigned)depth] = 1;
    return (WAY == BY_POINTER ? next : inner)(depth) + bytes[0];
}

APART int outer(int depth) {
    volatile char bytes[10000];
    bytes[0] = bytes[sizeof bytes - (unsigned)depth] = 1;
    return middle(depth) + bytes[0];
}

int main(int argc, char **argv) {
    (void)argv;
    return outer(argc) + aside(argc) != 4;
}
