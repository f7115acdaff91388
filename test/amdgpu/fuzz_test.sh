#!/usr/bin/env bash
# usage: fuzz_test.sh [ROUNDS]
# shellcheck source=amd_tap.sh
source "$(dirname "$0")/amd_tap.sh"

for gpu in "${gpus[@]}"; do
    build_image "$gpu" image -nostdlib "$programs/survey.c"
    check "$gpu: damaged code objects do no harm" "$root/build/test/amdgpu/fuzz" image "${1:-1500}"
done
finish
