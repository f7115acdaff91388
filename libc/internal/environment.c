#include "libc/internal/environment.h"

char **__lanec_environ;
