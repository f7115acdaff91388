// Insertions. Each is one write, padding included, so that threads' do not mix.
#include "libc/cxx/streams/streams.h"

#include <__ostream/basic_ostream.h>
#include <cstring>

_LIBCPP_BEGIN_NAMESPACE_STD

namespace {

template <class Char>
[[gnu::noinline]] bool put_padded(basic_streambuf<Char> &buffer, const Char *text, size_t size,
                                  size_t split, size_t padding, Char fill) {
    if (!padding)
        return buffer.sputn(text, streamsize(size)) == streamsize(size);
    basic_string<Char> whole(size + padding, fill);
    copy(text, text + split, whole.data());
    copy(text + split, text + size, whole.data() + split + padding);
    return buffer.sputn(whole.data(), ssize(whole)) == ssize(whole);
}

bool put_field(streambuf *buffer, const stream_field &field) {
    FILE *file = __file_of(buffer);
    if (!file)
        return __lanec_makes_buffers &&
               put_padded(*buffer, field.text, field.size, field.split, field.padding, field.fill);
    if (field.size == 1 && !field.padding)
        return putc(*field.text, file) != EOF;
    return __lanec_put_field(file, &field);
}

// Uses up the stream's width.
size_t take_padding(ios_base &stream, size_t size) {
    streamsize width = stream.width();
    if (width)
        stream.width(0);
    return width > streamsize(size) ? size_t(width) - size : 0;
}

// Internal padding follows the first `prefix` characters.
stream_field laid_out(ios &stream, const char *text, size_t size, size_t prefix) {
    size_t padding = take_padding(stream, size);
    if (!padding)
        return {text, size, 0, 0, 0};
    ios_base::fmtflags side = stream.flags() & ios_base::adjustfield;
    size_t split = side == ios_base::left ? size : side == ios_base::internal ? prefix : 0;
    return {text, size, split, padding, stream.fill()};
}

// With only the standard streams' buffers, a sentry has nothing to flush and nothing throws.
template <class Write> [[gnu::always_inline]] ostream &output(ostream &stream, Write write) {
    if (!__lanec_makes_buffers) {
        if (stream.good() && !write())
            stream.setstate(ios_base::badbit);
        return stream;
    }
    ostream::sentry is_ready(stream);
    bool failed = false;
    try {
        failed = is_ready && !write();
    } catch (...) {
        stream.__set_badbit_and_consider_rethrow();
    }
    if (failed)
        stream.setstate(ios_base::badbit);
    return stream;
}

[[gnu::noinline]] ostream &insert(ostream &stream, const char *text, size_t size,
                                  size_t prefix = 0) {
    return output(stream,
                  [&] { return put_field(stream.rdbuf(), laid_out(stream, text, size, prefix)); });
}

// `bits` is what the other bases show of a negative number.
[[gnu::noinline]] ostream &insert_integer(ostream &stream, ios_base::fmtflags flags, uint64_t bits,
                                          int64_t signed_value, bool is_signed) {
    char text[24];
    size_t prefix = 0;
    ios_base::fmtflags base = flags & ios_base::basefield;
    if (base != ios_base::hex && base != ios_base::oct) {
        bool is_negative = is_signed && signed_value < 0;
        if (is_negative || (is_signed && flags & ios_base::showpos))
            text[prefix++] = is_negative ? '-' : '+';
        char *end =
            __itoa::__base_10_u64(text + prefix, is_negative ? -uint64_t(signed_value) : bits);
        return insert(stream, text, size_t(end - text), prefix);
    }
    bool is_upper = flags & ios_base::uppercase, shows_base = bits && flags & ios_base::showbase;
    unsigned digit_bits = base == ios_base::hex ? 4 : 3;
    char *first = end(text);
    do
        *--first = (is_upper ? "0123456789ABCDEF" : "0123456789abcdef")[bits % (1u << digit_bits)];
    while (bits >>= digit_bits);
    if (shows_base && base == ios_base::hex) {
        *--first = is_upper ? 'X' : 'x';
        prefix = 2;
    }
    if (shows_base)
        *--first = '0';
    return insert(stream, first, size_t(end(text) - first), prefix);
}

template <class Integer> ostream &insert_integer(ostream &stream, Integer value) {
    return insert_integer(stream, stream.flags(), make_unsigned_t<Integer>(value), int64_t(value),
                          is_signed_v<Integer>);
}

// Writes what follows the % and any + in printf's format. Returns whether that takes a precision.
bool spell_conversion(char *format, ios_base::fmtflags flags) {
    ios_base::fmtflags notation = flags & ios_base::floatfield;
    if (flags & ios_base::showpoint)
        *format++ = '#';
    if (notation != ios_base::floatfield) {
        *format++ = '.';
        *format++ = '*';
    }
    char letter = !notation                          ? 'g'
                  : notation == ios_base::fixed      ? 'f'
                  : notation == ios_base::scientific ? 'e'
                                                     : 'a';
    *format++ = flags & ios_base::uppercase ? char(letter - 'a' + 'A') : letter;
    *format = '\0';
    return notation != ios_base::floatfield;
}

size_t prefix_size(const char *number, const char *end) {
    if (number < end && (*number == '-' || *number == '+'))
        return 1;
    return end - number > 1 && (number[1] == 'x' || number[1] == 'X') ? 2 : 0;
}

[[gnu::noinline]] ostream &insert_float(ostream &stream, double value) {
    ios_base::fmtflags flags = stream.flags();
    char format[8] = "%", text[64];
    int precision = int(stream.precision());
    double magnitude = __builtin_fabs(value);
    text[0] = __builtin_signbit(value) ? '-' : '+';
    size_t sign = text[0] == '-' || flags & ios_base::showpos, room = sizeof text - sign;
    int count = spell_conversion(format + 1, flags)
                    ? snprintf(text + sign, room, format, precision, magnitude)
                    : snprintf(text + sign, room, format, magnitude);
    size_t size = sign + size_t(count);
    if (size_t(count) < room)
        return insert(stream, text, size, prefix_size(text, text + size));
    return output(stream, [&] {
        if (count < 0)
            return false;
        stream_field field = laid_out(stream, text, size, sign);
        if (FILE *file = __file_of(stream.rdbuf()))
            return __lanec_put_long_number(file, &field, format, precision, magnitude);
        if (!__lanec_makes_buffers)
            return false;
        string whole(size, text[0]);
        snprintf(whole.data() + sign, size_t(count) + 1, format, precision, magnitude);
        field.text = whole.data();
        return put_field(stream.rdbuf(), field);
    });
}

} // namespace

#define INSERTION(Type, by_facet, plainly)                                                         \
    template <> ostream &ostream::operator<<(Type value) {                                         \
        return __has_own_facets(*this) ? by_facet(value) : (plainly);                              \
    }

INSERTION(short, __put_num_integer_promote, insert_integer(*this, value))
INSERTION(unsigned short, __put_num_integer_promote, insert_integer(*this, value))
INSERTION(int, __put_num_integer_promote, insert_integer(*this, value))
INSERTION(unsigned, __put_num_integer_promote, insert_integer(*this, value))
INSERTION(long, __put_num, insert_integer(*this, value))
INSERTION(unsigned long, __put_num, insert_integer(*this, value))
INSERTION(long long, __put_num, insert_integer(*this, value))
INSERTION(unsigned long long, __put_num, insert_integer(*this, value))
INSERTION(double, __put_num, insert_float(*this, value))
INSERTION(long double, __put_num, insert_float(*this, double(value)))
INSERTION(const void *, __put_num,
          insert_integer(*this, ios_base::hex | ios_base::showbase, uintptr_t(value), 0, false))
INSERTION(bool, __put_num,
          flags() & ios_base::boolalpha ? insert(*this, value ? "true" : "false", value ? 4 : 5)
                                        : insert_integer(*this, long(value)))

ostream &__lanec_insert(ostream &stream, const char *text, size_t size) {
    return insert(stream, text, size);
}

template <> ostream &ostream::put(char c) {
    return output(*this, [&] {
        if (FILE *file = __file_of(rdbuf()))
            return putc(c, file) != EOF;
        return __lanec_makes_buffers && rdbuf()->sputc(c) != EOF;
    });
}

template <> ostream &ostream::write(const char *text, streamsize size) {
    return output(*this, [&] {
        if (size <= 0)
            return true;
        if (FILE *file = __file_of(rdbuf()))
            return fwrite(text, size_t(size), 1, file) == 1;
        return __lanec_makes_buffers && rdbuf()->sputn(text, size) == size;
    });
}

template <> ostream &ostream::flush() {
    if (!rdbuf())
        return *this;
    return output(*this, [&] {
        if (FILE *file = __file_of(rdbuf()))
            return __lanec_flush_unless_ring(file);
        return !__lanec_makes_buffers || rdbuf()->pubsync() != -1;
    });
}

bool __lanec_pad(streambuf *buffer, const char *text, const char *split, const char *end,
                 ios_base &stream, char fill) {
    size_t size = size_t(end - text);
    return put_field(buffer, {text, size, size_t(split - text), take_padding(stream, size), fill});
}

bool __lanec_pad(wstreambuf *buffer, const wchar_t *text, const wchar_t *split, const wchar_t *end,
                 ios_base &stream, wchar_t fill) {
    size_t size = size_t(end - text);
    return put_padded(*buffer, text, size, size_t(split - text), take_padding(stream, size), fill);
}

bool __num_put_base::__format_float(char *format, const char *, ios_base::fmtflags flags) {
    if (flags & ios_base::showpos)
        *format++ = '+';
    return spell_conversion(format, flags); // long double is double
}

char *__num_put_base::__identify_padding(char *number, char *end, const ios_base &stream) {
    ios_base::fmtflags side = stream.flags() & ios_base::adjustfield;
    return side == ios_base::left
               ? end
               : number + (side == ios_base::internal ? prefix_size(number, end) : 0);
}

_LIBCPP_END_NAMESPACE_STD
