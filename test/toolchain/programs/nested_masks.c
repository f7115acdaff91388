// So many masks of lanes outlive each call that, with few registers, their spills are spilled.
static unsigned next(unsigned x) {
    return (x * 1664525 + 1013904223) >> 5;
}

unsigned (*volatile step)(unsigned) = next;

#define IF_THEN_REPEAT(condition)                                                                  \
    if (condition)                                                                                 \
        for (unsigned i = step(y) % 3; i--;)

__attribute__((noinline)) static unsigned nest(unsigned x, unsigned y) {
    IF_THEN_REPEAT(step(x) & 5)
    IF_THEN_REPEAT(step(x) & 20)
    IF_THEN_REPEAT(step(x) & 7)
    IF_THEN_REPEAT(y & 7)
    if (step(x) & 3)
        if (step(x) & 19)
            if (x % 10 == 1)
                return y;
    return x + y;
}

int main(void) {
    return nest(step(0), step(2)) != next(0) + next(2);
}
