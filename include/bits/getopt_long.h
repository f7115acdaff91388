#ifndef _BITS_GETOPT_LONG_H
#define _BITS_GETOPT_LONG_H

#include <features.h>

#define no_argument 0
#define required_argument 1
#define optional_argument 2

__BEGIN_DECLS

struct option {
    const char *name;
    int has_arg;
    int *flag;
    int val;
};

int getopt_long(int, char *const[], const char *, const struct option *, int *);
int getopt_long_only(int, char *const[], const char *, const struct option *, int *);

__END_DECLS

#endif
