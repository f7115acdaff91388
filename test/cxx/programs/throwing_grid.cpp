// Every thread of a grid throws in its own way, and checks what it catches.
#include <cassert>
#include <cstdio>
#include <cstdlib>
#include <lanec/gpu.h>
#include <new>
#include <pthread.h>

struct Counting {
    unsigned &count;
    ~Counting() {
        count++;
    }
};

__attribute__((noinline)) static unsigned descend(unsigned depth, unsigned kind, unsigned &count) {
    Counting counting = {count};
    if (depth)
        return descend(depth - 1, kind, count) + 1;
    if (kind == 1)
        throw depth + 7;
    if (kind == 2)
        throw 2.5;
    return 0;
}

static void diverge(unsigned thread) {
    unsigned depth = thread % 5, kind = thread % 3, count = 0, seen = 0;
    try {
        try {
            assert(descend(depth, kind, count) == depth);
        } catch (unsigned number) {
            seen = number - 6;
        }
    } catch (double) {
        seen = 2;
    }
    assert(seen == kind && count == depth + 1);
}

// Only the lock of the static or of the flag guards the attempts.
enum { FAILURES = 3 };
static unsigned attempts[2], failures[2], passed[2];

static unsigned attempt(int which) {
    if (++attempts[which] <= FAILURES)
        throw which;
    return attempts[which];
}

static void race() {
    try {
        static unsigned value = attempt(0);
        lanec_fetch_add32(&passed[0], value == FAILURES + 1);
    } catch (int which) {
        lanec_fetch_add32(&failures[which], 1);
    }
    try {
        static pthread_once_t once = PTHREAD_ONCE_INIT;
        pthread_once(&once, [] { attempt(1); });
        lanec_fetch_add32(&passed[1], attempts[1] == FAILURES + 1);
    } catch (int which) {
        lanec_fetch_add32(&failures[which], 1);
    }
}

static unsigned refusals;

static void allocate() {
    try {
        static void *volatile kept;
        kept = operator new(8);
    } catch (const std::bad_alloc &) {
        lanec_fetch_add32(&refusals, 1);
    }
}

// With an argument, the heap is full from the start.
__attribute__((constructor)) static void start(int argc, char **) {
    static void *volatile last;
    for (size_t size = size_t(1) << 30; argc > 1 && size >= 8; size -= size > 128 ? size / 8 : 8)
        while ((last = std::malloc(size))) {
        }
}

__attribute__((destructor)) static void report() {
    for (int which = 0; which < 2; which++)
        std::printf("%u failed, %u passed\n", failures[which], passed[which]);
    std::printf("%u refused\n", refusals);
}

int main(int argc, char **) {
    if (argc == 1)
        diverge(unsigned(lanec_thread_index()));
    race();
    allocate();
}
