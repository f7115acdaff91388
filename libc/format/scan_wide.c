#include "libc/format/scan_spec.h"
#include "libc/format/wide.h"
#include "libc/wchar/utf8.h"
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

enum { NOT_ASCII = 0x80 };

static bool refill(struct source *source) {
    struct wide_input *input = (struct wide_input *)source;
    if ((input->character = input->take(input)) == WEOF)
        return false;
    input->byte =
        (uint32_t)input->character < NOT_ASCII ? (unsigned char)input->character : NOT_ASCII;
    source->next = &input->byte;
    source->end = source->next + 1;
    return true;
}

static wint_t peek(struct wide_input *input) {
    return source_peek(&input->source) == END_OF_SOURCE ? WEOF : input->character;
}

static wint_t skip_space(struct wide_input *input) {
    while (ascii_is_space(source_peek(&input->source)))
        input->source.next++;
    return peek(input);
}

static wint_t take_from_format(const char **format) {
    uint32_t character = 0;
    *format += __lanec_utf8_decode(&character, *format, UTF8_MAX, &(unsigned){0});
    return (wint_t)character;
}

static bool is_wanted(const struct scan_spec *spec, wint_t character) {
    if (spec->conversion != '[')
        return spec->conversion == 'c' || !ascii_is_space((int)character);
    bool is_negated = *spec->set == '^';
    wint_t before = WEOF;
    for (const char *next = spec->set + is_negated; next != spec->set_end;) {
        wint_t low = take_from_format(&next), high = low;
        const char *ahead = next;
        if (low == '-' && before != WEOF && next != spec->set_end) {
            wint_t after = take_from_format(&ahead);
            low = before <= after ? before : low;
            high = before <= after ? after : high;
        }
        if (low <= character && character <= high)
            return !is_negated;
        before = high;
    }
    return is_negated;
}

// Where the characters go. With %m it grows; without assignment `bytes` stays NULL.
struct output {
    char *bytes;
    size_t size, capacity;
    bool is_wide, grows;
};

__attribute__((noinline)) static bool append(struct output *output, wint_t character) {
    if (output->grows && output->size + sizeof(wchar_t) > output->capacity) {
        char *larger = realloc(output->bytes, output->capacity = 2 * output->capacity + 32);
        if (!larger)
            return false;
        output->bytes = larger;
    }
    if (!output->bytes)
        return true;
    size_t size = sizeof(wchar_t);
    if (output->is_wide)
        *(wchar_t *)(output->bytes + output->size) = (wchar_t)character;
    else
        size = __lanec_utf8_encode(output->bytes + output->size, (uint32_t)character);
    output->size += size;
    return size != UTF8_INVALID;
}

static enum scan_outcome read_text(struct wide_input *input, const struct scan_spec *spec,
                                   struct output *output) {
    size_t count = 0;
    for (wint_t next; count < spec->width && (next = peek(input)) != WEOF && is_wanted(spec, next);
         count++) {
        input->source.next++;
        if (!append(output, next))
            return SCAN_INPUT_FAILED;
    }
    if (count < (spec->conversion == 'c' ? spec->width : 1))
        return SCAN_MISMATCH;
    return spec->conversion == 'c' || append(output, 0) ? SCAN_MATCHED : SCAN_INPUT_FAILED;
}

static enum scan_outcome scan_text(struct wide_input *input, const struct scan_spec *spec,
                                   void *object) {
    if ((spec->conversion == 's' ? skip_space(input) : peek(input)) == WEOF)
        return SCAN_INPUT_FAILED;
    struct output output = {.is_wide = spec->size == 8, .grows = spec->allocates && object};
    output.bytes = output.grows ? NULL : object;
    enum scan_outcome outcome = read_text(input, spec, &output);
    if (output.grows && outcome != SCAN_MATCHED)
        free(output.bytes);
    if (output.grows)
        *(void **)object = outcome == SCAN_MATCHED ? output.bytes : NULL;
    return outcome;
}

__attribute__((noinline)) static int scan_narrow(struct source *source, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int count = __lanec_scan(source, format, arguments);
    va_end(arguments);
    return count;
}

// The narrow scanf gets the specification without its position, and a %n that tells of success.
static enum scan_outcome scan_other(struct source *source, const char *start, const char *end,
                                    void *object) {
    char format[32] = "%";
    parse_position(&start);
    if ((size_t)(end - start) > sizeof format - sizeof "%%ln")
        return errno = EINVAL, SCAN_MISMATCH;
    memcpy(mempcpy(format + 1, start, (size_t)(end - start)), "%ln", sizeof "%ln");
    long count = -1;
    int result = scan_narrow(source, format, object ? object : &count, &count);
    return count >= 0 ? SCAN_MATCHED : result == EOF ? SCAN_INPUT_FAILED : SCAN_MISMATCH;
}

__attribute__((noinline)) int __lanec_scan_wide(struct wide_input *input, const char *format,
                                                va_list arguments) {
    input->source = source_of(NULL, NULL, refill);
    int assigned = 0;
    va_list rest;
    copy_arguments(&rest, arguments);
    enum scan_outcome outcome = SCAN_MATCHED;
    while (outcome == SCAN_MATCHED && *format) {
        wint_t wanted = take_from_format(&format);
        const char *start = format;
        struct scan_spec spec;
        if (ascii_is_space((int)wanted)) {
            skip_space(input);
        } else if (wanted != '%') {
            wint_t found = peek(input);
            outcome = found == wanted ? SCAN_MATCHED
                      : found == WEOF ? SCAN_INPUT_FAILED
                                      : SCAN_MISMATCH;
            if (outcome == SCAN_MATCHED)
                input->source.next++;
        } else if ((format = parse_spec(format, &spec))) {
            void *object = !spec.assigns   ? NULL
                           : spec.position ? object_at(arguments, spec.position)
                                           : va_arg(rest, void *);
            outcome = strchr("cs[", spec.conversion)
                          ? scan_text(input, &spec, object)
                          : scan_other(&input->source, start, format, object);
            assigned += outcome == SCAN_MATCHED && spec.assigns && spec.conversion != 'n';
        } else {
            errno = EINVAL;
            outcome = SCAN_MISMATCH;
        }
    }
    return outcome == SCAN_INPUT_FAILED && assigned == 0 ? EOF : assigned;
}
