// Computed goto, the dynamic stack and compiler barriers, with each lane on its own path.
// opt: -O0 -O2
// run: --threads 70 --stack 16K
#include <alloca.h>
#include <assert.h>
#include <lanec/gpu.h>
#include <stdint.h>
#include <stdlib.h>

#define NOINLINE __attribute__((noinline))

enum { INCREMENT, DOUBLE, AGAIN, STOP };

static NOINLINE int interpret(const unsigned char *code, int value) {
    static const void *const handlers[] = {&&increment, &&twice, &&increment, &&stop};
    goto *handlers[*code++];
increment:
    value++;
    goto *handlers[*code++];
twice:
    value *= 2;
    goto *handlers[*code++];
stop:
    return value;
}

static NOINLINE int jump_by_offset(int choice) {
    static const int offsets[] = {0, (int)((char *) && second - (char *) && first)};
    goto *((char *) && first + offsets[choice]);
first:
    return 10;
second:
    return 20;
}

static NOINLINE int trace(int size, int matrix[size][size]) {
    int sum = 0;
    for (int i = 0; i < size; i++)
        sum += matrix[i][i];
    return sum;
}

static NOINLINE int nested_matrices(int size) {
    int matrix[size][size];
    assert(sizeof matrix == sizeof(int) * (size_t)(size * size));
    for (int i = 0; i < size * size; i++)
        matrix[i / size][i % size] = size;
    int inner = size > 1 ? nested_matrices(size - 1) : 0;
    return inner + trace(size, matrix);
}

static void arrays_in_a_loop_are_freed(int size) {
    volatile uintptr_t addresses[4];
    for (int round = 0; round < 4; round++) {
        _Alignas(32) char scratch[size];
        addresses[round] = (uintptr_t)scratch;
        assert(addresses[round] == addresses[0] && addresses[0] % 32 == 0);
    }
}

static NOINLINE void scribble_on_stack(void) {
    volatile char bytes[200];
    for (unsigned i = 0; i < sizeof bytes; i++)
        bytes[i] = -1;
}

// Lanes that leave the array's scope early must not free it under those that stay.
static NOINLINE void arrays_outlive_other_lanes(int rounds) {
    volatile int beside[5] = {1, 2, 3, 4, 5};
    for (int round = 0;; round++) {
        volatile int numbers[rounds + 1];
        numbers[rounds] = round;
        if (round == rounds)
            break;
        scribble_on_stack();
        assert(numbers[rounds] == round);
    }
    scribble_on_stack();
    assert(beside[0] + beside[4] == 6);
}

static NOINLINE void arrays_take_only_their_size(int size) {
    volatile char large[size];
    large[0] = large[size - 1] = 1;
    scribble_on_stack();
    assert(large[0] + large[size - 1] == 2);
}

static void allocations_last_until_return(int count) {
    struct node {
        struct node *next;
        int value;
    } *list = 0;
    for (int i = 1; i <= count; i++) {
        struct node *node = alloca(sizeof *node);
        void *volatile odd = alloca((size_t)i);
        assert((size_t)odd % 16 == 0);
        *node = (struct node){list, i};
        list = node;
    }
    for (; list; list = list->next)
        assert(list->value == count--);
    assert(count == 0);
}

static void empty_assembly_keeps_values(int thread) {
    long wide = (long)thread << 40;
    double real = thread;
    char narrow = (char)thread;
    int in_memory = thread, copy;
    __asm__ volatile(""
                     : "+r"(wide), "+m"(in_memory), "+r"(real), "+g"(narrow), "=r"(copy)
                     : "4"(thread + 1), "r"(&wide)
                     : "memory");
    assert(wide >> 40 == thread && real == thread && narrow == thread);
    assert(in_memory == thread && copy == thread + 1);
    _Alignas(8) int pair[2] = {0, 9};
    __asm__("" : "=g"(pair[0]) : "0"(wide + 3));
    assert(pair[0] == 3 && pair[1] == 9);
}

int main(void) {
    int thread = (int)lanec_thread_index(), size = thread % 5 + 1;
    unsigned char code[] = {thread % 2 ? DOUBLE : INCREMENT, AGAIN, DOUBLE, STOP};
    assert(interpret(code, thread) == (thread % 2 ? 4 * thread + 2 : 2 * thread + 4));
    assert(jump_by_offset(thread % 2) == (thread % 2 ? 20 : 10));
    assert(nested_matrices(size) == size * (size + 1) * (2 * size + 1) / 6);
    arrays_in_a_loop_are_freed(thread + 1);
    arrays_outlive_other_lanes(thread % 4);
    arrays_take_only_their_size(8000 + thread);
    allocations_last_until_return(thread % 9);
    empty_assembly_keeps_values(thread);
    void *volatile frame = __builtin_frame_address(0);
    __builtin_prefetch(frame);
    assert(labs((char *)frame - (char *)code) < 4096 && !__builtin_return_address(0));
}
