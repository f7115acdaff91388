#include "loader/mpi.h"

#include "loader/failure.h"
#include "loader/prefix.h"
#include "loader/ranks.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool find_library(char path[PATH_MAX]) {
    const char *named = getenv("LANEC_MPI_LIBRARY");
    if (!named || !*named)
        return find_in_prefix("lib/lanec", "mpi.so", path);
    // Without a slash, it would be looked for among the system's libraries.
    snprintf(path, PATH_MAX, "%s%s", strchr(named, '/') ? "" : "./", named);
    return true;
}

static uint32_t least_launched_ranks(void) {
    struct rank rank = find_rank();
    uint32_t least = rank.number + 1 > rank.local_size ? rank.number + 1 : rank.local_size;
    return rank.size == UNKNOWN_SIZE ? least : rank.size;
}

bool load_mpi_if_used(const struct program *program) {
    void *mark;
    if (!program->device.backend->find_variable(LANEC_USES_MPI, &mark))
        return false;
    if (!mark)
        return true;
    if (program->options->no_host_access)
        return fail("%s uses MPI, which --no-host-access does not allow", program->image.path);
    char path[PATH_MAX];
    if (!find_library(path))
        return false;
    if (access(path, F_OK))
        return fail("%s uses MPI, but there is no %s; install an MPI, and run lanec-mpi-setup",
                    program->image.path, path);
    const char *reason = lanec_server_use_mpi(program->server, path, least_launched_ranks());
    return !reason || fail("cannot use %s: %s; load the MPI that it was built for, or run "
                           "lanec-mpi-setup again",
                           path, reason);
}
