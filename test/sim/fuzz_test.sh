#!/usr/bin/env bash
# Usage: fuzz_test.sh [ROUNDS]. Loads that many mutations of each sample under the sanitizers.
# shellcheck source=../tap.sh
source "$(dirname "$0")/../tap.sh"

make_samples() {
    build_image nvptx64 "$scratch/compiled.ptx" -g -O0 -nostdlib "$root/test/sim/programs/kernel.c" &&
        cd "$root" && SIM_TEST_KEEP_PTX=$scratch build/test/sim/simulator_test instructions warps
}

skip_all_without_cuda "mutated PTX loads or is refused"
check "there are samples" make_samples
mapfile -t samples < <(cksum ./*.ptx | sort -u -k1,1 | cut -d' ' -f3)
check "mutated PTX loads or is refused" "$root/build/test/sim/fuzz" "${1:-100}" "${samples[@]}"
finish
