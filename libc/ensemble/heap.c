// An instance's heap. Large blocks come from the device's, and are listed, so that its end can free
// them. Small ones are cut from such blocks, with no atomic and no fence.
#include "libc/ensemble/instance.h"
#include "libc/internal/host_call.h"
#include "libc/malloc/block.h"
#include "libc/malloc/own_use.h"
#include "libc/malloc/slabs.h"

#include <malloc.h>
#include <stdlib.h>
#include <string.h>

CALLS_THE_ORIGINALS;

// It lies just before every block.
struct mark {
    uint32_t owner;
    uint32_t steps; // of BLOCK_ALIGNMENT, with the mark; 0 for a large block
};

struct large {
    struct large *next, **link;
    void *start; // of the device's block
    struct mark mark;
};

enum { MOST_STEPS = 32, LARGEST_SMALL = MOST_STEPS * BLOCK_ALIGNMENT - sizeof(struct mark) };
enum { FIRST_ROOM = 1024, LARGEST_ROOM = LARGEST_SMALL_BLOCK };

// Enough for the arguments of most jobs, which then need nothing of the device's heap.
static _Alignas(BLOCK_ALIGNMENT) char first_room[FIRST_ROOM] __attribute__((loader_uninitialized));
static char *room;
static uint32_t room_left, room_size;
static void *freed[MOST_STEPS]; // each holds the next
static struct large *newest_large;
static bool has_waited;

// A neighbour may have been given the memory of a block that is freed twice.
static uint32_t own_mark(void) {
    return 0x9e3779b9U ^ instance.ending.instance << 1;
}

static struct mark *mark_of(void *block) {
    return (struct mark *)block - 1;
}

static struct large *large_of(void *block) {
    return (struct large *)block - 1;
}

// No instance fails for its neighbours' sake: the host has it wait for them, or start again later.
__attribute__((noinline)) static void *take_when_free(size_t size) {
    if (!instance.has_job || size > lanec_client.heap_size)
        return NULL;
    void *start = NULL;
    has_waited = true;
    for (int64_t answer = ROOM_MAY_BE_FREE; !start && answer == ROOM_MAY_BE_FREE;) {
        uint64_t none = 0;
        answer = HOST_CALL(OPCODE_AWAIT_HEAP, none, NULL);
        if (answer == MUST_MAKE_WAY)
            __lanec_make_way();
        start = __lanec_allocate(size);
    }
    return start;
}

__attribute__((noinline)) static void *take_large(size_t size, size_t alignment) {
    size = __builtin_elementwise_add_sat(size, sizeof(struct large) + alignment - BLOCK_ALIGNMENT);
    int saved_errno = errno;
    char *start = __lanec_allocate(size);
    if (!start && !(start = take_when_free(size)))
        return NULL;
    errno = saved_errno;
    void *block = __builtin_align_up(start + sizeof(struct large), alignment);
    struct large *large = large_of(block);
    *large = (struct large){newest_large, &newest_large, start, {own_mark(), 0}};
    if (newest_large)
        newest_large->link = &large->next;
    newest_large = large;
    return block;
}

static void give_back(struct large *large) {
    *large->link = large->next;
    if (large->next)
        large->next->link = large->link;
    large->mark.owner = 0;
    __lanec_deallocate(large->start);
}

__attribute__((noinline)) static bool find_room(void) {
    uint32_t size = !room_size                 ? FIRST_ROOM
                    : room_size < LARGEST_ROOM ? 2 * room_size
                                               : LARGEST_ROOM;
    uint32_t usable = size - (uint32_t)sizeof(struct large);
    char *start = room_size ? take_large(usable, BLOCK_ALIGNMENT) : first_room;
    if (!start)
        return false;
    room = start + sizeof(struct mark);
    room_left = usable - (uint32_t)sizeof(struct mark);
    room_size = size;
    return true;
}

__attribute__((noinline)) static void *take(size_t size) {
    if (size > LARGEST_SMALL)
        return take_large(size, BLOCK_ALIGNMENT);
    uint32_t steps = (uint32_t)(size + sizeof(struct mark) + BLOCK_ALIGNMENT - 1) / BLOCK_ALIGNMENT;
    void *block = freed[steps - 1];
    if (block) {
        freed[steps - 1] = *(void **)block;
    } else {
        if (room_left < steps * BLOCK_ALIGNMENT && !find_room())
            return NULL;
        block = room + sizeof(struct mark);
        room += steps * BLOCK_ALIGNMENT;
        room_left -= steps * BLOCK_ALIGNMENT;
    }
    *mark_of(block) = (struct mark){own_mark(), steps};
    return block;
}

// Aborts unless the block is a live one of this instance's.
static uint32_t steps_of(void *block) {
    uintptr_t mark = (uintptr_t)mark_of(block);
    if ((uintptr_t)block % BLOCK_ALIGNMENT ||
        (mark - (uintptr_t)first_room >= FIRST_ROOM &&
         mark - (uintptr_t)lanec_client.heap_base >= lanec_client.heap_size) ||
        mark_of(block)->owner != own_mark() || mark_of(block)->steps > MOST_STEPS)
        __lanec_report_bad_pointer();
    return mark_of(block)->steps;
}

__attribute__((noinline)) static void release(void *block) {
    if (!block)
        return;
    uint32_t steps = steps_of(block);
    if (!steps) {
        give_back(large_of(block));
        return;
    }
    mark_of(block)->owner = 0;
    *(void **)block = freed[steps - 1];
    freed[steps - 1] = block;
}

__attribute__((noinline)) static size_t usable_size(void *block) {
    uint32_t steps = steps_of(block);
    if (steps)
        return steps * BLOCK_ALIGNMENT - sizeof(struct mark);
    char *start = large_of(block)->start;
    return find_block(start).size - (size_t)((char *)block - start);
}

void __lanec_free_instance_heap(void) {
    while (newest_large)
        give_back(newest_large);
    // It may have had the host's reserve, which its neighbours must not find among the spares.
    if (has_waited)
        __lanec_trim_heap();
}

STAND_IN(void *, malloc, size_t size) {
    return take(size);
}

STAND_IN(void *, __lanec_allocate, size_t size) {
    return take(size);
}

STAND_IN(void, free, void *block) {
    release(block);
}

STAND_IN(void, __lanec_deallocate, void *block) {
    release(block);
}

STAND_IN(size_t, malloc_usable_size, void *block) {
    return block ? usable_size(block) : 0;
}

STAND_IN(void *, aligned_alloc, size_t alignment, size_t size) {
    if (!alignment || alignment & (alignment - 1)) {
        errno = EINVAL;
        return NULL;
    }
    return alignment <= BLOCK_ALIGNMENT ? take(size) : take_large(size, alignment);
}

__attribute__((noinline)) STAND_IN(void *, realloc, void *block, size_t size) {
    if (!block)
        return take(size);
    size_t usable = usable_size(block);
    if (size && size <= usable && (2 * size > usable || usable <= 2 * BLOCK_ALIGNMENT))
        return block;
    void *moved = size ? take(size) : NULL;
    if (size && !moved)
        return size <= usable ? block : NULL;
    if (moved)
        memcpy(moved, block, size < usable ? size : usable);
    release(block);
    return moved;
}
