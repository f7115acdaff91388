// Extractions of numbers. Each takes characters for as long as they can continue a number, so that
// "1.5f" gives 1.5 and leaves the f.
#include "libc/cxx/streams/streams.h"

#include <cstdlib>
#include <istream>
#include <limits>
#include <utility>

extern "C" {
#include "libc/ctype/ascii.h"
}

_LIBCPP_BEGIN_NAMESPACE_STD

namespace {

struct reader {
    streambuf &buffer;
    int next = buffer.sgetc();
    bool has_failed = false;

    [[gnu::noinline]] void step() {
        next = buffer.snextc();
    }
    bool takes(char lower_case) {
        bool is_there = ascii_lower(next) == lower_case;
        if (is_there)
            step();
        return is_there;
    }
};

// 0 lets the number's prefix choose.
unsigned base_of(ios_base::fmtflags flags) {
    ios_base::fmtflags base = flags & ios_base::basefield;
    return base == ios_base::oct ? 8 : base == ios_base::hex ? 16 : base ? 10 : 0;
}

// Beyond the type's range it fails, and gives the nearest limit.
[[gnu::noinline]] uint64_t read_integer(reader &in, unsigned base, uint64_t largest,
                                        bool is_signed) {
    bool is_negative = !in.takes('+') && in.takes('-'), has_digits = false, overflows = false;
    if ((!base || base == 16) && in.takes('0')) {
        has_digits = !in.takes('x');
        base = !has_digits ? 16 : base ? base : 8;
    }
    base = base ? base : 10;
    uint64_t value = 0;
    for (unsigned digit; (digit = ascii_digit_value(in.next)) < base; in.step()) {
        overflows |= __builtin_mul_overflow(value, base, &value) ||
                     __builtin_add_overflow(value, digit, &value);
        has_digits = true;
    }
    uint64_t limit = largest + (is_signed && is_negative);
    overflows |= value > limit;
    in.has_failed = overflows || !has_digits;
    return overflows ? limit : is_negative ? -value : value;
}

// Most numbers need no heap.
struct float_text {
    char latest[48];
    size_t size = 0;
    string earlier;

    [[gnu::noinline]] void take(reader &in) {
        if (size == sizeof latest - 1)
            earlier.append(latest, exchange(size, 0));
        latest[size++] = char(in.next);
        in.step();
    }
    bool takes(reader &in, char lower_case) {
        bool is_there = ascii_lower(in.next) == lower_case;
        if (is_there)
            take(in);
        return is_there;
    }
    void take_sign(reader &in) {
        if (!takes(in, '+'))
            takes(in, '-');
    }
    bool takes_digits(reader &in, unsigned base) {
        bool any = false;
        for (; ascii_digit_value(in.next) < base; any = true)
            take(in);
        return any;
    }
    const char *whole() {
        latest[size] = '\0';
        return earlier.empty() ? latest : earlier.append(latest).c_str();
    }
};

// An overflow fails, and gives the largest finite value.
[[gnu::noinline]] double read_float(reader &in, bool is_double) {
    float_text text;
    text.take_sign(in);
    bool has_digits = text.takes(in, '0'), is_hex = has_digits && text.takes(in, 'x');
    has_digits |= text.takes_digits(in, is_hex ? 16 : 10);
    if (text.takes(in, '.'))
        has_digits |= text.takes_digits(in, is_hex ? 16 : 10);
    if (has_digits && text.takes(in, is_hex ? 'p' : 'e')) {
        text.take_sign(in);
        text.takes_digits(in, 10);
    }
    char *end;
    double value = is_double ? strtod(text.whole(), &end) : strtof(text.whole(), &end);
    in.has_failed = !has_digits || *end || __builtin_isinf(value);
    if (!has_digits || *end)
        return 0;
    double largest = is_double ? numeric_limits<double>::max() : numeric_limits<float>::max();
    return in.has_failed ? __builtin_copysign(largest, value) : value;
}

// Does not look past the word.
bool read_truth(reader &in) {
    bool value = in.next == 't';
    for (const char *letter = value ? "true" : "false"; in.next == *letter; in.step())
        if (!*++letter) {
            in.buffer.sbumpc();
            return value;
        }
    in.has_failed = true;
    return false;
}

template <class Value> Value read(reader &in, ios_base::fmtflags flags) {
    if constexpr (is_floating_point_v<Value>) {
        return Value(read_float(in, sizeof(Value) == sizeof(double)));
    } else if constexpr (is_pointer_v<Value>) {
        return Value(read_integer(in, 16, UINTPTR_MAX, false));
    } else if constexpr (is_same_v<Value, bool>) {
        if (flags & ios_base::boolalpha)
            return read_truth(in);
        uint64_t number = read_integer(in, base_of(flags), LONG_MAX, true);
        in.has_failed |= number > 1;
        return number;
    } else {
        return Value(
            read_integer(in, base_of(flags), numeric_limits<Value>::max(), is_signed_v<Value>));
    }
}

template <class Value> istream &extract(istream &stream, Value &value) {
    if (!istream::sentry(stream))
        return stream;
    ios_base::iostate state = ios_base::goodbit;
    try {
        reader in{*stream.rdbuf()};
        value = read<Value>(in, stream.flags());
        state = (in.has_failed ? ios_base::failbit : 0) | (in.next == EOF ? ios_base::eofbit : 0);
    } catch (...) {
        stream.__set_badbit_and_consider_rethrow();
    }
    if (state)
        stream.setstate(state);
    return stream;
}

} // namespace

#define EXTRACTION(Type, by_facet)                                                                 \
    template <> istream &istream::operator>>(add_lvalue_reference_t<Type> value) {                 \
        return __has_own_facets(*this) ? by_facet(*this, value) : extract(*this, value);           \
    }

EXTRACTION(bool, __input_arithmetic)
EXTRACTION(short, __input_arithmetic_with_numeric_limits)
EXTRACTION(unsigned short, __input_arithmetic)
EXTRACTION(int, __input_arithmetic_with_numeric_limits)
EXTRACTION(unsigned, __input_arithmetic)
EXTRACTION(long, __input_arithmetic)
EXTRACTION(unsigned long, __input_arithmetic)
EXTRACTION(long long, __input_arithmetic)
EXTRACTION(unsigned long long, __input_arithmetic)
EXTRACTION(float, __input_arithmetic)
EXTRACTION(double, __input_arithmetic)
EXTRACTION(long double, __input_arithmetic)
EXTRACTION(void *, __input_arithmetic)

int __num_get_base::__get_base(ios_base &stream) {
    return int(base_of(stream.flags()));
}

_LIBCPP_END_NAMESPACE_STD
