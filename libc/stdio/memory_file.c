#include "libc/stdio/memory_file.h"

#include <string.h>

struct stream_result __lanec_seek_memory(FILE *stream, int64_t offset, int origin) {
    struct memory_file *file = stream->file.memory;
    size_t position = (size_t)offset;
    if (origin != SEEK_SET)
        position += origin == SEEK_CUR ? file->position : file->size;
    if (position > file->limit)
        return (struct stream_result){.error = EINVAL};
    return (struct stream_result){.count = file->position = position};
}

bool __lanec_store_in_memory(struct memory_file *file, const void *bytes, size_t size) {
    if (bytes != file->bytes + file->position)
        memcpy(file->bytes + file->position, bytes, size);
    file->position += size;
    if (file->position <= file->size)
        return false;
    file->size = file->position;
    return true;
}

void __lanec_stream_attach_memory(FILE *stream, const struct stream_kind *kind, int flags,
                                  struct memory_file *file, const void *first, const void *second) {
    bool has_owner = !is_within_all_reach(first) || !is_within_all_reach(second);
    __lanec_stream_attach(stream, kind, flags,
                          (struct stream_file){.descriptor = NO_DESCRIPTOR,
                                               .memory = file,
                                               .owner = has_owner ? lanec_thread_index() + 1 : 0});
}
