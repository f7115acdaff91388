#include "libc/stdio/stream.h"
#include "libc/threads/wait.h"

__attribute__((noinline)) bool __lanec_hold_file(void *file, bool waits) {
    FILE *stream = file;
    uint64_t holder;
    for (uint32_t delay = 0;
         (holder = lanec_load64(&stream->holder, LANEC_DEVICE)) != own_identity();
         delay = wait_for_holder(holder, delay)) {
        if (lock_try(&stream->lock)) {
            lanec_store64(&stream->holder, own_identity(), LANEC_DEVICE);
            break;
        }
        if (!waits)
            return false;
    }
    stream->hold_count++;
    return true;
}

void flockfile(FILE *stream) {
    __lanec_hold_file(stream, true);
}

int ftrylockfile(FILE *stream) {
    return !__lanec_hold_file(stream, false);
}

void funlockfile(FILE *stream) {
    if (--stream->hold_count)
        return;
    lanec_store64(&stream->holder, 0, LANEC_DEVICE);
    lock_release(&stream->lock);
}
