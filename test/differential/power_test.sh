#!/usr/bin/env bash
# With a workaround taken out, the random programs find the fault that it is for.
# shellcheck source=differential.sh
source "$(dirname "$0")/differential.sh"

# finds GPU PASS
finds() {
    local seed status
    for seed in {1..20}; do
        generate "$seed"
        build_levels "$1" "-Wl,--skip-pass=$2,--skip-pass=check-conditions"
        status=0
        run_image 2>errors || status=$?
        if ((status)); then
            grep 'assertion failed: compute_O' errors
            return
        fi
    done
    return 1
}

for gpu in gfx942 gfx1100; do
    check "$gpu: a wrong choice between stack addresses" finds $gpu stack-addresses
done
finish
