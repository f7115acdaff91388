#!/usr/bin/env bash
# usage: threads_test.sh [FIRST_SEED LAST_SEED]
# Random programs give every thread the host's result, at -O1, -O2, -O3 and -Os.
# shellcheck source=differential.sh
source "$(dirname "$0")/differential.sh"

for ((seed = ${1:-1}; seed <= ${2:-8}; seed++)); do
    generate "$seed"
    for target in "${targets[@]}"; do
        check "seed $seed $target" agrees "$target"
    done
done
finish
