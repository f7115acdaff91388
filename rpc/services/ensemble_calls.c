// An instance's requests: whose each is, whether it reaches outside, and those that the host
// answers for each instance apart.
#include "rpc/services/ensemble.h"
#include "rpc/services/file_handlers.h"
#include "rpc/services/mapping.h"
#include "rpc/wire/shell.h"

#include <sys/eventfd.h>
#include <sys/resource.h>
#include <unistd.h>

static int area_of(uint16_t opcode) {
    return opcode - opcode % OPCODES_PER_AREA;
}

// ---- Changes outside ----

// Taking from a pipe or a terminal leaves less for a second run.
static bool reads_once_only(const struct service_call *call, int32_t descriptor) {
    struct open_file *file = file_table_find(call->state, descriptor);
    bool is_once_only = file && type_may_wait(file->type) && lseek(file->fd, 0, SEEK_CUR) < 0;
    open_file_release(file);
    return is_once_only;
}

// To write to a file, an instance must first have opened it for that.
static bool changes_outside(const struct service_call *call, uint16_t opcode) {
    const struct file_arguments *arguments = call->arguments;
    switch (opcode) {
    case OPCODE_OPEN:
        return arguments->option & (FILE_ACCESS_MODE | FILE_CREATE | FILE_TRUNCATE);
    case OPCODE_READ:
        return reads_once_only(call, arguments->descriptor);
    case OPCODE_TERMINAL:
        return arguments->option >= TERMINAL_SET_MODES && arguments->option <= TERMINAL_BREAK;
    case OPCODE_RUN_COMMAND:
    case OPCODE_START_COMMAND:
    case OPCODE_SPAWN:
    case OPCODE_FCHMOD:
    case OPCODE_FCHOWN:
    case OPCODE_TRUNCATE:
    case OPCODE_CHMOD:
    case OPCODE_CHOWN:
    case OPCODE_MKDIR:
    case OPCODE_MKFIFO:
    case OPCODE_UNLINK:
    case OPCODE_RMDIR:
    case OPCODE_REMOVE:
    case OPCODE_UTIME:
    case OPCODE_SET_TIMES:
    case OPCODE_RENAME:
    case OPCODE_LINK:
    case OPCODE_SYMLINK:
        return true;
    default:
        return opcode >= LANEC_USER_OPCODE;
    }
}

// ---- Descriptors ----

static bool takes_descriptor(const struct service_call *call, uint16_t opcode) {
    const struct file_arguments *arguments = call->arguments;
    if (opcode == OPCODE_LOCK)
        return !file_table_locks(call->instance->run.files)->first;
    return opcode == OPCODE_OPEN || opcode == OPCODE_PIPE || opcode == OPCODE_CHDIR ||
           opcode == OPCODE_RUN_COMMAND || opcode == OPCODE_START_COMMAND ||
           opcode == OPCODE_SPAWN ||
           (((opcode >= OPCODE_READ && opcode <= OPCODE_READ_DIRECTORY) ||
             opcode == OPCODE_TERMINAL) &&
            file_table_awaits_use(call->instance->run.files, arguments->descriptor));
}

// The highest numbers are kept for the host, and for the further ones that a call may need. A new
// descriptor is always the lowest that is free.
static bool has_spare_descriptor(void) {
    enum { MOST_KEPT = 96 };
    struct rlimit limit;
    int lowest = eventfd(0, EFD_CLOEXEC);
    if (lowest < 0 || close(lowest) < 0 || getrlimit(RLIMIT_NOFILE, &limit) < 0)
        return false;
    return (rlim_t)lowest + (limit.rlim_cur / 2 < MOST_KEPT ? limit.rlim_cur / 2 : MOST_KEPT) <
           limit.rlim_cur;
}

static int64_t await_descriptor(struct service_call *call) {
    int64_t answer = ROOM_MAY_BE_FREE;
    while (answer == ROOM_MAY_BE_FREE && !has_spare_descriptor())
        answer = await_room(call, LACKS_DESCRIPTORS);
    if (answer != SERVICE_WOULD_BLOCK)
        note_waiting(call, false);
    return answer < 0 ? answer : 0;
}

// ---- Every call ----

static struct instance *begin_call(lanec_ensemble *ensemble, uint64_t thread) {
    if (thread / server_device(ensemble->server)->lane_count >= ensemble->options.warps)
        return NULL;
    pthread_mutex_lock(&ensemble->mutex);
    struct instance *instance = live_instance(ensemble, ensemble->lane_users[thread].instance);
    if (instance) {
        join_crowd(ensemble, instance, thread);
        instance->run.calls++;
    }
    pthread_mutex_unlock(&ensemble->mutex);
    return instance;
}

int64_t service_admit(struct service_call *call, uint16_t opcode, uint64_t thread) {
    lanec_ensemble *ensemble = ensemble_of(call->server);
    if (!call->instance && !(call->instance = begin_call(ensemble, thread)))
        return -ESRCH;
    struct run *run = &call->instance->run;
    int area = area_of(opcode);
    if ((area == FILE_OPCODES || area == SHELL_OPCODES || area == MAPPING_OPCODES) && !run->files &&
        !(run->files = file_table_create_apart(call->server, call->instance->input)))
        return -ENOMEM;
    if (area == FILE_OPCODES)
        call->state = run->files;
    if (area == MAPPING_OPCODES && !run->mappings &&
        !(run->mappings =
              create_instance_mappings(call->server, call->instance, ensemble->options.at_once)))
        return -ENOMEM;
    if (area == MAPPING_OPCODES)
        call->state = run->mappings;
    int64_t result = takes_descriptor(call, opcode) ? await_descriptor(call) : 0;
    if (!result && !run->has_changed_outside && changes_outside(call, opcode))
        note_change_outside(ensemble, call->instance);
    return result;
}

void service_dismiss(struct service_call *call) {
    lanec_ensemble *ensemble = ensemble_of(call->server);
    pthread_mutex_lock(&ensemble->mutex);
    call->instance->run.calls--;
    pthread_mutex_unlock(&ensemble->mutex);
}

// ---- Services ----

int64_t await_heap(struct service_call *call) {
    return call->instance ? await_room(call, LACKS_HEAP) : -ESRCH;
}

int64_t flush_instance_output(struct service_call *call, enum ring_stream stream) {
    return service_output_is_written(call, OWN_OUTPUT)
               ? -atomic_exchange(&call->instance->run.untold_errors[stream], 0)
               : service_await_output(call, OWN_OUTPUT);
}

void note_instance_error(struct instance *instance, int error) {
    if (error)
        instance->run.ignored_error = error, instance->run.ignored_count++;
    else if (instance->run.ignored_count)
        instance->run.ignored_count--;
}

// Programs seed their generators and name their files by it. It is above all of Linux's, and far
// from those of other ensembles that started at about the same time.
int64_t instance_process_id(const struct instance *instance) {
    const uint64_t first = 1 << 22, count = INT32_MAX - first, golden_step = count * 618 / 1000;
    return (int64_t)(first + ((uint64_t)getpid() * golden_step + instance->serial) % count);
}

int64_t set_instance_alarm(struct service_call *call) {
    if (!call->instance)
        return -ESRCH;
    lanec_ensemble *ensemble = call->state;
    pthread_mutex_lock(&ensemble->mutex);
    int64_t result = serve_alarm(call, &call->instance->run.alarm);
    pthread_mutex_unlock(&ensemble->mutex);
    return result;
}

void tell_instance_of_child(lanec_server *server, const struct instance *instance) {
    lanec_ensemble *ensemble = ensemble_of(server);
    __atomic_fetch_add(&ensemble->signals_sent[instance - ensemble->instances].children, 1,
                       __ATOMIC_SEQ_CST);
    server_rouse_callers(server);
}

// It looks at every instance, so it does not come again at once.
void ring_instance_alarms(lanec_server *server) {
    enum { SHORTEST_PAUSE = 2 * MILLISECOND };
    lanec_ensemble *ensemble = ensemble_of(server);
    if (!ensemble)
        return;
    uint64_t now = steady_nanoseconds(), next = UINT64_MAX;
    bool has_rung = false;
    pthread_mutex_lock(&ensemble->mutex);
    for (uint32_t i = 0; i < ensemble->ever_used; i++) {
        struct run *run = &ensemble->instances[i].run;
        if (run->is_live && take_due_alarm(&run->alarm, now)) {
            __atomic_fetch_add(&ensemble->signals_sent[i].alarms, 1, __ATOMIC_SEQ_CST);
            has_rung = true;
        }
        if (run->is_live && run->alarm.time && run->alarm.time < next)
            next = run->alarm.time;
    }
    pthread_mutex_unlock(&ensemble->mutex);
    if (has_rung)
        server_rouse_callers(server);
    if (next != UINT64_MAX)
        server_attend_at(server, next > now + SHORTEST_PAUSE ? next : now + SHORTEST_PAUSE);
}
