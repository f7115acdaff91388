// The server's own words: messages, the trace and status texts.
#include "rpc/server/server.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { QUOTED_BYTES = 100 };

void server_report(lanec_server *server, const char *format, ...) {
    char *message, *line;
    va_list arguments;
    va_start(arguments, format);
    int size = vasprintf(&message, format, arguments);
    va_end(arguments);
    if (size < 0)
        return;
    // One write, so that lines from two threads do not mix.
    size = asprintf(&line, "lanec: %s\n", message);
    if (size >= 0) {
        write_whole(server->options.message_fd, line, (size_t)size);
        free(line);
    }
    free(message);
}

void service_describe(struct service_call *call, const char *format, ...) {
    if (!call->description)
        return;
    size_t used = strlen(call->description);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(call->description + used, DESCRIPTION_SIZE - used, format, arguments);
    va_end(arguments);
}

void service_describe_text(struct service_call *call, const void *text, size_t size) {
    if (!call->description)
        return;
    service_describe(call, "\"");
    for (size_t i = 0; i < size && i < QUOTED_BYTES; i++) {
        unsigned char byte = ((const unsigned char *)text)[i];
        if (byte == '\n')
            service_describe(call, "\\n");
        else if (byte == '"' || byte == '\\')
            service_describe(call, "\\%c", byte);
        else if (byte < ' ' || byte > '~')
            service_describe(call, "\\%03o", byte);
        else
            service_describe(call, "%c", byte);
    }
    service_describe(call, "\"%s", size > QUOTED_BYTES ? "..." : "");
}

void trace_service_call(const struct service_call *call, uint64_t thread, const char *name,
                        int64_t result) {
    char text[128];
    if (result >= 0)
        snprintf(text, sizeof text, "%" PRId64, result);
    else
        snprintf(text, sizeof text, "-1 (%s)", strerror_r((int)-result, (char[100]){0}, 100));
    server_report(call->server, "[thread %" PRIu64 "] %s(%s) = %s", thread, name, call->description,
                  text);
}

const char *lanec_status_text(lanec_status status) {
    static const char *const texts[] = {
        [LANEC_OK] = "success",
        [LANEC_INVALID_ARGUMENT] = "invalid argument",
        [LANEC_OUT_OF_HOST_MEMORY] = "out of host memory",
        [LANEC_OUT_OF_DEVICE_MEMORY] = "out of device memory",
        [LANEC_COPY_FAILED] = "a copy to or from the device failed",
        [LANEC_NOT_A_LANEC_MODULE] = "the module has no lanec client",
        [LANEC_WRONG_VERSION] = "the module has another protocol version",
        [LANEC_RESERVED_OPCODE] = "opcodes below 0x8000 are reserved",
        [LANEC_ALREADY_RUNNING] = "the server is already running",
        [LANEC_STREAM_TOO_LONG] = "the client sent more than the limit",
        [LANEC_CLIENT_GONE] = "the client left the exchange",
    };
    return (size_t)status < sizeof texts / sizeof *texts ? texts[status] : "unknown status";
}
