// Writes and reads seeded numbers in seeded formats. The output must be the host's.
// usage: numbers SEED ROUNDS
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <iomanip>
#include <iostream>
#include <sstream>

using std::ios;

static uint64_t state;

static uint64_t random_bits() {
    uint64_t bits = state += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

static unsigned below(size_t limit) {
    return unsigned(random_bits() % limit);
}

template <class Item, size_t count> static Item one_of(const Item (&items)[count]) {
    return items[below(count)];
}

template <class To, class From> static To with_bits(From from) {
    To to;
    std::memcpy(&to, &from, sizeof to);
    return to;
}

static uint64_t random_integer() {
    uint64_t value = below(4) ? random_bits() : UINT64_MAX;
    value >>= below(64);
    value += below(3);
    return below(3) ? value : -value;
}

static double random_double() {
    uint64_t bits = random_bits();
    switch (below(8)) {
    case 0:
        return one_of({0.0, -0.0, HUGE_VAL, -HUGE_VAL, double(NAN), 1e23, 1e6, 1e-4, 0.5, 5e-324});
    case 1:
        return with_bits<double>(bits & UINT64_C(0xfff) << 52); // a power of two
    case 2:
        return with_bits<double>(bits >> (12 + below(52))); // subnormal
    case 3:
    case 4:
        return with_bits<double>(bits);
    default:
        return double(int32_t(bits) >> below(32)) / one_of({1.0, 8.0, 100.0, 1e7, 1e-12});
    }
}

static void write_number(std::ostream &out) {
    ios::fmtflags flags = one_of({ios::dec, ios::dec, ios::hex, ios::oct, ios::fmtflags()});
    flags |= one_of({ios::left, ios::right, ios::internal, ios::fmtflags()});
    flags |= one_of({ios::fixed, ios::scientific, ios::floatfield, ios::fmtflags()});
    for (auto flag : {ios::showbase, ios::showpoint, ios::showpos, ios::uppercase, ios::boolalpha})
        if (!below(3))
            flags |= flag;
    if ((flags & ios::floatfield) == ios::fixed) // Older libraries leave inf in lower case.
        flags &= ~ios::uppercase;
    out.flags(flags);
    out.precision(below(12) ? int(below(20)) - 1 : int(below(400)));
    out << std::setfill(one_of({' ', '0', '*'}));
    out << std::setw(below(3) ? int(below(24)) : below(12) ? 0 : int(below(600)));
    uint64_t integer = random_integer();
    switch (below(14)) {
        // clang-format off
    case 0: out << short(integer); break;
    case 1: out << static_cast<unsigned short>(integer); break;
    case 2: out << int(integer); break;
    case 3: out << unsigned(integer); break;
    case 4: out << static_cast<long long>(integer); break;
    case 5: out << integer; break;
    case 6: out << bool(integer % 2); break;
    case 7: out << with_bits<void *>(integer); break;
    case 8: out << one_of<const char *>({"", "-text", "0x"}); break;
    case 9: out << 'c'; break;
    case 10: out << float(random_double()); break;
    default: out << random_double();
        // clang-format on
    }
    out << '|' << std::dec << out.width() << '\n';
}

static std::string random_text(bool may_have_x) {
    std::string text = one_of<const char *>({"", "", "", " ", "-", "-", "+", "\n-"});
    for (unsigned parts = 1 + below(4); parts--;)
        if (below(2))
            text += std::to_string(random_bits() >> (below(2) ? below(64) : 54 + below(10)));
        else
            text += one_of<const char *>({"0", ".", ".", "e", "E-", "e+", may_have_x ? "0x" : "00",
                                          "fA", " ", "true", "false", "inf", "nan(1)", "-", "p-",
                                          "32768", "2147483648", "9223372036854775808",
                                          "0000000000000000000000000000000000000000000000001"});
    return text;
}

template <class Value> static void read_number() {
    // The standard reads hexadecimal floats, and libstdc++ does not.
    std::string text = random_text(!std::is_floating_point<Value>());
    std::istringstream in(text);
    in.setf(one_of({ios::dec, ios::dec, ios::hex, ios::oct, ios::fmtflags()}), ios::basefield);
    if (below(2))
        in >> std::boolalpha;
    Value value{};
    in >> value;
    std::cout << std::quoted(text) << ' ' << value << ' ' << in.fail() << in.eof() << ' '
              << in.rdbuf()->in_avail() << '\n';
}

template <class Float> static void convert(Float value) {
    using format = std::chars_format;
    format chosen = one_of({format::fixed, format::scientific, format::general, format::hex});
    // Libraries differ in the first digit of a subnormal number, as they may.
    if (chosen == format::hex && std::fpclassify(value) == FP_SUBNORMAL)
        chosen = format::general;
    char text[400], *end = text + (below(8) ? sizeof text : below(24));
    unsigned form = below(3);
    auto [written, error] = form == 0   ? std::to_chars(text, end, value)
                            : form == 1 ? std::to_chars(text, end, value, chosen)
                                        : std::to_chars(text, end, value, chosen, int(below(22)));
    std::string spelled = error == std::errc() ? std::string(text, written) : random_text(true);
    Float back = 7;
    auto read =
        std::from_chars(spelled.data(), spelled.data() + spelled.size(), back,
                        error == std::errc() ? chosen : one_of({format::fixed, format::general}));
    std::cout << int(error) << ' ' << written - text << ' ' << spelled << ' ' << int(read.ec) << ' '
              << read.ptr - spelled.data() << ' ';
    if (read.ec == std::errc() && !std::isnan(back))
        std::cout << back;
    std::cout << '\n';
}

int main(int, char **argv) {
    state = std::strtoull(argv[1], nullptr, 10) << 32;
    for (int rounds = std::atoi(argv[2]); rounds--;) {
        std::ostringstream text;
        write_number(text);
        write_number(std::cout);
        std::cout << text.str();

        std::cout.flags(ios::dec | ios::floatfield);
        one_of({read_number<bool>, read_number<short>, read_number<unsigned short>,
                read_number<int>, read_number<unsigned>, read_number<long>,
                read_number<unsigned long long>, read_number<void *>})();
        one_of({read_number<float>, read_number<double>})();
        if (below(2))
            convert(random_double());
        else
            convert(below(2) ? float(random_double()) : with_bits<float>(uint32_t(random_bits())));
    }
}
