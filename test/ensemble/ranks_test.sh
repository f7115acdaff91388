#!/usr/bin/env bash
# A launcher's ranks share out an ensemble's jobs, each exactly once.
# shellcheck source=../tap.sh
source "$(dirname "$0")/../tap.sh"
# shellcheck source=steps.sh
source "$root/test/ensemble/steps.sh"
# shellcheck source=../ranks/launchers.sh
source "$root/test/ranks/launchers.sh"

loader=(lanec-run --backend sim --timeout 300)
acts=$scratch/acts
build_image "${targets[0]}" "$acts" -Wl,--mode=ensemble "$root/test/ensemble/programs/acts.c"

# among COUNT ARGUMENT...
among() {
    "${mpich_launcher[@]}" -n "$1" "${loader[@]}" "${@:2}"
}

# start_rank LAUNCHER RANK SIZE ARGUMENT...: in the background, with files of its own.
start_rank() {
    rm -f "status.$2"
    # shellcheck disable=SC2016  # for the inner shell
    as_rank "${@:1:3}" sh -c '"$@" & echo $! >"pid.$0"; wait $!; echo $? >"status.$0"' "$2" \
        "${loader[@]}" "${@:4}" >"out.$2" 2>"errors.$2" &
}

# by_hand LAUNCHER SIZE ARGUMENT...: the last rank first.
by_hand() {
    local rank
    for ((rank = $2 - 1; rank >= 0; rank--)); do start_rank "$1" "$rank" "${@:2}"; done
}

has_lines() {
    [[ -e $2 ]] && (($(wc -l <"$2") >= $1))
}

leaves_no_files() {
    prints '' find . -name '*ranks' -o -name '*.journal'
}

# like_one_rank STATUS ARGUMENT...: stdin is the file `input`.
like_one_rank() {
    local ranks
    touch input
    for ranks in 1 3; do
        mkdir "$ranks"
        cd "$ranks"
        echo 'from an earlier run' >log
        ends_with "$1" among "$ranks" --joblog log "${@:2}" <../input
        columns 1,6- >logged
        rm log
        cd ..
    done
    diff -r 1 3
}

same_for_a_job_file() {
    echo text >in
    {
        seq -f 'echo %g' 300
        printf '%s\n' 'fail a' 'echo b <../in' 'echo c >c' 'echo d <missing' 'flood 7 40' 'fail e'
    } >input
    like_one_rank 3 "$@" "$acts"
}

# The ranks' instances see their own rank in the environment.
each_rank_gets_its_share() {
    among 3 --instances 90 "$acts" getenv PMI_RANK >out </dev/null
    prints '30 0 30 1 30 2' xargs < <(sort out | uniq -c)
    leaves_no_files
}

# All of rank 1's instances wait until the other has run the rest.
slow_rank_gets_fewer() {
    mkdir slow
    touch go
    local run=(--blocks 1 --instances 1000 --joblog "$PWD/log" --results "$PWD/results" "$acts" wait 1 1)
    start_rank openmpi 0 2 "${run[@]}"
    cd slow
    start_rank openmpi 1 2 "${run[@]}"
    cd ..
    await has_lines 800 log
    touch slow/go
    wait
    prints "$(seq -s ' ' 1000)" columns 1
}

by_variables() {
    per_host=2 by_hand "$1" 4 --instances 40 --joblog log "$acts" note '{#}'
    wait
    prints '0 0 0 0' xargs < <(cat status.*)
    diff <(seq 40) <(cat out.*)
    diff <(seq 40) <(sort -n notes)
}

batch_script_runs_all() {
    in_batch_script "${loader[@]}" --instances 9 "$acts" print '{#}' >out 2>errors
    diff <(seq 9) <(cat out errors)
}

script_runs_it_twice() {
    # shellcheck disable=SC2016  # for the inner shell
    "${mpich_launcher[@]}" -n 3 sh -c '"$@" && "$@" && wc -l <notes >count.$PMI_RANK' sh \
        "${loader[@]}" --instances 20 "$acts" note '{#}' >out </dev/null
    diff <(seq 20; seq 20) out
    prints '40 40 40' xargs < <(cat count.*)
    leaves_no_files
}

# Rank 2 comes while jobs are left, and rank 0 when the run is over.
ranks_come_late() {
    local run=(--blocks 1 --instances 400 --joblog log "$acts" note-wait '{#}' {1..160})
    start_rank flux 1 3 "${run[@]}"
    await has_lines 1 notes
    grep -q 'only 1 of the 3 ranks' errors.1
    start_rank flux 2 3 "${run[@]}"
    await grep -qx 200 notes
    touch go
    wait
    start_rank flux 0 3 "${run[@]}"
    wait
    grep -q 'rank 0 runs no jobs' errors.0
    cat out.* >out
    nothing_is_lost_or_repeated 400
    prints '0 0 0' xargs < <(cat status.*)
    leaves_no_files
}

# shellcheck disable=SC2016  # for the inner shell
ranks_have_jobs_of_their_own() {
    local script='echo "$PMI_RANK" | "$@"'
    ends_with 125 "${mpich_launcher[@]}" -n 2 sh -c "$script" sh "${loader[@]}" --each - "$acts" print </dev/null
    grep -q 'rank 1 has other jobs.*--alone' errors
    "${mpich_launcher[@]}" -n 2 sh -c "$script" sh "${loader[@]}" --alone --each - "$acts" print >out </dev/null
    prints $'0\n1' sort out
    "${mpich_launcher[@]}" -n 2 sh -c 'seq 5 | "$@"' sh "${loader[@]}" --each - "$acts" print >out </dev/null
    diff <(seq 5) out
}

# Of 30 that have all written a file, the first 9 wait: 3 on each rank.
start_waiting_ranks() {
    run=(--instances 30 --joblog log "$@" "$acts" note-wait '{#}' {1..9})
    by_hand slurm 3 "${run[@]}"
    await has_lines 30 notes
}

killed_rank_costs_its_instances() {
    start_waiting_ranks
    kill -KILL "$(<pid.1)"
    await grep -q 'rank 1 has stopped' errors.0
    touch go
    wait
    cp out.0 out
    nothing_is_lost_or_repeated 30
    prints "$(grep -c interrupted errors.0) 137 0" xargs < <(cat status.*)
    (($(<status.0) >= 3 && $(<status.0) <= 10))
    leaves_no_files
}

# resumes_after SIGNAL VICTIMS RANKS [OPTION...]
resumes_after() {
    start_waiting_ranks "${@:4}"
    # shellcheck disable=SC2046,SC2086  # a pattern, and the processes in its files
    kill "-$1" $(cat pid.$2) || true
    wait
    await flock -n log true
    touch go
    await resume_on "$3"
    [[ ! -d results ]] || cat results/*/stdout >out.0
    cat out.0 out.1 out.2 resumed >out
    nothing_is_lost_or_repeated 30
    leaves_no_files
}

# The launches of killed ranks may still hold their journals.
resume_on() {
    among "$1" --resume "${run[@]}" >resumed 2>errors </dev/null || (($? != 125))
}

# keeps_what_followers_have_ended SIGNAL: all output waits for job 1.
keeps_what_followers_have_ended() {
    run=(--instances 30 --joblog log "$acts" note-wait '{#}' 1)
    by_hand slurm 3 "${run[@]}"
    await has_journalled
    # shellcheck disable=SC2046  # one process in each
    kill "-$1" $(cat pid.*) || true
    wait
    await resume_on 1
    diff <(seq 2 30) resumed
    prints 30 wc -l <notes
}

# Three first lines, two launches, 30 changes, and the output and ending of all but the first.
has_journalled() {
    (($({ cat log.journal log.ranks/*.journal || true; } | wc -c) == 3 * 16 + 32 * 12 + 29 * 48 + $(seq 2 30 | wc -c)))
}

next_run_removes_what_is_left() {
    by_hand flux 3 --instances 30 "$acts" note-wait '{#}' 1
    await has_lines 30 notes
    # shellcheck disable=SC2046  # one process in each
    kill -KILL $(cat pid.*) || true
    wait
    await runs_and_tidies
}

runs_and_tidies() {
    among 2 --instances 2 "$acts" print '{#}' </dev/null && [[ ! -e .lanec-ranks ]]
}

rank_without_a_gpu() {
    # shellcheck disable=SC2016  # for the inner shell
    ends_with 125 "${mpich_launcher[@]}" -n 3 sh -c 'LANEC_SIM_DEVICES=$((PMI_RANK != 1)) "$@"' sh \
        "${loader[@]}" --instances 30 --joblog log "$acts" note '{#}' </dev/null
    grep -q 'no .* GPU' errors
    diff <(seq 30) out
    leaves_no_files
}

bad_line_is_named_once() {
    printf '1\n"\n' >list
    ends_with 125 among 3 --each list "$acts" note </dev/null
    prints 'lanec-run: list: line 2: a " is not closed on its line' cat errors out
    leaves_no_files
}

check "3 ranks print what one does, from stdin" in_new_folder same_for_a_job_file --each -
check "and leave the same results, from a file" in_new_folder same_for_a_job_file --each ../input --results r
check "also with faults" in_new_folder like_one_rank 2 --instances 40 --results r "$acts" fault '{#}' 7 30
check "each rank gets its share" in_new_folder each_rank_gets_its_share
check "a slow rank gets fewer" in_new_folder slow_rank_gets_fewer
for launcher in openmpi slurm pals flux; do
    check "two hosts, by the variables of $launcher" in_new_folder by_variables "$launcher"
done
check "a batch script runs all the jobs" in_new_folder batch_script_runs_all
check "a script may run the same command twice" in_new_folder script_runs_it_twice
check "ranks may come late, or never" in_new_folder ranks_come_late
check "ranks with jobs of their own are told of --alone" in_new_folder ranks_have_jobs_of_their_own
check "a killed rank costs its own instances" in_new_folder killed_rank_costs_its_instances
check "one rank resumes after three were killed" in_new_folder resumes_after KILL '?' 1 --results results
check "two resume after the first was" in_new_folder resumes_after KILL 0 2
check "a signal to any rank stops all" in_new_folder resumes_after TERM 2 4
check "journals keep what the other ranks have ended" in_new_folder keeps_what_followers_have_ended KILL
check "and what a launcher might drop" in_new_folder keeps_what_followers_have_ended TERM
check "the next run removes what a killed one has left" in_new_folder next_run_removes_what_is_left
check "a rank without a GPU loses no job" in_new_folder rank_without_a_gpu
check "a bad line is named once" in_new_folder bad_line_is_named_once
finish
