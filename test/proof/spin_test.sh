#!/usr/bin/env bash
# Spin explores every interleaving of each model. It must also find each fault that a model can have
# switched on, which shows that the checks can fail.
# shellcheck source=../tap.sh
source "$(dirname "$0")/../tap.sh"

# explore MODEL [-DFAULT]: prints Spin's report.
explore() {
    local model=$root/test/proof/$1.pml liveness=()
    shift
    if grep -q '^ltl' "$model"; then liveness=(-a -f); fi
    spin -P"$llvm/clang -E -x c" "$@" -a "$model"
    "$llvm/clang" -O0 -w -DNFAIR=3 -DNOREDUCE pan.c -o pan
    ./pan -m100000 "${liveness[@]}"
}

holds() {
    explore "$1" >report
    head -n 20 report
    grep -q 'errors: 0$' report && ! grep -Eq 'Search not completed|too small' report
}

finds() {
    explore "$1" "-D$2" >report
    head -n 20 report
    grep -Eq 'pan:1: (assertion violated|invalid end state|acceptance cycle)' report
}

for model in port locks ring pending writer team condition; do
    check "$model: safe and live" holds $model
    faults=$(grep -o 'FAULT_[A-Z_]*' "$root/test/proof/$model.pml" | sort -u)
    for fault in $faults; do
        check "$model: finds $fault" finds $model "$fault"
    done
done
finish
