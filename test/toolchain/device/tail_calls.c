// Chains of musttail calls run in constant stack, whatever they pass and wherever they end.
// opt: -O0 -O1 -O2 -O3
// run: --threads 3 --stack 8K
#include <assert.h>
#include <lanec/gpu.h>
#include <stdbool.h>

#define TAIL __attribute__((musttail)) return

enum { ROUNDS = 1000 };

typedef long step(const unsigned char *next, long total, long left);
static step add, mix, again, finish;
static step *const table[] = {add, mix, again, finish};
static unsigned char code[] = {0, 1, 2, 3};

static long add(const unsigned char *next, long total, long left) {
    TAIL table[*next](next + 1, total + left, left);
}

static long mix(const unsigned char *next, long total, long left) {
    TAIL table[*next](next + 1, total ^ total >> 3, left);
}

static long again(const unsigned char *next, long total, long left) {
    next = left > 1 ? code : next;
    TAIL table[*next](next + 1, total, left - 1);
}

// It has no tail call itself, but may start a chain of its own.
static long finish(const unsigned char *next, long total, long left) {
    (void)next, (void)left;
    return total > 1 ? total + add(code + 1, 0, 1) : total;
}

static long expected_total(long left) {
    long total = 0;
    for (; left > 0; left--)
        total += left, total ^= total >> 3;
    return total + 1;
}

struct state {
    long counts[20];
};

static void pong(struct state state, int left, long *result);

__attribute__((noinline)) static void ping(struct state state, int left, long *result) {
    *result = state.counts[0] + state.counts[19];
    if (left == 0)
        return;
    state.counts[0]++;
    TAIL pong(state, left - 1, result);
}

__attribute__((noinline)) static void pong(struct state state, int left, long *result) {
    state.counts[19] += 2;
    TAIL ping(state, left, result);
}

__attribute__((noinline)) static struct state fill(unsigned char byte, bool is_last, int left) {
    if (is_last)
        return (struct state){.counts[19] = byte};
    TAIL fill((unsigned char)(byte + 1), left == 1, left - 1);
}

int main(void) {
    int rounds = ROUNDS + (int)lanec_thread_index();
    assert(add(code + 1, 0, rounds) == expected_total(rounds));
    long result;
    ping((struct state){{5}}, rounds, &result);
    assert(result == 5 + 3 * rounds);
    assert(fill(0, false, rounds).counts[19] == rounds % 256);
}
