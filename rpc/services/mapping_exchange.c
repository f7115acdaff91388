// Moves bytes between a file and its copy on the device. Each way only the bytes that differ are
// written, since others may be writing their neighbours.
#include "rpc/services/file_translate.h"
#include "rpc/services/mapping_copy.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

typedef uint64_t __attribute__((may_alias, aligned(1))) loose_word;

enum { STATUS_BUS_ERROR = 135 };

static uint64_t least(uint64_t one, uint64_t other) {
    return one < other ? one : other;
}

static uint64_t next_page(uint64_t at) {
    return at - at % PAGE_BYTES + PAGE_BYTES;
}

static size_t size_of(struct span span) {
    return span.end - span.start;
}

static void report_loss(struct mappings *mappings, struct file_copy *copy, const char *problem) {
    if (copy->has_failed)
        return;
    copy->has_failed = true;
    char link[32], path[PATH_MAX] = "";
    snprintf(link, sizeof link, "/proc/self/fd/%d", copy->file->fd);
    if (readlink(link, path, sizeof path - 1) < 0)
        strcpy(path, "a file");
    char message[PATH_MAX + 256];
    snprintf(message, sizeof message, "the shared mapping of %s: %s", path, problem);
    if (mappings->instance) {
        mappings->loss = mappings->loss ? mappings->loss : strdup(message);
        return;
    }
    server_report(mappings->server, "%s", message);
    server_note_ignored_error(mappings->server, EIO);
}

void fail_copy(struct mappings *mappings, struct file_copy *copy, const char *problem) {
    report_loss(mappings, copy, problem);
    if (!mappings->is_stopped && !mappings->instance)
        server_end_at_once(mappings->server, LANEC_ABORTED, STATUS_BUS_ERROR);
}

// A piece's pages are all fresh, or none is.
bool next_piece(const struct file_copy *copy, struct span *rest, struct span *piece) {
    uint64_t at = rest->start > copy->first ? rest->start : copy->first;
    uint64_t limit = least(rest->end, copy->end);
    while (at < limit && !copy->pages[at / PAGE_BYTES].mappings)
        at = next_page(at);
    if (at >= limit)
        return false;
    bool is_fresh = copy->pages[at / PAGE_BYTES].is_fresh;
    limit = least(limit, at - at % PAGE_BYTES + SERVICE_PIECE_SIZE);
    piece->start = at;
    while (at < limit && copy->pages[at / PAGE_BYTES].mappings &&
           copy->pages[at / PAGE_BYTES].is_fresh == is_fresh)
        at = next_page(at);
    rest->start = piece->end = least(at, limit);
    return true;
}

static bool is_fresh(const struct file_copy *copy, struct span piece) {
    return copy->pages[piece.start / PAGE_BYTES].is_fresh;
}

// ---- From the device to the file ----

// All ones in each byte that is not zero.
static uint64_t bytes_set_in(uint64_t word) {
    const uint64_t low = 0x7f7f7f7f7f7f7f7f;
    return (((((word & low) + low) | word) & ~low) >> 7) * 0xff;
}

// Returns false, and leaves the file alone, if it has changed in the same bytes.
static bool merge_word(uint64_t *in_file, uint64_t *agreed, uint64_t stored, uint64_t mask) {
    uint64_t found = __atomic_load_n(in_file, __ATOMIC_RELAXED);
    do {
        if ((found ^ *agreed) & mask)
            return false;
    } while (!__atomic_compare_exchange_n(in_file, &found, (found & ~mask) | (stored & mask), false,
                                          __ATOMIC_RELAXED, __ATOMIC_RELAXED));
    *agreed = (*agreed & ~mask) | (stored & mask);
    return true;
}

// `size` is less than a page where the file ends.
static bool merge_page(void *in_file, void *agreed, const void *stored, size_t size) {
    bool succeeded = true;
    for (size_t i = 0; i * 8 < size; i++) {
        uint64_t word = ((const loose_word *)stored)[i], *known = (uint64_t *)agreed + i;
        uint64_t mask = bytes_set_in(word ^ *known);
        if (size - i * 8 < 8)
            mask &= ((uint64_t)1 << size % 8 * 8) - 1;
        if (mask)
            succeeded &= merge_word((uint64_t *)in_file + i, known, word, mask);
    }
    return succeeded;
}

// A store would raise SIGBUS where this fails. Linux before 5.14 does not know the advice.
static bool make_page_writable(unsigned char *page) {
    size_t skew = (uintptr_t)page % (size_t)getpagesize();
    return madvise(page - skew, skew + PAGE_BYTES, MADV_POPULATE_WRITE) == 0 || errno == EINVAL;
}

// By a mapping of the host's own, which can replace single bytes. Those past the file's end stay.
void merge_stores(struct mappings *mappings, struct file_copy *copy, struct span piece,
                  const unsigned char *bytes) {
    unsigned char *agreed = copy->agreed + piece.start;
    struct stat status;
    if (is_fresh(copy, piece) || memcmp(bytes, agreed, size_of(piece)) == 0)
        return;
    uint64_t start = copy->offset + piece.start, skew = start % (uint64_t)getpagesize();
    unsigned char *mapped = mmap(NULL, skew + size_of(piece), PROT_READ | PROT_WRITE, MAP_SHARED,
                                 copy->file->fd, (off_t)(start - skew));
    if (mapped == MAP_FAILED) {
        fail_copy(mappings, copy, "the host could not map the file to write it");
        return;
    }
    bool has_end = fstat(copy->file->fd, &status) == 0 && S_ISREG(status.st_mode);
    uint64_t file_size = has_end ? (uint64_t)status.st_size : UINT64_MAX;
    size_t size = least(size_of(piece), span_from(start, 0, file_size).end);
    for (size_t at = 0; at < size; at += PAGE_BYTES) {
        size_t part = least(size - at, PAGE_BYTES);
        if (memcmp(bytes + at, agreed + at, part) == 0)
            continue;
        if (!make_page_writable(mapped + skew + at))
            fail_copy(mappings, copy, "stores could not be written; the disk may be full");
        else if (!merge_page(mapped + skew + at, agreed + at, bytes + at, part))
            fail_copy(mappings, copy,
                      "another process changed the same bytes as the program; its change stands");
    }
    munmap(mapped, skew + size_of(piece));
}

// A byte that a patch has yet to replace is no store.
static const unsigned char *with_patches(struct mappings *mappings, uint64_t address,
                                         const unsigned char *bytes, size_t size) {
    if (!mappings->patches_size)
        return bytes;
    memcpy(mappings->piece, bytes, size);
    for (size_t at = 0; at < mappings->patches_size;) {
        const struct mapping_patch *patch = (const void *)(mappings->patches + at);
        struct span span = span_from(address, patch->address, patch->size);
        if (span.start < least(span.end, size))
            memcpy(mappings->piece + span.start,
                   (const char *)(patch + 1) + (address + span.start - patch->address),
                   least(span.end, size) - span.start);
        at += mapping_patch_size(patch->size);
    }
    return mappings->piece;
}

void take_stores(struct mappings *mappings, struct file_copy *copy, struct span span) {
    if (!copy->is_writable || copy->is_carried || span.start >= least(span.end, copy->end))
        return;
    span = (struct span){span.start - span.start % PAGE_BYTES,
                         next_page(least(span.end, copy->end) - 1)};
    for (struct span piece; next_piece(copy, &span, &piece);) {
        const unsigned char *bytes =
            server_read_device(mappings->server, copy->address + piece.start, size_of(piece));
        if (!bytes) { // after a fault, which is the run's ending
            report_loss(mappings, copy, "the latest stores are lost, as the device cannot be read");
            return;
        }
        merge_stores(mappings, copy, piece,
                     with_patches(mappings, copy->address + piece.start, bytes, size_of(piece)));
    }
}

// ---- From the file to the device ----

// Into the mappings' piece, with zeros past the file's end.
static bool read_piece(struct mappings *mappings, struct file_copy *copy, struct span piece) {
    size_t done = 0, size = size_of(piece);
    int64_t count = 1;
    while (done < size && count > 0) {
        count = UNINTERRUPTED(pread(copy->file->fd, mappings->piece + done, size - done,
                                    (off_t)(copy->offset + piece.start + done)));
        done += count > 0 ? (size_t)count : 0;
    }
    memset(mappings->piece + done, 0, size - done);
    if (count < 0)
        fail_copy(mappings, copy, "the file cannot be read");
    return count >= 0;
}

static void fall_behind(struct mappings *mappings, struct file_copy *copy) {
    if (!copy->behind_since)
        copy->behind_since = steady_nanoseconds();
    mappings->is_behind = true;
}

static bool has_changed(struct mappings *mappings, struct file_copy *copy, struct span piece) {
    if (!read_piece(mappings, copy, piece))
        return false;
    if (is_fresh(copy, piece))
        return true;
    if (memcmp(mappings->piece, copy->agreed + piece.start, size_of(piece)) == 0)
        return false;
    if (copy->was_passed_over && !copy->behind_since)
        fail_copy(mappings, copy,
                  "another process changed the file, and the program may have read old bytes; a "
                  "mapping of this size is not compared after every call");
    return true;
}

void look_for_changes(struct mappings *mappings, struct file_copy *copy) {
    for (struct span rest = WHOLE_COPY, piece;
         !copy->behind_since && next_piece(copy, &rest, &piece);)
        if (has_changed(mappings, copy, piece))
            fall_behind(mappings, copy);
    copy->was_passed_over = false;
}

// Returns how many of the bytes have room. That is whole pages, unless it is all of them.
static size_t add_patch(struct mappings *mappings, uint64_t address, const void *bytes,
                        size_t size) {
    size_t room = mappings->patch_room - mappings->patches_size;
    if (mapping_patch_size(size) > room)
        size = room > PAGE_BYTES ? (room - sizeof(struct mapping_patch)) & -(size_t)PAGE_BYTES : 0;
    if (!size)
        return 0;
    struct mapping_patch *patch = (void *)(mappings->patches + mappings->patches_size);
    *patch = (struct mapping_patch){address, size};
    memcpy(patch + 1, bytes, size);
    mappings->patches_size += mapping_patch_size(size);
    return size;
}

enum way { BY_ENGINE, AS_PATCH };

// Returns whether all of it went.
static bool send_run(struct mappings *mappings, struct file_copy *copy, struct span run,
                     const unsigned char *bytes, enum way way) {
    uint64_t address = copy->address + run.start;
    size_t size =
        way == AS_PATCH ? add_patch(mappings, address, bytes, size_of(run)) : size_of(run);
    if (way == BY_ENGINE && !server_write_device(mappings->server, address, bytes, size)) {
        fail_copy(mappings, copy, "the device cannot be written");
        return false;
    }
    memcpy(copy->agreed + run.start, bytes, size);
    for (uint64_t at = run.start; at < run.start + size; at = next_page(at))
        copy->pages[at / PAGE_BYTES].is_fresh = false;
    return size == size_of(run);
}

static bool may_hold_stores(const struct file_copy *copy, struct span piece) {
    return copy->is_writable && !is_fresh(copy, piece);
}

// Moves `run` on to the next bytes of the piece, just read, that have changed.
static bool next_run(const struct mappings *mappings, const struct file_copy *copy,
                     struct span piece, struct span *run) {
    const unsigned char *found = mappings->piece;
    uint64_t at = run->end > piece.start ? run->end : piece.start;
    while (at < piece.end && found[at - piece.start] == copy->agreed[at])
        at++;
    run->start = at;
    while (at < piece.end && found[at - piece.start] != copy->agreed[at])
        at++;
    run->end = at;
    return run->start < at;
}

// Each run would take a copy of its own. A piece may have a few, and more while any are spare.
static bool is_too_scattered(const struct mappings *mappings, const struct file_copy *copy,
                             struct span piece, size_t *spare_runs) {
    enum { FEW_RUNS = 8 };
    if (!may_hold_stores(copy, piece))
        return false;
    size_t count = 0;
    for (struct span run = {0}; next_run(mappings, copy, piece, &run);)
        if (++count > FEW_RUNS + *spare_runs)
            return true;
    *spare_runs -= least(count, *spare_runs);
    return false;
}

// For a piece that has changed. Returns false if there was no room for all of it.
static bool send_changes(struct mappings *mappings, struct file_copy *copy, struct span piece,
                         enum way way) {
    if (!may_hold_stores(copy, piece))
        return send_run(mappings, copy, piece, mappings->piece, way);
    take_stores(mappings, copy, piece); // A change must not replace one unnoticed.
    if (!read_piece(mappings, copy, piece))
        return true;
    for (struct span run = {0}; next_run(mappings, copy, piece, &run);)
        if (!send_run(mappings, copy, run, mappings->piece + (run.start - piece.start), way))
            return false;
    return true;
}

bool list_changes(struct mappings *mappings, struct file_copy *copy, struct span span) {
    for (struct span piece; next_piece(copy, &span, &piece);)
        if (has_changed(mappings, copy, piece) && !send_changes(mappings, copy, piece, AS_PATCH))
            return false;
    return true;
}

// One pass may find a flag, and have missed the data that was written before it.
static void give_runs(struct mappings *mappings, struct file_copy *copy, struct span span,
                      size_t spare_runs) {
    enum { MOST_PASSES = 4 };
    if (copy->is_carried) {
        look_for_changes(mappings, copy);
        return;
    }
    bool has_given = true, has_left_some = false;
    for (int pass = 0; pass < MOST_PASSES && has_given; pass++) {
        has_given = false;
        for (struct span rest = span, piece; next_piece(copy, &rest, &piece);) {
            if (!has_changed(mappings, copy, piece))
                continue;
            if (is_too_scattered(mappings, copy, piece, &spare_runs)) {
                has_left_some = true;
                continue;
            }
            has_given |= !is_fresh(copy, piece);
            send_changes(mappings, copy, piece, BY_ENGINE);
        }
    }
    if (has_left_some)
        fall_behind(mappings, copy);
    if (span.start <= copy->first && span.end >= copy->end) {
        copy->behind_since = has_left_some ? copy->behind_since : 0;
        copy->was_passed_over = false;
    }
}

void give_changes(struct mappings *mappings, struct file_copy *copy, struct span span) {
    give_runs(mappings, copy, span, 0);
}

// No piece has more runs than this, so each time at least one goes.
void give_overdue_changes(struct mappings *mappings, struct file_copy *copy) {
    give_runs(mappings, copy, WHOLE_COPY, SERVICE_PIECE_SIZE / 2);
}

void overwrite_copy(struct mappings *mappings, struct file_copy *copy, struct span span) {
    for (struct span piece; next_piece(copy, &span, &piece);) {
        if (copy->is_carried)
            fall_behind(mappings, copy);
        else if (read_piece(mappings, copy, piece))
            send_run(mappings, copy, piece, mappings->piece, BY_ENGINE);
    }
}
