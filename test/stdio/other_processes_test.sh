#!/usr/bin/env bash
# Record locks keep two runs apart, and a terminal's size reaches the program.
# shellcheck source=test/tap.sh
source "$(dirname "$0")/../tap.sh"

# The holder lets go once the contender has named it.
locks_exclude() {
    local holder blocker
    rm -f release held blocked && mkfifo release held blocked || return
    simulate program hold <release >held &
    exec 3>release
    read -r holder <held
    simulate program contend >blocked 3>&- &
    read -r blocker <blocked
    exec 3>&-
    wait $! && [[ $holder && $holder == "$blocker" ]]
}

sees_terminal() {
    script -qec 'stty rows 33 cols 101 && lanec-run --backend sim program' /dev/null |
        grep '^33 by 101'
}

for target in "${targets[@]}"; do
    build_image "$target" program "$root/test/stdio/programs/other_processes.c"
    check "$target: a record lock is seen, refused and waited for" locks_exclude
    check "$target: the terminal's size" sees_terminal
done
finish
