// The language's own runtime. The output is compared with the host's.
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include <new>
#include <typeinfo>

struct Noisy {
    const char *name;
    explicit Noisy(const char *name) noexcept : name(name) {
        printf("+%s\n", name);
    }
    ~Noisy() {
        printf("-%s\n", name);
    }
};

static Noisy first("first"), second("second");
static thread_local Noisy own("own");

struct Root {
    virtual ~Root() = default;
    int root = 1;
};
struct Left : virtual Root {
    virtual int left() {
        return 2;
    }
};
struct Right : virtual Root {
    virtual int right() {
        return 3;
    }
};
struct Hidden {
    virtual ~Hidden() = default;
};
struct Diamond : Left, Right, private Hidden {
    int right() override {
        return root + 3;
    }
    Hidden *hidden() {
        return this;
    }
};
struct One : Root {};
struct Two : Root {};
struct Other {
    virtual ~Other() = default;
};
struct Twice : One, Two, Other {};

template <class To, class From> __attribute__((noinline)) static long offset_as(From *from) {
    From *volatile opaque = from;
    To *to = dynamic_cast<To *>(opaque);
    return to ? reinterpret_cast<char *>(to) - reinterpret_cast<char *>(from) : -1;
}

static void casts() {
    Diamond diamond;
    Twice twice;
    Root *root = &diamond, *of_two = static_cast<Two *>(&twice);
    Left *left = &diamond;
    Other *other = &twice;
    printf("%ld %ld %ld %ld %ld\n", offset_as<Diamond>(root), offset_as<Right>(left),
           offset_as<Hidden>(left), offset_as<Left>(diamond.hidden()), offset_as<One>(root));
    printf("%ld %ld %ld %ld %ld\n", offset_as<Two>(of_two), offset_as<One>(of_two),
           offset_as<Twice>(of_two), offset_as<Root>(other), offset_as<void>(other));
    int (Right::*volatile member)() = &Right::right;
    printf("%s %s %d\n", typeid(*root).name(), typeid(const char *).name(), (diamond.*member)());
}

static void allocation() {
    struct alignas(256) Aligned {
        char byte;
    };
    Aligned *volatile aligned = new Aligned[3];
    char *volatile huge = new (std::nothrow) char[size_t(1) << 50];
    printf("%d %d\n", int(reinterpret_cast<uintptr_t>(aligned) % 256), huge == nullptr);
    delete[] aligned;
    delete[] new Noisy[2]{Noisy("a"), Noisy("b")};
}

namespace passing {

struct Mixed {
    char small;
    double large;
    short last;
};
template <class Wide> union Padded {
    struct {
        char tag;
        Wide wide;
    } pair;
    unsigned char bytes[16];
};

struct Reader {
    __attribute__((noinline)) int read(int count, ...) {
        va_list list;
        va_start(list, count);
        int before = va_arg(list, int);
        Mixed mixed = va_arg(list, Mixed);
        int after = va_arg(list, int);
        va_end(list);
        return printf("%d %d %g %d %d\n", before, mixed.small, mixed.large, mixed.last, after);
    }
    int from_member(int one) {
        return read(3, -one, Mixed{1, 2.5, 3}, 4);
    }
};

template <class Value> static void from_template(Value value) {
    [&] { Reader().read(3, 5, value, 6); }();
}

__attribute__((noinline)) Padded<long> through(Padded<long> value) {
    return value;
}

static void values(int one) {
    Reader().from_member(one);
    from_template(Mixed{7, 8.5, 9});
    Padded<long> padded{};
    for (int i = 0; i < 16; i++)
        padded.bytes[i] = static_cast<unsigned char>(i + one);
    printf("%d %zu\n", through(padded).bytes[3], sizeof padded);
}

} // namespace passing

int main(int argc, char **) {
    atexit([] { puts("handler"); });
    static Noisy local("local");
    printf("%s\n", own.name);
    try {
        casts();
    } catch (...) {
        puts("caught");
    }
    allocation();
    passing::values(argc);
}
