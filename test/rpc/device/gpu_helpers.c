// The grid, block and lane helpers of <lanec/gpu.h> agree with each other.
// run: --blocks-x 2 --blocks-y 3 --blocks-z 2 --threads-x 5 --threads-y 7 --threads-z 2
// run: --blocks 12 --threads 70
// opt: -O0 -O2
#include <assert.h>
#include <lanec/gpu.h>

enum { BLOCKS = 12, BLOCK_SIZE = 70 };

static uint32_t visits[BLOCKS * BLOCK_SIZE];
static LANEC_SHARED uint32_t block_values[BLOCK_SIZE];

static void check_lanes(void) {
    lanec_lanes all = lanec_active_lanes();
    uint32_t lane = lanec_lane_index();
    assert(lane == lanec_index_in_block() % lanec_lane_count());
    lanec_lanes thirds = lanec_ballot(all, lane % 3 == 1);
    assert((thirds >> lane & 1) == (lane % 3 == 1));
    if (lane % 3 != 1)
        return;
    uint64_t total, big = (uint64_t)1 << 40, before = lanec_prefix_sum(thirds, big + 3, &total);
    assert(before == lanec_lane_rank(thirds) * (big + 3));
    assert(total == lanec_count_lanes(thirds) * (big + 3));
    assert(lanec_broadcast64(thirds, big + lane) == big + lanec_first_lane(thirds));
    assert(lanec_is_first_lane(thirds) == (lanec_lane_rank(thirds) == 0));
}

int main(void) {
    assert(lanec_block_count() == BLOCKS && lanec_block_size() == BLOCK_SIZE);
    assert(lanec_thread_count() == BLOCKS * BLOCK_SIZE);
    lanec_fetch_add32(&visits[lanec_thread_index()], 1);

    uint32_t self = lanec_index_in_block(), other = BLOCK_SIZE - 1 - self;
    block_values[self] = (uint32_t)lanec_thread_index();
    lanec_sync_block();
    assert(block_values[other] == lanec_block_index() * BLOCK_SIZE + other);

    uint64_t start = lanec_nanoseconds();
    check_lanes();
    assert(lanec_nanoseconds() >= start);
    return 0;
}

__attribute__((destructor)) static void each_index_was_used_once(void) {
    for (int i = 0; i < BLOCKS * BLOCK_SIZE; i++)
        assert(visits[i] == 1);
}
