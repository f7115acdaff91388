// What the programs of test/generated/host/exceptions.c are made of.
#ifndef TEST_GENERATED_PROGRAMS_TRACES_H
#define TEST_GENERATED_PROGRAMS_TRACES_H

#include <cstdio>
#include <exception>

// A hash of all that has happened, in order.
struct Trace {
    unsigned hash = 0;
    int live = 0;

    void note(unsigned event) {
        hash = (hash ^ event) * 0x01000193 + 1;
    }
};

struct Base {
    Trace &trace;
    unsigned id;

    Base(Trace &trace, unsigned id) : trace(trace), id(id) {
        trace.live++;
    }
    Base(const Base &other) : Base(other.trace, other.id + 100) {}
    [[gnu::noinline]] ~Base() {
        trace.note(id * 8 + unsigned(std::uncaught_exceptions()));
        trace.live--;
    }
};

struct Left : virtual Base {
    using Base::Base;
};

struct Right : virtual Base {
    using Base::Base;
};

struct Diamond : Right, Left {
    Diamond(Trace &trace, unsigned id) : Base(trace, id), Right(trace, 0), Left(trace, 0) {}
};

struct Other {
    Base inner;

    Other(Trace &trace, unsigned id) : inner(trace, id) {}
};

struct Fragile : Base {
    Fragile(Trace &trace, bool fails) : Base(trace, 3) {
        if (fails)
            throw 4;
    }
};

template <class Step> struct Finally {
    Step step;

    Finally(Step step) : step(step) {}
    ~Finally() {
        try {
            step();
        } catch (...) {
        }
    }
};

inline int number(Trace &, int id) {
    return id;
}

inline unsigned id_of(int id) {
    return unsigned(id);
}

inline unsigned id_of(const Base &object) {
    return object.id;
}

inline unsigned id_of(const Other &object) {
    return object.inner.id;
}

template <class Pointer> Pointer hidden(Pointer pointer) {
    volatile Pointer kept = pointer;
    return kept;
}

// The loop is wide, so neighbouring lanes take different ways.
[[gnu::noinline]] inline void report(unsigned seed, unsigned (*function)(Trace &, unsigned)) {
    unsigned sum = 0;
    int live = 0;
#pragma omp parallel for reduction(+ : sum, live)
    for (unsigned input = 0; input < 64; input++) {
        Trace trace;
        try {
            trace.note(function(trace, input));
        } catch (...) {
            trace.note(2);
        }
        sum += trace.hash;
        live += trace.live;
    }
    std::printf("seed %u: %08x, %d live\n", seed, sum, live);
}

#endif
