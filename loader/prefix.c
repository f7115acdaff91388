#include "loader/prefix.h"

#include "loader/failure.h"

#include <errno.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool find_in_prefix(const char *folder, const char *name, char path[PATH_MAX]) {
    char self[PATH_MAX];
    if (!realpath("/proc/self/exe", self))
        return fail("/proc/self/exe: %s", strerror(errno));
    const char *prefix = dirname(dirname(self));
    return snprintf(path, PATH_MAX, "%s/%s/%s", prefix, folder, name) < PATH_MAX ||
           fail("%s: %s", prefix, strerror(ENAMETOOLONG));
}
