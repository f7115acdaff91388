// Constructors run once by priority, then main on every thread, then atexit handlers and
// destructors in reverse.
// run: --blocks 2 --threads 33
// opt: -O0 -O2
#include <assert.h>
#include <lanec/gpu.h>
#include <stdio.h>
#include <stdlib.h>

static uint32_t constructed, mains;

static void registered_first(void) {
    puts("atexit, registered first");
}

static void registered_late(void) {
    puts("atexit, registered by a handler");
}

static void registered_second(void) {
    assert(mains == 66);
    puts("atexit, registered second");
    assert(atexit(registered_late) == 0);
}

__attribute__((constructor)) static void construct_last(void) {
    puts("constructor");
    constructed++;
    assert(atexit(registered_second) == 0);
}

__attribute__((constructor(200))) static void construct_second(void) {
    puts("constructor 200");
    assert(atexit(registered_first) == 0);
}

__attribute__((constructor(101))) static void construct_first(void) {
    puts("constructor 101");
}

__attribute__((destructor(101))) static void destroy_last(void) {
    puts("destructor 101");
}

__attribute__((destructor)) static void destroy_first(void) {
    puts("destructor");
}

__attribute__((destructor(200))) static void destroy_second(void) {
    puts("destructor 200");
}

int main(void) {
    assert(constructed == 1);
    lanec_fetch_add32(&mains, 1);
    return 0;
}
