#ifndef _LIBGEN_H
#define _LIBGEN_H

#include <features.h>

__BEGIN_DECLS

char *basename(char *);
char *dirname(char *);

__END_DECLS

#endif
