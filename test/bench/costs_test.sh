#!/bin/bash
# Each kind of work in costs.txt stays within its count of instructions. Arguments pick rows.
source "$(dirname "$0")/../tap.sh"
source "$root/test/bench/costs.sh"

# is_within TARGET WORK THREADS CALLS LIMIT FIRST_COSTS...
is_within() {
    local cost first
    cost=$(cost_of "${@:1:4}") && first=$(first_cost "$1" "${@:6}") || return
    echo "$cost instructions a call, which is $((100 * cost / first))% of $first" | tee measured
    ((cost > 0 && 100 * cost / first <= $5))
}

for target in "${targets[@]}"; do
    check "$target: the work builds" build_costs "$target"
    while read -ra row; do
        [[ $# == 0 || " $* " == *" ${row[0]} "* ]] || continue
        : >measured
        check "$target: ${row[0]} takes at most ${row[3]}% of the first release's instructions" \
            is_within "$target" "${row[@]}"
        sed 's/^/# /' measured
    done < <(cost_rows)
done
finish
