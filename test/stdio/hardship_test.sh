#!/bin/bash
# No output is lost and nothing hangs, whatever the host's side does.
# shellcheck source=test/tap.sh
source "$(dirname "$0")/../tap.sh"

# 256 threads print 49 lines of 4,000 bytes, to two streams that lead to one pipe.
lines_survive_a_stall() {
    simulate --blocks 4 --threads 64 hardship numbered_lines 2>&1 | {
        sleep 3
        awk 'length($0) != 3999 || NF != 3 || $2 != next_of[$1]++ { bad++ }
             $3 !~ "^" substr("abcdefghijklmnopqrstuvwxyz", $1 % 26 + 1, 1) "+$" { bad++ }
             END { print NR " lines, " bad + 0 " bad"; exit bad || NR != 256 * 49 }'
    }
}

prints_a_huge_string() {
    simulate hardship huge_string >huge && [[ $(wc -c <huge) == 4500003 ]] &&
        prints '<x>' tr -s x <huge
}

to_full_device() {
    simulate hardship "$1" >/dev/full
}

reports_lost_output() {
    ! to_full_device never_checks 2>errors && grep 'No space left on device' errors
}

# ends_with STATUS SIGPIPE_OPTION
ends_with() {
    local status=0
    env "$2" lanec-run --backend sim --timeout 300 hardship prints_until_refused 2>errors |
        head -n 1 || status=${PIPESTATUS[0]}
    [[ $status == "$1" ]] && diff /dev/null errors
}

runs_out_of_descriptors() {
    ulimit -n 40 && simulate hardship opens_too_many
}

continues_interrupted_calls() {
    rm -f interrupted.*
    seq 15000 >numbers
    LD_PRELOAD=$root/build/test/stdio/interrupt.so simulate hardship copies < <(cat numbers) >found &&
        cmp numbers found && ls interrupted.{read,write,pread64,pwrite64}
}

has_only_the_standard_streams() {
    echo text >kept
    # shellcheck disable=SC2094  # both only read
    prints text simulate --no-host-access hardship has_no_access <kept 3<kept &&
        prints text cat kept && [[ ! -e made ]]
}

serves_others_while_some_wait() {
    local line
    rm -f fifo input output
    mkfifo fifo input output
    simulate --blocks 3 hardship waits_alone <input >output &
    exec 4>input 5<output
    read -r line <&5 && [[ $line == served ]] && echo typed >&4 && read -r line <&5 &&
        [[ $line == typed ]] && echo piped >fifo && prints piped cat <&5 && wait $!
}

exit_flushes_files() {
    rm -f input own
    mkfifo input
    fails_with 7 '^$' simulate --blocks 6 --threads 2 hardship exits_among_writers shared <>input &&
        prints own uniq own && prints 'a line' uniq shared && (($(wc -l <shared) >= 100))
}

traces_calls() {
    simulate --trace hardship copies <<<'a"b' 2>trace >/dev/null &&
        grep -F 'open("copy", 01102, 0600) = 3' trace &&
        grep -F 'write(3, "a\"b\n", 4, at 4) = 4' trace &&
        grep -F 'seek(3, 4, SEEK_SET) = 4' trace && grep -F 'read(3, 100000) = 4' trace
}

for target in "${targets[@]}"; do
    build_image "$target" hardship "$root/test/stdio/programs/hardship.c"
    check "$target: 50 MB of lines arrive whole through a stalled pipe" lines_survive_a_stall
    check "$target: printf takes 100 arguments" \
        prints "$(seq 100 199)" simulate hardship hundred_arguments
    check "$target: printf takes a string larger than the ring" prints_a_huge_string
    check "$target: a full device gives ENOSPC" to_full_device checks_for_space
    check "$target: the loader reports what the program never asked about" reports_lost_output
    check "$target: a closed pipe ends the run quietly" ends_with 141 --default-signal=PIPE
    check "$target: or gives EPIPE if SIGPIPE is ignored" ends_with 0 --ignore-signal=PIPE
    check "$target: running out of descriptors gives EMFILE" runs_out_of_descriptors
    check "$target: interrupted and short calls are continued" continues_interrupted_calls
    check "$target: --no-host-access leaves the standard streams" has_only_the_standard_streams
    check "$target: waiting on stdin or a FIFO holds up no one else" serves_others_while_some_wait
    check "$target: exit flushes files while others write or wait" exit_flushes_files
    check "$target: malformed requests get an error" simulate hardship sends_bad_requests
    check "$target: --trace shows file calls" traces_calls
done
finish
