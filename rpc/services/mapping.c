// The mapping area: mmap, munmap and msync for shared mappings of files.
#include "rpc/services/mapping.h"
#include "rpc/services/file_handlers.h"
#include "rpc/services/mapping_copy.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/mman.h>

// A block has room for later mappings of its file, which may have grown by then. All such room
// together takes at most an eighth of the heap.
enum { LEAST_ROOM = 64 << 20, ROOM_FACTOR = 64, HEAP_SHARE_DIVISOR = 8 };

static const uint64_t farthest_offset = (uint64_t)1 << 56;

static uint64_t count_mapped(const struct file_copy *copy, struct span span) {
    uint64_t count = 0;
    for (struct span piece; next_piece(copy, &span, &piece);)
        count += piece.end - piece.start;
    return count;
}

// ---- Mapping ----

struct request {
    const struct map_arguments *wanted;
    struct open_file *file;
    struct stat status;
    bool is_carried;
};

static struct span span_in(const struct file_copy *copy, const struct request *request) {
    return span_from(copy->offset, request->wanted->offset, request->wanted->size);
}

// Two copies of a page would not see each other's stores.
static bool may_lie_in(const struct mappings *mappings, const struct file_copy *chosen,
                       const struct request *request) {
    for (const struct file_copy *copy = mappings->first; copy; copy = copy->next)
        if (copy != chosen && is_copy_of(copy, &request->status) &&
            (copy->is_writable || request->wanted->is_writable) &&
            count_mapped(copy, span_in(copy, request)))
            return false;
    return true;
}

static struct file_copy *find_copy(const struct mappings *mappings, const struct request *request) {
    struct file_copy *copy = mappings->first;
    while (copy &&
           !(is_copy_of(copy, &request->status) && copy->offset <= request->wanted->offset &&
             span_in(copy, request).end <= copy->size && may_lie_in(mappings, copy, request)))
        copy = copy->next;
    return copy;
}

static uint64_t block_size_for(const struct mappings *mappings, const struct request *request) {
    uint64_t share = mappings->most_spare_bytes;
    uint64_t left = share > mappings->spare_bytes ? share - mappings->spare_bytes : 0;
    uint64_t room =
        LEAST_ROOM + (uint64_t)request->status.st_size + ROOM_FACTOR * request->wanted->size;
    return request->wanted->size + ((room < left / 2 ? room : left / 2) & -(uint64_t)PAGE_BYTES);
}

// Only the pages that are used take memory. Returns NULL on failure.
static unsigned char *reserve(size_t size) {
    void *bytes = mmap(NULL, size, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return bytes == MAP_FAILED ? NULL : bytes;
}

static void free_copy(struct file_copy *copy) {
    if (copy->agreed)
        munmap(copy->agreed, copy->size);
    free(copy->pages);
    free(copy);
}

static struct file_copy *add_copy(struct mappings *mappings, const struct request *request) {
    const struct map_arguments *wanted = request->wanted;
    if (!mappings->piece && (mappings->piece = reserve(SERVICE_PIECE_SIZE + PATCH_ROOM)))
        mappings->patches = mappings->piece + SERVICE_PIECE_SIZE;
    struct file_copy *copy =
        mappings->piece && start_watcher(mappings) ? malloc(sizeof *copy) : NULL;
    if (!copy)
        return NULL;
    uint64_t spare = wanted->block_size - wanted->size;
    uint64_t lead = wanted->offset <= spare ? wanted->offset : spare / 2 & -(uint64_t)PAGE_BYTES;
    *copy = (struct file_copy){
        .file = request->file,
        .device = request->status.st_dev,
        .inode = request->status.st_ino,
        .address = wanted->block,
        .offset = wanted->offset - lead,
        .size = wanted->block_size,
        .spare_bytes = spare,
        .agreed = reserve(wanted->block_size),
        .pages = calloc(wanted->block_size / PAGE_BYTES, sizeof *copy->pages),
        .first = UINT64_MAX,
        .is_carried = request->is_carried,
    };
    if (!copy->agreed || !copy->pages) {
        free_copy(copy);
        return NULL;
    }
    open_file_retain(copy->file);
    mappings->spare_bytes += spare;
    struct file_copy **link = &mappings->first;
    while (*link && (*link)->address < copy->address)
        link = &(*link)->next;
    copy->next = *link;
    return *link = copy;
}

static void map_pages(struct mappings *mappings, struct file_copy *copy,
                      const struct request *request) {
    if (request->wanted->is_writable && !copy->is_writable) {
        open_file_retain(request->file);
        release_keeping_locks(files_of_process(mappings->server, mappings->instance), copy->file);
        copy->file = request->file;
        copy->is_writable = true;
    }
    struct span span = span_in(copy, request);
    for (uint64_t page = span.start / PAGE_BYTES; page < span.end / PAGE_BYTES; page++) {
        if (copy->pages[page].mappings++)
            continue;
        copy->pages[page].is_fresh = true;
        copy->mapped_bytes += PAGE_BYTES;
        mappings->mapped_bytes += PAGE_BYTES;
    }
    copy->first = span.start < copy->first ? span.start : copy->first;
    copy->end = span.end > copy->end ? span.end : copy->end;
    copy->was_carried_out = mappings->is_stopped = false;
    give_changes(mappings, copy, span);
}

static int64_t map(struct mappings *mappings, const struct request *request) {
    struct file_copy *copy = find_copy(mappings, request);
    bool is_new = !copy;
    if (is_new && !may_lie_in(mappings, NULL, request))
        return -ENOMEM;
    if (is_new && !request->wanted->block)
        return (int64_t)block_size_for(mappings, request) + MAP_WANTS_BLOCK;
    if (is_new && !(copy = add_copy(mappings, request)))
        return -ENOMEM;
    map_pages(mappings, copy, request);
    return (int64_t)(copy->address + span_in(copy, request).start) + (is_new ? MAP_TOOK_BLOCK : 0) +
           (copy->is_carried ? MAP_IS_CARRIED : 0);
}

// The host's own mmap knows which files and modes allow it.
static int64_t try_on_host(int fd, bool is_writable) {
    void *page = mmap(NULL, 1, is_writable ? PROT_READ | PROT_WRITE : PROT_READ, MAP_SHARED, fd, 0);
    return page == MAP_FAILED ? -errno : munmap(page, 1);
}

static bool is_valid(const struct service_call *call, const struct map_arguments *wanted) {
    return (wanted->offset | wanted->size | wanted->block | wanted->block_size) % PAGE_BYTES == 0 &&
           wanted->size && wanted->size <= server_options(call->server)->heap_size &&
           wanted->offset < farthest_offset &&
           (!wanted->block || (wanted->size <= wanted->block_size &&
                               server_heap_holds(call->server, wanted->block, wanted->block_size)));
}

static int64_t handle_map(struct service_call *call) {
    struct request request = {.wanted = call->arguments};
    const struct map_arguments *wanted = request.wanted;
    service_describe(call, "%" PRId32 ", %" PRIu64 ", at %" PRIu64, wanted->descriptor,
                     wanted->size, wanted->offset);
    if (!is_valid(call, wanted))
        return -ENOMEM;
    if (!call->may_block) {
        call->progress = call->instance || !server_has_copy_engine(call->server);
        return SERVICE_WOULD_BLOCK;
    }
    if (!call->kept)
        keep_file(call, file_table_find(files_of_caller(call), wanted->descriptor));
    request.file = call->kept;
    request.is_carried = call->progress;
    if (!request.file || fstat(request.file->fd, &request.status) < 0)
        return -EBADF;
    if (type_may_wait(request.status.st_mode))
        return -ENODEV;
    if (awaits_output_to_file(call, request.file))
        return SERVICE_WOULD_BLOCK;
    int64_t result = try_on_host(request.file->fd, wanted->is_writable);
    if (result < 0)
        return result;
    lock_mappings(call->state);
    result = map(call->state, &request);
    unlock_mappings(call->state);
    return result;
}

// ---- The services that take a range ----

typedef int64_t range_handler(struct service_call *call, const struct range_arguments *range);

static int64_t with_range(struct service_call *call, range_handler *handler) {
    const struct range_arguments *range = call->arguments;
    service_describe(call, "%#" PRIx64 ", %" PRIu64, range->address, range->size);
    if (!call->may_block && !are_small(call->state))
        return SERVICE_WOULD_BLOCK;
    lock_mappings(call->state);
    int64_t result = handler(call, range);
    unlock_mappings(call->state);
    return result;
}

static struct span span_at(const struct file_copy *copy, const struct range_arguments *range) {
    return span_from(copy->address, range->address & -(uint64_t)PAGE_BYTES,
                     range->size & -(uint64_t)PAGE_BYTES);
}

static void unmap_pages(struct mappings *mappings, struct file_copy *copy, struct span span) {
    take_stores(mappings, copy, span);
    for (struct span piece; next_piece(copy, &span, &piece);) {
        uint64_t size = 0;
        for (uint64_t page = piece.start / PAGE_BYTES; page < piece.end / PAGE_BYTES; page++)
            size += --copy->pages[page].mappings ? 0 : PAGE_BYTES;
        if (size == piece.end - piece.start && PAGE_BYTES == getpagesize())
            madvise(copy->agreed + piece.start, size, MADV_DONTNEED);
        copy->mapped_bytes -= size;
        mappings->mapped_bytes -= size;
    }
}

static int64_t unmap(struct service_call *call, const struct range_arguments *range) {
    struct mappings *mappings = call->state;
    for (struct file_copy **link = &mappings->first, *copy; (copy = *link); link = &copy->next) {
        if (copy->was_passed_over && count_mapped(copy, span_at(copy, range)))
            look_for_changes(mappings, copy);
        unmap_pages(mappings, copy, span_at(copy, range));
        if (copy->mapped_bytes)
            continue;
        int64_t block = (int64_t)copy->address;
        *link = copy->next;
        mappings->spare_bytes -= copy->spare_bytes;
        release_keeping_locks(files_of_caller(call), copy->file);
        free_copy(copy);
        return block;
    }
    return 0;
}

static int64_t synchronise(struct service_call *call, const struct range_arguments *range) {
    struct mappings *mappings = call->state;
    int64_t total = 0;
    if (range->option && !call->may_block)
        return SERVICE_WOULD_BLOCK;
    for (struct file_copy *copy = mappings->first; copy; copy = copy->next) {
        uint64_t count = count_mapped(copy, span_at(copy, range));
        if (!count)
            continue;
        take_stores(mappings, copy, span_at(copy, range));
        give_changes(mappings, copy, span_at(copy, range));
        if (range->option && copy->is_writable && fdatasync(copy->file->fd) < 0)
            return -errno;
        total += (int64_t)count;
    }
    return total;
}

static int64_t find_mapped(struct service_call *call, const struct range_arguments *range) {
    const struct mappings *mappings = call->state;
    int64_t total = 0;
    for (const struct file_copy *copy = mappings->first; copy; copy = copy->next) {
        uint64_t count = count_mapped(copy, span_at(copy, range));
        if (count && range->option && !copy->is_writable)
            return -ENOTSUP;
        total += (int64_t)count;
    }
    return total;
}

// ---- What the device's threads carry ----

static int64_t handle_find_stores(struct service_call *call) {
    const struct find_stores_arguments *arguments = call->arguments;
    struct mappings *mappings = call->state;
    int64_t found = 0;
    lock_mappings(mappings);
    for (struct file_copy *copy = mappings->first; copy && !found; copy = copy->next) {
        if (!copy->is_carried || !copy->is_writable ||
            !call_needs_stores(mappings, copy, arguments->opcode, arguments->descriptor))
            continue;
        struct span piece,
            rest = span_from(copy->address, arguments->from & -(uint64_t)PAGE_BYTES, UINT64_MAX);
        if (next_piece(copy, &rest, &piece))
            found = (int64_t)(copy->address + piece.start + (piece.end - piece.start) / PAGE_BYTES);
        copy->was_carried_out = !found && !arguments->opcode;
    }
    unlock_mappings(mappings);
    return found;
}

static int64_t carry_stores(struct service_call *call, const struct range_arguments *range) {
    struct mappings *mappings = call->state;
    if (range->address % PAGE_BYTES || range->size != call->input_size)
        return -EINVAL;
    for (struct file_copy *copy = mappings->first; copy; copy = copy->next)
        for (struct span rest = span_at(copy, range), piece;
             copy->is_carried && copy->is_writable && next_piece(copy, &rest, &piece);)
            merge_stores(mappings, copy, piece,
                         (const unsigned char *)call->input +
                             (copy->address + piece.start - range->address));
    return 0;
}

static bool has_patches(const struct mappings *mappings) {
    const struct file_copy *copy = mappings->first;
    while (copy && !(copy->behind_since && (copy->is_carried || copy->is_writable)))
        copy = copy->next;
    return copy || mappings->patches_size;
}

// A change may lie before the place at which the device goes on, so only a pass over all of a
// copy shows that it has caught up.
static int64_t fetch_changes(struct service_call *call, const struct range_arguments *range) {
    struct mappings *mappings = call->state;
    if (!call->output_capacity || !mappings->patches)
        return has_patches(mappings);
    mappings->patches_size = 0;
    mappings->patch_room = call->output_capacity < PATCH_ROOM ? call->output_capacity : PATCH_ROOM;
    bool has_room = true;
    for (struct file_copy *copy = mappings->first; copy; copy = copy->next) {
        if (!copy->behind_since)
            continue;
        struct span rest = span_from(copy->address, range->address, UINT64_MAX);
        has_room = has_room && list_changes(mappings, copy, rest);
        copy->behind_since = has_room && !rest.start ? 0 : steady_nanoseconds();
    }
    deliver_bytes(call, mappings->patches, mappings->patches_size);
    return (int64_t)mappings->patches_size;
}

#define RANGE_HANDLER(name)                                                                        \
    static int64_t handle_##name(struct service_call *call) {                                      \
        return with_range(call, name);                                                             \
    }

RANGE_HANDLER(unmap)
RANGE_HANDLER(synchronise)
RANGE_HANDLER(find_mapped)
RANGE_HANDLER(carry_stores)
RANGE_HANDLER(fetch_changes)

static const struct service services[] = {
    {"mmap", handle_map, .needs_host_access = true},
    {"munmap", handle_unmap, .needs_host_access = true},
    {"msync", handle_synchronise, .needs_host_access = true},
    {"find_mapping", handle_find_mapped, .needs_host_access = true},
    {"find_stores", handle_find_stores, .needs_host_access = true},
    {"carry_stores", handle_carry_stores, .needs_host_access = true},
    {"fetch_changes", handle_fetch_changes, .needs_host_access = true},
};

struct mappings *create_instance_mappings(lanec_server *server, const struct instance *instance,
                                          uint32_t crowd) {
    struct mappings *mappings = calloc(1, sizeof *mappings);
    if (!mappings)
        return NULL;
    mappings->server = server;
    mappings->instance = instance;
    mappings->most_spare_bytes = server_options(server)->heap_size / HEAP_SHARE_DIVISOR / crowd;
    pthread_mutex_init(&mappings->mutex, NULL);
    pthread_cond_init(&mappings->closing, NULL);
    return mappings;
}

static void *create_mappings(lanec_server *server) {
    return create_instance_mappings(server, NULL, 1);
}

void destroy_mappings(void *state) {
    struct mappings *mappings = state;
    lock_mappings(mappings);
    mappings->is_closing = true;
    pthread_cond_signal(&mappings->closing);
    unlock_mappings(mappings);
    if (mappings->has_watcher)
        pthread_join(mappings->watcher, NULL);
    for (struct file_copy *copy = mappings->first, *next; copy; copy = next) {
        next = copy->next;
        open_file_release(copy->file);
        free_copy(copy);
    }
    pthread_cond_destroy(&mappings->closing);
    pthread_mutex_destroy(&mappings->mutex);
    if (mappings->piece)
        munmap(mappings->piece, SERVICE_PIECE_SIZE + PATCH_ROOM);
    free(mappings->loss);
    free(mappings);
}

const struct service_area mapping_area = {
    .first_opcode = MAPPING_OPCODES,
    .services = services,
    .service_count = sizeof services / sizeof *services,
    .create = create_mappings,
    .destroy = destroy_mappings,
};
