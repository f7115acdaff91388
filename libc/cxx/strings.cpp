// Between std::string and numbers.
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cwchar>
#include <stdexcept>
#include <string>
#include <utility>

_LIBCPP_BEGIN_NAMESPACE_STD

template string operator+ <char, char_traits<char>, allocator<char>>(const char *, const string &);

namespace {

template <class Number, class Character, class Wide, class... Base>
Number parse(const char *name, const basic_string<Character> &text, size_t *used,
             Wide (*convert)(const Character *, Character **, Base...), Base... base) {
    Character *end;
    int earlier = exchange(errno, 0);
    Wide value = convert(text.c_str(), &end, base...);
    bool overflowed = exchange(errno, earlier) == ERANGE;
    if constexpr (!is_same_v<Number, Wide>)
        overflowed |= !in_range<Number>(value);
    if (end == text.c_str())
        throw invalid_argument(string(name) + ": no number");
    if (overflowed)
        throw out_of_range(string(name) + ": out of range");
    if (used)
        *used = size_t(end - text.c_str());
    return Number(value);
}

template <class Number> string print(const char *format, Number value) {
    char text[is_integral_v<Number> ? 24 : 320];
    return string(text, size_t(snprintf(text, sizeof text, format, value)));
}

wstring widen(const string &text) {
    return wstring(text.begin(), text.end());
}

} // namespace

#define PARSE_INTEGER(type, name, suffix)                                                          \
    type name(const string &text, size_t *used, int base) {                                        \
        return parse<type>(#name, text, used, str##suffix, base);                                  \
    }                                                                                              \
    type name(const wstring &text, size_t *used, int base) {                                       \
        return parse<type>(#name, text, used, wcs##suffix, base);                                  \
    }
#define PARSE_FLOAT(type, name, suffix)                                                            \
    type name(const string &text, size_t *used) {                                                  \
        return parse<type>(#name, text, used, str##suffix);                                        \
    }                                                                                              \
    type name(const wstring &text, size_t *used) {                                                 \
        return parse<type>(#name, text, used, wcs##suffix);                                        \
    }
#define PRINT(type, format)                                                                        \
    string to_string(type value) {                                                                 \
        return print(format, value);                                                               \
    }                                                                                              \
    wstring to_wstring(type value) {                                                               \
        return widen(to_string(value));                                                            \
    }

PARSE_INTEGER(int, stoi, tol)
PARSE_INTEGER(long, stol, tol)
PARSE_INTEGER(long long, stoll, toll)
PARSE_INTEGER(unsigned long, stoul, toul)
PARSE_INTEGER(unsigned long long, stoull, toull)
PARSE_FLOAT(float, stof, tof)
PARSE_FLOAT(double, stod, tod)
PARSE_FLOAT(long double, stold, told)
PRINT(int, "%d")
PRINT(long, "%ld")
PRINT(long long, "%lld")
PRINT(unsigned, "%u")
PRINT(unsigned long, "%lu")
PRINT(unsigned long long, "%llu")
PRINT(float, "%f")
PRINT(double, "%f")
PRINT(long double, "%Lf")

_LIBCPP_END_NAMESPACE_STD
