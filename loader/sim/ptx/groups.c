// Keeping a warp's groups in order of progress, and joining those that meet.
#include "loader/sim/ptx/warp.h"

struct comparison {
    int order;            // negative if the first group is behind the second
    uint64_t meeting_key; // the second's place in the outermost frame where they differ
};

static struct comparison at(int order, const struct ptx_group *second) {
    return (struct comparison){order, ptx_frame_key(second->frame) + second->rank};
}

// Places compare like words, a letter for each call and one for the operation.
static struct comparison compare(const struct ptx_warp *warp, struct ptx_group first,
                                 struct ptx_group second) {
    int order = (first.depth > second.depth) - (first.depth < second.depth);
    while (first.depth > second.depth)
        first = ptx_caller(warp, &first);
    while (second.depth > first.depth)
        second = ptx_caller(warp, &second);
    struct comparison result = at(order, &second);
    for (;;) {
        if (first.rank != second.rank)
            result = at(first.rank < second.rank ? -1 : 1, &second);
        if (!first.depth)
            return result;
        first = ptx_caller(warp, &first);
        second = ptx_caller(warp, &second);
    }
}

void ptx_make_ready(struct ptx_warp *warp, struct ptx_group group) {
    struct ptx_group *groups = warp->ready.groups;
    unsigned place = warp->ready.count;
    for (; place; place--) {
        int order = compare(warp, group, groups[place - 1]).order;
        if (order < 0)
            break;
        if (!order) {
            groups[place - 1].lanes |= group.lanes;
            return;
        }
    }
    for (unsigned i = warp->ready.count++; i > place; i--)
        groups[i] = groups[i - 1];
    groups[place] = group;
}

void ptx_run_group(struct ptx_warp *warp, unsigned index, bool may_meet) {
    struct ptx_group *groups = warp->ready.groups, group = groups[index];
    warp->meeting_key =
        index && may_meet ? compare(warp, group, groups[index - 1]).meeting_key : UINT64_MAX;
    for (warp->ready.count--; index < warp->ready.count; index++)
        groups[index] = groups[index + 1];

    bool is_alone = !(group.lanes & (group.lanes - 1));
    warp->running = group;
    warp->sleeping_lanes &= ~group.lanes;
    warp->lane_mode = is_alone ? PTX_ONE_LANE : PTX_MANY_LANES;
    warp->only_lane = is_alone ? ptx_first_lane(group.lanes) : 0;
    warp->frame_key = ptx_frame_key(group.frame);
    warp->entered = group.op->ordinal;
    group.op->code.for_lanes[warp->lane_mode](group.op,
                                              ptx_registers(warp, &group, warp->only_lane), warp);
    if (warp->running.lanes)
        ptx_make_ready(warp, warp->running);
    warp->running.lanes = 0;
}

static const struct ptx_group *find_in(const struct ptx_groups *list, unsigned lane) {
    for (unsigned i = 0; i < list->count; i++)
        if (list->groups[i].lanes >> lane & 1)
            return &list->groups[i];
    return NULL;
}

const struct ptx_group *ptx_group_of(const struct ptx_warp *warp, unsigned lane) {
    if (warp->running.lanes >> lane & 1)
        return &warp->running;
    const struct ptx_group *group = find_in(&warp->ready, lane);
    return group ? group : find_in(&warp->blocked, lane);
}
