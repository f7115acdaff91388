#include "libc/format/scan.h"
#include "libc/string/byte_set.h"
#include "libc/wchar/utf8.h"
#include <errno.h>
#include <stdlib.h>

// Where the characters go. With %m it grows; without assignment `items` stays NULL.
struct output {
    void *items;
    size_t count, capacity;
    bool is_wide, grows;
};

enum { BITS_PER_WORD = 32, SET_WORDS = sizeof(struct byte_set) / sizeof(uint32_t) };

static void add_range(struct byte_set *set, unsigned low, unsigned high) {
    for (; low <= high; low = (low | (BITS_PER_WORD - 1)) + 1) {
        unsigned length = high - low < BITS_PER_WORD ? high - low + 1 : BITS_PER_WORD;
        set->bits[low / BITS_PER_WORD] |= UINT32_MAX >> (BITS_PER_WORD - length)
                                                            << low % BITS_PER_WORD;
    }
}

static void list_set(struct byte_set *set, const char *next, const char *end) {
    for (const char *first = next; next != end; next++) {
        unsigned low = (unsigned char)*next, high = low;
        if (*next == '-' && next != first && next + 1 != end &&
            (unsigned char)next[-1] <= (unsigned char)next[1]) {
            low = (unsigned char)next[-1];
            high = (unsigned char)next[1];
        }
        add_range(set, low, high);
    }
}

// The bytes that end the conversion.
static void list_stops(struct byte_set *stops, const struct source *source,
                       const struct scan_spec *spec) {
    if (spec->conversion == 's') {
        stops->bits[0] = (2U << '\r') - (1U << '\t');
        byte_set_add(stops, ' ');
    } else if (spec->conversion == '[') {
        bool lists_stops = *spec->set == '^';
        list_set(stops, spec->set + lists_stops, spec->set_end);
        for (int i = 0; i < SET_WORDS && !lists_stops; i++)
            stops->bits[i] = ~stops->bits[i];
    }
    if (source_is_string(source))
        byte_set_add(stops, '\0');
}

static bool grow(struct output *output) {
    output->capacity = 2 * output->capacity + 32;
    void *larger =
        realloc(output->items, output->capacity * (output->is_wide ? sizeof(wchar_t) : 1));
    if (larger)
        output->items = larger;
    return larger != NULL;
}

__attribute__((noinline)) static bool append(struct output *output, uint32_t character) {
    if (output->grows && output->count == output->capacity && !grow(output))
        return false;
    if (output->items && output->is_wide)
        ((wchar_t *)output->items)[output->count] = (wchar_t)character;
    else if (output->items)
        ((char *)output->items)[output->count] = (char)character;
    output->count++;
    return true;
}

// Takes wanted bytes from those at hand, until the output has `limit`.
static void copy_bytes(struct source *source, const struct byte_set *stops, struct output *output,
                       size_t limit) {
    const unsigned char *from = source->next;
    unsigned char *to = output->items ? (unsigned char *)output->items + output->count : NULL;
    size_t room = limit - output->count, at_hand = (uintptr_t)source->stop - (uintptr_t)from;
    const unsigned char *next = from,
                        *end = (void *)((uintptr_t)from + (at_hand < room ? at_hand : room));
    for (; next != end && !byte_set_has(stops, *next); next++)
        if (to)
            *to++ = *next;
    size_t size = (size_t)(next - from);
    source->next = next;
    output->count += size;
}

static enum scan_outcome read_text(struct source *source, const struct scan_spec *spec,
                                   struct output *output) {
    struct byte_set stops = {0};
    list_stops(&stops, source, spec);
    unsigned state = 0;
    while (output->count < spec->width) {
        int c = source_peek(source);
        if (c == END_OF_SOURCE || byte_set_has(&stops, (unsigned char)c))
            break;
        size_t limit =
            output->grows && output->capacity < spec->width ? output->capacity : spec->width;
        if (!output->is_wide && output->count < limit) {
            copy_bytes(source, &stops, output, limit);
            continue;
        }
        source->next++;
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

__attribute__((noinline)) enum scan_outcome
__lanec_scan_text(struct source *source, const struct scan_spec *spec, void *object) {
    struct output output = {.is_wide = spec->size == 8, .grows = spec->allocates && object};
    output.items = output.grows ? NULL : object;
    enum scan_outcome outcome = read_text(source, spec, &output);
    if (output.grows && outcome != SCAN_MATCHED)
        free(output.items);
    if (output.grows)
        *(void **)object = outcome == SCAN_MATCHED ? output.items : NULL;
    return outcome;
}
