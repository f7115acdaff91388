#ifndef LIBC_INTERNAL_ENVIRONMENT_H
#define LIBC_INTERNAL_ENVIRONMENT_H

// Set by _begin. NULL in an application that launches only kernels of its own.
extern char **__lanec_environ __asm__("environ");

#endif
