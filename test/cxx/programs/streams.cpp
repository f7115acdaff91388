// Files, strings, the standard streams, and a program's own buffers and facets. The output must be
// the host's, given "12 3.5f word\nrest of the line\nwide 7" as input.
#include <codecvt>
#include <cstdio>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <iterator>
#include <sstream>
#include <system_error>

using std::cin, std::cout, std::ios, std::string;

static struct Early {
    std::ofstream log{"log"};
    Early() {
        cout << "constructed " << 1 << std::endl;
    }
    ~Early() {
        cout << "destroyed " << 2.5 << '\n';
        log << "a static stream is flushed\n";
    }
} early;

static void standard_streams() {
    cout << "a";
    std::printf("b");
    cout.put('c').write("de", 2);
    std::puts("f");
    std::cerr << "to " << "cerr\n";
    std::clog << std::setw(8) << "clog" << std::endl;

    int integer;
    double real;
    string word, line;
    cin >> integer >> real;
    int letter = std::getchar();
    cin >> word >> std::ws;
    cin.get();
    cin.unget();
    char start[4];
    cin.read(start, sizeof start).putback('T');
    std::getline(cin, line);
    cout << integer << real << char(letter) << word << line << cin.tellg() << '\n';
    cout << bool(cin >> word >> integer) << cin.eof() << bool(cin >> integer) << integer << '\n';
    cout << (cin.tie() == &cout) << bool(dynamic_cast<std::ofstream *>(&cout))
         << (dynamic_cast<std::ostream *>(static_cast<ios *>(&cout)) == &cout) << '\n';
    cout << ios::sync_with_stdio(true) << '\n';
}

static void files() {
    std::ofstream out("data");
    for (int i = 0; i < 600; i++)
        out << "line " << i << '\n';
    std::ofstream moved = std::move(out);
    moved << std::hex << 255;
    moved.close();
    std::ofstream("data", ios::app) << " end";

    std::fstream both("data", ios::in | ios::out | ios::binary);
    both.seekp(5).put('X').seekp(0, ios::end);
    cout << both.tellp() << ' ';
    both.seekg(0);
    string line, last;
    std::getline(both, line);
    int count = 0;
    for (; std::getline(both, last); count++)
        if (both.eof())
            cout << last << ' ';
    cout << line << ' ' << count << bool(std::ifstream("absent")) << '\n';

    std::ifstream whole("data");
    std::stringstream copy;
    copy << whole.rdbuf();
    cout << string(std::istreambuf_iterator<char>(copy), {}).size() << '\n';
}

struct Shouting : std::streambuf {
    int syncs = 0;
    int overflow(int c) override {
        return c == '!' ? EOF : std::putchar(std::toupper(c));
    }
    int sync() override {
        syncs++;
        return 0;
    }
};

static void own_buffers() {
    Shouting shouting;
    std::ostream loud(&shouting);
    loud << std::setw(6) << "abc" << 1e30 << std::endl << std::unitbuf << 'd';
    cout << shouting.syncs;
    cout << (loud << "e!f" << "g").bad() << '\n';

    std::ostringstream caught;
    std::streambuf *old = cout.rdbuf(caught.rdbuf());
    cout << "caught " << 5;
    cout.rdbuf(old);
    std::ostream(old) << std::quoted(caught.str()) << '\n';
}

struct German : std::numpunct<char> {
    ~German() override {
        std::puts("the facet is gone");
    }
    char do_decimal_point() const override {
        return ',';
    }
    char do_thousands_sep() const override {
        return '.';
    }
    string do_grouping() const override {
        return "\3";
    }
    string do_truename() const override {
        return "wahr";
    }
};

struct Unit : std::locale::facet {
    static inline std::locale::id id;
};

static void own_facets() {
    std::locale classic, german(classic, new German), with_unit(german, new Unit);
    cout.imbue(with_unit);
    cout << std::setw(12) << 1234567 << ' ' << -1234.5 << std::boolalpha << true << '\n';
    cout << std::noboolalpha << std::has_facet<Unit>(german) << std::has_facet<Unit>(with_unit)
         << german.name() << classic.name() << (std::locale("POSIX") == classic) << '\n';
    cout.imbue(std::locale(german, classic, std::locale::numeric));
    cout << 1234.5 << '\n';

    std::locale::global(german);
    std::istringstream in("1.234,5 12.345 12.34");
    std::locale::global(classic);
    double real;
    long integer;
    cout << bool(in >> real >> integer) << real << integer << bool(in >> integer) << '\n';
    cout << std::toupper('q', classic) << std::ispunct('_', classic) << '\n';
}

static void formats_and_words() {
    static const int index = ios::xalloc();
    std::ostringstream one, other;
    one.iword(index) = 42;
    one.register_callback(
        [](ios::event event, std::ios_base &stream, int at) {
            cout << "event " << int(event) << stream.iword(at) << '\n';
        },
        index);
    one << std::setfill('#') << std::setw(5) << std::oct;
    other.copyfmt(one);
    other << 8;
    cout << other.str() << '\n';

    std::tm time{};
    std::istringstream("29 feb 2024 13:05") >> std::get_time(&time, "%d %b %Y %H:%M");
    cout << std::put_time(&time, "%F %R %B") << ' ' << std::put_money("1234") << '\n';
}

static void wide() {
    std::wstringstream text;
    text << std::setw(5) << 42 << L' ' << 2.5 << " narrow";
    int integer;
    double real;
    std::wstring word;
    text >> integer >> real >> word;
    cout << text.str().size() << ' ' << integer << real << word.size() << '\n';
#pragma clang diagnostic ignored "-Wdeprecated-declarations"
    std::wstring_convert<std::codecvt_utf8_utf16<char16_t>, char16_t> convert;
    std::u16string units = convert.from_bytes("aé😀");
    cout << units.size() << ' ' << int(units[3]) << convert.to_bytes(units) << '\n';
}

static void error_codes() {
    std::error_code code(ENOENT, std::system_category());
    std::system_error error(code, "open");
    cout << code << (code == std::errc::no_such_file_or_directory) << error.what()
         << std::make_error_code(std::io_errc::stream) << '\n';
}

struct Throwing : std::streambuf {
    int overflow(int) override {
        throw 1;
    }
    int underflow() override {
        throw 2;
    }
};

template <class Action> static void attempt(Action action) {
    try {
        action();
        cout << "returned\n";
    } catch (const ios::failure &failure) {
        cout << "failure " << failure.code() << '\n';
    } catch (const std::runtime_error &) {
        cout << "runtime_error\n";
    } catch (const std::bad_cast &) {
        cout << "bad_cast\n";
    } catch (int number) {
        cout << "thrown " << number << '\n';
    }
}

static void exceptions() {
    int number;
    std::istringstream in("x");
    in.exceptions(ios::failbit);
    attempt([&] { in >> number; });
    attempt([] { cin.exceptions(ios::eofbit); });
    attempt([] { (void)std::locale("nowhere"); });
    attempt([] { (void)std::use_facet<Unit>(std::locale()); });

    Throwing throwing;
    std::iostream both(&throwing);
    for (ios::iostate mask : {ios::goodbit, ios::badbit}) {
        both.clear();
        both.exceptions(mask);
        attempt([&] { both << 1.5; });
        cout << both.bad();
        both.clear();
        attempt([&] { both >> std::noskipws >> number; });
        cout << both.bad();
    }
}

int main() {
    standard_streams();
    files();
    own_buffers();
    own_facets();
    formats_and_words();
    wide();
    error_codes();
    exceptions();
    std::clog.rdbuf((new std::ofstream("never closed"))->rdbuf());
    std::clog << "exit flushes a standard stream's buffer\n";
}
