// Barriers and reductions go over the team's tree of warps, by stores alone.
#ifndef LIBC_OPENMP_MEETING_H
#define LIBC_OPENMP_MEETING_H

#include "libc/internal/exit.h"
#include "libc/internal/lanes.h"
#include "libc/openmp/state.h"

enum { MEETING_WORDS = 6 };

// One for each warp.
extern struct meeting {
    uint64_t arrived; // the step that it and all below it have come to
    uint64_t passed;  // the step that its parent has let it leave
    union {
        uint64_t words[MEETING_WORDS]; // its part of a reduction
        uint64_t *room;                // or where that is
    };
} __lanec_omp_meetings[LANEC_MOST_WORKER_WARPS];

// The members in this warp, which is not thread 0's. They are neighbours.
struct crew {
    lanec_lanes lanes;
    uint32_t rank, count;
    uint32_t warp, first_child, end_of_children;
};

__attribute__((always_inline)) static inline struct crew meet_crew(void) {
    uint32_t width = lanec_lane_count(), number = region_now.number;
    struct crew crew = {.lanes = 1, .count = 1, .warp = number};
    if (!__lanec_team.is_sparse) {
        uint32_t start = number / width * width, first = start ? start : 1;
        crew.count = __builtin_elementwise_min(start + width, team_size()) - first;
        crew.lanes = ~(lanec_lanes)0 >> (64 - crew.count) << (first - start);
        crew.rank = number - first;
        crew.warp = number / width + 1;
    }
    crew.first_child = first_child(crew.warp);
    crew.end_of_children =
        __builtin_elementwise_min(crew.first_child + width, __lanec_team.warps + 1);
    // The link step gives such a region a wave for each thread, wherever it can see the need.
    if (LANES_IN_LOCKSTEP && lanec_active_lanes() != crew.lanes)
        __lanec_fatal("the lanes of one wave came to an OpenMP barrier apart; all threads must "
                      "meet the same barriers, in the same order");
    lanec_sync_lanes(crew.lanes);
    return crew;
}

#endif
