#include "libc/format/scan.h"
#include "libc/string/byte_set.h"
#include "libc/wchar/utf8.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>

// The bytes that a conversion takes: those in `listed`, or all others.
struct wanted {
    struct byte_set listed;
    bool inverted;
};

// Where the characters go. With %m it grows; without assignment `items` stays NULL.
struct output {
    void *items;
    size_t count, capacity;
    bool is_wide, grows;
};

static void list_wanted(struct wanted *wanted, const struct scan_spec *spec) {
    const char *next = spec->set, *end = spec->set_end;
    if (spec->conversion != '[') {
        next = spec->conversion == 's' ? "^ \t-\r" : "^";
        end = next + strlen(next);
    }
    wanted->inverted = *next == '^';
    next += wanted->inverted;
    for (const char *first = next; next != end; next++) {
        unsigned low = (unsigned char)*next, high = low;
        if (*next == '-' && next != first && next + 1 != end &&
            (unsigned char)next[-1] <= (unsigned char)next[1]) {
            low = (unsigned char)next[-1];
            high = (unsigned char)next[1];
        }
        while (low <= high)
            byte_set_add(&wanted->listed, (unsigned char)low++);
    }
}

__attribute__((noinline)) static bool grow(struct output *output) {
    output->capacity = 2 * output->capacity + 32;
    void *larger =
        realloc(output->items, output->capacity * (output->is_wide ? sizeof(wchar_t) : 1));
    if (larger)
        output->items = larger;
    return larger != NULL;
}

static bool append(struct output *output, uint32_t character) {
    if (output->grows && output->count == output->capacity && !grow(output))
        return false;
    if (output->items && output->is_wide)
        ((wchar_t *)output->items)[output->count] = (wchar_t)character;
    else if (output->items)
        ((char *)output->items)[output->count] = (char)character;
    output->count++;
    return true;
}

static enum scan_outcome read_text(struct source *source, const struct scan_spec *spec,
                                   struct output *output) {
    struct wanted wanted = {0};
    list_wanted(&wanted, spec);
    unsigned state = 0;
    while (output->count < spec->width) {
        int c = source_peek(source);
        if (c == END_OF_SOURCE || byte_set_has(&wanted.listed, (unsigned char)c) == wanted.inverted)
            break;
        source_advance(source);
        uint32_t character = (uint32_t)c;
        size_t used =
            output->is_wide ? __lanec_utf8_decode(&character, &(char){(char)c}, 1, &state) : 1;
        if (used == UTF8_INVALID || (used == 1 && !append(output, character)))
            return SCAN_INPUT_FAILED;
    }
    if (state != 0) {
        errno = EILSEQ;
        return SCAN_INPUT_FAILED;
    }
    if (output->count < (spec->conversion == 'c' ? spec->width : 1))
        return SCAN_MISMATCH;
    return spec->conversion == 'c' || append(output, 0) ? SCAN_MATCHED : SCAN_INPUT_FAILED;
}

enum scan_outcome __lanec_scan_text(struct source *source, const struct scan_spec *spec,
                                    void *object) {
    struct output output = {.is_wide = spec->size == 8, .grows = spec->allocates && object};
    output.items = output.grows ? NULL : object;
    enum scan_outcome outcome = read_text(source, spec, &output);
    if (output.grows && outcome != SCAN_MATCHED)
        free(output.items);
    if (output.grows)
        *(void **)object = outcome == SCAN_MATCHED ? output.items : NULL;
    return outcome;
}
