// What libc's own state must satisfy. Only the checked build, with -DLANEC_CHECKED, tests it.
#ifndef LIBC_INTERNAL_CHECK_H
#define LIBC_INTERNAL_CHECK_H

#include "libc/internal/exit.h"

#define INVARIANT_QUOTE_(text) #text
#define INVARIANT_PLACE_(line) __FILE__ ":" INVARIANT_QUOTE_(line)

// A statement. The condition has no side effects: other builds compile it, but do not run it.
#ifdef LANEC_CHECKED
#define INVARIANT(condition)                                                                       \
    ((condition) ? (void)0                                                                         \
                 : __lanec_fatal(INVARIANT_PLACE_(__LINE__) ": broken invariant: " #condition))
#else
#define INVARIANT(condition) ((void)sizeof(!(condition)))
#endif

#endif
