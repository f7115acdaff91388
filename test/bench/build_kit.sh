#!/usr/bin/env bash
# build_kit.sh FOLDER: gathers what hardware.sh needs, for each of LANEC_HARDWARE_TARGETS.
kit=$(realpath -m "$1")
source "$(dirname "$0")/../tap.sh"
source "$root/test/bench/math.sh"
programs=$root/test/bench/programs

rm -rf "$kit"
mkdir -p "$kit"
cp "$root/test/bench/samples.sh" "$root"/build/test/bench/{cuda_baseline,read_and_copy,cuda_kernels.ptx} "$kit"
for target in $("$root/test/hardware/targets"); do
    build_image "$target" "$kit/on_gpu.$target" "$programs/on_gpu.c"
    build_image "$target" "$kit/timed_regions.$target" -fopenmp "$programs/timed_regions.c"
    for loop in math_loops quiet_loop printing_loop; do
        build_image "$target" "$kit/$loop.$target" -DLOOP=$loop "$programs/timed_loop.c"
    done
done
gcc -O2 -iquote "$root" -I "$root/build/include" -fopenmp -static "$programs/timed_regions.c" -o "$kit/timed_regions" 2>warnings
if has_nvcc; then
    compile_with_nvcc "$kit/nvcc_math.ptx" "$programs/math_kernels.c"
    compile_with_nvcc "$kit/nvcc_loops.ptx" "$programs/memory_kernels.cu"
fi
