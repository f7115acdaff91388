// Compilers turn __builtin___NAME_chk into a call of __NAME_chk, which also gets the destination's
// size, when they cannot prove the call safe.
#ifndef LIBC_STRING_FORTIFY_H
#define LIBC_STRING_FORTIFY_H

#include <stddef.h>

// Aborts with a message if `needed` is more than `room`.
void __lanec_require_room(size_t needed, size_t room);

#endif
