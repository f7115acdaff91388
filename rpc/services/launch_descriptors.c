// Gives a child the program's descriptors, under the program's numbers. The child does all the
// moving: a copy that the host closed again would end its record locks on that file.
#include "rpc/services/launch_descriptors.h"

#include "rpc/services/file_translate.h"
#include <fcntl.h>
#include <stdlib.h>

struct number {
    struct open_file *file; // the reference that keeps `source` open
    int source;             // the host's descriptor that is to get this number
    bool is_named;          // by an action
    bool is_open, is_inherited, is_due;
    int readers; // due numbers whose source this is
};

struct inheritance {
    int count, report;
    bool has_failed;
    struct number numbers[];
};

static const struct spawn_action *action_at(const struct launch *launch, size_t index) {
    return (const struct spawn_action *)launch->actions[index];
}

// ---- In the host ----

// Returns how many numbers the actions and the table reach, or -1 if one is out of range.
static int count_numbers(struct file_table *table, const struct launch *launch) {
    uint32_t count = (uint32_t)file_table_size(table), limit = file_table_limits(table).soft;
    for (size_t i = 0; i < launch->action_count; i++) {
        uint32_t descriptor = (uint32_t)action_at(launch, i)->descriptor;
        uint32_t source = (uint32_t)action_at(launch, i)->source;
        uint32_t highest = descriptor > source ? descriptor : source;
        if (highest >= limit)
            return -1;
        count = highest < count ? count : highest + 1;
    }
    return (int)count;
}

static void give_number(struct inheritance *plan, int fd, int source) {
    plan->numbers[fd].source = source;
    plan->numbers[fd].is_due = plan->numbers[fd].is_open = source >= 0;
    if (source >= 0 && source < plan->count && source != fd)
        plan->numbers[source].readers++;
}

static int first_unused(const struct inheritance *plan) {
    int fd = STDERR_FILENO + 1;
    while (plan->numbers[fd].is_open || plan->numbers[fd].is_named)
        fd++;
    return fd;
}

int plan_descriptors(struct file_table *table, const struct launch *launch, int report,
                     struct inheritance **kept) {
    enum { OWN_NUMBERS = 2 }; // the report's and a spare
    int count = count_numbers(table, launch);
    if (count < 0)
        return EBADF;
    struct inheritance *plan = *kept =
        calloc(1, sizeof *plan + (size_t)(count + OWN_NUMBERS) * sizeof *plan->numbers);
    if (!plan)
        return ENOMEM;
    plan->count = count + OWN_NUMBERS;
    for (size_t i = 0; i < launch->action_count; i++)
        plan->numbers[action_at(launch, i)->descriptor].is_named =
            plan->numbers[action_at(launch, i)->source].is_named = true;
    for (int fd = 0; fd < count; fd++) {
        struct number *number = &plan->numbers[fd];
        number->is_inherited = fd == launch->piped || file_table_inheritance(table, fd, NULL);
        if (fd != launch->piped && (number->is_inherited || number->is_named))
            number->file = file_table_find(table, fd);
        give_number(plan, fd,
                    fd == launch->piped ? launch->pipe_end
                    : number->file      ? number->file->fd
                                        : -1);
    }
    plan->report = first_unused(plan);
    give_number(plan, plan->report, report);
    return 0;
}

void release_descriptors(struct inheritance *plan) {
    for (int fd = 0; plan && fd < plan->count; fd++)
        open_file_release(plan->numbers[fd].file);
    free(plan);
}

// ---- In the child ----

static void move(struct inheritance *plan, int from, int to) {
    plan->has_failed = plan->has_failed || dup2(from, to) < 0;
}

// Filling one number may free its source to be filled.
static void fill_unread(struct inheritance *plan, int fd) {
    while (fd < plan->count && plan->numbers[fd].is_due && !plan->numbers[fd].readers) {
        plan->numbers[fd].is_due = false;
        int source = plan->numbers[fd].source;
        move(plan, source, fd);
        if (source < plan->count && source != fd)
            plan->numbers[source].readers--;
        fd = source;
    }
}

static void fill_circle(struct inheritance *plan, int first, int spare) {
    move(plan, first, spare);
    for (int fd = first; plan->numbers[fd].is_due; fd = plan->numbers[fd].source) {
        plan->numbers[fd].is_due = false;
        move(plan, plan->numbers[fd].source == first ? spare : plan->numbers[fd].source, fd);
    }
    close(spare);
}

static void close_number(struct inheritance *plan, int fd) {
    plan->numbers[fd].is_open = false;
    close(fd);
}

static bool open_as(struct inheritance *plan, const struct spawn_action *action, const char *path) {
    int flags = host_open_flags(action->flags & ~(uint32_t)FILE_INHERITED),
        wanted = action->descriptor;
    errno = EINVAL;
    int fd = flags < 0 ? -1 : open(path, flags, host_permissions(action->permissions));
    if (fd < 0 || dup2(fd, wanted) < 0)
        return false;
    plan->numbers[wanted].is_open = true;
    plan->numbers[wanted].is_inherited = action->flags & FILE_INHERITED;
    return fd == wanted || close(fd) == 0;
}

static bool carry_out(struct inheritance *plan, const struct spawn_action *action) {
    const char *path = (const char *)(action + 1);
    int fd = action->descriptor;
    // A number that the program does not have may be one of the host's.
    int source = plan->numbers[action->source].is_open ? action->source : -1;
    switch (action->deed) {
    case SPAWN_OPEN:
        return open_as(plan, action, path);
    case SPAWN_CLOSE:
        close_number(plan, fd);
        return true;
    case SPAWN_CLOSE_FROM:
        for (; fd < plan->count; fd++)
            if (plan->numbers[fd].is_open && fd != plan->report)
                close_number(plan, fd);
        return true;
    case SPAWN_DUP2:
        plan->numbers[fd].is_open = plan->numbers[fd].is_inherited = true;
        return dup2(source, fd) >= 0;
    case SPAWN_CHDIR:
        return chdir(path) == 0;
    case SPAWN_FCHDIR:
        return fchdir(source) == 0;
    default:
        errno = EINVAL;
        return false;
    }
}

bool arrange_descriptors(struct inheritance *plan, const struct launch *launch, int *report) {
    for (int fd = 0; fd < plan->count; fd++)
        fill_unread(plan, fd);
    for (int fd = 0; fd < plan->count; fd++)
        if (plan->numbers[fd].is_due)
            fill_circle(plan, fd, first_unused(plan));
    *report = plan->has_failed ? -1 : plan->report;
    for (int fd = 0; fd <= STDERR_FILENO; fd++)
        if (!plan->numbers[fd].is_open)
            close(fd);
    for (size_t i = 0; !plan->has_failed && i < launch->action_count; i++)
        plan->has_failed = !carry_out(plan, action_at(launch, i));
    for (int fd = 0; !plan->has_failed && fd < plan->count; fd++)
        if (plan->numbers[fd].is_open)
            fcntl(fd, F_SETFD, plan->numbers[fd].is_inherited ? 0 : FD_CLOEXEC);
    return !plan->has_failed;
}
