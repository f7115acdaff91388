// Streams of 0 bytes to 1 MiB, with a different length in each lane, go both ways.
// plugin: rpc_handlers
// seeds: 5
// run: --threads 1
// run: --threads 32
// run: --threads 33
// run: --threads 1024
// run: --blocks 2 --threads 64 -- odd
// run: --blocks 3 --threads 128 --ports 2
#include "test/rpc/exercises.h"

enum { LONGEST = 1 << 20, MIDDLING = 40003, SHORT_LIMIT = 131 };

static _Alignas(8) unsigned char longest[LONGEST], middling[MIDDLING], shorter[1024][SHORT_LIMIT];

int main(int argc, char **argv) {
    (void)argv;
    uint64_t id = lanec_thread_index();
    bool odd_lanes_only = argc > 1;
    if (odd_lanes_only && id % 2 == 0)
        return 0;
    // The first round has the empty stream, and lengths on both sides of a packet's.
    exercise_streams(&lanec_client, id, shorter[id], id * 19 % SHORT_LIMIT);
    bool is_last = id == lanec_thread_count() - 1;
    exercise_streams(&lanec_client, id,
                     is_last   ? longest
                     : id == 1 ? middling
                               : shorter[id],
                     is_last   ? LONGEST
                     : id == 1 ? MIDDLING
                               : id % 64);
    return 0;
}
