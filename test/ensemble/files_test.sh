#!/usr/bin/env bash
# An ensemble's files: joblogs that others have saved, and output that cannot be written.
# shellcheck source=../tap.sh
source "$(dirname "$0")/../tap.sh"
# shellcheck source=steps.sh
source "$root/test/ensemble/steps.sh"

acts=$scratch/acts
build_image "${targets[0]}" "$acts" -Wl,--mode=ensemble "$root/test/ensemble/programs/acts.c"
simulate --instances 3 --joblog three "$acts" print '{#}' >/dev/null

# resumes_from EXPECTED FILTER...: a log of three jobs, twice.
resumes_from() {
    "${@:2}" <"$scratch/three" >log
    prints "$1" xargs < <(simulate --instances 4 --joblog log --resume "$acts" print '{#}')
    prints 5 simulate --instances 5 --joblog log --resume "$acts" print '{#}'
}

reads_saved_joblogs() {
    resumes_from 4 tr '\n' '\r'
    resumes_from 4 sed '1s/^/\xef\xbb\xbf/; s/$/\r/'
    resumes_from 4 head -c -1
    resumes_from 4 sed 's/[^\t]*/"&"/g'
    resumes_from 4 sed '1s/.*/\n\L&/; 2s/$/\n  \n\t\t/'
    resumes_from '3 4' sed -z 's/\n3\t:\t.*/\n3\t:/'
    resumes_from '1 2 3 4' head -c 7
    tr '\t' , <"$scratch/three" | tee log >saved
    fails_with 125 'Seq and a tab' simulate --instances 4 --joblog log --resume "$acts"
    cmp log saved
}

full_redirection_stops_the_run() {
    local run=(simulate --each list --joblog log --resume "$acts" note)
    printf '%s\n' '1 >a' '2 >b' '3 >c' >list
    ln -s /dev/full b
    ends_with 125 "${run[@]}"
    grep -q 'cannot write b: No space left' errors
    prints 1 columns 1
    rm b
    "${run[@]}" || true
    cat a b c >out
    nothing_is_lost_or_repeated 3
    prints 2 cat b
}

limit_on_files_is_a_full_disk() {
    ulimit -f 4096
    truncate -s 4M out
    local status=0
    simulate --instances 2 --joblog log "$acts" print '{#}' >>out 2>errors || status=$?
    ((status == 125))
    grep -q 'cannot write stdout: File too large' errors
    prints '' columns 1
}

# The link passes for a file that can be made, until it is followed.
bad_redirection_costs_its_job() {
    ln -s no/folder b
    printf '%s\n' '1 >a' '2 >b' 3 >list
    ends_with 1 simulate --each list --joblog log "$acts" print
    grep -q 'cannot write b: No such file' errors
    prints '1:0 2:1 3:0' columns 1,7
    prints $'1\n3' cat a out
}

# closed_pipe_loses_nothing ENV_OPTION STATUS MESSAGE
closed_pipe_loses_nothing() {
    local run=(lanec-run --backend sim --instances 5 --joblog log --resume "$acts" note '{#}') status=0
    mkfifo pipe
    exec 3<>pipe
    exec 4>pipe 3<&-
    env "$1" "${run[@]}" >&4 2>errors || status=$?
    prints "$2 $3" echo "$status" "$(<errors)"
    prints '' columns 1
    "${run[@]}" >out || true
    nothing_is_lost_or_repeated 5
    grep -qx 1 out
}

check "a joblog that an editor or a spreadsheet has saved" in_new_folder reads_saved_joblogs
check "a full disk under > FILE stops the run" in_new_folder full_redirection_stops_the_run
check "so does a limit on a file's size" in_new_folder limit_on_files_is_a_full_disk
check "a > FILE that cannot be made costs its job" in_new_folder bad_redirection_costs_its_job
check "a closed pipe loses nothing" in_new_folder closed_pipe_loses_nothing --default-signal=PIPE 141 ''
check "and is named if its signal is ignored" in_new_folder closed_pipe_loses_nothing --ignore-signal=PIPE \
    125 'lanec-run: cannot write stdout: Broken pipe'
finish
