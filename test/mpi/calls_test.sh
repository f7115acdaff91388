#!/usr/bin/env bash
# Every function of <mpi.h> does on the device what it does natively.
# shellcheck source=../tap.sh
source "$(dirname "$0")/../tap.sh"
# shellcheck source=host_mpi.sh
source "$root/test/mpi/host_mpi.sh"
export LC_ALL=C

few_workers=(--blocks 2 --threads 256) # idle ones cost the simulator time

"${host_cc[@]}" -w -fopenmp -Wl,-z,lazy "$programs"/calls/*.c -lm -o native
build_native -D_GNU_SOURCE -shared -fPIC "$root/test/mpi/host/yield.c" -o yield.so
native=(env LD_PRELOAD="$scratch/yield.so" LD_DEBUG=bindings LD_DEBUG_OUTPUT=bindings ./native)
launch 1 "${native[@]}" native1
launch 4 "${native[@]}" native4

# The dynamic linker binds a function when it is first called, and the device's run is the same.
# An MPI may have a macro in place of a function, or have dropped one of MPI 1.
all_were_called() {
    sed -nE 's/^[a-zA-Z_]+ (MPI_\w+)\(.*/\1/p' "$root/include/mpi.h" |
        grep -vE '_(function|fn)$' | sort >declared
    {
        sed -nE "s/.*binding file \.\/native .* symbol \`(MPI_\w+)'.*/\1/p" bindings.*
        grep -ohE 'MPI_Aint_(add|diff)\b' "$programs"/calls/*.c
        [[ -z ${LANEC_TEST_OPEN_MPI:-} ]] || echo MPI_Type_extent
    } | sort -u >called
    (($(wc -l <declared) > 190))
    prints '' paste -sd ' ' <(comm -23 declared called)
}

# is_as_native RANKS OPTION...
is_as_native() {
    local rank
    on_ranks "$1" "${few_workers[@]}" "${@:2}" "calls.$target" device
    for ((rank = 0; rank < $1; rank++)); do
        diff "native$1.$rank" "device.$rank"
        prints 'phase: 1 1' tail -n 1 "device.$rank"
        rm "device.$rank"
    done
}

aborts() {
    fails_with 5 '' "$1" 1 "${@:2}" abort
    fails_with 5 '' "$1" 4 "${@:2}" abort
}

check "natively, MPI_Abort gives the job its status" aborts launch "${native[@]}"
check "the program calls every function that <mpi.h> declares" all_were_called
for target in "${targets[@]}"; do
    [[ $target != gfx1100 || ${#targets[@]} == 1 ]] || continue
    mapfile -t flags < <(target_flags "$target")
    lanec-clang "${flags[@]}" -O1 -fopenmp "$programs"/calls/*.c -lmpi -o "calls.$target"
    check "$target: one rank sees what it sees natively" is_as_native 1
    check "$target: so do four" is_as_native 4
    check "$target: MPI_Abort gives the job its status" aborts on_ranks "${few_workers[@]}" "calls.$target"
    [[ $target == "${targets[0]}" ]] || continue
    check "$target: so does one with no copy engine, under a hostile schedule" \
        is_as_native 1 --no-copy-engine --seed 7
    check "$target: waiting threads hold no port, and no thread of the host's" \
        prints 'crowd: 1128 1' simulate --ports 1 --blocks 4 --threads 1024 "calls.$target" crowd
done
finish
