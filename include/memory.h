#ifndef _MEMORY_H
#define _MEMORY_H

/* An older name for <string.h>. */
#include <string.h>

#endif
