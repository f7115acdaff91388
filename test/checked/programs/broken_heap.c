// Makes a slab count more free seats than it has, which only an invariant notices.
#include "libc/malloc/block.h"

#include <stdlib.h>

int main(void) {
    void *volatile block = malloc(16);
    struct page_record *record = record_of(find_block(block).span);
    record->available = record->capacity;
    free(block);
}
