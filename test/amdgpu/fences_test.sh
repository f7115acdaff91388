#!/usr/bin/env bash
# Under seeds, right fences always work, and a missing or too narrow one shows.
# shellcheck source=amd_tap.sh
source "$(dirname "$0")/amd_tap.sh"

# status_over_seeds BLOCKS THREADS RELEASE ACQUIRE: the first status that is not 0.
status_over_seeds() {
    for seed in {1..10}; do
        simulate --seed "$seed" --blocks "$1" --threads "$2" image "$3" "$4" || return
    done
}

shows() {
    fails_with 1 '' status_over_seeds "$@"
}

for gpu in "${gpus[@]}"; do
    build_image "$gpu" image "$programs/message.c"
    check "$gpu: device fences order two blocks" status_over_seeds 2 1 device device
    check "$gpu: block fences order two waves" status_over_seeds 1 128 block block
    check "$gpu: a missing release shows" shows 2 1 none device
    check "$gpu: a missing acquire shows" shows 2 1 device none
    check "$gpu: a narrow acquire shows" shows 2 1 device block
    # What follows is where the two GPUs' instructions tell the cases apart.
    if [[ $gpu == gfx942 ]]; then
        check "$gpu: a narrow release shows" shows 2 1 block device
    else
        check "$gpu: a missing block fence shows" shows 1 128 block none
    fi
    check "$gpu: clean under ThreadSanitizer" sanitized tsan --seed 1 --blocks 2 image device device
done
finish
