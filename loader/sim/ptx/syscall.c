// The functions that NVIDIA's driver links into a module.
#include "loader/sim/ptx/syscall.h"

#include "loader/sim/ptx/execute.h"
#include "loader/sim/ptx/memory.h"
#include "loader/sim/ptx/parser.h"

#include <inttypes.h>
#include <stdlib.h>

// Blocks come in powers of two, and a freed one serves only its own size again.
enum { SMALLEST_BLOCK = 16, SIZE_CLASSES = 48 };

struct ptx_heap_index {
    PTX_LIST(uint64_t) free_offsets[SIZE_CLASSES];
    uint8_t class_at[]; // for each SMALLEST_BLOCK bytes: one more than the class of a block in use
};

void ptx_heap_forget(struct ptx_heap *heap) {
    for (unsigned i = 0; heap->index && i < SIZE_CLASSES; i++)
        free(heap->index->free_offsets[i].items);
    free(heap->index);
    *heap = (struct ptx_heap){.size = heap->size};
}

static uint64_t allocate(struct ptx_warp *warp, PTX_UNUSED unsigned lane,
                         const uint64_t *arguments) {
    struct ptx_heap *heap = warp->launch->heap;
    if (arguments[0] > heap->size)
        return 0;
    if (!heap->index)
        heap->index = sim_new(1, sizeof *heap->index + heap->size / SMALLEST_BLOCK);
    unsigned size_class = 0;
    uint64_t size = SMALLEST_BLOCK, offset = heap->used;
    for (; size < arguments[0]; size *= 2)
        size_class++;
    __typeof__(*heap->index->free_offsets) *spare = &heap->index->free_offsets[size_class];
    if (spare->count)
        offset = spare->items[--spare->count];
    else if (size <= heap->size - heap->used)
        heap->used += size;
    else
        return 0;
    heap->index->class_at[offset / SMALLEST_BLOCK] = (uint8_t)(size_class + 1);
    // The block's last owner has finished with it.
    sim_acquire(&warp->core, SIM_SCOPE_DEVICE);
    return heap->address + offset;
}

static uint64_t release(struct ptx_warp *warp, unsigned lane, const uint64_t *arguments) {
    struct ptx_heap *heap = warp->launch->heap;
    uint64_t offset = arguments[0] - heap->address;
    if (!arguments[0])
        return 0;
    if (offset >= heap->used || offset % SMALLEST_BLOCK ||
        !heap->index->class_at[offset / SMALLEST_BLOCK])
        sim_fault(&warp->core, lane, SIM_FAULT_ADDRESS,
                  "free of 0x%" PRIx64 ", which is not a block in use", arguments[0]);
    // Pairs with the acquire in allocate.
    sim_release(&warp->core, SIM_SCOPE_DEVICE);
    uint8_t *size_class = &heap->index->class_at[offset / SMALLEST_BLOCK];
    *PTX_APPEND(heap->index->free_offsets[*size_class - 1]) = offset;
    *size_class = 0;
    return 0;
}

uint64_t ptx_read_value(struct ptx_warp *warp, unsigned lane, uint64_t address, unsigned size) {
    uint64_t value = 0;
    ptx_load_from(warp, lane, ptx_resolve(warp, lane, PTX_SPACE_GENERIC, address, size), &value,
                  size, SIM_PLAIN);
    return value;
}

void ptx_read_string(struct ptx_warp *warp, unsigned lane, uint64_t address, char *text,
                     size_t room) {
    size_t length = 0;
    while (length + 1 < room &&
           (text[length] = (char)ptx_read_value(warp, lane, address + length, 1)))
        length++;
    text[length] = 0;
}

static uint64_t fail_assertion(struct ptx_warp *warp, unsigned lane, const uint64_t *arguments) {
    char condition[256], file[256];
    ptx_read_string(warp, lane, arguments[0], condition, sizeof condition);
    ptx_read_string(warp, lane, arguments[1], file, sizeof file);
    sim_fault(&warp->core, lane, SIM_FAULT_ASSERTION, "%s:%" PRIu32 ": assertion '%s' failed", file,
              (uint32_t)arguments[2], condition);
}

ptx_syscall *ptx_find_syscall(struct ptx_module *module, const char *name) {
    static const struct {
        const char *name;
        ptx_syscall *function;
    } syscalls[] = {{"vprintf", ptx_vprintf},
                    {"malloc", allocate},
                    {"free", release},
                    {"__assertfail", fail_assertion}};
    for (size_t i = 0; i < sizeof syscalls / sizeof *syscalls; i++) {
        if (!strcmp(name, syscalls[i].name)) {
            module->uses_heap |= syscalls[i].function == allocate;
            return syscalls[i].function;
        }
    }
    return NULL;
}
