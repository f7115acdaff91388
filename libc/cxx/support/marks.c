// Apart from those who test them, to whom a function that they define is never NULL.
#include "libc/cxx/support/support.h"

void __lanec_makes_buffers(void) {}
void __lanec_makes_locales(void) {}
void __lanec_asks_for_failures(void) {}
