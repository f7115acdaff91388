#!/usr/bin/env bash
# build_kit.sh FOLDER: gathers what hardware.sh needs, for each of LANEC_HARDWARE_TARGETS.
kit=$(realpath -m "$1")
source "$(dirname "$0")/../tap.sh"

rm -rf "$kit"
mkdir -p "$kit"
cp "$root/test/bench/samples.sh" "$root"/build/test/bench/{cuda_baseline,read_and_copy,cuda_kernels.ptx} "$kit"
gpus=${LANEC_HARDWARE_TARGETS:-${targets[*]}}
for target in ${gpus//,/ }; do
    build_image "$target" "$kit/on_gpu.$target" "$root/test/bench/programs/on_gpu.c"
done
