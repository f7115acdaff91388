#!/usr/bin/env bash
# Copies beside a running kernel work between system fences, and under a seed a missing one shows.
# shellcheck source=amd_tap.sh
source "$(dirname "$0")/amd_tap.sh"

# gives SEED KERNEL OUTCOME
gives() {
    LANEC_SIM_SEED=$1 prints "$3" timeout 300 "$root/build/test/amdgpu/copies" image "$2.kd"
}

for gpu in "${gpus[@]}"; do
    export LANEC_SIM_AMD_GPU=$gpu
    build_image "$gpu" image -nostdlib "$programs/copied.c"
    check "$gpu: with no seed" gives 0 system_system right
    check "$gpu: with both fences" gives 1 system_system right
    check "$gpu: a missing release shows" gives 1 none_system "the host missed"
    check "$gpu: a missing acquire shows" gives 1 system_none "the GPU missed"
    # On gfx1100 the two scopes have the same instructions.
    [[ $gpu == gfx942 ]] || continue
    check "$gpu: a narrow release shows" gives 1 device_system "the host missed"
    check "$gpu: a narrow acquire shows" gives 1 system_device "the GPU missed"
done
finish
