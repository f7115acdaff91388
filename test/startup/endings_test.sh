#!/usr/bin/env bash
# Arguments reach main, and each way of ending runs the right handlers with the right status.
# shellcheck source=../tap.sh
source "$(dirname "$0")/../tap.sh"

# ends WAY STATUS LINES...
ends() {
    local way=$1 expected=$2 status=0
    shift 2
    simulate endings "$way" >out || status=$?
    [[ $status == "$expected" && $(paste -sd ' ' out) == "$*" ]] && return
    echo "status $status, output: $(cat out)"
    return 1
}

passes_arguments() {
    GREETING='a b=c' prints $'\ntwo words\n%s%n\n--threads\nnaïve\nGREETING=a b=c' \
        simulate endings arguments '' 'two words' '%s%n' --threads naïve
}

reports_one_assertion() {
    local status=0
    simulate --blocks 16 --threads 256 endings assert 2>errors || status=$?
    cat errors
    [[ $status == 134 && $(wc -l <errors) == 1 ]] &&
        grep -Eq 'endings.c:[0-9]+: main: assertion failed: !is\("assert"\) && "100%s text" \(block [0-9]+, thread [0-9]+\)$' errors
}

# ends_while_busy WAY STATUS GOODBYES
ends_while_busy() {
    local seed status
    for seed in 0 1 2; do
        status=0
        rm -f unclosed.txt
        simulate --seed "$seed" --blocks 4 --threads 32 busy "$1" >out || status=$?
        [[ $status == "$2" && $(grep -cx goodbye out) == "$3" ]] && grep -qx 'last words' out &&
            ! grep -Evx 'chatter|last words|goodbye' out &&
            [[ $1 == abort || $(<unclosed.txt) == 'left in the buffer' ]] && continue
        echo "seed $seed: status $status"
        return 1
    done
}

for target in "${targets[@]}"; do
    build_image "$target" endings "$root/test/startup/programs/endings.c"
    build_image "$target" busy "$root/test/startup/programs/busy_ending.c"
    check "$target: argv and envp arrive as they are" passes_arguments
    check "$target: returning from main" ends return 3 inner outer destructor
    check "$target: exit" ends exit 5 inner outer destructor
    check "$target: exit from a handler" ends nested 6 inner outer destructor
    check "$target: quick_exit" ends quick_exit 7 quick
    check "$target: _Exit" ends _Exit 8
    check "$target: _exit" ends _exit 9
    check "$target: abort" ends abort 134
    check "$target: 4,096 threads fail one assert, with one message" reports_one_assertion
    check "$target: exit while others print, allocate and spin" ends_while_busy exit 42 1
    check "$target: abort while others print, allocate and spin" ends_while_busy abort 134 0
done
finish
