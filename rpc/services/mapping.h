// What the rest of the services do to agree with shared mappings. Any thread may call these, and
// they cost next to nothing while there is no mapping.
#ifndef RPC_SERVICES_MAPPING_H
#define RPC_SERVICES_MAPPING_H

#include "rpc/server/service.h"
#include <sys/stat.h>

struct instance;

// A process's: the device's, or an instance's. NULL while nothing is mapped, which all the
// functions that follow allow for.
struct mappings *mappings_of(lanec_server *server, const struct instance *instance);

static inline struct mappings *mappings_of_caller(const struct service_call *call) {
    return mappings_of(call->server, call->instance);
}

// In the place of an offset: where a read or write that names none would start.
#define AT_POSITION INT64_MIN

bool is_mapped(struct mappings *mappings, int fd);

// Writes the program's stores in that range to the file.
void write_back_range(struct mappings *mappings, int fd, int64_t start, uint64_t size);
void write_back_all(struct mappings *mappings);

// A write or truncation of the program's own, which no exchange may take for another process's.
struct file_change {
    struct mappings *mappings; // locked, or NULL if the file is not mapped
    struct stat before;
    int64_t start;
};

struct file_change begin_write(struct mappings *mappings, int fd, int64_t start);
struct file_change begin_truncation(struct mappings *mappings, const char *path);
// `count` bytes were written, or none if that is negative.
void end_change(const struct file_change *change, int64_t count);

// For one of `crowd` instances that share the heap. Returns NULL for lack of memory.
struct mappings *create_instance_mappings(lanec_server *server, const struct instance *instance,
                                          uint32_t crowd);
// When the instance has ended. Returns NULL, or what went wrong with one of its mappings.
const char *settle_instance_mappings(struct mappings *mappings);
void destroy_mappings(void *mappings);

#endif
