// A buffer that the program has given to cout, cerr or clog, and never destroys, is flushed last.
#include "libc/cxx/support/support.h"

static void *buffers[CLOG];

void __lanec_note_redirection(int place, void *buffer) {
    if (place)
        buffers[place / FORMAT_PARTS - 1] = buffer;
}

void __lanec_forget_buffer(const void *buffer) {
    for (int i = 0; i < CLOG; i++)
        if (buffers[i] == buffer)
            buffers[i] = NULL;
}

__attribute__((destructor(101))) static void flush_buffers(void) {
    for (int i = 0; i < CLOG; i++)
        if (buffers[i])
            __lanec_flush_buffer(buffers[i]);
}
