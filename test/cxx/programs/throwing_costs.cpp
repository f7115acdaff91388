// throwing_costs WORK ROUNDS: for counting instructions. With -DCATCHES, main has a try block.
#include <cstdlib>

struct Cleanup {
    [[gnu::noinline]] ~Cleanup() {
        static volatile int count;
        count = count + 1;
    }
};

[[gnu::noinline]] static int leaf(int value) {
    if (value < 0)
        throw value;
    return value + 1;
}

[[gnu::noinline]] static int descend(int depth) {
    Cleanup cleanup;
    return depth ? descend(depth - 1) : leaf(-1);
}

// The same loop twice, so that one is only ever outside a try block.
template <bool> [[gnu::noinline]] static int call(int rounds) {
    Cleanup cleanup;
    int value = 0;
#pragma nounroll
    while (rounds--)
        value = leaf(value);
    return value;
}

int main(int, char **argv) {
    int rounds = std::atoi(argv[2]), sum = 0;
    char work = argv[1][0];
    if (work == 'o')
        return call<false>(rounds) != rounds;
#ifdef CATCHES
    for (int round = work == 'w' ? rounds - 1 : 0; round < rounds; round++)
        try {
            sum += work == 'w' ? call<true>(rounds) : work == 't' ? leaf(-1) : descend(9);
        } catch (int value) {
            sum -= value;
        }
#endif
    return sum != rounds;
}
