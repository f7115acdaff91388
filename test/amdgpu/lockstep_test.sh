#!/usr/bin/env bash
# The simulator tells the vendors apart: NVIDIA's lanes run independently, AMD's in lockstep.
# shellcheck source=amd_tap.sh
source "$(dirname "$0")/amd_tap.sh"

for target in "${targets[@]}"; do
    build_image "$target" image "$programs/spin_lock.c"
    check "$target: a spin lock between warps finishes" simulate --blocks 8 image
    for seed in 0 1; do
        if [[ $target == nvptx64 ]]; then
            check "$target: a spin lock within a warp finishes, seed $seed" \
                simulate --threads 8 --seed "$seed" image
        else
            check "$target: a spin lock within a wave is a deadlock, seed $seed" \
                fails_with 139 'deadlock.*in take_lock' simulate --threads 8 --seed "$seed" image
        fi
    done
done
finish
