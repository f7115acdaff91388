#include "loader/ensemble/held_output.h"

#include "loader/failure.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_IN_MEMORY = 16 << 20, LARGEST_REST = 1 << 16 };

// In the file, before its bytes.
struct piece {
    off_t next;
    size_t size;
};

static int file = -1;
static off_t file_end = 1; // so that 0 is no piece
static size_t in_memory;

static const char *temporary_folder(void) {
    return getenv("TMPDIR") && *getenv("TMPDIR") ? getenv("TMPDIR") : P_tmpdir;
}

static bool fail_in_file(void) {
    return fail("cannot keep the instances' output in %s: %s; free some room there, or set TMPDIR",
                temporary_folder(), strerror(errno));
}

static bool open_file(void) {
    char *path = formatted("%s/lanec-XXXXXX", temporary_folder());
    bool is_open = (file = mkostemp(path, O_CLOEXEC)) >= 0 && unlink(path) == 0;
    free(path);
    return is_open;
}

static bool write_at(off_t place, const void *bytes, size_t size) {
    return lseek(file, place, SEEK_SET) >= 0 && write_all(file, bytes, size);
}

static void free_rest(struct held_output *output) {
    in_memory -= buffered(&output->rest);
    free(output->rest.bytes);
    output->rest = (struct buffer){0};
}

static bool move_to_file(struct held_output *output) {
    struct piece piece = {0, buffered(&output->rest)};
    if ((file < 0 && !open_file()) || !write_at(file_end, &piece, sizeof piece) ||
        !write_all(file, output->rest.bytes, piece.size) ||
        (output->last_piece && !write_at(output->last_piece, &file_end, sizeof file_end)))
        return fail_in_file();
    output->first_piece = output->first_piece ? output->first_piece : file_end;
    output->last_piece = file_end;
    file_end += (off_t)(sizeof piece + piece.size);
    free_rest(output);
    return true;
}

// If the file fails, the bytes stay in memory, so what has ended can still be written.
bool hold_output(struct held_output *output, const void *bytes, size_t size) {
    buffer_add(&output->rest, bytes, size);
    output->size += size;
    in_memory += size;
    bool has_room = in_memory <= MOST_IN_MEMORY && buffered(&output->rest) <= LARGEST_REST;
    return has_room || move_to_file(output);
}

static bool read_at(off_t place, void *bytes, size_t size) {
    return pread(file, bytes, size, place) == (ssize_t)size;
}

void drop_output(struct held_output *output) {
    struct piece piece;
    for (off_t at = output->first_piece; at && read_at(at, &piece, sizeof piece); at = piece.next)
        fallocate(file, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, at,
                  (off_t)(sizeof piece + piece.size));
    free_rest(output);
    *output = (struct held_output){0};
}

bool read_output(const struct held_output *output, output_taker *take, void *context) {
    struct piece piece;
    for (off_t at = output->first_piece; at; at = piece.next) {
        if (!read_at(at, &piece, sizeof piece))
            return fail_in_file();
        char *bytes = needed(malloc(piece.size));
        bool is_taken = (read_at(at + (off_t)sizeof piece, bytes, piece.size) || fail_in_file()) &&
                        take(context, bytes, piece.size);
        free(bytes);
        if (!is_taken)
            return false;
    }
    return !buffered(&output->rest) || take(context, output->rest.bytes, buffered(&output->rest));
}
