// The output ring leads to whatever the device's descriptors 1 and 2 name now. A call waits for
// earlier output only where the order could be seen: on those same files.
#include "rpc/services/ensemble.h"
#include "rpc/services/file_handlers.h"
#include "rpc/services/mapping.h"
#include "rpc/services/signal.h"

extern const struct service_area file_area;

struct file_table *files_of(lanec_server *server) {
    return server_area_state(server, &file_area);
}

struct file_table *files_of_process(lanec_server *server, const struct instance *instance) {
    return instance ? instance->run.files : files_of(server);
}

struct file_table *files_of_caller(const struct service_call *call) {
    return files_of_process(call->server, call->instance);
}

int write_to_descriptor(lanec_server *server, const struct instance *instance, int descriptor,
                        const void *bytes, size_t size) {
    struct file_table *files = files_of_process(server, instance);
    struct open_file *file = file_table_find(files, descriptor);
    if (!file)
        return EBADF;
    struct file_change change = begin_write(mappings_of(server, instance), file->fd, AT_POSITION);
    size_t allowed = size;
    cut_to_size_limit(file_table_process_limits(files), file->fd, AT_POSITION, &allowed);
    int error = write_whole(file->fd, bytes, allowed);
    end_change(&change, (int64_t)allowed);
    open_file_release(file);
    if (error || allowed == size)
        return error;
    if (!instance)
        note_oversized_file(server, false);
    return EFBIG;
}

int service_write_output(lanec_server *server, enum ring_stream stream, const void *bytes,
                         size_t size) {
    return write_to_descriptor(server, NULL, (int)stream, bytes, size);
}

static bool receives(struct file_table *files, const struct stat *candidate,
                     enum ring_stream stream) {
    if (file_table_awaits_use(files, stream))
        return false;
    struct open_file *file = file_table_find(files, stream);
    struct stat status;
    bool is_same = file && fstat(file->fd, &status) == 0 && status.st_dev == candidate->st_dev &&
                   status.st_ino == candidate->st_ino;
    open_file_release(file);
    return is_same;
}

bool leads_to_stream(lanec_server *server, int fd, enum ring_stream stream) {
    struct stat status;
    return fstat(fd, &status) == 0 && receives(files_of(server), &status, stream);
}

static bool may_stderr_overtake(lanec_server *server) {
    struct open_file *file = file_table_find(files_of(server), RING_STDERR);
    bool is_apart = file && !leads_to_stream(server, file->fd, RING_STDOUT);
    open_file_release(file);
    return is_apart;
}

bool awaits_stderr(struct service_call *call) {
    if (service_output_is_written(call, ALL_OUTPUT))
        return false;
    if (call->instance || !may_stderr_overtake(call->server))
        service_await_output(call, ALL_OUTPUT);
    else if (call->may_block && service_write_stderr_ahead(call))
        return false;
    else if (call->may_block)
        service_retry_later(call);
    return true;
}

// A regular file cannot stall, so there it costs little to wait for everybody's output.
static bool awaits_output_to(struct service_call *call, const struct stat *status) {
    enum earlier_output which = S_ISREG(status->st_mode) ? ALL_OUTPUT : OWN_OUTPUT;
    if (service_output_is_written(call, which))
        return false;
    if (!receives(files_of_caller(call), status, RING_STDOUT))
        return receives(files_of_caller(call), status, RING_STDERR) && awaits_stderr(call);
    service_await_output(call, which);
    return true;
}

bool awaits_output_to_file(struct service_call *call, const struct open_file *file) {
    struct stat status;
    return !service_output_is_written(call, ALL_OUTPUT) && fstat(file->fd, &status) == 0 &&
           awaits_output_to(call, &status);
}

bool awaits_output_to_path(struct service_call *call, const char *path) {
    struct stat status;
    return !service_output_is_written(call, ALL_OUTPUT) && stat(path, &status) == 0 &&
           S_ISREG(status.st_mode) && awaits_output_to(call, &status);
}

bool awaits_output_to_descriptor(struct service_call *call, int64_t descriptor) {
    if ((descriptor != RING_STDOUT && descriptor != RING_STDERR) ||
        service_output_is_written(call, ALL_OUTPUT))
        return false;
    service_await_output(call, ALL_OUTPUT);
    return true;
}
