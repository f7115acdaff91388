#!/usr/bin/env bash
# What an ensemble costs on the simulator.
# shellcheck source=../tap.sh
source "$(dirname "$0")/../tap.sh"

programs=$root/test/ensemble/programs
steps=100

cat >prints.c <<'END'
#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv) {
    char *volatile block = malloc(2000);
    *block = (char)(*argv[argc - 1] - '0');
    putchar('0' + *block);
}
END

# is_within PERCENT COUNTER FILE OTHER_FILE
is_within() {
    local ours theirs
    ours=$(counter "$2" "$3")
    theirs=$(counter "$2" "$4")
    echo "$target: $2: $ours against $theirs"
    ((100 * ours <= $1 * theirs))
}

# An instance's arrays lie on the private stack, and those of the grid in global memory.
add_up_sectors() {
    echo "all_sectors: $(($(counter sim.memory_sectors "$1") + $(counter sim.stack_sectors "$1")))" >"$1.sum"
}

takes_few_trips() {
    local trips
    simulate --stats --instances 100000 prints '{#}' 2>stats >digits
    cmp digits <(seq 100000 | cut -c1 | tr -d '\n')
    trips=$(counter rpc.round_trips stats)
    echo "$target: $trips round trips"
    ((trips <= 2000))
}

for target in "${targets[@]}"; do
    build_image "$target" walk -Wl,--mode=ensemble "$programs/walk.c"
    build_image "$target" by_hand "$programs/walk_by_hand.c"
    build_image "$target" prints -Wl,--mode=ensemble prints.c
    simulate --stats --blocks 32 --threads 256 by_hand "$steps" 2>by_hand.stats | sort -n >expected
    simulate --stats --blocks 32 --threads 256 --instances 8192 walk '{#}' "$steps" 2>all.stats >walked
    simulate --stats --blocks 32 --threads 256 --instances 1 walk '{#}' "$steps" 2>one.stats >/dev/null
    check "$target: 8,192 walks are those of a grid" cmp expected walked
    check "$target: in 1.25 times its instructions" is_within 125 sim.warp_instructions all.stats by_hand.stats
    add_up_sectors all.stats
    add_up_sectors by_hand.stats
    check "$target: and 1.5 times its sectors" is_within 150 all_sectors {all,by_hand}.stats.sum
    check "$target: their critical path is twice one's at most" is_within 200 sim.critical_path all.stats one.stats
    check "$target: 100,000 that allocate and print take 2,000 round trips" takes_few_trips
done
finish
