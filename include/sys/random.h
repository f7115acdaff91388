#ifndef _SYS_RANDOM_H
#define _SYS_RANDOM_H

#include <features.h>
#include <sys/types.h>

__BEGIN_DECLS

#define GRND_NONBLOCK 1U
#define GRND_RANDOM 2U

ssize_t getrandom(void *, size_t, unsigned);
int getentropy(void *, size_t);

__END_DECLS

#endif
