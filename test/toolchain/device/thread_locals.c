// opt: -O0 -O2
// run: --blocks 3 --threads-x 35 --threads-y 2
#include <assert.h>
#include <lanec/gpu.h>
#include <stdint.h>

static const char greeting[] = "hello";

_Thread_local int initialised = 7;
static _Thread_local char letter = 'x';
static _Thread_local _Alignas(64) long zeros[40];
static _Thread_local struct {
    const char *text;
    double number;
} record = {greeting + 1, 2.5};
static _Thread_local int stage;

static __attribute__((noinline)) int *address_in_callee(void) {
    return &initialised;
}

// As on a CPU, the thread that runs constructors and destructors is the first thread of main.
__attribute__((constructor)) static void before(void) {
    stage = 1;
}

__attribute__((destructor)) static void after(void) {
    assert(stage == 2 && initialised == 7 + 1000);
}

int main(void) {
    int thread = (int)lanec_thread_index();
    assert(stage == (thread == 0));
    stage = thread + 2;
    assert(initialised == 7 && letter == 'x' && record.text[0] == 'e' && record.number == 2.5);
    assert((uintptr_t)zeros % 64 == 0 && zeros[thread % 40] == 0);
    assert(address_in_callee() == &initialised);
    *address_in_callee() += 1000 + thread;
    zeros[thread % 40] = thread;
    lanec_sync_block();
    assert(initialised == 1007 + thread && zeros[thread % 40] == thread);
    assert(zeros[(thread + 1) % 40] == 0);
}
