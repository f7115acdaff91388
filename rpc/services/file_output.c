// The output ring leads to whatever the device's descriptors 1 and 2 name now. A call waits for
// earlier output only where the order could be seen: on those same files.
#include "rpc/services/file_handlers.h"

extern const struct service_area file_area;

struct open_file *find_standard_stream(lanec_server *server, int descriptor) {
    return file_table_find(server_area_state(server, &file_area), descriptor);
}

int service_write_output(lanec_server *server, enum ring_stream stream, const void *bytes,
                         size_t size) {
    struct open_file *file = find_standard_stream(server, (int)stream);
    int error = file ? write_whole(file->fd, bytes, size) : EBADF;
    open_file_release(file);
    return error;
}

static bool receives_output(lanec_server *server, const struct stat *candidate) {
    bool is_same = false;
    for (int stream = RING_STDOUT; stream <= RING_STDERR && !is_same; stream++) {
        struct open_file *file = find_standard_stream(server, stream);
        struct stat status;
        is_same = file && fstat(file->fd, &status) == 0 && status.st_dev == candidate->st_dev &&
                  status.st_ino == candidate->st_ino;
        open_file_release(file);
    }
    return is_same;
}

// A regular file cannot stall, so there it costs little to wait for everybody's output.
static bool awaits_output_to(struct service_call *call, const struct stat *status) {
    enum earlier_output which = S_ISREG(status->st_mode) ? ALL_OUTPUT : OWN_OUTPUT;
    if (service_output_is_written(call, which) || !receives_output(call->server, status))
        return false;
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
