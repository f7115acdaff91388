#!/usr/bin/env bash
# What MPI's calls cost, and how its runs end when something is wrong.
# shellcheck source=../tap.sh
source "$(dirname "$0")/../tap.sh"
# shellcheck source=host_mpi.sh
source "$root/test/mpi/host_mpi.sh"
# shellcheck source=../ranks/launchers.sh
source "$root/test/ranks/launchers.sh"

target=${targets[0]}
mapfile -t flags < <(target_flags "$target")
build_image "$target" scenes "$programs/scenes.c"

# ---- Counts ----

# measure FILE RANKS SCENE COUNT: keeps the first rank's counters.
measure() {
    # shellcheck disable=SC2016  # for the inner shell
    launch "$2" sh -c '"$@" 2>"$0.${PMI_RANK:-$OMPI_COMM_WORLD_RANK}"' "$1" \
        lanec-run --backend sim --timeout 300 --stats scenes "${@:3}"
}

# A run that only starts and ends takes at least a trip for each of these.
least_trips=3 # opening the queue, MPI_Init and MPI_Finalize
most_trips=5

# takes_trips MOST SCENE: each time. Its repeats outnumber what the start and the end can hide.
takes_trips() {
    measure stats 2 "$2" 10
    local trips
    trips=$(counter rpc.round_trips stats.0)
    echo "$trips round trips"
    ((trips >= least_trips + 10 && trips <= most_trips + 10 * $1))
}

reads_little() {
    measure stats 2 pass_large
    prints 2 counter transfers.by_engine stats.0
    counter sim.bus_reads stats.0
    (($(counter sim.bus_reads stats.0) <= 2048))
}

check "a small send takes at most 2 round trips" takes_trips 2 send_small
check "so does a small MPI_Allreduce" takes_trips 2 reduce_small
check "12 non-blocking calls and MPI_Waitall take at most 2" takes_trips 2 exchange_on_stack
check "at most 3, if their buffers are large" takes_trips 3 exchange_large
check "or have holes" takes_trips 3 exchange_strided
check "16 MiB each way take at most 2,048 reads of the bus" reads_little
check "a hostile schedule loses nothing" simulate --seed 3 scenes exchange_large 20
check "a message may outgrow the pinned memory" simulate scenes pass_larger
check "transfers go on while the device calls no MPI" prints 3 on_ranks 2 scenes make_progress
[[ -z ${LANEC_TEST_OPEN_MPI:-} ]] ||
    check "a message may have over 2 GiB" simulate --heap 5G scenes pass_over_2_gib

prints_in_turn() {
    # shellcheck disable=SC2016  # for the inner shell
    launch 2 sh -c '"$@" >>shared' sh lanec-run --backend sim --timeout 300 scenes print_in_turn 20
    prints "$(printf '01%.0s' {1..20})" cat shared
}

has_native_output() {
    local ranks
    "${host_cc[@]}" -w "$programs/heat.c" -o heat.native
    build_image "$target" heat -fopenmp "$programs/heat.c" -lmpi
    ./heat.native >wanted
    prints "$(<wanted)" simulate heat
    for ranks in 2 3; do
        on_ranks "$ranks" --stats heat 2>stats | diff wanted -
        prints "$(seq 0 $((ranks - 1)))" sort <(grep -aoP 'rank.device: \K\d+' stats)
    done
}

check "what a rank prints is written before its next message" prints_in_turn
check "heat.c prints its native line with no launcher, and on 2 and 3 GPUs" has_native_output

# ---- Failures ----

# ends_job STATUS PATTERN SCENE: the other rank would wait for ever.
ends_job() {
    local status=0
    on_ranks 2 scenes "$3" >out 2>errors.raw || status=$?
    tr -d "\\0" <errors.raw >errors # Open MPI ends a message with one
    cat out errors
    [[ $status == "$1" && $(<errors) =~ $2 && $(<errors) != *'timed out'* ]]
    grep -x 'last words' out
}

aborts_job() {
    ends_job 7 '' abort_job
    prints kept cat file
}

# says STATUS PATTERN COMMAND...: in one line.
says() {
    fails_with "$1" $'^lanec[^\n]*'"$2"$'[^\n]*$' "${@:3}"
}

# dies_of SIGNAL: an MPI may have caught it.
dies_of() {
    local status=0 process
    rm -f pipe
    mkfifo pipe
    lanec-run --backend sim --timeout 300 scenes announce_and_wait >pipe &
    read -r process <pipe
    kill "-$1" "$process"
    wait $! || status=$?
    prints "$1" kill -l "$status"
}

# refuses_to_link PATTERN FLAG STATEMENT
refuses_to_link() {
    printf '#include <mpi.h>\nint main() { MPI_Init(0, 0); %s }\n' "$3" >refused.cpp
    fails_with 1 "$1" lanec-clang++ "${flags[@]}" "$2" refused.cpp -o refused
}

builds_again() {
    lanec-mpi-setup -o 'my mpi.so' "${host_cc[0]}" -O0
    LANEC_MPI_LIBRARY='my mpi.so' simulate scenes reduce_small
}

costs_others_nothing() {
    echo 'int main(void) {}' >plain.c
    build_image "$target" plain plain.c -lmpi
    LANEC_MPI_LIBRARY=absent.so simulate plain
    prints 0 awk '/mpi/ { count++ } END { print count + 0 }' plain
}

check "a fault in one rank ends the job, with its output kept" ends_job 139 'device fault' fault
check "so does exit" ends_job 3 '' exit_early
check "and MPI_Abort, with the rank's files written" aborts_job
check "and an error, which is named" ends_job 134 'MPI_Send: invalid rank' misuse
[[ -z ${LANEC_TEST_OPEN_MPI:-} ]] || check "and exit(0), after a wait for the others" ends_job 0 '' exit_well
check "ranks that all leave out MPI_Finalize end well" prints $'rank\nrank' on_ranks 2 scenes forget_to_finalize
check "a call before MPI_Init is named" says 134 'MPI_Barrier: called before MPI_Init' simulate scenes too-early
check "a grid of threads that all start MPI is refused" says 134 'run one thread' simulate --threads 4 scenes none
check "with no library, a line says what to do" \
    says 125 'no ./absent.so; install an MPI, and run lanec-mpi-setup' \
    env LANEC_MPI_LIBRARY=absent.so lanec-run --backend sim scenes none
check "so it does for one that cannot be loaded" says 125 'run lanec-mpi-setup again' \
    env LANEC_MPI_LIBRARY=scenes lanec-run --backend sim scenes none
check "and for another MPI's launcher" says 125 'sees only one.*own launcher' \
    as_rank pals 1 2 lanec-run --backend sim --timeout 300 scenes none
if [[ ${LANEC_TEST_OPEN_MPI:-} ]]; then
    check "MPICH's launcher is refused for Open MPI" fails_with 125 'Open MPI.* sees only one' \
        "${mpich_launcher[@]}" -n 2 lanec-run --backend sim --timeout 300 scenes none
    LANEC_MPI_LIBRARY='' check "and Open MPI's for MPICH" \
        fails_with 125 'MPICH.* sees only one' on_ranks 2 scenes none
fi
check "--no-host-access refuses MPI" says 125 'does not allow' simulate --no-host-access scenes none
check "SIGHUP ends a rank that waits" dies_of HUP
check "so does its time limit" says 124 'timed out' lanec-run --backend sim --timeout 1 scenes announce_and_wait
check "a handler runs during a wait" fails_with 4 '^$' simulate scenes catch_alarm
check "the host survives commands that libc would never make" simulate scenes talk_nonsense 1500
check "one that is no command ends the run" says 139 'wrote over the queue' simulate scenes scribble
check "an absent function fails the link by name" \
    refuses_to_link "undefined symbol 'MPI_Win_fence'" -lmpi 'MPI_Win_fence(0, MPI_WIN_NULL);'
check "an ensemble cannot use MPI" refuses_to_link "'main' uses MPI_Init.*cannot be a rank" -Wl,--mode=ensemble ''
check "lanec-mpi-setup builds the library again" builds_again
check "a program that does not use MPI has none of it" costs_others_nothing
finish
