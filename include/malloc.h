#ifndef _MALLOC_H
#define _MALLOC_H

#include <features.h>
#include <stdlib.h>

__BEGIN_DECLS

/* How many bytes of a live block may be used: at least as many as were asked for. */
size_t malloc_usable_size(void *);
void *memalign(size_t, size_t) __attribute__((__malloc__, __alloc_size__(2)));

__END_DECLS

#endif
