// Each store has half of its value in common with the next.
typedef long pair __attribute__((vector_size(16)));

static volatile pair kept;

static long count(void) {
    static long calls;
    return calls++;
}

long (*volatile next)(void) = count;

__attribute__((noinline)) static void store_pairs(void) {
    long last = next();
#pragma unroll
    for (int i = 0; i < 12; i++) {
        long now = next();
        kept = (pair){last, now};
        last = now;
    }
}

int main(void) {
    store_pairs();
    return kept[0] != 11 || kept[1] != 12;
}
