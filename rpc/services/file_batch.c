// Flushes many of the device's streams in one request.
#include "rpc/wire/file_batch.h"
#include "rpc/services/file_handlers.h"
#include "rpc/services/mapping.h"

#include <string.h>
#include <unistd.h>

// Copies the entry that starts there, and returns whether all of it is in the input.
static bool read_entry(const struct service_call *call, size_t start, struct batch_entry *entry) {
    if (call->input_size - start < sizeof *entry)
        return false;
    memcpy(entry, (const char *)call->input + start, sizeof *entry);
    return batch_entry_size(entry->unwritten) <= call->input_size - start;
}

// Returns the entry's file, which the call keeps until the next; or NULL if it might keep us
// waiting, is mapped or has a limit. A device that can seek, such as /dev/null, does not wait.
static const struct open_file *take_file(struct service_call *call, int32_t descriptor) {
    struct open_file *previous = call->kept, *file = file_table_find(call->state, descriptor);
    keep_file(call, file);
    open_file_release(previous);
    return file && (!type_may_wait(open_file_type(file)) || lseek(file->fd, 0, SEEK_CUR) >= 0) &&
                   !is_mapped(mappings_of_caller(call), file->fd) &&
                   !has_size_limit(file_table_process_limits(call->state))
               ? file
               : NULL;
}

static uint32_t flush(int fd, const struct batch_entry *entry, const void *bytes) {
    if (!entry->unwritten)
        return lseek(fd, -(off_t)entry->unread, SEEK_CUR) < 0 ? 0 : entry->unread;
    int64_t count = UNINTERRUPTED(write(fd, bytes, entry->unwritten));
    return count < 0 ? 0 : (uint32_t)count;
}

int64_t serve_flush_batch(struct service_call *call) {
    if (!call->may_block)
        return SERVICE_WOULD_BLOCK;
    struct batch_entry entry;
    for (size_t at = 0; read_entry(call, at, &entry); at += batch_entry_size(entry.unwritten)) {
        const struct open_file *file = take_file(call, entry.descriptor);
        if (file && awaits_output_to_file(call, file))
            return SERVICE_WOULD_BLOCK;
    }

    uint32_t count;
    size_t answered = 0;
    for (size_t at = 0;
         answered < call->output_capacity / sizeof count && read_entry(call, at, &entry);
         at += batch_entry_size(entry.unwritten)) {
        const struct open_file *file = take_file(call, entry.descriptor);
        count = file ? flush(file->fd, &entry, (const char *)call->input + at + sizeof entry) : 0;
        memcpy((char *)call->output + answered++ * sizeof count, &count, sizeof count);
    }
    service_describe(call, "%zu streams", answered);
    call->output_size = answered * sizeof count;
    return (int64_t)answered;
}
