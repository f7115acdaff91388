#!/usr/bin/env bash
# The counters of --stats go up by what a piece of work costs.
# shellcheck source=../tap.sh
source "$(dirname "$0")/../tap.sh"

# costs WORK COUNTER=AMOUNT...: in a warp of 32 threads. The division rounds off the polls for
# the host's answers, whose number varies.
costs() {
    local expected name extra
    simulate --threads 32 --stats image "$1" 0 2>idle && simulate --threads 32 --stats image "$1" 9 2>busy || return
    for expected in "${@:2}"; do
        name=${expected%=*}
        extra=$(($(counter "sim.$name" busy) - $(counter "sim.$name" idle)))
        prints "$expected" echo "$name=$(((extra + 4500) / 9000))" || return
    done
}

for target in "${targets[@]}"; do
    build_image "$target" image "$root/test/sim/programs/counted.c" || exit
    check "$target: a release store is a fence" costs release system_fences=1 bus_writes=32
    check "$target: an acquire load is not" costs acquire system_fences=0 bus_writes=0
    check "$target: a fence in both directions is one" costs fence system_fences=1
    check "$target: a fence within the device is none" costs gpu system_fences=0 bus_writes=0
    check "$target: neighbouring words share sectors" costs neighbours memory_sectors=4
    check "$target: words that lie apart do not" costs strided memory_sectors=32
    check "$target: the same word of each stack lies together" costs local stack_sectors=4 memory_sectors=0
    check "$target: different words do not" costs uneven stack_sectors=32
    check "$target: a conversion and a sum of doubles" costs double fp64_operations=2
    check "$target: floats are not FP64" costs other fp64_operations=0
done
finish
