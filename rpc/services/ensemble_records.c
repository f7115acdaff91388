// What instances send through the ring: their starts, their output and their endings.
#include "rpc/services/children.h"
#include "rpc/services/ensemble.h"
#include "rpc/services/file_handlers.h"
#include "rpc/services/mapping.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { STATUS_OUTPUT_LOST = 125 };

#define TELL(ensemble, callback, ...)                                                              \
    (pthread_mutex_lock(&(ensemble)->telling),                                                     \
     (ensemble)->callbacks.callback((ensemble)->callbacks.context, __VA_ARGS__),                   \
     pthread_mutex_unlock(&(ensemble)->telling))

void tell_of_instance(lanec_ensemble *ensemble, struct instance *instance, const char *message) {
    const char *const parts[] = {"lanec: ", message, "\n"};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        TELL(ensemble, output, instance->handle, STDERR_FILENO, parts[i], strlen(parts[i]));
}

void note_change_outside(lanec_ensemble *ensemble, struct instance *instance) {
    if (!instance->run.has_changed_outside)
        TELL(ensemble, changes_outside, instance->handle);
    instance->run.has_changed_outside = true;
}

static void write_output(lanec_ensemble *ensemble, struct instance *instance,
                         enum ring_stream stream, const void *bytes, size_t size) {
    struct file_table *files = instance->run.files;
    if (!files || file_table_awaits_use(files, (int)stream)) {
        TELL(ensemble, output, instance->handle, (int)stream, bytes, size);
        return;
    }
    int none = 0, error = write_to_descriptor(ensemble->server, instance, (int)stream, bytes, size);
    atomic_compare_exchange_strong(&instance->run.untold_errors[stream], &none, error);
}

static void pass_on_capture(lanec_ensemble *ensemble, struct instance *instance, int descriptor) {
    char bytes[RING_RECORD_LIMIT];
    int fd = file_table_capture(instance->run.files, descriptor);
    off_t done = 0;
    for (ssize_t size; fd >= 0 && (size = pread(fd, bytes, sizeof bytes, done)) > 0; done += size)
        TELL(ensemble, output, instance->handle, descriptor, bytes, (size_t)size);
}

// Nobody misses what a reader that has left did not get.
static int unseen_error(const struct run *run) {
    int error = run->ignored_count ? run->ignored_error : 0;
    for (enum ring_stream stream = RING_STDOUT; stream <= RING_STDERR && !error; stream++)
        error = run->untold_errors[stream] == EPIPE ? 0 : run->untold_errors[stream];
    return error;
}

static void tell_of_ending(lanec_ensemble *ensemble, struct instance *instance,
                           struct lanec_job_ending ending) {
    int error = unseen_error(&instance->run);
    if (error) {
        char message[160];
        snprintf(message, sizeof message, "some of the program's output was lost: %s",
                 strerror(error));
        tell_of_instance(ensemble, instance, message);
        ending.status = ending.status || ending.signal ? ending.status : STATUS_OUTPUT_LOST;
    }
    TELL(ensemble, ended, instance->handle, ending);
}

static void end_instance(lanec_ensemble *ensemble, struct instance *instance,
                         struct instance_tag tag) {
    bool makes_way = tag.event == INSTANCE_MADE_WAY;
    if (instance->run.files) {
        pass_on_capture(ensemble, instance, STDOUT_FILENO);
        pass_on_capture(ensemble, instance, STDERR_FILENO);
        abandon_children(ensemble->server, instance);
    }
    const char *loss =
        instance->run.mappings ? settle_instance_mappings(instance->run.mappings) : NULL;
    if (loss) {
        tell_of_instance(ensemble, instance, loss);
        tag.signal = SIGBUS;
    }
    close_files_of(&instance->run);
    if (makes_way)
        TELL(ensemble, put_back, instance->handle);
    else
        tell_of_ending(ensemble, instance,
                       (struct lanec_job_ending){tag.signal ? 0 : tag.status, tag.signal});
    pthread_mutex_lock(&ensemble->mutex);
    leave_crowd(ensemble, instance, makes_way);
    end_run(ensemble, instance, makes_way);
    pthread_mutex_unlock(&ensemble->mutex);
}

// Needs the mutex. An instance that has ended takes no more calls.
static bool take_event(lanec_ensemble *ensemble, struct instance *instance, uint8_t event,
                       const unsigned char *bytes, size_t size) {
    struct run *run = &instance->run;
    leave_queue(ensemble, instance);
    uint64_t thread;
    if (event == INSTANCE_STARTED)
        return size == sizeof thread &&
               join_crowd(ensemble, instance, *(uint64_t *)memcpy(&thread, bytes, size));
    if (event == INSTANCE_WROTE)
        return true;
    run->is_live = run->calls || event > INSTANCE_MADE_WAY ||
                   (event == INSTANCE_MADE_WAY && run->has_changed_outside);
    return !run->is_live;
}

bool service_take_instance_record(lanec_server *server, enum ring_stream stream,
                                  const unsigned char *bytes, size_t size) {
    lanec_ensemble *ensemble = ensemble_of(server);
    struct instance_tag tag;
    if (size < sizeof tag)
        return false;
    memcpy(&tag, bytes, sizeof tag);
    bytes += sizeof tag, size -= sizeof tag;
    pthread_mutex_lock(&ensemble->mutex);
    struct instance *instance = live_instance(ensemble, tag.instance);
    bool is_sound = instance && take_event(ensemble, instance, tag.event, bytes, size);
    pthread_mutex_unlock(&ensemble->mutex);
    if (!is_sound)
        return false;
    if (tag.event == INSTANCE_STARTED)
        TELL(ensemble, started, instance->handle);
    else if (size)
        write_output(ensemble, instance, stream, bytes, size);
    if (tag.event >= INSTANCE_ENDED)
        end_instance(ensemble, instance, tag);
    return true;
}
