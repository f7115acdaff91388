#!/usr/bin/env bash
# Each instance of an ensemble behaves as a process of its own does.
# shellcheck source=../tap.sh
source "$(dirname "$0")/../tap.sh"
# shellcheck source=native.sh
source "$root/test/ensemble/native.sh"

programs=$root/test/ensemble/programs
export GREETING="hello there"
build_for_comparison process "$programs/process.c"
run_natively process 80 "-x {#}"
build_for_comparison counter "$programs/counter.c"
run_natively counter 40 "{#}"

for target in "${targets[@]}"; do
    build_ensemble "$target" process "$programs/process.c"
    check "$target: more instances than lanes" \
        runs_as_natively "$target" process 80 "--blocks 1 --threads 32" "-x {#}"
    check "$target: spread over warps, under a hostile seed" \
        runs_as_natively "$target" process 80 "--blocks 3 --threads 64 --seed 7" "-x {#}"
    build_ensemble "$target" counter "$programs/counter.c"
    check "$target: record locks keep instances apart" \
        runs_as_natively "$target" counter 40 "--blocks 4 --threads 64 --seed 2" "{#}"
done
finish
