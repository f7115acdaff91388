// opt: -O0 -O2
// run: --threads 1
// run: --blocks 2 --threads 67
#include <assert.h>
#include <lanec/gpu.h>
#include <setjmp.h>
#include <stdlib.h>

#define NOINLINE __attribute__((noinline))

static _Thread_local jmp_buf *innermost;
static _Thread_local int frames_finished;

static NOINLINE _Noreturn void throw_value(int value) {
    longjmp(*innermost, value);
}

static NOINLINE double descend(int depth, int value);
static double (*volatile descend_pointer)(int, int) = descend;

static double descend(int depth, int value) {
    if (depth == 0)
        throw_value(value);
    double result = depth % 2 ? descend(depth - 1, value) : descend_pointer(depth - 1, value);
    frames_finished++;
    return result + 1;
}

static void jumps_across_calls(int thread) {
    jmp_buf buffer;
    innermost = &buffer;
    volatile int returns = 0;
    int unchanged = thread * 7;
    int value = setjmp(buffer);
    returns++;
    if (value == 0)
        descend(thread % 11, thread + 1);
    assert(value == thread + 1 && returns == 2 && unchanged == thread * 7 && frames_finished == 0);
}

// Each level catches, then throws one more to the level above.
static NOINLINE int rethrow(int depth) {
    jmp_buf buffer, *outer = innermost;
    int value = setjmp(buffer);
    innermost = value ? outer : &buffer;
    if (value && outer)
        throw_value(value + 1);
    if (value)
        return value;
    return depth ? rethrow(depth - 1) : (throw_value(0), -1);
}

static void picks_the_right_setjmp(int thread) {
    jmp_buf first, second;
    volatile int trace = 0;
    if (_setjmp(first))
        trace = trace * 10 + 1;
    else if (sigsetjmp(second, 1))
        trace = trace * 10 + 2;
    if (trace == 0 && thread % 2)
        siglongjmp(second, 1);
    if (trace % 10 != 1)
        _longjmp(first, 1);
    assert(trace == (thread % 2 ? 21 : 1));
}

static int throwing_comparison(const void *left, const void *right) {
    throw_value(*(const int *)left + *(const int *)right);
}

static void jumps_out_of_libc(void) {
    jmp_buf buffer;
    innermost = &buffer;
    int numbers[] = {30, 12}, value = setjmp(buffer);
    if (value == 0)
        qsort(numbers, 2, sizeof *numbers, throwing_comparison);
    assert(value == 42);
}

static void frees_the_stack(int size) {
    jmp_buf buffer;
    innermost = &buffer;
    volatile uintptr_t addresses[4];
    int round = setjmp(buffer);
    char scratch[size];
    addresses[round] = (uintptr_t)scratch;
    assert(addresses[round] == addresses[0]);
    if (round < 3)
        throw_value(round + 1);
}

static NOINLINE void builtin_jump(void **buffer) {
    __builtin_longjmp(buffer, 1);
}

static void has_the_builtins(void) {
    void *buffer[5];
    if (__builtin_setjmp(buffer))
        return;
    builtin_jump(buffer);
    assert(!"the jump returned");
}

int main(void) {
    int thread = (int)lanec_thread_index();
    jumps_across_calls(thread);
    innermost = NULL;
    assert(rethrow(thread % 5) == thread % 5 + 1);
    picks_the_right_setjmp(thread);
    jumps_out_of_libc();
    frees_the_stack(40 + thread);
    has_the_builtins();
}
