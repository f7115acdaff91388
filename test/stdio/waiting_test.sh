#!/bin/bash
# A stream that waits holds up no other, and a program's end leaves its streams as a native one's.
# shellcheck source=test/tap.sh
source "$(dirname "$0")/../tap.sh"

seq 9 >lines
mkfifo fifo silence answer

# passes_readers CASE STATUS MESSAGE LINES OPTIONS...
passes_readers() {
    rm -f own
    fails_with "$2" "$3" simulate --blocks 3 --threads 2 "${@:5}" waiting "$1" <>silence
    prints "$4" sort -u own
}

# Not through simulate, whose shell would keep the pipe open.
ends_the_readers_wait() {
    # shellcheck disable=SC2094  # it is a FIFO
    lanec-run --backend sim --timeout 60 waiting closes_stdout <>answer | {
        prints last cat
        echo y 1<>answer
    }
}

leaves_the_rest_of_stdin() {
    { simulate waiting "$1" && cat; } <lines >found
    cmp lines found
}

keeps_characters() {
    local status=0
    simulate "$@" waiting faults_after_characters >found 2>errors || status=$?
    [[ $status == 139 ]]
    cmp found <(printf 'abc1d\0\377\ne')
}

for target in "${targets[@]}"; do
    build_image "$target" waiting "$root/test/stdio/programs/waiting.c"
    for options in '--seed 0' '--seed 1 --ports 1' '--seed 2'; do
        read -ra given <<<"$options"
        check "$target, $options: blocked reads hold up no other stream, fflush(NULL) or exit" \
            passes_readers exits_past_readers 7 '^$' $'at exit\nflushed' "${given[@]}"
        check "$target, $options: nor an assertion" \
            passes_readers asserts_past_readers 134 'assertion failed: lanec_block' flushed "${given[@]}"
        check "$target, $options: single characters keep their order, and survive a fault" \
            keeps_characters "${given[@]}"
    done
    check "$target: fclose(stdout) ends the reader's wait" ends_the_readers_wait
    check "$target: exit gives unread stdin back" leaves_the_rest_of_stdin reads_one_line
    check "$target: also from a copy of it" leaves_the_rest_of_stdin reads_by_another_stream
done
finish
