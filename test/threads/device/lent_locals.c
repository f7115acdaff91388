// Locals of every kind, whose addresses take every way to another thread.
// run: --blocks 1
// opt: -O0 -O1 -O2
#include <alloca.h>
#include <assert.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define APART __attribute__((noinline)) static

static void *add_one(void *number) {
    ++*(int *)number;
    return NULL;
}

APART void in_thread(void *(*function)(void *), void *argument) {
    pthread_t thread;
    assert(!pthread_create(&thread, NULL, function, argument) && !pthread_join(thread, NULL));
}

APART void lend(int *number) {
    in_thread(add_one, number);
}

struct small {
    int a, b, c;
};

struct medium {
    int values[24];
};

struct large {
    int values[200];
};

APART int by_value(struct small small, struct medium medium, struct large large) {
    lend(&small.c), lend(&medium.values[23]), lend(&large.values[199]);
    return small.c + medium.values[23] + large.values[199];
}

APART struct medium as_result(void) {
    struct medium result = {{7}};
    lend(result.values);
    return result;
}

static void passed_and_returned(void) {
    struct medium medium = as_result();
    lend(&medium.values[23]);
    assert(medium.values[0] == 8 &&
           by_value((struct small){1, 2, 3}, medium, (struct large){{0}}) == 7);
    assert(medium.values[23] == 1);
}

APART void lend_all(int count, ...) {
    va_list numbers, copy;
    va_start(numbers, count);
    va_copy(copy, numbers);
    while (count--)
        lend(va_arg(copy, int *));
    va_end(copy);
    va_end(numbers);
}

struct holder {
    int *number;
    struct holder *inner;
};

APART void fill(struct holder *holder, int *number) {
    holder->number = number;
}

APART int *next_of(int *number) {
    return number + 1;
}

APART void copy_bytes(volatile char *to, const char *from, size_t size) {
    while (size--)
        *to++ = *from++;
}

static int lend_and_compare(const void *left, const void *right) {
    lend((int *)left), lend((int *)right);
    return 0;
}

static void *check_digits(void *text) {
    assert(!strcmp(text, "x"));
    return NULL;
}

static void (*volatile by_pointer)(int *) = lend;

static void roundabout(void) {
    int listed = 0, held = 0, pair[2] = {0}, as_number = 0, in_bytes = 0, copied = 0, called = 0;
    lend_all(1, &listed);
    struct holder inner, outer = {.inner = &inner}, first = {&in_bytes, NULL}, second;
    fill(outer.inner, &held);
    lend(outer.inner->number);
    lend(next_of(pair));
    volatile uintptr_t number = (uintptr_t)&as_number + 8;
    lend((int *)(number - 8));
    copy_bytes((char *)&second, (char *)&first, sizeof first);
    lend(second.number);
    struct holder many[20] = {{&copied, NULL}}, more[20];
    memcpy(more, many, sizeof many / (size_t)listed);
    lend(more[0].number);
    by_pointer(&called);
    assert(listed + held + pair[1] + as_number + in_bytes + copied + called == 7);

    int sorted[2] = {0};
    qsort(sorted, 2, sizeof *sorted, lend_and_compare);
    assert(sorted[0] && sorted[1]);
    char digits[] = "12x", searched[] = "abx", *end;
    assert(strtol(digits, &end, 10) == 12);
    in_thread(check_digits, end);
    in_thread(check_digits, strchr(searched, 'x'));
}

APART void chosen(int which) {
    int lent[3] = {0}, other[3] = {0};
    _Alignas(256) int aligned = 0;
    lend(lent), lend(&aligned);
    volatile int *pick = which ? lent : other;
    pick[which] += 2;
    assert(lent[0] == 1 && lent[1] + other[0] == 2 && aligned == 1 &&
           (uintptr_t)&aligned % 256 == 0);
}

APART void jump_back(jmp_buf *target, int size) {
    int array[size];
    array[0] = 0;
    lend(array);
    longjmp(*target, array[0]);
}

// Together these would take far more than the stack, if any kept its room.
APART void give_room_back(int size) {
    jmp_buf target;
    for (volatile int round = 0; round < 12; round++) {
        int array[size];
        array[size - 1] = round;
        if (!setjmp(target))
            jump_back(&target, size);
        lend(&array[size - 1]);
        assert(array[size - 1] == round + 1);
    }
}

APART int recurse(int depth) {
    int *number = alloca(sizeof *number * (size_t)(depth + 1)), padding[40];
    *number = padding[0] = depth;
    int below = depth ? recurse(depth - 1) : 0;
    lend(number), lend(padding);
    return *number + padding[0] + below;
}

static void *everything(void *unused) {
    passed_and_returned();
    roundabout();
    chosen(0), chosen(1);
    give_room_back(1 << 18);
    assert(recurse(5) == 42 && recurse(7) == 72);
    return unused;
}

int main(void) {
    everything(NULL);
    in_thread(everything, NULL);
}
