#include "loader/ranks.h"

#include "loader/hash.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

// Slurm numbers a batch script and salloc's shell from here on.
#define FIRST_SPECIAL_STEP 0xfffffff0u

// The names of its variables.
struct launcher {
    const char *name, *local_number, *local_size, *number, *size, *launch;
    bool (*complete)(struct rank *rank); // false if the variables are only inherited
};

static bool read_variable(const char *name, uint32_t *value) {
    const char *text = name ? getenv(name) : NULL;
    if (!text || !*text || text[strspn(text, "0123456789")])
        return false;
    unsigned long number = strtoul(text, NULL, 10);
    if (number < UINT32_MAX)
        *value = (uint32_t)number;
    return number < UINT32_MAX;
}

// No variable names the launch, but the proxy at the other end of PMI_FD was told mpiexec's port.
static bool complete_mpich(struct rank *rank) {
    uint32_t fd;
    struct ucred proxy;
    if (!read_variable("PMI_FD", &fd) ||
        getsockopt((int)fd, SOL_SOCKET, SO_PEERCRED, &proxy, &(socklen_t){sizeof proxy}) != 0)
        return true;
    char path[32], *word = NULL;
    snprintf(path, sizeof path, "/proc/%d/cmdline", proxy.pid);
    FILE *words = fopen(path, "re");
    size_t capacity = 0;
    for (bool is_port = false; words && getdelim(&word, &capacity, '\0', words) > 0;) {
        rank->launch = is_port ? hash_text(rank->launch, word) : rank->launch;
        is_port = !strcmp(word, "--control-port");
    }
    free(word);
    if (words)
        fclose(words);
    return true;
}

// Flux spreads the ranks evenly.
static bool complete_flux(struct rank *rank) {
    uint32_t hosts;
    if (read_variable("FLUX_JOB_NNODES", &hosts) && hosts)
        rank->local_size = rank->size / hosts + (rank->size % hosts != 0);
    return true;
}

// From a list such as "4(x2),3".
static uint32_t tasks_on_host(const char *list, uint32_t host) {
    for (char *end; list; list = strchr(end, ','), list += list != NULL) {
        unsigned long tasks = strtoul(list, &end, 10);
        unsigned long hosts = strncmp(end, "(x", 2) ? 1 : strtoul(end + 2, &end, 10);
        if (host < hosts)
            return (uint32_t)tasks;
        host -= (uint32_t)hosts;
    }
    return UNKNOWN_SIZE;
}

// A batch script and an interactive shell look like rank 0 of the whole job, but run alone.
static bool complete_slurm(struct rank *rank) {
    uint32_t step = 0, host = 0;
    bool is_step = read_variable("SLURM_STEP_ID", &step) || rank->size || rank->local_number;
    if (!is_step || step >= FIRST_SPECIAL_STEP || getenv("SLURM_PTY_PORT"))
        return false;
    if (!rank->size)
        read_variable("SLURM_NTASKS", &rank->size);
    read_variable("SLURM_NODEID", &host);
    rank->local_size = tasks_on_host(getenv("SLURM_STEP_TASKS_PER_NODE"), host);
    rank->launch =
        hash_text(hash_bytes(rank->launch, &step, sizeof step), getenv("SLURM_RESTART_COUNT"));
    return true;
}

// Each may run inside those below it, and so inherit their variables.
static const struct launcher launchers[] = {
    {"Open MPI", "OMPI_COMM_WORLD_LOCAL_RANK", "OMPI_COMM_WORLD_LOCAL_SIZE", "OMPI_COMM_WORLD_RANK",
     "OMPI_COMM_WORLD_SIZE", "PMIX_NAMESPACE", NULL},
    {"MPICH", "MPI_LOCALRANKID", "MPI_LOCALNRANKS", "PMI_RANK", "PMI_SIZE", NULL, complete_mpich},
    {"MVAPICH", "MV2_COMM_WORLD_LOCAL_RANK", "MV2_COMM_WORLD_LOCAL_SIZE", "MV2_COMM_WORLD_RANK",
     "MV2_COMM_WORLD_SIZE", "MPIRUN_ID", NULL},
    {"Flux", "FLUX_TASK_LOCAL_ID", NULL, "FLUX_TASK_RANK", "FLUX_JOB_SIZE", "FLUX_JOB_ID",
     complete_flux},
    {"PALS", "PALS_LOCAL_RANKID", "PALS_LOCAL_SIZE", "PALS_RANKID", "PMI_SIZE", "PALS_APID", NULL},
    {"Slurm", "SLURM_LOCALID", NULL, "SLURM_PROCID", "SLURM_STEP_NUM_TASKS", "SLURM_JOB_ID",
     complete_slurm},
};

struct rank find_rank(void) {
    for (size_t i = 0; i < sizeof launchers / sizeof *launchers; i++) {
        const struct launcher *launcher = &launchers[i];
        struct rank rank = {.launcher = launcher->name};
        if (!read_variable(launcher->local_number, &rank.local_number))
            continue;
        rank.number = rank.local_number;
        read_variable(launcher->number, &rank.number);
        read_variable(launcher->size, &rank.size);
        read_variable(launcher->local_size, &rank.local_size);
        rank.launch = hash_text(EMPTY_HASH, launcher->launch ? getenv(launcher->launch) : NULL);
        if (!launcher->complete || launcher->complete(&rank))
            return rank;
    }
    return (struct rank){.size = 1, .local_size = 1};
}
