#!/usr/bin/env bash
# Shared mappings agree with the rest of the world and survive every ending, with the copy engine and
# without. Threads share them, and exit does not wait for one that holds a FILE.
# shellcheck source=test/tap.sh
source "$(dirname "$0")/../tap.sh"
programs=$root/test/stdio/programs

# agrees COMMAND...
agrees() {
    local name
    rm -f link
    for name in agrees_with_{calls,mappings} outlives_its_twin agrees_when_large meets_a_process keeps_locks; do
        "$@" "$name"
    done
    prints XYd "$@" agrees_with_commands
}

# survives_endings OPTIONS...
survives_endings() {
    local ending
    for ending in _exit:0 quick_exit:0 assert:134 raise:143 overflow:134; do
        fails_with "${ending#*:}" '^$|assertion|stack overflow' simulate "$@" mappings "ends_by_${ending%:*}"
        prints new cat file
    done
}

# is_ended_from_outside SIGNAL STATUS OPTIONS...: the loader's own timer sends RTMIN.
is_ended_from_outside() {
    local status=0
    rm -f said file
    mkfifo said
    lanec-run --backend sim --timeout 300 "${@:3}" mappings never_ends >said &
    read -r _ <said
    kill "-$1" $!
    wait $! || status=$?
    ((status == $2))
    prints new cat file
}

survives_a_closed_pipe() {
    fails_with 141 '^$' env --default-signal=PIPE lanec-run --backend sim mappings ends_by_closed_pipe
    prints new cat file
}

is_honest_at_a_fault() {
    local status=0
    simulate mappings faults 2>errors || status=$?
    ((status == 139))
    grep 'file: the latest stores are lost' errors || prints new cat file
}

reports_a_collision() {
    rm -f stop
    trap 'touch stop' EXIT
    fails_with 135 'mapping of .*/file: another process changed the same bytes' simulate mappings collides
}

# threads_work OPTIONS...
threads_work() {
    simulate --blocks 1 "$@" threads exits_past_a_holder
    prints $'first\nmore' cat held
    simulate --blocks 2 "$@" threads shares_a_mapping
    [[ $(<mapped) == abcdabcdabcdabcdabcdabcd ]]
}

build_native "$programs/is_locked.c" -o is_locked
build_native -w "$programs/shared_mappings.c" -o native
check "the host's own libc does what is expected here" agrees ./native
for target in "${targets[@]}"; do
    build_image "$target" mappings "$programs/shared_mappings.c"
    check "$target: calls, mappings, commands and locks agree" agrees simulate mappings
    check "$target: stores survive the program's own endings" survives_endings --seed 1
    [[ $target == gfx1100 ]] && continue
    check "$target: all agree with no copy engine" agrees simulate --no-copy-engine mappings
    check "$target: and survive" survives_endings --no-copy-engine
    check "$target: stores survive a signal from outside" is_ended_from_outside TERM 143 --seed 1
    check "$target: also with no copy engine" is_ended_from_outside TERM 143 --no-copy-engine
    check "$target: and the time limit" is_ended_from_outside RTMIN 124 --seed 2
    check "$target: even with no copy engine" is_ended_from_outside RTMIN 124 --no-copy-engine
    check "$target: and a closed pipe" survives_a_closed_pipe
    check "$target: another process's change is not overwritten" reports_a_collision
    check "$target: a fault keeps the stores, or says that it has not" is_honest_at_a_fault
    build_image "$target" threads "$programs/threads_and_files.c"
    for seed in 1 2; do
        check "$target: threads, under seed $seed" threads_work --seed "$seed"
    done
    check "$target: threads, with no copy engine" threads_work --seed 3 --no-copy-engine
done
check "a thread that only watches a mapping sees a scattered change" simulate --blocks 1 threads spins_beside_a_call
finish
