// One block of threads fills the heap with each size in turn. At least 85% of it is usable every
// time, and a block that is freed when the heap is full can be had again.
// run: --heap 1M --threads 64 -- 1024 16 48 100 129 257 1000 2049
// run: --heap 8M --threads 33 -- 8192 4097 16385 28673 32768 32769 65537 700000 1048576 5000
// run: --heap 0 --threads 33 -- 0 16 100000
// run: --heap 5000 -- 0 16
// flags: -fno-builtin
#include <assert.h>
#include <errno.h>
#include <lanec/gpu.h>
#include <stdlib.h>

struct link {
    struct link *next;
    uint64_t owner;
};

static uint64_t total;

static struct link *fill(size_t size) {
    struct link *list = NULL;
    uint64_t bytes = 0;
    errno = 0;
    for (struct link *block; (block = malloc(size)); list = block) {
        *block = (struct link){list, lanec_thread_index() + bytes};
        bytes += size;
    }
    assert(errno == ENOMEM);
    lanec_fetch_add64(&total, bytes);
    return list;
}

static struct link *replace_newest(struct link *list, size_t size) {
    struct link contents = *list;
    free(list);
    list = malloc(size);
    assert(list);
    *list = contents;
    return list;
}

static void empty(struct link *list, size_t size) {
    while (list) {
        struct link *next = list->next;
        assert(list->owner == (next ? next->owner + size : lanec_thread_index()));
        free(list);
        list = next;
    }
}

int main(int argc, char **argv) {
    uint64_t heap_size = (uint64_t)atoi(argv[1]) * 1024;
    for (int i = 2; i < argc; i++) {
        size_t size = (size_t)atoi(argv[i]);
        struct link *list = fill(size);
        lanec_sync_block();
        if (lanec_thread_index() == 0) {
            uint64_t bytes = lanec_exchange64(&total, 0);
            assert(100 * bytes >= 85 * heap_size && bytes <= heap_size);
        }
        if (list)
            list = replace_newest(list, size);
        lanec_sync_block();
        empty(list, size);
        lanec_sync_block();
    }
}
