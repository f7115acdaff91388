#ifndef _GETOPT_H
#define _GETOPT_H

#include <bits/getopt_long.h>

__BEGIN_DECLS

/* Each thread has its own variables. */
int getopt(int, char *const[], const char *);
extern char *optarg;
extern int optind, opterr, optopt;

__END_DECLS

#endif
