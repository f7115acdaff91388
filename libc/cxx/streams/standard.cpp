// cin, cout and their kin. They keep no text, but hand each call to C's streams. <iostream> is not
// included, as they are defined as plain data.
#include "libc/cxx/streams/streams.h"

#include <cwchar>
#include <istream>
#include <typeinfo>

extern "C" {
#include "libc/wchar/utf8.h"
}

_LIBCPP_BEGIN_NAMESPACE_STD

namespace {

streamsize write_text(FILE *file, const char *text, streamsize size) {
    stream_field field = {text, size_t(size), 0, 0, 0};
    return size > 0 && __lanec_put_field(file, &field) ? size : 0;
}

streamsize write_text(FILE *file, const wchar_t *text, streamsize size) {
    string bytes;
    streamsize count = 0;
    for (char character[UTF8_MAX]; count < size; count++) {
        size_t length = __lanec_utf8_encode(character, uint32_t(text[count]));
        if (length == UTF8_INVALID)
            break;
        bytes.append(character, length);
    }
    return write_text(file, bytes.data(), ssize(bytes)) == ssize(bytes) ? count : 0;
}

} // namespace

template <class Char> struct __output_buffer final : basic_streambuf<Char> {
    using traits = char_traits<Char>;
    int descriptor;

    // None is ever destroyed. So a program that only prints links no operator delete.
    ~__output_buffer() override {
        __builtin_trap();
    }
    FILE *file() const {
        return descriptor == 1 ? stdout : stderr;
    }
    streamsize xsputn(const Char *text, streamsize size) override {
        return write_text(file(), text, size);
    }
    traits::int_type overflow(traits::int_type c) override {
        Char text = Char(c);
        return c == traits::eof() || xsputn(&text, 1) ? traits::not_eof(c) : traits::eof();
    }
    // The inherited ones would be the only calls by pointer in a program that just prints.
    streamsize xsgetn(Char *, streamsize) override {
        return 0;
    }
    traits::int_type uflow() override {
        return traits::eof();
    }
    int sync() override {
        return __lanec_flush_unless_ring(file()) ? 0 : -1;
    }
};

template <class Char> struct __input_buffer final : basic_streambuf<Char> {
    using traits = char_traits<Char>;
    static constexpr bool is_wide = is_same_v<Char, wchar_t>;
    traits::int_type last; // what sungetc gives back

    traits::int_type uflow() override {
        if constexpr (is_wide)
            return last = getwc(stdin);
        else
            return last = getc(stdin);
    }
    traits::int_type underflow() override {
        if constexpr (is_wide)
            return ungetwc(getwc(stdin), stdin);
        else
            return __lanec_peek_byte(stdin);
    }
    traits::int_type pbackfail(traits::int_type c) override {
        c = c == traits::eof() ? last : c;
        last = traits::eof();
        if constexpr (is_wide)
            return ungetwc(c, stdin);
        else
            return ungetc(c, stdin);
    }
    streamsize xsgetn(Char *text, streamsize size) override {
        if constexpr (is_wide) {
            return basic_streambuf<Char>::xsgetn(text, size);
        } else {
            size_t count = fread(text, 1, size_t(size), stdin);
            last = count ? traits::to_int_type(text[count - 1]) : EOF;
            return streamsize(count);
        }
    }
    streampos seekoff(streamoff offset, ios_base::seekdir origin, ios_base::openmode) override {
        static_assert(ios_base::beg == SEEK_SET && ios_base::cur == SEEK_CUR &&
                      ios_base::end == SEEK_END);
        bool moves = offset || origin != ios_base::cur;
        return moves && fseeko(stdin, offset, origin) != 0 ? -1 : ftello(stdin);
    }
    streampos seekpos(streampos position, ios_base::openmode mode) override {
        return seekoff(position, ios_base::beg, mode);
    }
};

template struct __output_buffer<char>;
template struct __output_buffer<wchar_t>;
template struct __input_buffer<char>;
template struct __input_buffer<wchar_t>;
DECLARE_VTABLE(output_vtable, "15__output_bufferIcE");
DECLARE_VTABLE(wide_output_vtable, "15__output_bufferIwE");
DECLARE_VTABLE(input_vtable, "14__input_bufferIcE");
DECLARE_VTABLE(wide_input_vtable, "14__input_bufferIwE");

struct __buffer_image {
    void *functions;
    const locale::__imp *locale = &__classic_locale;
    void *areas[6] = {};
    int own_member;
};

// A stream has two vtables, one for its virtual base. No destructor is ever called.
struct __vtable_image {
    ptrdiff_t to_base, to_top;
    const type_info *type;
    void *destructors[2] = {};
};

struct __ios_image {
    const void *functions;
    __lanec_format_part<ios_base::fmtflags> flags;
    __lanec_format_part<streamsize> precision, width;
    ios_base::iostate state = 0, exceptions = 0;
    __buffer_image *buffer;
    const locale::__imp *locale = &__classic_locale;
    void *lists[10] = {};
    void *tie;
    __lanec_format_part<int> fill;
};

template <class Stream> struct __stream_image {
    static constexpr ptrdiff_t to_base = sizeof(Stream) - sizeof(ios);
    static constexpr __vtable_image vtables[] = {{to_base, 0, &typeid(Stream)},
                                                 {-to_base, -to_base, &typeid(Stream)}};

    const void *own_part[size_t(to_base) / sizeof(void *)] = {vtables[0].destructors};
    __ios_image base;

    static constexpr int place(int number, int part) {
        return number ? number * FORMAT_PARTS + part : 0;
    }

    constexpr __stream_image(int number, __buffer_image &buffer, void *tie = nullptr,
                             ios_base::fmtflags flags = 0)
        : base{.functions = vtables[1].destructors,
               .flags{ios_base::skipws | ios_base::dec | flags, place(number, FORMAT_FLAGS)},
               .precision{6, place(number, FORMAT_PRECISION)},
               .width{0, place(number, FORMAT_WIDTH)},
               .buffer = &buffer,
               .tie = tie,
               .fill{' ', place(number, FORMAT_FILL)}} {}
};

#pragma clang diagnostic ignored "-Winvalid-offsetof"
static_assert(offsetof(__buffer_image, own_member) == sizeof(streambuf));
static_assert(sizeof(__ios_image) == sizeof(ios) && sizeof(ios) == sizeof(wios));
static_assert(offsetof(__ios_image, buffer) == offsetof(ios, __rdbuf_));
static_assert(offsetof(__ios_image, tie) == offsetof(ios, __tie_));

#define BUFFER(name, vtable, value)                                                                \
    static constinit __buffer_image name = {.functions = VIRTUAL_FUNCTIONS(vtable),                \
                                            .own_member = (value)}

BUFFER(input, input_vtable, EOF);
BUFFER(output, output_vtable, 1);
BUFFER(errors, output_vtable, 2);
BUFFER(wide_input, wide_input_vtable, int(WEOF));
BUFFER(wide_output, wide_output_vtable, 1);
BUFFER(wide_errors, wide_output_vtable, 2);

constinit __stream_image<ostream> cout(COUT, output), cerr(CERR, errors, &cout, ios_base::unitbuf),
    clog(CLOG, errors);
constinit __stream_image<istream> cin(0, input, &cout);
constinit __stream_image<wostream> wcout(WCOUT, wide_output),
    wcerr(WCERR, wide_errors, &wcout, ios_base::unitbuf), wclog(WCLOG, wide_errors);
constinit __stream_image<wistream> wcin(0, wide_input, &wcout);

FILE *__file_of(const streambuf *buffer) noexcept {
    const void *image = buffer;
    return image == &output ? stdout : image == &errors ? stderr : nullptr;
}

FILE *__get_ostream_file(ostream &stream) {
    return __file_of(stream.rdbuf());
}

_LIBCPP_END_NAMESPACE_STD
