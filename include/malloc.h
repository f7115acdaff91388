#ifndef _MALLOC_H
#define _MALLOC_H

#include <features.h>
#include <stdlib.h>

__BEGIN_DECLS

/* How many bytes of a live block may be used: at least as many as were asked for. */
size_t malloc_usable_size(void *);

__END_DECLS

#endif
