#ifndef _GETOPT_H
#define _GETOPT_H

#include <bits/getopt_long.h>
#include <unistd.h>

#endif
