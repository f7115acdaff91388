// The facets that convert text. As in libc, bytes are always UTF-8.
#include <__algorithm/copy.h>
#include <codecvt>

extern "C" {
#include "libc/wchar/utf8.h"
}

_LIBCPP_BEGIN_NAMESPACE_STD

namespace {

using result = codecvt_base::result;

enum : uint32_t {
    HIGH_SURROGATES = 0xd800,
    LOW_SURROGATES = 0xdc00,
    SURROGATE_BITS = 10,
    BYTE_ORDER_MARK = 0xfeff,
    FIRST_PAIRED = 0x10000,
    LAST_CHARACTER = 0x10ffff,
};

struct scheme {
    bool has_pairs = false; // the units are UTF-16's
    unsigned long last = LAST_CHARACTER;
    int mode = 0; // codecvt_mode
};

bool is_among(uint32_t unit, uint32_t surrogates) {
    return unit >> SURROGATE_BITS == surrogates >> SURROGATE_BITS;
}

// Only whole characters are converted, so a state says no more than that the text has begun.
bool &has_begun(mbstate_t &state) {
    return reinterpret_cast<bool &>(state);
}

bool put_character(uint32_t character, char *&to, const char *to_end) {
    char bytes[UTF8_MAX];
    size_t size = __lanec_utf8_encode(bytes, character);
    if (size > size_t(to_end - to))
        return false;
    to = copy(bytes, bytes + size, to);
    return true;
}

template <class Unit>
result encode(scheme code, mbstate_t &state, const Unit *&from, const Unit *from_end, char *&to,
              char *to_end) {
    if (code.mode & generate_header && !has_begun(state) &&
        !(has_begun(state) = put_character(BYTE_ORDER_MARK, to, to_end)))
        return codecvt_base::partial;
    while (from != from_end) {
        const Unit *next = from;
        auto character = uint32_t(*next++);
        if (code.has_pairs && is_among(character, HIGH_SURROGATES)) {
            if (next == from_end)
                return codecvt_base::partial;
            if (auto low = uint32_t(*next++); is_among(low, LOW_SURROGATES))
                character = FIRST_PAIRED + ((character - HIGH_SURROGATES) << SURROGATE_BITS) +
                            (low - LOW_SURROGATES);
        }
        if (character > min<unsigned long>(code.last, LAST_CHARACTER) ||
            is_among(character, HIGH_SURROGATES) || is_among(character, LOW_SURROGATES))
            return codecvt_base::error;
        if (!put_character(character, to, to_end))
            return codecvt_base::partial;
        from = next;
    }
    return codecvt_base::ok;
}

// Stores at most `room` units, and takes them from that. Without `to` it only counts them.
template <class Unit>
result decode(scheme code, mbstate_t &state, const char *&from, const char *from_end, Unit *to,
              size_t &room) {
    unsigned long last = code.has_pairs || sizeof(Unit) > 2 ? code.last : min(code.last, 0xfffful);
    while (from != from_end && room) {
        uint32_t character;
        unsigned between_bytes = 0;
        size_t size =
            __lanec_utf8_decode(&character, from, size_t(from_end - from), &between_bytes);
        if (size == UTF8_INCOMPLETE)
            break;
        if (size == UTF8_INVALID)
            return codecvt_base::error;
        bool is_header =
            code.mode & consume_header && !has_begun(state) && character == BYTE_ORDER_MARK;
        if (character > last && !is_header)
            return codecvt_base::error;
        size_t count = is_header ? 0 : code.has_pairs && character >= FIRST_PAIRED ? 2 : 1;
        if (count > room)
            break;
        if (to && count == 2) {
            *to++ = Unit(HIGH_SURROGATES + ((character - FIRST_PAIRED) >> SURROGATE_BITS));
            *to++ = Unit(LOW_SURROGATES + character % (1 << SURROGATE_BITS));
        } else if (to && count) {
            *to++ = Unit(character);
        }
        if (code.mode & consume_header)
            has_begun(state) = true;
        room -= count;
        from += size;
    }
    return from == from_end ? codecvt_base::ok : codecvt_base::partial;
}

} // namespace

#define WITHOUT_SHIFTS(Facet, is_same, longest)                                                    \
    result Facet::do_unshift(mbstate_t &, char *to, char *, char *&to_next) const {                \
        to_next = to;                                                                              \
        return noconv;                                                                             \
    }                                                                                              \
    int Facet::do_encoding() const noexcept {                                                      \
        return is_same;                                                                            \
    }                                                                                              \
    bool Facet::do_always_noconv() const noexcept {                                                \
        return is_same;                                                                            \
    }                                                                                              \
    int Facet::do_max_length() const noexcept {                                                    \
        return longest;                                                                            \
    }

#define FOR_UTF8(Facet, ...)                                                                       \
    result Facet::do_out(mbstate_t &state, const intern_type *from, const intern_type *from_end,   \
                         const intern_type *&from_next, char *to, char *to_end, char *&to_next)    \
        const {                                                                                    \
        return encode({__VA_ARGS__}, state, from_next = from, from_end, to_next = to, to_end);     \
    }                                                                                              \
    result Facet::do_in(mbstate_t &state, const char *from, const char *from_end,                  \
                        const char *&from_next, intern_type *to, intern_type *to_end,              \
                        intern_type *&to_next) const {                                             \
        size_t room = size_t(to_end - to);                                                         \
        result outcome = decode({__VA_ARGS__}, state, from_next = from, from_end, to, room);       \
        to_next = to_end - room;                                                                   \
        return outcome;                                                                            \
    }                                                                                              \
    int Facet::do_length(mbstate_t &state, const char *from, const char *from_end, size_t room)    \
        const {                                                                                    \
        const char *next = from;                                                                   \
        decode<intern_type>({__VA_ARGS__}, state, next, from_end, nullptr, room);                  \
        return int(next - from);                                                                   \
    }                                                                                              \
    WITHOUT_SHIFTS(Facet, false, UTF8_MAX + ((scheme{__VA_ARGS__}.mode & consume_header) ? 3 : 0))

template <class Unit> using to_bytes = codecvt<Unit, char, mbstate_t>;

constinit locale::id to_bytes<char>::id, to_bytes<wchar_t>::id, to_bytes<char16_t>::id,
    to_bytes<char32_t>::id;

codecvt<wchar_t, char, mbstate_t>::codecvt(size_t references) : facet(references), __l_() {}

codecvt<char, char, mbstate_t>::~codecvt() = default;
codecvt<wchar_t, char, mbstate_t>::~codecvt() = default;
codecvt<char16_t, char, mbstate_t>::~codecvt() = default;
codecvt<char32_t, char, mbstate_t>::~codecvt() = default;

#define COPIES_NOTHING(name)                                                                       \
    result to_bytes<char>::name(mbstate_t &, const char *from, const char *,                       \
                                const char *&from_next, char *to, char *, char *&to_next) const {  \
        from_next = from;                                                                          \
        to_next = to;                                                                              \
        return noconv;                                                                             \
    }

COPIES_NOTHING(do_in)
COPIES_NOTHING(do_out)
WITHOUT_SHIFTS(to_bytes<char>, true, 1)

int to_bytes<char>::do_length(mbstate_t &, const char *from, const char *end, size_t room) const {
    return int(min(size_t(end - from), room));
}

FOR_UTF8(to_bytes<wchar_t>, false)
FOR_UTF8(to_bytes<char16_t>, true)
FOR_UTF8(to_bytes<char32_t>, false)
FOR_UTF8(__codecvt_utf8<wchar_t>, false, __maxcode_, __mode_)
FOR_UTF8(__codecvt_utf8<char16_t>, false, __maxcode_, __mode_)
FOR_UTF8(__codecvt_utf8<char32_t>, false, __maxcode_, __mode_)
FOR_UTF8(__codecvt_utf8_utf16<wchar_t>, true, __maxcode_, __mode_)
FOR_UTF8(__codecvt_utf8_utf16<char16_t>, true, __maxcode_, __mode_)
FOR_UTF8(__codecvt_utf8_utf16<char32_t>, true, __maxcode_, __mode_)

_LIBCPP_END_NAMESPACE_STD
