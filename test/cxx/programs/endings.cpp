// Ends as its argument says.
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <stdexcept>
#include <typeinfo>
#include <vector>

namespace parser {
struct Error {};
} // namespace parser

struct Base {
    Base() {
        call();
    }
    virtual ~Base() = default;
    virtual void pure() = 0;
    __attribute__((noinline)) void call() {
        pure();
    }
};

struct Derived : Base {
    void pure() override {}
};

int main(int, char **argv) {
    std::printf("before");
    switch (argv[1][0]) {
    case 'r':
        try {
            throw std::runtime_error("100%s sure");
        } catch (const std::logic_error &) {
            return 0;
        }
    case 'c':
        throw parser::Error();
    case 'i':
        throw 7;
    case 's':
        throw "plain";
    case 'v':
        return std::vector<int>(2).at(size_t(argv[1][0]));
    case 'n':
        return std::printf("%p", static_cast<void *>(new char[size_t(1) << 50]));
    case 'p':
        return Derived(), 0;
    case 'h':
        std::set_terminate([] { std::exit(9); });
        throw 1;
    default:
        std::terminate();
    }
}
