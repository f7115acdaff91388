// Throwing and catching in the language. It prints what the host prints.
#include <cstdio>
#include <exception>
#include <initializer_list>
#include <new>
#include <typeinfo>

#define APART __attribute__((noinline))

struct Noisy {
    int id;
    Noisy(int id, bool fails = false) : id(id) {
        if (fails)
            throw id;
        std::printf("+%d ", id);
    }
    Noisy(const Noisy &other) : id(other.id + 100) {
        std::printf("+%d ", id);
    }
    ~Noisy() {
        std::printf("-%d/%d ", id, std::uncaught_exceptions());
    }
};

APART static int descend(int depth) {
    Noisy local(depth);
    if (depth == 0)
        throw Noisy(50);
    return descend(depth - 1) + 1;
}

static void unwinds() {
    try {
        Noisy outer(9);
        std::printf("%d", descend(2));
    } catch (int) {
        std::printf("wrong ");
    } catch (Noisy copy) {
        std::printf("caught %d ", copy.id);
    }
}

struct A {
    int a = 1;
};
struct B {
    int b = 2;
    virtual ~B() = default;
};
struct Both : A, B {};
struct Left : virtual A {};
struct Right : virtual A {};
struct Diamond : Left, Right {};
struct Plain : A {};
struct Twice : Plain, Both {};
struct Hidden : private A {};
struct Incomplete;

template <class Thrown> APART static void fling(Thrown value) {
    throw value;
}

template <class Handler> static long value_of(Handler *pointer) {
    return pointer != nullptr;
}
static long value_of(const A &a) {
    return a.a;
}
static long value_of(const B &b) {
    return b.b;
}
static long value_of(const A *a) {
    return a ? a->a + 10 : 0;
}
static long value_of(const int A::*member) {
    return member ? A().*member : 0;
}
static long value_of(void (A::*member)()) {
    return member != nullptr;
}
static long value_of(long number) {
    return number;
}

template <class Handler, class Thrown> APART static void offer(Thrown value) {
    try {
        fling(value);
    } catch (Handler caught) {
        std::printf("%ld ", value_of(caught));
    } catch (...) {
        std::printf("no ");
    }
}

static void quiet() noexcept {}

static void matches() {
    offer<A &>(Both());
    offer<const B &>(Both());
    offer<A>(Diamond());
    offer<A &>(Twice());
    offer<B &>(Twice());
    offer<A &>(Hidden());
    offer<long>(1);
    static Both both;
    static Diamond diamond;
    static int number, *pointer = &number;
    offer<const A *>(&both);
    offer<const A *>(&diamond);
    offer<const A *>(static_cast<Diamond *>(nullptr));
    offer<const A *>(static_cast<Twice *>(nullptr));
    offer<const A *>(nullptr);
    offer<B *>(static_cast<const Both *>(&both));
    offer<int *const &>(&number);
    offer<void *>(&number);
    offer<void *>(&quiet);
    offer<void (*)()>(&quiet);
    offer<void (*)() noexcept>(&unwinds);
    offer<const int **>(&pointer);
    offer<const int *const *>(&pointer);
    offer<Incomplete **>(reinterpret_cast<Incomplete **>(&pointer));
    offer<const int A::*>(&A::a);
    offer<const int A::*>(&B::b);
    offer<const int A::*>(nullptr);
    offer<void (A::*)()>(nullptr);
}

// It throws and catches while another exception is on its way.
struct Busy {
    ~Busy() {
        try {
            throw Noisy(7);
        } catch (const Noisy &) {
            std::printf("inner/%d ", std::uncaught_exceptions());
        }
    }
};

APART static void classify() {
    try {
        throw;
    } catch (Noisy &same) {
        same.id++;
    }
}

static void rethrows() {
    try {
        try {
            Busy busy;
            throw Noisy(1);
        } catch (...) {
            classify();
            Busy busy;
            throw;
        }
    } catch (Noisy &again) {
        try {
            throw Noisy(again.id + 10);
        } catch (...) {
            std::printf("nested ");
        }
    }
}

static int made;

struct Element : Noisy {
    Element() : Noisy(++made, made == 2) {}
    static void *operator new(std::size_t size) {
        return ::operator new(size);
    }
    static void operator delete(void *memory) {
        std::printf("freed ");
        ::operator delete(memory);
    }
};

struct Whole {
    Noisy first, second;
    Whole() try : first(1), second(2, true) {
    } catch (int) {
        std::printf("translated ");
        throw 3;
    }
};

struct Failing {
    ~Failing() noexcept(false) {
        throw 4;
    }
};

APART static int once(bool fails) {
    static Noisy object(5, fails);
    static int number = made++ == 2 ? throw 0 : __extension__({
        int found = 0;
        try {
            Noisy(6, true);
        } catch (int id) {
            found = id;
        }
        found;
    });
    return object.id + number;
}

struct Large {
    long words[40];
};

APART static Large large(Large given, bool fails) {
    if (fails)
        throw int(given.words[39]);
    given.words[0]++;
    return given;
}

template <class Step> static void attempt(Step step) {
    try {
        step();
    } catch (int number) {
        std::printf("caught %d; ", number);
    } catch (const std::exception &error) {
        std::printf("%s; ", typeid(error).name());
    }
}

static void constructs() {
    attempt([] { Element elements[3]; });
    made = 0;
    attempt([] { delete[] new Element[3]; });
    made = 1;
    attempt([] { delete new Element; });
    attempt([] { Whole whole; });
    attempt([] { Noisy first(1), second((Failing(), 2)); });
    for (bool fails : {true, true, false, true, true})
        attempt([=] { std::printf("%d ", once(fails)); });
    attempt([] {
        Large value = {{1}};
        value.words[39] = 6;
        value = large(value, false);
        std::printf("%ld ", value.words[0]);
        large(value, true);
    });
    static B base, *volatile none;
    attempt([] { std::printf("%d", dynamic_cast<Both &>(base).a); });
    attempt([] { std::printf("%s", typeid(*none).name()); });
}

static void keeps() {
    std::exception_ptr kept;
    try {
        descend(0);
    } catch (...) {
        kept = std::current_exception();
    }
    for (const std::exception_ptr &each : {kept, std::make_exception_ptr(Noisy(8)), kept})
        try {
            std::rethrow_exception(each);
        } catch (Noisy &same) {
            std::printf("%d %d ", same.id++, std::current_exception() == kept);
        }
    kept = std::current_exception();
    try {
        try {
            throw 1;
        } catch (int) {
            std::throw_with_nested(B());
        }
    } catch (const B &outer) {
        attempt([&] { std::rethrow_if_nested(outer); });
    }
}

int main() {
    for (auto part : {unwinds, matches, rethrows, constructs, keeps}) {
        part();
        std::puts("");
    }
}
