// main's stack is part of the image. Any other is a chain of segments from the heap, each as large
// as those below it together, so thousands of threads pay only for what they use.
#include "libc/workers/stack.h"
#include "libc/internal/context.h"
#include "libc/internal/exit.h"
#include "libc/malloc/own_use.h"
#include <errno.h>

enum { SMALLEST_SEGMENT = 224 };

struct segment {
    struct segment *below, *above; // the one above is kept when it empties
    size_t bytes_below, size;
    char bytes[];
};

struct room {
    char *top, *end;
};

static _Thread_local struct segment *current;
static _Thread_local size_t allowed;

// Where only main has a stack, a thread-local would cost every thread its setting up.
__attribute__((always_inline)) static struct room *own_room(void) {
    static struct room of_main;
    static _Thread_local struct room of_thread;
    return __lanec_others_use_shareable_stack ? &of_thread : &of_main;
}

void __lanec_adopt_main_stack(void) {
    static _Alignas(16) char stack[MAIN_STACK_BYTES];
    own_room()->top = stack;
    own_room()->end = stack + sizeof stack;
}

void __lanec_allow_stack(size_t size) {
    allowed = size;
}

int __lanec_limit_main_stack(size_t before, size_t size) {
    if (is_ensemble() || others_run_main() || !is_main_thread())
        return EPERM;
    struct room *room = own_room();
    if (!room->end || current) // it has none
        return 0;
    if (before > size && before - size > (size_t)(room->end - room->top))
        return EINVAL;
    room->end = room->end - before + size;
    return 0;
}

bool __lanec_stack_wants(size_t size) {
    return __builtin_expect(size > LARGEST_PRIVATE_ALLOCATION, false) &&
           (__lanec_others_use_shareable_stack || has_workers() || __lanec_is_serial_part());
}

static void enter(struct segment *segment, char *position) {
    current = segment;
    own_room()->top = position;
    own_room()->end = segment->bytes + segment->size;
}

static void free_upward(struct segment *segment) {
    for (struct segment *above; segment; segment = above) {
        above = segment->above;
        __lanec_deallocate(segment);
    }
}

static _Noreturn void overflow(void) {
    static const char message[] = "stack overflow: large or shared local variables take more than "
                                  "the thread's stack, which is 8 MiB by default";
    if (!__lanec_others_use_shareable_stack && !has_workers())
        __lanec_fatal_alone(message);
    __lanec_fatal(message);
}

__attribute__((noinline)) static void grow(size_t least) {
    bool is_main_stack = own_room()->end && !current;
    if (!__lanec_others_use_shareable_stack || is_main_stack)
        overflow();
    size_t limit = allowed > MAIN_STACK_BYTES ? allowed : MAIN_STACK_BYTES;
    size_t used = current ? current->bytes_below + (size_t)(own_room()->top - current->bytes) : 0;
    if (used > limit || least > limit - used)
        overflow();
    struct segment *next = current ? current->above : NULL;
    if (!next || next->size < least) {
        free_upward(next);
        size_t size = used < limit - used ? used : limit - used;
        size = size > least ? size : least;
        size = size > SMALLEST_SEGMENT ? size : SMALLEST_SEGMENT;
        if (!(next = __lanec_allocate(sizeof *next + size)))
            __lanec_fatal("the heap has no room for a thread's large or shared local variables; "
                          "raise --heap, or run fewer threads");
        *next = (struct segment){.below = current, .size = size};
        if (current)
            current->above = next;
    }
    next->bytes_below = used;
    enter(next, next->bytes);
}

void *__lanec_stack_mark(void) {
    return own_room()->top;
}

void *__lanec_stack_take(size_t size, size_t alignment) {
    size_t least = __builtin_elementwise_add_sat(size, alignment);
    if (__builtin_expect(least > (size_t)(own_room()->end - own_room()->top), false))
        grow(least);
    char *start = __builtin_align_up(own_room()->top, alignment);
    own_room()->top = start + size;
    return start;
}

static bool holds(const struct segment *segment, const char *mark) {
    return (uintptr_t)mark - (uintptr_t)segment->bytes <= segment->size;
}

// A mark from before the first segment is NULL.
__attribute__((noinline)) static void go_down_to(char *mark) {
    struct segment *segment = current;
    while (segment->below && !holds(segment, mark))
        segment = segment->below;
    enter(segment, mark ? mark : segment->bytes);
}

void __lanec_stack_restore(void *mark) {
    if (__lanec_others_use_shareable_stack && current && !holds(current, mark))
        go_down_to(mark);
    else
        own_room()->top = mark;
}

void __lanec_release_stack(void) {
    if (__lanec_shared_locals_size)
        __lanec_release_copies();
    if (!__lanec_others_use_shareable_stack || !current)
        return;
    go_down_to(NULL);
    free_upward(current);
    current = NULL;
    own_room()->top = own_room()->end = NULL;
}
