// The host's record of shared mappings. All mappings of a file that overlap lie in one block of the
// device's heap, its copy. The host remembers the bytes on which copy and file last agreed: a byte
// of the copy that differs is a store of the program's, and a byte of the file that differs is a
// change that the program has yet to see.
#ifndef RPC_SERVICES_MAPPING_COPY_H
#define RPC_SERVICES_MAPPING_COPY_H

#include "rpc/services/file_table.h"
#include "rpc/wire/mapping.h"
#include <pthread.h>

struct file_copy {
    struct file_copy *next; // at a higher address
    struct open_file *file;
    dev_t device;
    ino_t inode;
    uint64_t address, offset, size; // of the block
    uint64_t spare_bytes;           // beyond what its first mapping needed
    unsigned char *agreed;
    struct copy_page {
        uint32_t mappings;
        bool is_fresh; // the device has none of its bytes yet
    } *pages;
    uint64_t first, end; // all pages that were ever mapped lie between these
    uint64_t mapped_bytes;
    uint64_t behind_since; // when a change was found that it still lacks, or 0
    bool is_writable;
    bool is_carried;      // the copy engine does not reach it
    bool was_carried_out; // for the last time, by the thread that ends the run
    bool was_passed_over; // a call has ended with no look at the file
    bool has_failed;
};

struct mappings {
    lanec_server *server;
    // Or NULL for the device's. An instance's thread carries the bytes, so that none arrive in
    // memory that has passed to a neighbour.
    const struct instance *instance;
    uint64_t most_spare_bytes;
    _Atomic uint64_t mapped_bytes;
    atomic_bool is_behind; // some copy may be

    pthread_mutex_t mutex; // guards the rest, and the copies
    int cancel_state;      // of its holder
    struct file_copy *first;
    uint64_t spare_bytes;
    unsigned char *piece; // SERVICE_PIECE_SIZE bytes
    // Those that the device is fetching. It may or may not have their bytes yet.
    unsigned char *patches;
    size_t patches_size, patch_room;
    int64_t credit; // nanoseconds that calls may still spend on large mappings
    uint64_t credited_at;
    char *loss; // an instance's first

    pthread_cond_t closing;
    bool has_watcher, is_closing;
    bool is_stopped; // no kernel runs, or none that matters
    pthread_t watcher;
};

extern const struct service_area mapping_area;

static inline void lock_mappings(struct mappings *mappings) {
    pthread_mutex_lock(&mappings->mutex);
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &mappings->cancel_state);
}

static inline void unlock_mappings(struct mappings *mappings) {
    int cancel_state = mappings->cancel_state;
    pthread_mutex_unlock(&mappings->mutex);
    pthread_setcancelstate(cancel_state, NULL);
}

static inline bool is_copy_of(const struct file_copy *copy, const struct stat *status) {
    return copy->device == status->st_dev && copy->inode == status->st_ino;
}

// Bytes of a copy, counted from the start of its block.
struct span {
    uint64_t start, end;
};

#define WHOLE_COPY ((struct span){0, UINT64_MAX})

// The part of a range that is not before `origin`, which is a copy's address or its offset.
static inline struct span span_from(uint64_t origin, uint64_t start, uint64_t size) {
    uint64_t end = size > UINT64_MAX - start ? UINT64_MAX : start + size;
    return (struct span){start > origin ? start - origin : 0, end > origin ? end - origin : 0};
}

// All that follows needs the lock, unless it says otherwise.

// mapping_exchange.c
// Takes the next mapped piece off the front of `rest`, and returns whether there was one.
bool next_piece(const struct file_copy *copy, struct span *rest, struct span *piece);
// `bytes` are those of the device, for whole pages.
void merge_stores(struct mappings *mappings, struct file_copy *copy, struct span piece,
                  const unsigned char *bytes);
void take_stores(struct mappings *mappings, struct file_copy *copy, struct span span);
// Only notes whether the copy is behind.
void look_for_changes(struct mappings *mappings, struct file_copy *copy);
// What the engine cannot bring, or only slowly, leaves the copy behind.
void give_changes(struct mappings *mappings, struct file_copy *copy, struct span span);
// The same, but the engine brings it however slowly.
void give_overdue_changes(struct mappings *mappings, struct file_copy *copy);
// Adds them to the patches instead, and returns whether all had room.
bool list_changes(struct mappings *mappings, struct file_copy *copy, struct span span);
// Gives the file's bytes, whatever the program has stored there.
void overwrite_copy(struct mappings *mappings, struct file_copy *copy, struct span span);
// Ends the run, or spoils its outcome, with a message that names the file.
void fail_copy(struct mappings *mappings, struct file_copy *copy, const char *problem);

// mapping_moments.c
bool start_watcher(struct mappings *mappings);
// Whether the copy's stores must be in the file before that call.
bool call_needs_stores(const struct mappings *mappings, const struct file_copy *copy,
                       uint32_t opcode, int32_t descriptor);
// Whether an exchange is quick enough for the serving thread. It needs no lock.
bool are_small(const struct mappings *mappings);

#endif
