// Large blocks are spans of their own, straight from the host.
#ifndef LIBC_MALLOC_LARGE_H
#define LIBC_MALLOC_LARGE_H

#include <stddef.h>

// The alignment is a power of two. Returns NULL, with ENOMEM, if there is no room.
void *__lanec_allocate_large(size_t size, size_t alignment);

#endif
