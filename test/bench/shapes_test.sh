#!/usr/bin/env bash
# What usual shapes of CPU code cost on the simulator, less a run that does none, beside targets.
# shellcheck source=../tap.sh
source "$(dirname "$0")/../tap.sh"
programs=$root/test/bench/programs count=$((1 << 18))
path=sim.critical_path sectors=sim.memory_sectors instructions=sim.warp_instructions

# run_again WORK: leaves its counters in a file, if it prints what it does on the host. A host that
# is slow to answer changes the path, either way, so a miss is measured afresh.
run_again() {
    [[ -e expected.$1 ]] || OMP_NUM_THREADS=1 ./native "$count" "$1" >"expected.$1"
    simulate --stats "$target" "$count" "$1" >output 2>"$target.$1"
    diff "expected.$1" output >&2
}

run_once() {
    [[ -e $target.$1 ]] || run_again "$1"
}

# cost WORK COUNTER
cost() {
    run_once none
    run_once "$1"
    echo $(($(counter "$2" "$target.$1") - $(counter "$2" "$target.none")))
}

# at_most WORK COUNTER LIMIT [OTHER]: the limit is a count, or a fraction of the other work's.
at_most() {
    local spent limit=$3 work
    for _ in {1..5}; do
        spent=$(cost "$1" "$2")
        [[ -z ${4:-} ]] || limit=$(($(cost "$4" "$2") * $3))
        ((spent > limit)) || break
        for work in none "$1" "${@:4}"; do run_again "$work"; done
    done
    echo "$spent, of $limit" | tee measured
    ((spent <= limit))
}

# target_is WORK COUNTER LIMIT [OTHER]
target_is() {
    : >measured
    check "$target: $1: $2 is at most $3${4:+ of $4}" at_most "$@"
    sed 's/^/# /' measured
}

chain_stays_long() {
    (($(cost chain "$path") >= 3 * count))
}

serial_code_sets_no_registers() {
    local registers
    clang --target=nvptx64 -march=sm_90 -Xcuda-ptxas -v -O2 -fopenmp "$programs/hungry_set_up.c" 2>report >&2
    registers=$(sed -n 's/.*nvlink.*used \([0-9]*\) registers.*/\1/p' report | sort -n | tail -n 1)
    echo "$registers registers"
    ((registers > 0 && registers <= 40))
}

gcc -O2 -fopenmp -iquote "$root" -I "$root/build/include" "$programs/shapes.c" -o native
for target in "${targets[@]}"; do
    [[ $target != gfx1100 ]] || continue
    build_image "$target" "$target" -fopenmp "$programs/shapes.c"
    check "$target: a chain of steps is no shorter than it can be" chain_stays_long
    for counter in "$path" "$sectors"; do
        for work in static dynamic chunks guided loop taskloop distribute serial_loop; do
            target_is "$work" "$counter" 3/2 triad
        done
        target_is stencil "$counter" 3/2 stencil_collapsed
        target_is product "$counter" 3/2 product_collapsed
    done
    target_is rows "$path" 6000
    target_is one_region "$instructions" 2 many_regions
    target_is counter sim.atomics $((count / 16))
    target_is reduced_bins "$instructions" 5 atomic_bins
    target_is merged_bins "$instructions" 2000000
    target_is tasks "$path" 1/30 no_tasks
    target_is qsort "$path" 1000000
    target_is strlen "$path" 20000
    target_is modulo_128 "$path" 400000
    target_is clocks rpc.round_trips 10
done
skip_all_without_cuda "serial code sets no registers"
check "serial code sets no registers" serial_code_sets_no_registers
finish
