#include "libc/format/scan.h"
#include "libc/format/scan_integer.h"
#include "libc/format/specification.h"
#include <stdio.h>
#include <string.h>

static const char *parse_set(const char *format, struct scan_spec *spec) {
    spec->set = format;
    format += *format == '^';
    format += *format == ']';
    spec->set_end = strchr(format, ']');
    return spec->set_end ? spec->set_end + 1 : NULL;
}

// `format` is just past the %. Returns the text after the specification, or NULL if it is invalid.
static const char *parse_spec(const char *format, struct scan_spec *spec) {
    spec->position = parse_position(&format);
    for (spec->assigns = true; *format == '*' || *format == '\''; format++)
        spec->assigns &= *format != '*';
    unsigned width = parse_number(&format);
    spec->allocates = *format == 'm';
    format += spec->allocates;
    spec->size = parse_length(&format);
    char conversion = *format++;
    if (conversion == 'C' || conversion == 'S')
        spec->size = 8;
    if (!conversion || !strchr("diuxXobpaefgAEFGcsCS[n%", conversion) || !spec->size ||
        spec->position > NL_ARGMAX)
        return NULL;
    spec->conversion = (char)ascii_lower(conversion);
    spec->width = width ? width : spec->conversion == 'c' ? 1 : SIZE_MAX / 2;
    spec->assigns &= conversion != '%';
    return conversion == '[' ? parse_set(format, spec) : format;
}

__attribute__((noinline)) static int peek(struct source *source) {
    return source_peek(source);
}

static void skip_space(struct source *source) {
    while (ascii_is_space(peek(source)))
        source_advance(source);
}

__attribute__((noinline)) static enum scan_outcome match(struct source *source, char byte) {
    int c = peek(source);
    if (c != (unsigned char)byte)
        return c == END_OF_SOURCE ? SCAN_INPUT_FAILED : SCAN_MISMATCH;
    source_advance(source);
    return SCAN_MATCHED;
}

static unsigned base_of(char conversion) {
    if (conversion == 'x' || conversion == 'p')
        return 16;
    return conversion == 'i' ? 0 : conversion == 'o' ? 8 : conversion == 'b' ? 2 : 10;
}

// What %p prints for a null pointer.
static void scan_nil(struct field *field) {
    for (const char *word = "(nil)"; *word; word++)
        if (field->source->count == field->limit || match(field->source, *word) != SCAN_MATCHED)
            return;
    field->accepted = field->source->count;
}

static enum scan_outcome scan_number(struct source *source, const struct scan_spec *spec,
                                     void *object) {
    size_t start = source->count;
    struct field field = {source, .limit = start + spec->width, .accepted = start};
    char conversion = spec->conversion;
    unsigned size = conversion == 'p' ? sizeof(void *) : spec->size;
    uint64_t bits = 0;
    if (is_float_conversion(conversion)) {
        size = size == sizeof(double) ? sizeof(double) : sizeof(float);
        bits = __lanec_scan_float(&field, size == sizeof(double));
    } else if (conversion == 'p' && peek(source) == '(') {
        scan_nil(&field);
    } else {
        unsigned syntax = conversion == 'b' ? BINARY_PREFIX : 0;
        syntax |= conversion == 'd' || conversion == 'i' ? SIGNED_INTEGER : 0;
        bits = scan_integer(&field, base_of(conversion), syntax);
    }
    // What was consumed cannot be put back, so all of it must be the number: "1e+" is not one.
    if (field.accepted == start || field.accepted != source->count)
        return SCAN_MISMATCH;
    if (object)
        store_bits(object, size, bits);
    return SCAN_MATCHED;
}

static enum scan_outcome convert(struct source *source, const struct scan_spec *spec,
                                 void *object) {
    char conversion = spec->conversion;
    if (conversion == 'n') {
        if (object)
            store_bits(object, spec->size, source->count);
        return SCAN_MATCHED;
    }
    if (conversion != 'c' && conversion != '[')
        skip_space(source);
    if (conversion == '%')
        return match(source, '%');
    if (peek(source) == END_OF_SOURCE)
        return SCAN_INPUT_FAILED;
    if (conversion == 'c' || conversion == 's' || conversion == '[')
        return __lanec_scan_text(source, spec, object);
    return scan_number(source, spec, object);
}

static void *object_at(va_list all, unsigned position) {
    va_list rest;
    va_copy(rest, all);
    void *object = NULL;
    while (position-- > 0)
        object = va_arg(rest, void *);
    va_end(rest);
    return object;
}

__attribute__((noinline)) int __lanec_scan(struct source *source, const char *format,
                                           va_list arguments) {
    int assigned = 0;
    unsigned objects_used = 0;
    enum scan_outcome outcome = SCAN_MATCHED;
    while (outcome == SCAN_MATCHED && *format) {
        char c = *format++;
        struct scan_spec spec;
        if (ascii_is_space(c)) {
            skip_space(source);
        } else if (c != '%') {
            outcome = match(source, c);
        } else if ((format = parse_spec(format, &spec))) {
            unsigned position = !spec.assigns ? 0 : spec.position ? spec.position : ++objects_used;
            outcome = convert(source, &spec, object_at(arguments, position));
            assigned += outcome == SCAN_MATCHED && spec.assigns && spec.conversion != 'n';
        } else {
            errno = EINVAL;
            outcome = SCAN_MISMATCH;
        }
    }
    return outcome == SCAN_INPUT_FAILED && assigned == 0 ? EOF : assigned;
}
