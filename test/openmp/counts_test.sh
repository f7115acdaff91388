#!/usr/bin/env bash
# What OpenMP's loops cost on the simulator, beside the same loops written for the grid.
# shellcheck source=../tap.sh
. "$(dirname "$0")/../tap.sh"

# measure IMAGE WORK ROUNDS OPTIONS...: the counters of that many rounds, into IMAGE.cost.
measure() {
    simulate --stats "${@:4}" "$1" "$2" 0 2>idle
    simulate --stats "${@:4}" "$1" "$2" "$3" 2>busy
    awk 'NR == FNR { idle[$1] = $2; next } { print $1, $2 - idle[$1] }' idle busy >"$1.cost"
}

# For four rounds. Were the grid to slow down too, the ratio would not show it.
declare -A most_instructions=(
    [nvptx64,triad]=1800000 [nvptx64,stencil]=2400000 [nvptx64,product]=1200000
    [gfx942,triad]=1300000 [gfx942,stencil]=1920000 [gfx942,product]=920000
    [gfx1100,triad]=3550000 [gfx1100,stencil]=5550000 [gfx1100,product]=2300000
)

is_near_the_grid() {
    local name ours theirs
    measure openmp "$1" 4 --blocks 32
    measure by_hand "$1" 4 --blocks 32 --threads 256
    for name in sim.warp_instructions sim.memory_sectors; do
        ours=$(counter "$name" openmp.cost)
        theirs=$(counter "$name" by_hand.cost)
        echo "$1: $name is $((100 * ours / theirs))% of the grid's" >>measured
        ((5 * ours <= 7 * theirs))
    done
    ours=$(counter sim.warp_instructions openmp.cost)
    echo "$1: $ours warp instructions" >>measured
    ((ours <= most_instructions[$target,$1]))
}

# at_most COUNTER LIMIT WORK ROUNDS OPTIONS...
at_most() {
    measure openmp "${@:3}"
    echo "$3: $1 is $(counter "$1" openmp.cost)" >>measured
    (($(counter "$1" openmp.cost) <= $2))
}

# The stand-ins hold fewer threads.
declare -A cards=([nvptx64]=t4 [gfx942]=mi300x [gfx1100]=rx7900xtx)

for target in "${targets[@]}"; do
    build_image "$target" openmp -fopenmp "$root/test/openmp/programs/loops.c"
    build_image "$target" by_hand -w "$root/test/openmp/programs/loops.c"
    : >measured
    for loop in triad stencil product; do
        check "$target: a $loop gives its serial result" simulate --blocks 32 openmp $loop 1 checked
        check "$target: a $loop takes at most 1.4 times the instructions and sectors" is_near_the_grid $loop
    done
    # Over four rounds, as the first also depends on where the workers are in their start.
    LANEC_SIM_CARD=${cards[$target]} check "$target: a sum over 8,192 threads takes under three atomics for each warp" \
        at_most sim.atomics $((4 * 768)) add 4 --blocks 33
    check "$target: 1,000 regions make no round trip" at_most rpc.round_trips 0 few 1000 --blocks 4
    check "$target: a short loop takes at most 30,000 instructions" at_most sim.warp_instructions 3000000 few 100
    sed 's/^/# /' measured
done
finish
