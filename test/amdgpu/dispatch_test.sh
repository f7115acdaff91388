#!/usr/bin/env bash
# Waves are set up from the descriptor and the packet, so a mistake in either does not go unseen.
# shellcheck source=amd_tap.sh
source "$(dirname "$0")/amd_tap.sh"

tools=$root/build/test/amdgpu

# mistake NAME STATUS PATTERN
mistake() {
    check "$gpu: $1" fails_with "$2" "$3" timeout 300 "$tools/dispatch" image "$1"
}

for gpu in "${gpus[@]}"; do
    export LANEC_SIM_AMD_GPU=$gpu
    build_image "$gpu" image -nostdlib "$programs/survey.c"
    check "$gpu: a right dispatch works" "$tools/dispatch" image none
    check "$gpu: and under a seed" env LANEC_SIM_SEED=1 "$tools/dispatch" image none
    check "$gpu: the runtime, under ASan and UBSan" timeout 300 "$tools/runtime-asan" image
    check "$gpu: the runtime, under TSan" timeout 300 "$tools/runtime-tsan" image

    mistake entry 139 'does not lead to.*INVALID_ISA'
    mistake vector-registers 139 'register beyond.*ILLEGAL_INSTRUCTION'
    [[ $gpu == gfx1100 ]] || mistake scalar-registers 139 'register beyond'
    mistake no-scratch 139 'stack overflow: a thread has 0 bytes'
    mistake user-register-count 139 'memory fault'
    mistake no-block-index 139 'memory fault'
    mistake no-thread-index 1 ''
    mistake no-argument-pointer 139 'in survey.*memory fault'

    mistake packed-arguments 139 'in survey.*memory fault'
    mistake no-implicit-arguments 1 ''
    mistake misaligned-arguments 139 'not aligned'
    mistake unreachable-arguments 139 'not in memory it may read'
    mistake unreachable-results 139 'store of 4 bytes.*in survey'

    mistake fixed-stack 139 'stack overflow.*in count_down'
    mistake huge-stack 139 'stack holds at most.*OUT_OF_RESOURCES'
    mistake small-lds 139 'shared address 0xfc: the block has 252 bytes'
    mistake huge-block 139 'at most 1024 threads'
    mistake dimensions 139 'more dimensions'
    mistake grid-in-blocks 1 ''

    other=gfx942
    [[ $gpu == gfx1100 ]] || other=gfx1100
    LANEC_SIM_AMD_GPU=$other mistake 'an image for another GPU' 125 "-mcpu=$other"
    LANEC_SIM_AMD_GPU=gfx90a mistake 'a GPU that is not simulated' 125 'gfx90a, but only'
    truncate --size 2000 image
    mistake 'a truncated image' 125 'cannot load the code object.*INVALID_CODE_OBJECT'
done
finish
