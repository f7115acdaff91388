#!/usr/bin/env bash
# The loader's side of an ensemble: job files, results, the joblog, and runs that are cut short.
# shellcheck source=../tap.sh
source "$(dirname "$0")/../tap.sh"
# shellcheck source=steps.sh
source "$root/test/ensemble/steps.sh"

small=(--blocks 4)

reads_an_ordinary_job_file() {
    printf 'from a file' >'naïve in'
    # shellcheck disable=SC2016  # nothing may expand it
    printf '%s\r\n' $'\357\273\277one two' '' '  # a comment' '"a b" '\''c "d"'\'' e\ f "" g#h # more' \
        '$(touch x) `id` * ~ ; | %s {#} "\$\n"' "žluť <'naïve in'" 'kept>"out put"' >list
    printf last >>list
    # shellcheck disable=SC2016
    local expected='[1][one][two]
[2][a b][c "d"][e f][][g#h]
[3][$(touch][x)][`id`][*][~][;][|][%s][{#}][$\n]
[4][žluť]from a file
[6][last]'
    prints "$expected" simulate --each list "$acts" echo '{#}'
    prints '[5][kept]' cat 'out put'
    prints "$expected" simulate "${small[@]}" --each - "$acts" echo '{#}' < <(cat list)
}

# refuses_line TEXT MESSAGE: as the third of a file, before anything runs.
refuses_line() {
    printf '1\n\n%b\n' "$1" >list
    fails_with 125 "list: line 3: .*$2" simulate --each list "$acts" note
    [[ ! -e notes ]]
}

refuses_bad_lines() {
    refuses_line '"open' 'not closed'
    # shellcheck disable=SC1003  # a backslash
    refuses_line 'a\\' backslash
    refuses_line 'a <' 'no file follows'
    refuses_line 'a >b >c' twice
    refuses_line 'a >>b' 'only redirections'
    refuses_line 'a 2>b' 'only redirections'
    refuses_line 'a\0b' UTF-16
    refuses_line "$(head -c 2100000 /dev/zero | tr '\0' x)" '2 MiB'
    ends_with 125 simulate "${small[@]}" --each - "$acts" note < <(printf '1\n"\n3\n')
    grep -q 'stdin: line 2' errors
    prints 1 cat out
}

missing_input_fails_its_job() {
    printf '%s\n' a 'b <missing' 'c >no/folder' d >list
    ends_with 2 simulate --each list "$acts" echo
    prints $'[a]\n[d]' cat out
    grep -q 'line 2: missing: No such file' errors
    grep -q 'line 3: no/folder: No such file' errors
}

takes_jobs_as_they_come() {
    mkfifo list
    simulate "${small[@]}" --each list "$acts" print >out &
    exec 3>list
    echo 1 >&3
    await grep -qx 1 out
    echo 2 >&3
    exec 3>&-
    wait $!
    prints $'1\n2' cat out
}

counts_failures() {
    ends_with 3 simulate --instances 3 --results 'a b/c' --joblog log "$acts" fail 'n {#}'
    prints 'n 2 fails' cat 'a b/c/2/stderr' 'a b/c/2/stdout' out errors
    prints '1:1:0 2:1:0 3:1:0' columns 1,7,8
    prints "$acts fail 'n 3'" cut -f 9 <(grep ^3 log)
    parallel --will-cite --resume --joblog log touch ::: 1 2 3 4 || true
    prints 4 echo [0-9]
    ends_with 101 simulate "${small[@]}" --instances 300 "$acts" fail '{#}'
    diff errors <(seq -f '%g fails' 300)
}

# One instance's output is more than the loader keeps in memory.
keeps_much_output_in_order() {
    simulate --instances 3 "$acts" flood '{#}' 40 | cut -c 1,4095- | uniq -c | xargs >out
    prints '40 11 40 22 40 33' cat out
    TMPDIR=/no/such fails_with 125 'output in /no/such' simulate --instances 1 "$acts" flood 1 40
}

# faults_cost_their_instances COUNT CULPRIT...
faults_cost_their_instances() {
    ends_with $(($# - 1)) simulate "${small[@]}" --instances "$1" --joblog log "$acts" fault '{#}' "${@:2}"
    diff out <(seq "$1" | grep -vxFf <(printf '%s\n' "${@:2}"))
    diff <(printf '%s\n' "${@:2}") <(awk -F '\t' '$8 == 11 { print $1 }' log)
    prints $(($# - 1)) grep -c 'device fault' errors
}

fault_repeats_no_side_effect() {
    simulate --blocks 1 --instances 150 --joblog log "$acts" note-fault '{#}' 70 >out 2>errors || true
    nothing_is_lost_or_repeated 150
    grep -qx 150 out
    (($(grep -cx 70 out || true) == 0))
}

# Its first line, six changes, and the output and ending of five.
has_journalled() {
    [[ -e log.journal ]] && (($(stat -c %s log.journal) == 16 + 6 * 12 + 5 * (14 + 36)))
}

# resumes_after SIGNAL STATUS: the second of six waits, and holds up the output of the rest.
resumes_after() {
    local run=(lanec-run --backend sim --instances 6 --joblog log --resume "$acts" note-wait '{#}' 2) status=0
    env --default-signal=INT "${run[@]}" >out 2>errors &
    await has_journalled
    await grep -qx 1 out
    await grep -q '^1' log
    kill "-$1" $!
    wait $! || status=$?
    ((status == $2))
    await flock -n log true
    touch go
    "${run[@]}" >>out 2>>errors || true
    nothing_is_lost_or_repeated 6
    prints '1 3 4 5 6' xargs <out
    prints 1 grep -c 'instance 2 was interrupted' errors
}

runs_again_what_changed_nothing() {
    local run=(lanec-run --backend sim --instances 4 --joblog log --resume) status=0
    "${run[@]}" "$acts" wait '{#}' 1 2 >out &
    await grep -q Seq log
    fails_with 125 'another run' "${run[@]}" "$acts" wait '{#}'
    kill $!
    wait $! || status=$?
    ((status == 143))
    ends_with 124 "${run[@]}" --timeout 0.5 "$acts" wait '{#}' 1 2 3 4
    touch go
    "${run[@]}" "$acts" wait '{#}' 1 2 >out
    prints '1:0 2:0 3:0 4:0' columns 1,7
    prints $'1\n2' head -n 2 out
}

full_disk_loses_nothing() {
    local run=(simulate --instances 5 --joblog log --resume "$acts" note '{#}') status=0
    "${run[@]}" >/dev/full 2>errors || status=$?
    ((status == 125))
    grep -q 'cannot write stdout: No space left' errors
    prints '' columns 1
    "${run[@]}" >out 2>errors || true
    nothing_is_lost_or_repeated 5
    [[ -s out ]]
}

closed_pipe_ends_the_run() {
    local statuses
    statuses=$(set +e +o pipefail; trap - ERR; env --default-signal=PIPE lanec-run --backend sim "${small[@]}" \
        --instances 100000000 "$acts" print '{#}' | head -n 1 >out; echo "${PIPESTATUS[0]}")
    prints '141 1' echo "$statuses" "$(<out)"
}

wrong_mode_changes_nothing() {
    echo old >log
    fails_with 125 '--each needs .*-Wl,--mode=ensemble' simulate --each /dev/null --joblog log "$scratch/plain"
    fails_with 125 'not a job log' simulate --instances 1 --joblog log --resume "$acts"
    prints 'log old' echo log* "$(<log)"
}

shows_progress_on_a_terminal() {
    script -qec "lanec-run --backend sim --instances 3 '$acts' print {#}" /dev/null </dev/null >shown
    grep -q 'lanec-run: [0-3] of 3 ended, 0 failed' shown
}

for target in "${targets[@]}"; do
    acts=$scratch/acts.$target
    build_image "$target" "$acts" -Wl,--mode=ensemble "$root/test/ensemble/programs/acts.c"
    check "$target: null pointers cost their instances" in_new_folder faults_cost_their_instances 200 7 190
    check "$target: a fault repeats no side effect" in_new_folder fault_repeats_no_side_effect
done

acts=$scratch/acts.${targets[0]}
echo 'int main(void) { return 0; }' >plain.c
build_image "${targets[0]}" plain plain.c
check "one null pointer among 10,000" in_new_folder faults_cost_their_instances 10000 4321
check "a job file with CRLF, a BOM, comments and quotes" in_new_folder reads_an_ordinary_job_file
check "a bad line is named" in_new_folder refuses_bad_lines
check "a redirection that fails costs its job" in_new_folder missing_input_fails_its_job
check "jobs may come slowly" in_new_folder takes_jobs_as_they_come
check "results, the joblog and the exit status" in_new_folder counts_failures
check "much output stays in order" in_new_folder keeps_much_output_in_order
check "a deep instance gets the stack that it would alone" \
    prints $'1\n100' bash -c "lanec-run --backend sim --instances 9000 '$acts' deep {#} 100 | sort -nu"
check "Ctrl-C keeps what has ended" in_new_folder resumes_after INT 130
check "so does a killed loader" in_new_folder resumes_after KILL 137
check "what changed nothing runs again" in_new_folder runs_again_what_changed_nothing
check "a full disk loses nothing" in_new_folder full_disk_loses_nothing
check "a closed pipe ends the run" in_new_folder closed_pipe_ends_the_run
check "a wrong image or joblog changes nothing" in_new_folder wrong_mode_changes_nothing
check "a terminal shows the progress" in_new_folder shows_progress_on_a_terminal
check "--resume needs a joblog" fails_with 125 'needs the --joblog' simulate --instances 1 --resume "$acts"
finish
