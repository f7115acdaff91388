#!/usr/bin/env bash
# What the compiler makes of C's operations gives the host's results, bit for bit.
# shellcheck source=amd_tap.sh
source "$(dirname "$0")/amd_tap.sh"

flags=(-ffp-contract=off "$programs/operations.c")
build_native -idirafter "$root/include" "${flags[@]}" -lm -o native
expected=$(./native)

agrees() {
    local gpu=$1 level=$2
    build_image "$gpu" image "$level" "${flags[@]}" && prints "$expected" simulate --threads 48 image
}

for gpu in "${gpus[@]}"; do
    check "$gpu -O0" agrees "$gpu" -O0
    check "$gpu -O2" agrees "$gpu" -O2
    check "$gpu -O2, under ASan and UBSan" prints "$expected" sanitized asan --threads 48 image
done
finish
