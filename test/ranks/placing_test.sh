#!/usr/bin/env bash
# Each rank takes the GPU of its rank on its host, and its part of a card that it shares.
# shellcheck source=../tap.sh
source "$(dirname "$0")/../tap.sh"
# shellcheck source=launchers.sh
source "$root/test/ranks/launchers.sh"

export LANEC_SIM_DEVICES=2
run=(lanec-run --backend sim --timeout 300 --stats)

# place FILE...: for each, the device and how many ranks have it.
place() {
    local file
    for file; do echo "$(counter rank.device "$file"):$(counter rank.ranks_on_device "$file")"; done | xargs
}

# placed LAUNCHER RANK SIZE [OPTION...]
placed() {
    as_rank "${@:1:3}" "${run[@]}" "${@:4}" "$image" 2>stats
    place stats
}

# under_mpirun SIZE COMMAND: a line of the shell's, in which "$@" runs the image.
under_mpirun() {
    rm -f stats.* started
    in_batch_script "${mpich_launcher[@]}" -n "$1" -errfile-pattern stats.%r sh -c "$2" sh "${run[@]}" </dev/null
    place stats.*
}

takes_the_cards_in_turn() {
    prints 1:1 placed "$1" 1 2
    per_host=3 prints 0:2 placed "$1" 5 6
}

reads_uneven_hosts() {
    SLURM_STEP_ID=3 SLURM_LOCALID=1 SLURM_NODEID=2 SLURM_STEP_TASKS_PER_NODE='2(x2),6,1' "${run[@]}" "$image" 2>stats
    prints 1:3 place stats
}

# runs_alone VARIABLE...
runs_alone() {
    in_batch_script "$@" "${run[@]}" "$image" 2>stats
    prints "$(counter reserved.heap_bytes alone)" counter reserved.heap_bytes stats
}

shares_memory() {
    prints '0:3 0:3 0:3' under_mpirun 3 "LANEC_SIM_DEVICES=1 \"\$@\" '$image' 3"
    local whole part
    whole=$(counter reserved.heap_bytes alone)
    part=$(counter reserved.heap_bytes stats.0)
    ((part > whole / 5 && part <= whole / 3))
    prints "$part" counter reserved.heap_bytes stats.2
    LANEC_SIM_DEVICES=1 prints 0:3 placed flux 0 3 --heap "$whole"
    prints "$whole" counter reserved.heap_bytes stats
}

# shares_blocks DIVISOR
shares_blocks() {
    "${run[@]}" --blocks resident --threads 1024 "$image" 2>whole
    prints 0:2 placed pals 0 4 --blocks resident --threads 1024
    prints $(($(counter grid.blocks whole) / $1)) counter grid.blocks stats
}

for target in "${targets[@]}"; do
    [[ $target != gfx1100 || ${#targets[@]} == 1 ]] || continue
    image=$scratch/gather.$target list=ROCR_VISIBLE_DEVICES divisor=2
    [[ $target != nvptx64 ]] || list=CUDA_VISIBLE_DEVICES divisor=1
    build_image "$target" "$image" "$root/test/ranks/programs/gather.c"
    "${run[@]}" "$image" 2>alone
    check "$target: mpirun's ranks take the cards in turn, also in a batch script" \
        prints '0:2 1:1 0:2' under_mpirun 3 "\"\$@\" '$image' 3"
    check "$target: ranks that are each shown one card find out who shares it" \
        prints '0:2 0:2 0:1' under_mpirun 3 "$list=\$((PMI_RANK / 2)) \"\$@\" '$image' 3"
    check "$target: so do those with a --device" \
        prints '1:2 1:2 0:1' under_mpirun 3 "\"\$@\" --device \$((PMI_RANK < 2)) '$image' 3"
    check "$target: ranks on one card have equal parts of its memory" shares_memory
    check "$target: and of its blocks, unless they take turns" shares_blocks "$divisor"
done

for launcher in openmpi mpich slurm pals flux; do
    check "the variables of $launcher" takes_the_cards_in_turn "$launcher"
done
check "Slurm's hosts may have different numbers of ranks" reads_uneven_hosts
check "a batch script is no rank" runs_alone
check "nor is salloc's shell" runs_alone SLURM_STEP_{ID=4294967290,NUM_TASKS=4,TASKS_PER_NODE=4}
check "nor is that of srun --pty" runs_alone SLURM_STEP_{ID=0,NUM_TASKS=4,TASKS_PER_NODE=4} SLURM_PTY_PORT=1
check "a rank does not wait for ever for the others' choice" prints 0:2 placed slurm 1 2 --device 0
finish
