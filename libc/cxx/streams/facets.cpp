// The facets for characters, numbers and times, so far as libc++'s headers leave them out.
#include "libc/cxx/streams/streams.h"

#include <__algorithm/find_if.h>
#include <array>
#include <climits>
#include <ctime>
#include <cwctype>
#include <langinfo.h>
#include <locale>

extern "C" {
#include "libc/ctype/ascii.h"
}

_LIBCPP_BEGIN_NAMESPACE_STD

const ctype_base::mask ctype_base::space, ctype_base::print, ctype_base::cntrl, ctype_base::upper,
    ctype_base::lower, ctype_base::alpha, ctype_base::digit, ctype_base::punct, ctype_base::xdigit,
    ctype_base::blank, ctype_base::alnum, ctype_base::graph;
const size_t ctype<char>::table_size;

constinit locale::id ctype<char>::id, ctype<wchar_t>::id, numpunct<char>::id, numpunct<wchar_t>::id;

static constexpr auto ascii_classes = [] {
    using is = ctype_base;
    array<is::mask, ctype<char>::table_size> table{};
    auto mark = [&](size_t first, size_t last, is::mask classes) {
        for (size_t c = first; c <= last; c++)
            table[c] |= classes;
    };
    mark(0, 0x1f, is::cntrl);
    mark(0x7f, 0x7f, is::cntrl);
    mark('\t', '\r', is::space);
    mark('\t', '\t', is::blank);
    mark(' ', ' ', is::space | is::blank);
    mark(' ', '~', is::print);
    mark('0', '9', is::digit | is::xdigit);
    mark('A', 'Z', is::upper | is::alpha);
    mark('a', 'z', is::lower | is::alpha);
    mark('A', 'F', is::xdigit);
    mark('a', 'f', is::xdigit);
    for (size_t c = '!'; c <= '~'; c++)
        mark(c, c, table[c] & is::alnum ? 0 : is::punct);
    return table;
}();

template <class From, class To, class Convert>
static const From *convert_each(const From *first, const From *last, To *to, Convert convert) {
    for (; first != last; first++)
        *to++ = To(convert(*first));
    return last;
}

ctype<char>::ctype(const mask *table, bool owns_table, size_t references)
    : facet(references), __tab_(table ? table : classic_table()), __del_(table && owns_table) {}

ctype<char>::~ctype() {
    if (__del_)
        delete[] __tab_;
}

const ctype_base::mask *ctype<char>::classic_table() noexcept {
    return ascii_classes.data();
}

DECLARE_VTABLE(ctype_vtable, "5ctypeIcE");

template <> const ctype<char> &__lanec_standard_facet<ctype<char>>() {
    static constinit struct {
        void *functions = VIRTUAL_FUNCTIONS(ctype_vtable);
        long owners = 0;
        const ctype_base::mask *table = ascii_classes.data();
        bool owns_table = false;
    } image;
    static_assert(sizeof image == sizeof(ctype<char>));
    return reinterpret_cast<ctype<char> &>(image);
}

#define CASE(Char, name, convert)                                                                  \
    Char ctype<Char>::name(Char c) const {                                                         \
        return Char(convert(c));                                                                   \
    }                                                                                              \
    const Char *ctype<Char>::name(Char *first, const Char *last) const {                           \
        return convert_each<Char>(first, last, first, [](Char c) { return convert(c); });          \
    }

static wint_t wide_upper(wchar_t c) {
    return towupper(wint_t(c));
}

static wint_t wide_lower(wchar_t c) {
    return towlower(wint_t(c));
}

CASE(char, do_toupper, ascii_upper)
CASE(char, do_tolower, ascii_lower)
CASE(wchar_t, do_toupper, wide_upper)
CASE(wchar_t, do_tolower, wide_lower)

static char narrowed(char c, char) {
    return c;
}

static char narrowed(wchar_t c, char otherwise) {
    return __libcpp_isascii(c) ? char(c) : otherwise;
}

template <class Char> static Char widened(char c) {
    return is_same_v<Char, char> || __libcpp_isascii(c) ? Char(c) : Char(WEOF);
}

#define WIDTHS(Char)                                                                               \
    Char ctype<Char>::do_widen(char c) const {                                                     \
        return widened<Char>(c);                                                                   \
    }                                                                                              \
    const char *ctype<Char>::do_widen(const char *first, const char *last, char_type *to) const {  \
        return convert_each(first, last, to, widened<Char>);                                       \
    }                                                                                              \
    char ctype<Char>::do_narrow(Char c, char otherwise) const {                                    \
        return narrowed(c, otherwise);                                                             \
    }                                                                                              \
    const Char *ctype<Char>::do_narrow(const Char *first, const Char *last, char otherwise,        \
                                       char *to) const {                                           \
        return convert_each(first, last, to, [=](Char c) { return narrowed(c, otherwise); });      \
    }

WIDTHS(char)
WIDTHS(wchar_t)

// Beyond ASCII they are those of libc's current locale.
static ctype_base::mask classes_of(wchar_t c) {
    using is = ctype_base;
    wint_t w = wint_t(c);
    if (__libcpp_isascii(c))
        return ascii_classes[size_t(c)];
    return (iswspace(w) ? is::space : 0) | (iswprint(w) ? is::print : 0) |
           (iswcntrl(w) ? is::cntrl : 0) | (iswupper(w) ? is::upper : 0) |
           (iswlower(w) ? is::lower : 0) | (iswalpha(w) ? is::alpha : 0) |
           (iswpunct(w) ? is::punct : 0) | (iswblank(w) ? is::blank : 0);
}

ctype<wchar_t>::~ctype() = default;

bool ctype<wchar_t>::do_is(mask classes, wchar_t c) const {
    return classes_of(c) & classes;
}

const wchar_t *ctype<wchar_t>::do_is(const wchar_t *first, const wchar_t *last, mask *to) const {
    return convert_each(first, last, to, classes_of);
}

const wchar_t *ctype<wchar_t>::do_scan_is(mask classes, const wchar_t *first,
                                          const wchar_t *last) const {
    return find_if(first, last, [=](wchar_t c) { return classes_of(c) & classes; });
}

const wchar_t *ctype<wchar_t>::do_scan_not(mask classes, const wchar_t *first,
                                           const wchar_t *last) const {
    return find_if(first, last, [=](wchar_t c) { return !(classes_of(c) & classes); });
}

template <class Char> static basic_string<Char> spelled(string_view ascii) {
    return {ascii.begin(), ascii.end()};
}

#define PUNCTUATION(Char)                                                                          \
    numpunct<Char>::numpunct(size_t references)                                                    \
        : facet(references), __decimal_point_('.'), __thousands_sep_(',') {}                       \
    numpunct<Char>::~numpunct() = default;                                                         \
    Char numpunct<Char>::do_decimal_point() const {                                                \
        return __decimal_point_;                                                                   \
    }                                                                                              \
    Char numpunct<Char>::do_thousands_sep() const {                                                \
        return __thousands_sep_;                                                                   \
    }                                                                                              \
    string numpunct<Char>::do_grouping() const {                                                   \
        return {};                                                                                 \
    }                                                                                              \
    basic_string<Char> numpunct<Char>::do_truename() const {                                       \
        return spelled<Char>("true");                                                              \
    }                                                                                              \
    basic_string<Char> numpunct<Char>::do_falsename() const {                                      \
        return spelled<Char>("false");                                                             \
    }

PUNCTUATION(char)
PUNCTUATION(wchar_t)

__locale::__locale_t __cloc() {
    return nullptr;
}

const char __num_get_base::__src[] = "0123456789abcdefABCDEFxX+-pPiInN";

// The sizes are those of the groups of digits that were read, from the left.
void __check_grouping(const string &grouping, unsigned *first, unsigned *last,
                      ios_base::iostate &state) {
    if (grouping.empty() || last - first < 2)
        return;
    for (size_t i = 0; last-- != first; i += i + 1 < grouping.size()) {
        unsigned wanted =
            grouping[i] > 0 && grouping[i] != CHAR_MAX ? unsigned(grouping[i]) : UINT_MAX;
        if (last == first ? !*last || *last > wanted : *last != wanted)
            state |= ios_base::failbit;
    }
}

__time_put::~__time_put() = default;

void __time_put::__do_put(char *first, char *&last, const tm *time, char conversion,
                          char modifier) const {
    const char format[] = {'%', modifier ? modifier : conversion, modifier ? conversion : '\0', 0};
    last = first + strftime(first, size_t(last - first), format, time);
}

void __time_put::__do_put(wchar_t *first, wchar_t *&last, const tm *time, char conversion,
                          char modifier) const {
    const wchar_t format[] = {'%', modifier ? modifier : conversion, modifier ? conversion : 0, 0};
    last = first + wcsftime(first, size_t(last - first), format, time);
}

// libc's names for a run of items from each of the first ones. They are never freed.
template <class Char>
[[gnu::noinline]] static const basic_string<Char> *spell_items(int run,
                                                               initializer_list<nl_item> firsts) {
    auto *list = new basic_string<Char>[size_t(run) * firsts.size()], *next = list;
    for (nl_item first : firsts)
        for (nl_item item = first; item < first + run; item++)
            *next++ = spelled<Char>(nl_langinfo(item));
    return list;
}

template <class Char, int run, nl_item... firsts> static const basic_string<Char> *names() {
    static const auto *list = spell_items<Char>(run, {firsts...});
    return list;
}

#define TIME_NAMES(Char)                                                                           \
    template <> const basic_string<Char> *__time_get_c_storage<Char>::__weeks() const {            \
        return names<Char, 7, DAY_1, ABDAY_1>();                                                   \
    }                                                                                              \
    template <> const basic_string<Char> *__time_get_c_storage<Char>::__months() const {           \
        return names<Char, 12, MON_1, ABMON_1>();                                                  \
    }                                                                                              \
    template <> const basic_string<Char> *__time_get_c_storage<Char>::__am_pm() const {            \
        return names<Char, 1, AM_STR, PM_STR>();                                                   \
    }                                                                                              \
    TIME_FORMAT(Char, __c, 0)                                                                      \
    TIME_FORMAT(Char, __r, 1)                                                                      \
    TIME_FORMAT(Char, __x, 2)                                                                      \
    TIME_FORMAT(Char, __X, 3)
#define TIME_FORMAT(Char, name, index)                                                             \
    template <> const basic_string<Char> &__time_get_c_storage<Char>::name() const {               \
        return names<Char, 1, D_T_FMT, T_FMT_AMPM, D_FMT, T_FMT>()[index];                         \
    }

TIME_NAMES(char)
TIME_NAMES(wchar_t)

_LIBCPP_END_NAMESPACE_STD
