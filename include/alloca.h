#ifndef _ALLOCA_H
#define _ALLOCA_H

#include <stddef.h>

/* Aligned as malloc is. The plain builtin gives 8 bytes, and a misaligned access faults. */
#define alloca(size) __builtin_alloca_with_align(size, 128)

#endif
