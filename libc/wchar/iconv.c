// Conversion among the encodings whose units are code points, or UTF's pieces of them.
#include "libc/ctype/ascii.h"
#include "libc/locale/locale.h"
#include "libc/wchar/unicode.h"
#include "libc/wchar/utf8.h"
#include <errno.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>

enum form { ASCII, LATIN1, UTF8, UCS2, UTF16, UTF32 };
enum order { LITTLE, BIG, MARKED };

enum { BYTE_ORDER_MARK = 0xfeff, FIRST_PAIRED = 0x10000, HALF_BITS = 10, LONGEST = 4 };
enum { HIGH_SURROGATE = 0xd800, LOW_SURROGATE = 0xdc00, LANGUAGE_TAGS = 0xe0000 };

struct encoding {
    uint8_t form, order;
};

struct converter {
    struct encoding from, to;
    struct encoding first_from, first_to; // before any byte order mark
    bool spells, ignores;
};

// Names are compared without their punctuation.
static const struct {
    char name[sizeof "UNICODELITTLE"];
    struct encoding encoding;
} encodings[] = {
    {"", {UTF8, LITTLE}},
    {"UTF8", {UTF8, LITTLE}},
    {"ASCII", {ASCII, LITTLE}},
    {"USASCII", {ASCII, LITTLE}},
    {"ANSIX341968", {ASCII, LITTLE}},
    {"ISO646US", {ASCII, LITTLE}},
    {"ISO88591", {LATIN1, LITTLE}},
    {"ISO885911987", {LATIN1, LITTLE}},
    {"LATIN1", {LATIN1, LITTLE}},
    {"L1", {LATIN1, LITTLE}},
    {"CP819", {LATIN1, LITTLE}},
    {"UTF16", {UTF16, MARKED}},
    {"UTF16LE", {UTF16, LITTLE}},
    {"UTF16BE", {UTF16, BIG}},
    {"UTF32", {UTF32, MARKED}},
    {"UTF32LE", {UTF32, LITTLE}},
    {"UTF32BE", {UTF32, BIG}},
    {"UCS2", {UCS2, LITTLE}},
    {"UCS2LE", {UCS2, LITTLE}},
    {"UCS2BE", {UCS2, BIG}},
    {"UCS4", {UTF32, BIG}},
    {"UCS4LE", {UTF32, LITTLE}},
    {"UCS4BE", {UTF32, BIG}},
    {"WCHART", {UTF32, LITTLE}},
    {"UNICODE", {UCS2, MARKED}},
    {"UNICODELITTLE", {UCS2, LITTLE}},
    {"UNICODEBIG", {UCS2, BIG}},
};

static bool is_named(const char *given, const char *name) {
    for (; *given && *given != '/'; given++)
        if (!strchr("-_.:", *given) && ascii_upper(*given) != *name++)
            return false;
    return !*name;
}

static bool find_encoding(const char *name, struct encoding *found) {
    for (size_t i = 0; i < sizeof encodings / sizeof *encodings; i++) {
        *found = encodings[i].encoding;
        if (is_named(name, encodings[i].name))
            return true;
    }
    return false;
}

iconv_t iconv_open(const char *to, const char *from) {
    struct encoding source, target;
    if (!find_encoding(from, &source) || !find_encoding(to, &target)) {
        errno = EINVAL;
        return (iconv_t)-1;
    }
    struct converter *converter = malloc(sizeof *converter);
    if (!converter)
        return (iconv_t)-1;
    const char *options = strchrnul(to, '/');
    *converter = (struct converter){source,
                                    target,
                                    source,
                                    target,
                                    .spells = strcasestr(options, "TRANSLIT"),
                                    .ignores = strcasestr(options, "IGNORE")};
    return converter;
}

static int failure(int error) {
    errno = error;
    return -1;
}

int iconv_close(iconv_t converter) {
    if (converter == (iconv_t)-1)
        return failure(EBADF);
    free(converter);
    return 0;
}

// ---- One character ----

static size_t unit_size(struct encoding encoding) {
    return encoding.form == UTF32 ? 4 : encoding.form >= UCS2 ? 2 : 1;
}

static uint32_t read_unit(struct encoding encoding, const char *bytes) {
    uint32_t unit = 0;
    for (size_t i = 0, size = unit_size(encoding); i < size; i++)
        unit = unit << 8 | (unsigned char)bytes[encoding.order == BIG ? i : size - 1 - i];
    return unit;
}

static size_t write_unit(struct encoding encoding, char *bytes, uint32_t unit) {
    size_t size = unit_size(encoding);
    for (size_t i = 0; i < size; i++, unit >>= 8)
        bytes[encoding.order == BIG ? size - 1 - i : i] = (char)unit;
    return size;
}

static bool is_half(uint32_t unit, uint32_t first) {
    return unit - first < 1 << HALF_BITS;
}

static bool fits_unit(struct encoding encoding, uint32_t character) {
    uint32_t last = encoding.form == ASCII    ? 0x7f
                    : encoding.form == LATIN1 ? 0xff
                    : encoding.form == UTF32  ? LAST_UNICODE_CHARACTER
                                              : FIRST_PAIRED - 1;
    return character <= last && !is_half(character, HIGH_SURROGATE) &&
           !is_half(character, LOW_SURROGATE);
}

// These two return as those of utf8.h do.
static size_t decode(struct encoding from, uint32_t *character, const char *bytes, size_t size) {
    if (from.form == UTF8)
        return __lanec_utf8_decode(character, bytes, size, &(unsigned){0});
    size_t unit = unit_size(from);
    if (size < unit)
        return UTF8_INCOMPLETE;
    *character = read_unit(from, bytes);
    if (from.form != UTF16 || !is_half(*character, HIGH_SURROGATE))
        return fits_unit(from, *character) ? unit : UTF8_INVALID;
    if (size < 2 * unit)
        return UTF8_INCOMPLETE;
    uint32_t low = read_unit(from, bytes + unit);
    *character = FIRST_PAIRED + ((*character - HIGH_SURROGATE) << HALF_BITS) + low - LOW_SURROGATE;
    return is_half(low, LOW_SURROGATE) ? 2 * unit : UTF8_INVALID;
}

static size_t encode(struct encoding to, char *bytes, uint32_t character) {
    if (to.form == UTF8)
        return __lanec_utf8_encode(bytes, character);
    if (fits_unit(to, character))
        return write_unit(to, bytes, character);
    if (to.form != UTF16)
        return character >> 7 == LANGUAGE_TAGS >> 7 ? 0 : UTF8_INVALID;
    size_t unit = write_unit(to, bytes, HIGH_SURROGATE + ((character - FIRST_PAIRED) >> HALF_BITS));
    return unit + write_unit(to, bytes + unit, LOW_SURROGATE + character % (1 << HALF_BITS));
}

// ---- A call ----

struct text {
    char *next;
    size_t left;
};

static void advance(struct text *text, size_t size) {
    text->next += size;
    text->left -= size;
}

// These return an errno.
static int put(struct encoding to, struct text *output, uint32_t character) {
    if (output->left < unit_size(to))
        return E2BIG;
    char bytes[LONGEST];
    bool has_room = output->left >= LONGEST;
    size_t size = encode(to, has_room ? output->next : bytes, character);
    if (size > output->left)
        return size == UTF8_INVALID ? EILSEQ : E2BIG;
    if (!has_room)
        encode(to, output->next, character);
    advance(output, size);
    return 0;
}

static int put_spelling(struct encoding to, struct text *output, uint32_t character) {
    uint32_t index = is_utf8_locale() ? unicode_value(&__lanec_unicode_spelled_in_utf8, character)
                                      : unicode_value(&__lanec_unicode_spelled_in_c, character);
    const char *spelling = __lanec_unicode_spellings + __lanec_unicode_spelling_starts[index];
    if (strlen(spelling) * unit_size(to) > output->left)
        return E2BIG;
    for (; *spelling; spelling++)
        advance(output, write_unit(to, output->next, (uint32_t)*spelling));
    return 0;
}

// Text with no mark is in the GPU's order.
static void take_mark(struct encoding *from, struct text *input) {
    if (from->order != MARKED || input->left < unit_size(*from))
        return;
    from->order = BIG;
    if (read_unit(*from, input->next) != BYTE_ORDER_MARK)
        from->order = LITTLE;
    if (read_unit(*from, input->next) == BYTE_ORDER_MARK)
        advance(input, unit_size(*from));
}

static int convert_one(struct converter *converter, struct text *input, struct text *output,
                       size_t *spelled) {
    uint32_t character;
    size_t size = decode(converter->from, &character, input->next, input->left);
    if (size > LONGEST) {
        if (size == UTF8_INVALID && converter->ignores)
            advance(input, unit_size(converter->from));
        return size == UTF8_INVALID ? EILSEQ : EINVAL;
    }
    if (converter->to.order == MARKED) {
        if (put(converter->to, output, BYTE_ORDER_MARK))
            return E2BIG;
        converter->to.order = LITTLE;
    }
    int error = put(converter->to, output, character);
    if (error == EILSEQ && converter->spells) {
        error = put_spelling(converter->to, output, character);
        *spelled += !error;
    }
    if (!error || (error == EILSEQ && converter->ignores))
        advance(input, size);
    return error;
}

// As in glibc, //IGNORE goes on to the end, and then fails with EILSEQ if it has left anything out.
size_t iconv(iconv_t handle, char **restrict in, size_t *restrict in_left, char **restrict out,
             size_t *restrict out_left) {
    if (handle == (iconv_t)-1)
        return (size_t)failure(EBADF);
    struct converter *kept = handle;
    if (!in || !*in) {
        kept->from = kept->first_from, kept->to = kept->first_to;
        return 0;
    }
    struct converter converter = *kept;
    struct text input = {*in, *in_left}, output = {*out, *out_left};
    size_t spelled = 0;
    int error = 0;
    take_mark(&converter.from, &input);
    while (input.left && (!error || (error == EILSEQ && converter.ignores)))
        error = convert_one(&converter, &input, &output, &spelled) ?: error;
    *kept = converter;
    *in = input.next, *in_left = input.left;
    *out = output.next, *out_left = output.left;
    return error ? (size_t)failure(error) : spelled;
}
